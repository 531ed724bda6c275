"""The parts of a `Store` that are the same on both databases.

A commit may have to wait for any other transaction, so none takes more than a batch of rows.
"""

import asyncio
from abc import abstractmethod
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from typing import TypeVar

from spider_race.facts import CHAT_STREAM, ROOM_STREAM
from spider_race.store.base import Lease, StoredRoom
from spider_race.store.schema import OF_A_ROOM
from spider_race.store.sql import Change, Row, Sql

T = TypeVar("T")

BATCH = 200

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

_DELETED = "(SELECT code FROM rooms WHERE code = {} AND deleted)"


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

    async def rewrite(
        self,
        lease: Lease,
        edit: Callable[[bytes], bytes],
        last: Sequence[Change] = (),
        *,
        races: bool = True,
    ) -> bool:
        changed: list[Row] = []
        async for *place, data in self._chunks(lease.room, 2**63 - 1 if races else ROOM_STREAM):
            if (new := edit(data)) != data:
                changed.append((lease.room, *place, new))
            if len(changed) == BATCH:
                if not await self._replace(lease, changed, ()):
                    return False
                changed = []
        return await self._replace(lease, changed, last)

    async def clear(self, room: str) -> None:
        for table, key in OF_A_ROOM.items():
            rows = f"SELECT {key} FROM {table} WHERE room = {_DELETED} ORDER BY {key} LIMIT"
            batch = f"{rows.format('(SELECT room FROM given)')} {BATCH}"
            delete = f"DELETE FROM {table} WHERE ({key}) IN ({batch})"
            while await self.query(f"{rows.format('$1')} 1", room):
                await self.change(Change("room text", delete, [(room,)]))

    async def sweep(
        self, unraced_before: int, raced_before: int | None, prepared: Sequence[str] = ()
    ) -> int:
        deleted = 0
        free = "DELETE FROM rooms WHERE code IN (SELECT room FROM given) AND deleted AND NOT raced"
        while rooms := await self._expire(unraced_before, raced_before, prepared):
            for room in rooms:
                await self.clear(room)
            await self.change(Change("room text", free, [(room,) for room in rooms]))
            deleted += len(rooms)
        return deleted

    @abstractmethod
    async def _replace(self, lease: Lease, chunks: Sequence[Row], also: Sequence[Change]) -> bool:
        """Store chunks, each after its room, stream and position, unless the lease is lost."""

    @abstractmethod
    async def _expire(
        self, unraced_before: int, raced_before: int | None, prepared: Sequence[str]
    ) -> list[str]:
        """Delete a batch of the rooms that are to be swept, and return them to be cleared."""

    async def _chunks(self, room: str, last_stream: int) -> AsyncIterator[Row]:
        after: Row = CHAT_STREAM, -1
        size = 0
        while rows := await self.query(_NEXT_CHUNKS, room, *after, BATCH, last_stream):
            for *after, data in rows:
                yield *after, data
                # Not on a thread, which would take the interpreter's lock from the loop.
                if (size := size + len(data)) > _SLICE:
                    size = 0
                    await asyncio.sleep(0)


def slices(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
