"""Who places where in a race. A change to this is a new record format."""

from collections.abc import Sequence

from msgspec.structs import replace

from spider_protocol.models import Best, Result, Settings
from spider_race.engine import Game

RECORD_FORMAT = 3
"""The latest, which adds the rush and `restart`. Format 2 differs from 1 in placing the removed
last, even one who had finished, and in the state of an attempt that timed out."""


def finishes(runs: int, settings: Settings) -> bool:
    return runs >= settings.target_runs and not settings.rush


def opening_best(game: Game) -> Best:
    return Best(0, game.position.down, 0)


def best_after(best: Best, game: Game, ms: int) -> Best:
    """Return the best position so far, given the game after an action at race time ``ms``."""
    runs, down = game.runs, game.position.down
    if runs > best.runs or (runs == best.runs and down < best.down):
        return Best(runs, down, ms)
    return best


def rank(state: str, best: Best, score: int, rank_by: str, format_: int = RECORD_FORMAT) -> int:
    """Return a number that is lower for the better performance, and that JavaScript can hold."""
    if state == "finished":
        return _packed(0, 2000 - score if rank_by == "score" else 0, best.ms)
    if state == "no_show":
        return _packed(2, 0, 0)
    if state == "removed" and format_ > 1:
        return _packed(3, 0, 0)
    return _packed(1, 64 * (8 - best.runs) + best.down, best.ms)


def placed(
    results: Sequence[Result], rank_by: str, format_: int = RECORD_FORMAT
) -> tuple[Result, ...]:
    """Sort results best first and number their places: 1, 2, 2, 4."""
    ranked = [(rank(r.state, r.best, r.score, rank_by, format_), r) for r in results]
    ranked.sort(key=lambda pair: pair[0])
    first_at: dict[int, int] = {}
    return tuple(
        replace(result, place=first_at.setdefault(key, position))
        for position, (key, result) in enumerate(ranked, start=1)
    )


def _packed(group: int, position: int, ms: int) -> int:
    return (group << 50) + (position << 36) + ms
