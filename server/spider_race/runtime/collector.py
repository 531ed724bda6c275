"""Collecting garbage without holding a race up."""

import asyncio
import gc
import sys
from collections.abc import Mapping

from spider_race.runtime.live import LiveRoom

_YOUNG_EVERY, _LOOK_AFTER = 0.25, 40
"""Python counts the objects made less those freed. Play does as much of one as of the other, so
left to itself it would seldom look at the young, and then take 50 ms over them."""

_WHILE_IDLE, _WHILE_RACING = 50_000, 3_000_000
"""Blocks, of about 100 bytes, by which memory may grow before a full collection.

That walks every socket, so it waits for a time when no clock runs, if it can.
"""


async def keep_collecting(rooms: Mapping[str, LiveRoom]) -> None:
    gc.freeze()  # Modules and classes never die, so no collection need look at them again.
    # One commit makes and frees more than the default of 700. Full collections are begun below.
    gc.set_threshold(10_000, 1, 1 << 30)
    least = sys.getallocatedblocks()
    while True:
        for _ in range(_LOOK_AFTER):
            await asyncio.sleep(_YOUNG_EVERY)
            gc.collect(1)
        racing = any(live.room.is_busy for live in rooms.values())
        least = min(least, blocks := sys.getallocatedblocks())
        if blocks - least > (_WHILE_RACING if racing else _WHILE_IDLE):
            gc.collect()
            least = sys.getallocatedblocks()
