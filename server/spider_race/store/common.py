"""The parts of a `Store` that are the same on both databases."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from spider_race.facts.events import ROOM_STREAM
from spider_race.store.base import StoredRoom
from spider_race.store.sql import Row, Sql

T = TypeVar("T")

_CHUNKS_AT_ONCE = 500
_SLICE = 4_000
"""Bytes that are edited between two readings of the sockets."""

_NEXT_CHUNKS = """
    SELECT stream, position, data FROM chunks WHERE room = $1 AND (stream, position) > ($2, $3)
        AND stream <= $5
    ORDER BY stream, position LIMIT $4
"""

_NEXT_ROOMS = """
    SELECT code, seen_at, busy, raced, due_at FROM rooms WHERE code > $1 AND NOT deleted
    ORDER BY code LIMIT $2
"""


class SqlStore(Sql):
    async def revision(self, room: str, *, urgent: bool = False) -> int | None:
        sql = "SELECT revision FROM rooms WHERE code = $1 AND NOT deleted"
        found = await self.query(sql, room, urgent=urgent)
        return found[0][0] if found else None

    async def rooms(self, *, after: str = "", limit: int) -> list[StoredRoom]:
        return [
            StoredRoom(code, seen_at, bool(busy), bool(raced), due_at)
            for code, seen_at, busy, raced, due_at in await self.query(_NEXT_ROOMS, after, limit)
        ]

    async def _edited(self, room: str, edit: Callable[[bytes], bytes], races: bool) -> list[Row]:
        """Return the stream, the position and the new data of each chunk that an edit changes."""
        changed: list[Row] = []
        after: Row = -(2**63), 0
        last, edited = 2**63 - 1 if races else ROOM_STREAM, 0
        while rows := await self.query(_NEXT_CHUNKS, room, *after, _CHUNKS_AT_ONCE, last):
            # Not on a thread, which would take the interpreter's lock at each write to a socket.
            for *place, data in rows:
                if (new := edit(data)) != data:
                    changed.append((*place, new))
                if (edited := edited + len(data)) > _SLICE:
                    edited = 0
                    await asyncio.sleep(0)
            after = rows[-1][:2]
        return changed


def slices(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
