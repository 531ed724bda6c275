"""Rooms as the store has them, kept for pages: a crowd asks for the same few at the same time."""

import asyncio
from collections.abc import Callable, Hashable
from functools import partial

from spider_race import facts
from spider_race.facts import chunks
from spider_race.formats import Format
from spider_race.rooms.access.presence import Presence
from spider_race.rooms.room import Room
from spider_race.runtime import Hub, archive

_KEPT = 32


def pause_for(hub: Hub) -> archive.Pause:
    """Return the pause for replaying a log for a page."""
    return partial(hub.turns.take, "replays")


class CachedRoom:
    """A room's seats, settings and results. They may change during any ``await``."""

    def __init__(self, code: str) -> None:
        self.room = Room(code, Presence(0))
        self.revision: int | None = None
        self._chunks = 0
        self._pages: dict[Hashable, bytes] = {}
        self._reading = asyncio.Lock()
        self._reads_begun = self._reads_done = 0
        self._earlier: dict[tuple[int | None, int], Format | None] = {}
        """The one earlier event that was last asked for, by revision and number."""
        self._reading_earlier = asyncio.Lock()

    def page(self, key: Hashable, build: Callable[[], bytes]) -> bytes:
        """Return a page, which is built once for each state of the room."""
        if key not in self._pages:
            self._pages[key] = build()
        return self._pages[key]

    async def event(self, number: int, hub: Hub) -> Format | None:
        """Return one of the room's events, from 1. A room holds only its latest."""
        if not 1 <= number < self.room.format.number:
            return self.room.format if number == self.room.format.number else None
        async with self._reading_earlier:
            if (key := (self.revision, number)) not in self._earlier:
                event = await archive.read_event(hub.store, self.room.code, number, pause_for(hub))
                self._earlier = {key: event}
                self._pages.clear()
            return self._earlier[key]

    async def catch_up(self, hub: Hub) -> bool:
        """Take in all that was stored before this call. Return whether the room exists."""
        begun = self._reads_begun
        async with self._reading:
            # A read that began while this one waited will do for it too.
            if self._reads_done <= begun:
                self._reads_begun += 1
                await self._read(hub)
                self._reads_done = self._reads_begun
        return self._chunks > 0

    async def _read(self, hub: Hub) -> None:
        code = self.room.code
        revision = await hub.store.revision(code)
        if revision != self.revision:  # It was redacted or deleted, perhaps through another node.
            self.room, self.revision, self._chunks = Room(code, Presence(0)), revision, 0
        if revision is None:
            return
        stored = await hub.store.read(code, facts.ROOM_STREAM, skip=self._chunks)
        async for chunk in archive.in_slices(stored, pause_for(hub)):
            self._pages.clear()
            for event in chunks.decode([chunk]):
                self.room.apply(event)
            self._chunks += 1


class RoomCache:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._kept: dict[str, CachedRoom] = {}
        """The latest to be asked for comes last."""

    async def find(self, code: str) -> CachedRoom | None:
        lobby = self._kept.pop(code) if code in self._kept else CachedRoom(code)
        self._kept[code] = lobby
        try:
            exists = await lobby.catch_up(self._hub)
        except Exception:
            self._kept.pop(code, None)  # It may have taken in half of a chunk.
            raise
        if not exists:
            self._kept.pop(code, None)
        elif len(self._kept) > _KEPT:
            del self._kept[next(iter(self._kept))]
        return lobby if exists else None
