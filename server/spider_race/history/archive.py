"""Reading rooms back from the store, which any node may do."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial

from spider_race import facts
from spider_race.facts import chunks
from spider_race.rooms.access.presence import Presence
from spider_race.rooms.room import CHAT_KEPT, Room
from spider_race.store import Store

Pause = Callable[[], Awaitable[None]]
"""Lets other work go on between two slices of a replay."""

_SLICE = 2_000
"""Bytes of a log that are replayed at a time: about 150 actions."""

_YIELD: Pause = partial(asyncio.sleep, 0)


async def read_lobby(
    store: Store, code: str, now: int, pause: Pause = _YIELD, *, urgent: bool = False
) -> Room | None:
    """Return a room's seats, settings and results, without its chat or its race."""
    stored = await store.read(code, facts.ROOM_STREAM, urgent=urgent)
    if not stored:
        return None
    room = Room(code, Presence(now))
    await _replay(room, stored, pause)
    return room


async def read_room(
    store: Store, code: str, now: int, pause: Pause = _YIELD, *, urgent: bool = False
) -> Room | None:
    room = await read_lobby(store, code, now, pause, urgent=urgent)
    if room:
        read = partial(store.read, code, urgent=urgent)
        await _replay(room, await read(facts.CHAT_STREAM, CHAT_KEPT), pause)
        if room.track.number:
            await _replay(room, await read(room.track.number), pause)
    return room


async def read_event(store: Store, code: str, number: int, pause: Pause = _YIELD) -> Room | None:
    """Return a room as it stood when the event after ``number`` was opened."""
    room = Room(code, Presence(0))
    async for chunk in in_slices(await store.read(code, facts.ROOM_STREAM), pause):
        for fact in chunks.decode([chunk]):
            if isinstance(fact, facts.EventOpened) and fact.number > number:
                return room
            room.apply(fact)
    return None


async def in_slices(stored: list[bytes], pause: Pause) -> AsyncIterator[bytes]:
    """Yield chunks, with a pause before each slice: a race of 256 has thousands."""
    left = 0
    for chunk in stored:
        if left <= 0:
            await pause()
            left = _SLICE
        left -= len(chunk)
        yield chunk


async def _replay(room: Room, stored: list[bytes], pause: Pause) -> None:
    async for chunk in in_slices(stored, pause):
        for count, fact in enumerate(chunks.decode([chunk]), start=1):
            room.apply(fact)
            if count % 200 == 0:  # One commit can hold a whole room's pipelined actions.
                await pause()
