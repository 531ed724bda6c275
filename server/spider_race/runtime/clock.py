"""The server's clock, which schedules and races both go by.

It follows the system's time, so that a round set for eight o'clock starts then. But its readings
leap when that time is corrected, or when the process was frozen, and no race may lose or gain by
that. So the clock adds up its leaps, and each room moves its race's origin by as much.
"""

import time
from collections.abc import Callable

CHECK_EVERY = 0.5
"""Seconds. The clock must be checked this often, or it would take a quiet spell for a freeze."""

_FROZEN_AFTER = 1.0
_ADRIFT_BY = 0.25


class Clock:
    """Gives Unix milliseconds when called."""

    def __init__(
        self, steady: Callable[[], float] = time.monotonic, wall: Callable[[], float] = time.time
    ) -> None:
        self.steady = steady
        """Seconds from no particular instant, for measuring how long something took."""
        self.leapt = 0
        """Milliseconds by which the readings have moved without any race time passing."""
        self._wall, self._read_at = wall, steady()
        self._offset = wall() - self._read_at

    def __call__(self) -> int:
        steady = self.steady()
        if steady - self._read_at > _FROZEN_AFTER:
            self.leapt += round((steady - self._read_at) * 1000)
        self._read_at = steady
        return round((steady + self._offset) * 1000)

    def check(self) -> None:
        """Follow the system's time if it was set, or ran on while the machine slept."""
        before, wall, after = self.steady(), self._wall(), self.steady()
        drift = wall - before - self._offset
        if abs(drift) > _ADRIFT_BY + (after - before):
            self._offset += drift
            self.leapt += round(drift * 1000)
        self()
