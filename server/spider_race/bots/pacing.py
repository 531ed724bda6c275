"""How long a bot waits before an action, so that it races as a person would."""

from random import Random

from spider_protocol.models import Level
from spider_race.bots.advice import Advice

SECONDS: dict[Level, float] = {"easy": 6.0, "medium": 4.0, "hard": 2.5}
"""The average wait of each level that plays alike whoever it races."""


def pause(average: float, advice: Advice | None, rng: Random) -> float:
    """Return the seconds to wait before following the advice, or with none, before leaving."""
    # People look the whole table over once more before they deal or give it up.
    care = 1 if advice and advice.move else 2
    # Mostly brisk, now and then a long look. The mean of this spread is 1.
    return average * care * rng.triangular(0.4, 2.0, 0.6)
