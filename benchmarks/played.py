"""The bots' games, played once and kept: a pace only scales their times."""

import hashlib
import pickle
from collections.abc import Iterable
from inspect import getsource
from pathlib import Path
from random import Random
from typing import NamedTuple

from spider_protocol.models import Level, Settings, Suits
from spider_race.bots import Advice, Memory, pause, planning, search, think, weights
from spider_race.bots.matching import standing
from spider_race.bots.playing import TOO_SOON, tries_again
from spider_race.engine import Game, Position, board_of, shuffle

CACHE = Path(__file__).parent / ".cache"
DEALS = 200


class Step(NamedTuple):
    """An action, with no advice if it is a `restart` or a `next`, and the position after it."""

    advice: Advice | None
    runs: int
    down: int


class Played(NamedTuple):
    race: list[Step]
    """A bot's whole race on the deal, with free undo."""
    first_try: list[Step]
    """Up to its first dead end."""


class Reached(NamedTuple):
    """A best position, the better one higher."""

    standing: tuple[int, int]
    earliness: float


def play(level: Level, suits: Suits, seed: str, chance: Random) -> Played:
    race = Settings(suits=suits)
    opening = Position.opening(shuffle(seed, suits), race.layout)
    game, memory = Game(opening), Memory(level, chance.getrandbits(32))
    steps: list[Step] = []
    first_try = None
    while True:
        board = board_of(game)
        advice, memory = think(memory, board)
        if advice:
            game = game.move(*advice.move) if advice.move else game.deal()
        else:
            first_try = first_try or steps.copy()
            if not tries_again(board, race):
                return Played(steps, first_try)
            game, memory = game.restart(opening), Memory(level, chance.getrandbits(32))
        steps.append(Step(advice, game.runs, game.position.down))


def games(level: Level, suits: Suits, seeds: str) -> list[Played]:
    """Return a level's game on each deal. ``match`` breaks ties otherwise than ``hard``."""
    code = f"{getsource(play)} {getsource(tries_again)} {TOO_SOON}"
    code += "".join(map(getsource, (planning, search, weights)))
    name = hashlib.sha256(f"{level} {suits} {seeds} {DEALS} {code}".encode()).hexdigest()
    if not (path := CACHE / f"games-{name[:16]}").exists():
        played = [play(level, suits, f"{seeds}-{n}", Random(f"{level}{n}")) for n in range(DEALS)]
        CACHE.mkdir(exist_ok=True)
        path.write_bytes(pickle.dumps(played))
    kept: list[Played] = pickle.loads(path.read_bytes())
    return kept


def joined(deals: Iterable[list[Step]]) -> Iterable[Step]:
    """Make a rush of deals."""
    kept = 0
    for steps in deals:
        yield from (Step(advice, kept + runs, down) for advice, runs, down in steps)
        kept += steps[-1].runs if steps else 0
        yield Step(None, kept, 44)


def timed(
    steps: Iterable[Step],
    seconds: float,
    chance: Random,
    limit: float,
    enough: tuple[float, tuple[int, int]] | None = None,
) -> tuple[Reached, float]:
    """Return the best position and the time played, at an average wait of so many seconds.

    ``enough`` is a time and a standing. Play stops once both are reached.
    """
    best, now = Reached(standing(0, 44), 0), 0.0
    for advice, runs, down in steps:
        now += pause(seconds, advice, chance)
        if now > limit or (enough and now > enough[0] and best.standing >= enough[1]):
            break
        best = max(best, Reached(standing(runs, down), -now))
    return best, min(now, limit)
