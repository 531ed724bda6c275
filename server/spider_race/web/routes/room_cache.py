"""Rooms as the store has them, kept for pages: a crowd asks for the same few at the same time."""

import asyncio
import gzip
from collections.abc import Callable, Hashable
from functools import partial
from hashlib import sha256
from typing import NamedTuple

import msgspec
from aiohttp import web

from spider_protocol.errors import Code
from spider_race import facts
from spider_race.cache import Cache
from spider_race.facts import chunks
from spider_race.history import archive, today
from spider_race.races.records import Recorder
from spider_race.races.track import Phase
from spider_race.rooms.access.presence import Presence
from spider_race.rooms.room import Room
from spider_race.runtime import Hub
from spider_race.words import Refusal

_ROOMS, _RECORDS, _STANDINGS_A_ROOM = 32, 16, 6


def pause_for(hub: Hub) -> archive.Pause:
    """Return the pause for replaying a log for a page."""
    return partial(hub.turns.take, "replays")


class EncodedRecord(NamedTuple):
    json: bytes
    gzipped: bytes
    tag: str


class CachedRoom:
    """A room's seats, settings and results. They may change during any ``await``."""

    def __init__(self, code: str, hub: Hub, records: Cache[EncodedRecord]) -> None:
        self.room = Room(code, Presence(0))
        self._hub, self._store, self._pause = hub, hub.store, pause_for(hub)
        self._records, self._standings = records, Cache[bytes](_STANDINGS_A_ROOM)
        self._revision: int | None = None
        """A redaction through any node changes it."""
        self._chunks = self._reads_begun = 0
        self._reads = Cache[None](1)

    async def standings(self, number: int, form: Hashable, write: Callable[[Room], bytes]) -> bytes:
        """Return an event, from 1, as ``write`` puts it. A room holds only its latest."""
        # Not in `build`, which may wait: an event that opened meanwhile would be kept as if over.
        code, latest, has_opened = self.room.code, self.room, 1 <= number <= self.room.event

        async def build() -> bytes:
            event = latest if has_opened else None
            if has_opened and number < latest.event:
                event = await archive.read_event(self._store, code, number, self._pause)
            if event is None:
                raise Refusal(Code.NOT_FOUND, "no_such_event")
            return write(event)

        state = self._revision, number == latest.event and self._chunks
        return await self._standings.get((number, form, state), build)

    async def record(self, race: int) -> EncodedRecord:
        """A whole room asks for one just as its race ends."""
        room, revision = self.room, self._revision
        has_ended = race <= room.track.number - (room.track.phase is Phase.RACING)
        if room.heat:  # Its cards are the other heats' too.
            day = await today.day_until(self._store, room.heat.day, now := self._hub.clock())
            has_ended = has_ended and await today.is_public(self._store, day, now)
        if not has_ended:
            raise Refusal(Code.NOT_FOUND, "no_record_yet")
        return await self._records.get((room.code, race, revision), partial(self._record, race))

    async def catch_up(self) -> bool:
        """Take in all that was stored before this call. Return whether the room exists."""
        # All who come before the next read begins share it.
        await self._reads.get(self._reads_begun, self._read)
        return self._chunks > 0

    async def _read(self) -> None:
        self._reads_begun += 1
        code = self.room.code
        revision = await self._store.revision(code)
        if revision != self._revision:
            self.room, self._revision, self._chunks = Room(code, Presence(0)), revision, 0
        if revision is None:
            return
        stored = await self._store.read(code, facts.ROOM_STREAM, skip=self._chunks)
        async for chunk in archive.in_slices(stored, self._pause):
            for fact in chunks.decode([chunk]):
                self.room.apply(fact)
            self._chunks += 1

    async def _record(self, race: int) -> EncodedRecord:
        code, recorder = self.room.code, Recorder()
        async for chunk in archive.in_slices(await self._store.read(code, race), self._pause):
            recorder.read(chunks.decode([chunk]))
        if not (record := recorder.finish(code, race)):
            raise Refusal(Code.NOT_FOUND, "no_record_yet")
        return await asyncio.to_thread(_encoded, msgspec.json.encode(record))


class RoomCache:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._records = hub, Cache[EncodedRecord](_RECORDS)
        self._kept: dict[str, CachedRoom] = {}
        """The latest to be asked for comes last."""

    async def find(self, code: str) -> CachedRoom | None:
        cached = self._kept.pop(code, None) or CachedRoom(code, self._hub, self._records)
        self._kept[code] = cached
        try:
            exists = await cached.catch_up()
        except Exception:
            self._kept.pop(code, None)  # It may have taken in half of a chunk.
            raise
        if not exists:
            self._kept.pop(code, None)
        elif len(self._kept) > _ROOMS:
            del self._kept[next(iter(self._kept))]
        return cached if exists else None


ROOMS = web.AppKey("rooms", RoomCache)


def _encoded(json: bytes) -> EncodedRecord:
    """Both of these let go of the interpreter's lock, so on a thread they cost the loop nothing."""
    gzipped = gzip.compress(json, compresslevel=6, mtime=0)
    return EncodedRecord(json, gzipped, sha256(json).hexdigest()[:32])
