"""The server's clock."""

import time
from collections.abc import Callable


class Clock:
    """Gives Unix milliseconds when called. Setting the system's time does not move it."""

    def __init__(
        self, steady: Callable[[], float] = time.monotonic, wall: Callable[[], float] = time.time
    ) -> None:
        self.steady = steady
        """Seconds from no particular instant, for measuring how long something took."""
        self._offset = wall() - steady()

    def __call__(self) -> int:
        return round((self.steady() + self._offset) * 1000)
