"""Match me: what a rival's past results ask of a bot. `benchmarks.matching` measures it."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from spider_protocol.models import Settings

RECENT = 9
"""Results that give the pace."""
NUDGE = 1.06
"""How much quicker the bot is for each race that it lost lately, and slower for each win."""
QUICKEST, SLOWEST = 0.5, 30.0
OPENING_DOWN = 44

_LEAD_IN = {1: 12, 2: 49, 4: 110}
_A_RUN = 15
_A_RUN_IN_A_RUSH = {1: 17, 2: 24, 4: 58}
"""The hard bot's usual waits, by suits: before its runs begin to come, and then for each."""


class Past(NamedTuple):
    """One of the rival's results: their best position, and how long they played."""

    runs: int
    down: int
    ms: int
    rush: bool
    lead: int
    """1 if they placed above a bot that matched them, -1 if below, and otherwise 0."""


class Par(NamedTuple):
    seconds: float
    """The average wait before a move."""
    enough: tuple[int, int] | None = None
    """A `standing` from which the bot does not play on alone. None to play to the end."""


STRANGER = Par(8.0, (1, -OPENING_DOWN))


def standing(runs: int, down: int) -> tuple[int, int]:
    """Order positions as places do, the better one higher."""
    return runs, -down


def par_for(results: Sequence[Past], rules: Settings) -> Par:
    """Match the latest results with the race's number of suits, given newest first."""
    if not results:
        return STRANGER
    alike = [past for past in results if past.rush == rules.rush]
    recent = (alike or results)[:RECENT]
    ranked = sorted(recent, key=lambda past: standing(past.runs, past.down), reverse=True)
    # A poor game tells more of its deal than of its player. In a rush the deals even out.
    telling = ranked if ranked[0].rush else ranked[: (len(ranked) + 1) // 2]
    seconds = median(past.ms / 1000 / _waits(past, rules.suits) for past in telling)
    # That is an estimate, and who has been winning says which way it errs.
    seconds /= NUDGE ** sum(past.lead for past in alike)
    # However slow, a good judge who played on would pass anyone who seldom finishes.
    modest = ranked[len(ranked) * 3 // 4]
    return Par(min(max(seconds, QUICKEST), SLOWEST), standing(modest.runs, modest.down))


def _waits(past: Past, suits: int) -> float:
    """Estimate how many average waits the hard bot takes to get as far."""
    if not past.runs:
        return min(2 + (OPENING_DOWN - past.down) ** 2 / 11, _LEAD_IN[suits] + _A_RUN)
    if past.rush:  # It ends with a run partly built.
        return _LEAD_IN[suits] + _A_RUN_IN_A_RUSH[suits] * (past.runs + 0.5)
    return _LEAD_IN[suits] + _A_RUN * past.runs
