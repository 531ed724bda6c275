"""Collecting garbage without holding a race up."""

import asyncio
import gc
import sys
from collections.abc import Mapping

from spider_race.runtime.room.live import LiveRoom

_YOUNG_EVERY, _LOOK_AFTER = 0.25, 40
"""Python counts the objects made less those freed. Play does as much of one as of the other, so
left to itself it would seldom look at the young, and then take 50 ms over them."""

_FEW, _SAMPLE = 50, 8
"""Play leaves no cycles, yet looking for them is 8% of its cost. So while a look finds few, only
one in so many is made. What the others would have found waits for a full collection."""

_WHILE_IDLE, _WHILE_RACING = 50_000, 3_000_000
"""Blocks, of about 100 bytes, by which memory may grow before a full collection.

That walks every socket, so it waits for a time when no clock runs, if it can.
"""


async def keep_collecting(rooms: Mapping[str, LiveRoom]) -> None:
    # One commit makes and frees more than the default of 700. Full collections are begun below.
    gc.set_threshold(10_000, 1, 1 << 30)
    least, found = sys.getallocatedblocks(), 0
    while True:
        for number in range(_LOOK_AFTER):
            await asyncio.sleep(_YOUNG_EVERY)
            if found > _FEW or number % _SAMPLE == 0:
                found = gc.collect(1)
            else:
                gc.freeze()  # Makes the young old, unseen.
        racing = any(live.room.is_busy for live in rooms.values())
        least = min(least, blocks := sys.getallocatedblocks())
        if blocks - least > (_WHILE_RACING if racing else _WHILE_IDLE):
            gc.unfreeze()
            gc.collect()
            least = sys.getallocatedblocks()
