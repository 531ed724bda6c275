"""The server's clock, which schedules and races both go by.

It follows the system's time, so that a round set for eight o'clock starts then. But its readings
leap when that time is corrected, and no race may lose or gain by that. They also stand still while
the event loop is held up, whatever holds it, and leap when it runs again. The clock adds up its
leaps, and each room moves its race's origin by as much.
"""

import time
from collections.abc import Callable
from math import inf

LATE = 0.1
"""Seconds by which a check may be late before the loop counts as held up."""

_ADRIFT_BY = 0.25


class Clock:
    """Gives Unix milliseconds when called."""

    def __init__(
        self,
        steady: Callable[[], float] = time.monotonic,
        wall: Callable[[], float] = time.time,
        doze: Callable[[float], None] = time.sleep,
    ) -> None:
        self.steady = steady
        """Seconds from no particular instant, for measuring how long something took."""
        self.doze = doze
        """Holds the whole event loop for so many of those seconds."""
        self.leapt = 0
        """Milliseconds by which the readings have moved without any race time passing."""
        self._wall, self._read_at = wall, steady()
        self._offset = wall() - self._read_at
        self._stands_from = inf
        self._stood = -inf, -inf, -inf
        """Since when it had run, and from when to when it last stood still."""

    def __call__(self, ago: float = 0) -> int:
        """Return the reading for now, or for so many seconds ago, moved on by a stall since."""
        steady = self.steady()
        if steady <= self._stands_from:
            self._read_at = steady
        instant = min(steady - ago, self._read_at)
        ran_from, since, until = self._stood
        if instant < until:
            instant = until - max(0, since - max(instant, ran_from))
        return round((instant + self._offset) * 1000)

    def check(self, again_in: float) -> None:
        """Make up for a stall, and follow the system's time if it was set or the machine slept."""
        before, wall, after = self.steady(), self._wall(), self.steady()
        if after > self._stands_from:
            self._stood = self._stood[-1], self._read_at, after
            self.leapt += round((after - self._read_at) * 1000)
        self._read_at, self._stands_from = after, after + again_in + LATE
        drift = wall - before - self._offset
        if abs(drift) > _ADRIFT_BY + (after - before):
            self._offset += drift
            self.leapt += round(drift * 1000)
