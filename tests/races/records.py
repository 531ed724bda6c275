"""Sound records with the contract's fields alone, worked out here by other means than `verify`."""

import json
from hashlib import sha256
from pathlib import Path

from click.testing import CliRunner

from spider_race.cli import main
from spider_race.engine import Game, Position

DATA = Path(__file__).parents[1] / "data"
WON = json.loads((DATA / "games.jsonl").read_text().splitlines()[0])
DEALS = [["deal"]] * 5
# The last deal lays eight kings and two aces, so nothing can move after it.
DEAD_END = [rank + "S" for rank in "23456789TJQA" for _ in range(8)] + ["KS"] * 8


def entrant(name, place, state, actions=(), *, cards=WON["cards"], pace=100, layout=54):
    """One player, who acts every ``pace`` milliseconds."""
    games = [Game(Position.opening(cards, layout))]
    for kind, *details in actions:
        games.append(getattr(games[-1], kind)(*details))
    runs, down, step = min((-game.runs, game.position.down, n) for n, game in enumerate(games))
    return {
        "id": name.lower(),
        "name": name,
        "place": place,
        "state": state,
        "runs": games[-1].runs,
        "moves": len(actions),
        "score": 500 - len(actions) + 100 * games[-1].runs,
        "best": {"runs": -runs, "down": down, "ms": step * pace},
        "actions": [[n * pace, *action] for n, action in enumerate(actions, start=1)],
    }


def record_of(*players, cards=WON["cards"], seed=None, **settings):
    return {
        "format": 1,
        "settings": settings,
        "seed": seed,
        "cards": list(cards),
        "salt": "pepper",
        "commitment": sha256(f"pepper:{' '.join(cards)}".encode()).hexdigest(),
        "ended": {"ms": 60_000, "reason": "host"},
        "players": list(players),
    }


def race():
    """Red wins at 9.8 s, Blue finishes at 19.6 s, Green gives up and Grey never moves."""
    return record_of(
        entrant("Red", 1, "finished", WON["actions"]),
        entrant("Blue", 2, "finished", WON["actions"], pace=200),
        entrant("Green", 3, "resigned", [*WON["actions"][:40], ["undo"]]),
        entrant("Grey", 4, "playing"),
    )


def run_verify(*arguments, **options):
    return CliRunner().invoke(
        main, ["verify", *map(str, arguments)], catch_exceptions=False, **options
    )
