"""Reading rooms back from the store, which any node may do."""

import asyncio

from spider_race.facts import chunks, events
from spider_race.rooms.presence import Presence
from spider_race.rooms.room import CHAT_KEPT, Room
from spider_race.store import Store

_CHUNKS_AT_A_TIME = 200


async def read_lobby(store: Store, code: str, now: int) -> Room | None:
    """Return a room's seats, settings and results, without its chat or its race."""
    stored = await store.read(code, events.ROOM_STREAM)
    if not stored:
        return None
    room = Room(code, Presence(now))
    await _replay(room, stored)
    return room


async def read_room(store: Store, code: str, now: int) -> Room | None:
    room = await read_lobby(store, code, now)
    if room:
        await _replay(room, await store.read(code, events.CHAT_STREAM, CHAT_KEPT))
        if room.track.number:
            await _replay(room, await store.read(code, room.track.number))
    return room


async def _replay(room: Room, stored: list[bytes]) -> None:
    # A race of 256 has tens of thousands of actions, and other rooms must not wait for them.
    for start in range(0, len(stored), _CHUNKS_AT_A_TIME):
        for event in chunks.decode(stored[start : start + _CHUNKS_AT_A_TIME]):
            room.apply(event)
        await asyncio.sleep(0)
