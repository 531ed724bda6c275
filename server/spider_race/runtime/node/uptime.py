"""When the server was running, which a room that slept through an outage cannot know."""

import asyncio
from collections.abc import Sized
from contextlib import suppress

from spider_race.rooms.schedule import SHORTEST_OUTAGE
from spider_race.runtime.clock import Clock
from spider_race.store import Store, StoreError
from spider_race.store.sql import Change

_OPEN_ROUND = """
    SELECT 1 FROM overviews WHERE format <> 'race' AND clock = 'own' AND phase = 'racing' LIMIT 1
"""
_NOTE = (
    "since bigint, until bigint",
    """
    INSERT INTO uptimes SELECT * FROM given WHERE true
    ON CONFLICT (since) DO UPDATE SET until = excluded.until
    """,
)


async def keep_noting(store: Store, clock: Clock, rooms: Sized, loaded: asyncio.Event) -> None:
    """Store each second how long this node has served without a break."""
    since = until = clock()
    while True:
        now = clock()
        if now - until >= SHORTEST_OUTAGE:
            since = now
        loaded.clear()
        one_may_open = bool(rooms) or store.shared
        with suppress(StoreError):  # `Ownership.tend` reports a database that is down.
            # Only a tournament's open round asks, so any other idle server leaves the disk alone.
            if await store.query(_OPEN_ROUND, urgent=True):
                await store.change(Change(*_NOTE, [(since, now)]))
            elif not one_may_open:
                await loaded.wait()
                continue
            until = now
        await asyncio.sleep(1)


async def served_until(store: Store, instant: int) -> int:
    """Return when a node that began to serve before an instant was last known to be serving."""
    latest = "SELECT max(until) FROM uptimes WHERE since <= $1"
    [(until,)] = await store.query(latest, instant, urgent=True)
    return int(until or 0)
