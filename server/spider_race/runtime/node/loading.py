"""Bringing a room back from its log, once this node has its lease."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from spider_race import facts
from spider_race.history import archive, entries
from spider_race.rooms import schedule
from spider_race.rooms.room import Room
from spider_race.runtime.clock import Clock
from spider_race.runtime.node import uptime
from spider_race.runtime.node.commit import append_of
from spider_race.runtime.node.refusals import NoSuchRoom, Unavailable
from spider_race.store import Lease, Store

T = TypeVar("T")

RENEW_EVERY = 1


async def holding(store: Store, lease: Lease, work: Coroutine[Any, Any, T]) -> T:
    """Keep a lease through work that may outlast it, with the race's clock where it stopped."""
    task = asyncio.create_task(work)
    try:
        while not (await asyncio.wait([task], timeout=RENEW_EVERY))[0]:
            if await store.renew([lease], lease.seen_at):
                raise Unavailable
    finally:
        task.cancel()
    return task.result()


async def load(
    store: Store, clock: Clock, lease: Lease, pause: archive.Pause
) -> tuple[Room, Lease]:
    """Return a room that has carried on from where it stopped, and its lease as that leaves it."""
    reading = archive.read_room(store, lease.room, clock(), pause, urgent=True)
    room = await holding(store, lease, reading)
    if room is None:
        raise NoSuchRoom
    stopped_at, now = await _stopped_at(store, room, lease, clock()), clock()
    resumed = schedule.resume(room, stopped_at, now)
    if not resumed:
        return room, lease
    # Store the resumption now. A renewal moves `seen_at`, and a crash after one would turn the
    # downtime into race time.
    streams: dict[int, list[facts.Fact]] = {}
    for fact in resumed:
        streams.setdefault(room.apply(fact), []).append(fact)
    entered = [entry for fact in resumed for entry in entries.of(room, fact, now)]
    if await store.append([append_of(room, lease.epoch, lease.head, streams, entered)], now):
        raise Unavailable
    return room, Lease(room.code, lease.epoch, lease.head + len(streams), now)


async def _stopped_at(store: Store, room: Room, lease: Lease, now: int) -> int:
    """Return when a room last had a server. One that slept had it for as long as any ran."""
    due_at = schedule.wake_at(room)
    if due_at is None or due_at > now or not room.tournament:
        return lease.seen_at
    return max(lease.seen_at, await uptime.served_until(store, due_at))
