"""Checking the clock, and having every room follow when it leaps."""

import asyncio
import logging
from collections.abc import Mapping

from spider_race.runtime.clock import Clock
from spider_race.runtime.room.live import LiveRoom
from spider_race.runtime.turns import Turns

log = logging.getLogger(__name__)

_WHILE_RACING, _WHILE_IDLE = (0.1,) * 5, (0.5,)
"""Seconds between checks. A stall is noticed only by the check that it makes late."""


class Timekeeper:
    def __init__(self, clock: Clock, turns: Turns, rooms: Mapping[str, LiveRoom]) -> None:
        self._clock, self._turns, self._rooms = clock, turns, rooms
        self._leapt = asyncio.Event()

    async def keep_checking(self) -> None:
        while True:
            racing = any(live.room.is_busy for live in self._rooms.values())
            for interval in _WHILE_RACING if racing else _WHILE_IDLE:
                before = self._clock.leapt
                self._clock.check(again_in=interval)
                if leap := self._clock.leapt - before:
                    log.warning("clock leapt", extra={"ms": leap})
                    self._leapt.set()
                await asyncio.sleep(interval)

    async def keep_following(self) -> None:
        """By turns, or a thousand rooms following one stall would make the next."""
        while await self._leapt.wait():
            self._leapt.clear()
            for live in list(self._rooms.values()):
                await self._turns.take("clock")
                live.publish()
