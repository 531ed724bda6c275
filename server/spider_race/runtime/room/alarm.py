"""A timer for an instant that keeps changing."""

import asyncio
from collections.abc import Callable

from spider_race.races.race import NEVER


class Alarm:
    """Rings no later than each instant that it is set for. Its owner checks what is due."""

    def __init__(self, ring: Callable[[], None]) -> None:
        self._ring, self.at = ring, NEVER
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None

    def set(self, at: int, now: int) -> None:
        if at < self.at:
            self.cancel()
            self.at = at
            # The extra millisecond is because uvloop's timers may fire that much early.
            self._timer = self._loop.call_later((at - now + 1) / 1000, self._fire)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self.at = None, NEVER

    def close(self) -> None:
        """Let go of the owner too, which would otherwise stay in memory until a full collection."""
        self.cancel()
        self._ring = lambda: None

    def _fire(self) -> None:
        self._timer, self.at = None, NEVER
        self._ring()
