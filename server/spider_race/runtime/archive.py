"""Reading rooms back from the store, which any node may do."""

import asyncio

from spider_race.rooms import events
from spider_race.rooms.presence import Presence
from spider_race.rooms.room import CHAT_KEPT, Room
from spider_race.store import Store

_CHUNKS_AT_A_TIME = 200


async def read_lobby(store: Store, code: str, now: int) -> Room | None:
    """Return a room's seats, settings and results, without its chat or its race."""
    chunks = await store.read(code, events.ROOM_STREAM)
    if not chunks:
        return None
    room = Room(code, Presence(now))
    await _replay(room, chunks)
    return room


async def read_room(store: Store, code: str, now: int) -> Room | None:
    room = await read_lobby(store, code, now)
    if room:
        await _replay(room, await store.read(code, events.CHAT_STREAM, CHAT_KEPT))
        if room.races:
            await _replay(room, await store.read(code, room.races))
    return room


async def _replay(room: Room, chunks: list[bytes]) -> None:
    # A race of 256 has tens of thousands of actions, and other rooms must not wait for them.
    for start in range(0, len(chunks), _CHUNKS_AT_A_TIME):
        for event in events.decode(chunks[start : start + _CHUNKS_AT_A_TIME]):
            room.apply(event)
        await asyncio.sleep(0)
