"""How long a bot waits before an action, so that it races as a person would."""

from random import Random

from spider_protocol.models import Level
from spider_race.bots.advice import Advice

STEADY: tuple[Level, ...] = ("easy", "medium", "hard")
"""The levels that play alike whoever they race."""

_SECONDS: dict[Level, float] = {"easy": 6.0, "medium": 4.0, "hard": 2.5, "match": 6.0}


def pause(level: Level, advice: Advice, rng: Random) -> float:
    """Return the seconds to wait before making an action."""
    # People look the whole table over once more before they deal.
    care = 2 if advice.move is None else 1
    # Mostly brisk, now and then a long look. The mean of this spread is 1.
    return _SECONDS[level] * care * rng.triangular(0.4, 2.0, 0.6)
