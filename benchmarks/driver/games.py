"""The won games that the driver plays, and where in them each player is put."""

import json
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any, NamedTuple

from benchmarks import ROOT, Failed
from spider_race import engine

MAX_LENGTH = 195
"""A player's head start is sent all at once, so it has to fit the default rate limit's burst."""


class Step(NamedTuple):
    action: dict[str, Any]
    """The message, with its ``seq``."""
    runs: int
    """Runs after it."""
    down: int
    """Face-down cards after it."""
    completes_run: bool


@dataclass(frozen=True, eq=False)
class Game:
    suits: int
    cards: list[str]
    steps: list[Step]


@cache
def won_games() -> list[Game]:
    lines = (ROOT / "tests/data/games.jsonl").read_text().splitlines()
    games = (_replay(game) for game in map(json.loads, lines) if game["runs"] == 8)
    return [game for game in games if len(game.steps) <= MAX_LENGTH]


def games_of_at_least(actions: int) -> list[Game]:
    games = [game for game in won_games() if len(game.steps) >= actions]
    if not games:
        raise Failed(f"No recorded game lasts {actions} actions. Measure for fewer seconds.")
    return games


def head_start(game: Game, warm_up: int, measured: int, chance: Random) -> int:
    """Return how many actions to play beforehand, so that the measured ones fall anywhere.

    The game is cut into stretches from its end, and one is drawn. Drawing among all that fit
    would seldom reach the last moves, which complete most of the runs.
    """
    stretches_from_end = chance.randrange(len(game.steps)) // measured + 1
    return max(0, len(game.steps) - stretches_from_end * measured - warm_up)


def _replay(recorded: dict[str, Any]) -> Game:
    game = engine.Game(engine.Position.opening(recorded["cards"], 54))
    steps = []
    for seq, (kind, *move) in enumerate(recorded["actions"], start=1):
        before, game = game, game.move(*move) if move else game.deal()
        fields = dict(zip(("from", "count", "to"), move, strict=False))
        action = {"type": kind, "seq": seq, **fields}
        steps.append(Step(action, game.runs, game.position.down, game.runs > before.runs))
    return Game(recorded["suits"], recorded["cards"], steps)
