"""Records as JSON. A whole room asks for one just as its race ends, so it is built only once."""

import asyncio
import gzip
from hashlib import sha256
from typing import NamedTuple

import msgspec

from spider_race.facts import chunks
from spider_race.races.records import Recorder
from spider_race.runtime import archive
from spider_race.store import Store

_KEPT = 16

_Key = tuple[str, int, int | None]
"""A room, a race and the room's revision, which a redaction through any node changes."""


class Built(NamedTuple):
    json: bytes
    gzipped: bytes
    tag: str


class Records:
    def __init__(self, store: Store, pause: archive.Pause) -> None:
        self._store, self._pause = store, pause
        self._latest: dict[_Key, Built] = {}
        self._building = asyncio.Lock()

    async def of(self, room: str, race: int, revision: int | None) -> Built | None:
        """Return None unless the race has ended."""
        key = room, race, revision
        if key not in self._latest:
            async with self._building:
                if key not in self._latest:
                    await self._build(key)
        return self._latest.get(key)

    async def _build(self, key: _Key) -> None:
        room, race, _ = key
        recorder = Recorder()
        async for chunk in archive.in_slices(await self._store.read(room, race), self._pause):
            recorder.read(chunks.decode([chunk]))
        if record := recorder.finish(room, race):
            self._latest[key] = await asyncio.to_thread(_packed, msgspec.json.encode(record))
            if len(self._latest) > _KEPT:
                del self._latest[next(iter(self._latest))]


def _packed(json: bytes) -> Built:
    """Both of these let go of the interpreter's lock, so on a thread they cost the loop nothing."""
    return Built(json, gzip.compress(json, compresslevel=6, mtime=0), sha256(json).hexdigest()[:32])
