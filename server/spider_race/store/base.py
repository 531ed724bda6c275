"""What the server needs of a database.

A room is a set of numbered streams, each a sequence of opaque chunks. Whoever holds the room's
lease may append to them; anyone may read them. Instants are the caller's Unix milliseconds, but
leases run on the database's own clock. Beside the chunks stand the tables of the ledger.

What is the same on both databases is written here. A commit may have to wait for any other
transaction, so none takes more than a batch of rows.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from functools import partial
from typing import ClassVar, Protocol

from msgspec import Struct

from spider_race.facts import CHAT_STREAM, ROOM_STREAM
from spider_race.store.entries import Entry
from spider_race.store.schema import OF_A_ROOM
from spider_race.store.sql import Change, Row, Sql

LEASE = 5.0
"""Seconds for which a claim or a renewal keeps other nodes from a room."""

BATCH = 200

_READ_AT_ONCE = 2_000
"""Chunks, whose rows may be taken in on the event loop."""

_SLICE = 4_000
"""Bytes that are edited between two readings of the sockets."""

_NEXT_CHUNKS = """
    SELECT stream, position, data FROM chunks WHERE room = $1 AND (stream, position) > ($2, $3)
        AND stream <= $5
    ORDER BY stream, position LIMIT $4
"""

_DELETED = "(SELECT code FROM rooms WHERE code = {} AND deleted)"


class StoreError(Exception):
    """The database cannot be used just now. The message is one plain line, without secrets."""


class Lease(Struct, frozen=True):
    """The right to append to a room."""

    room: str
    epoch: int
    """Goes up with every claim, so that an earlier owner's writes are refused."""
    head: int
    """Chunks stored so far, in all of the room's streams."""
    seen_at: int
    """For a busy room, when its last owner last appended, renewed or released.

    That is when the race's clock stopped. It is by that owner's time, as the race's origin is, even
    if an earlier owner's was ahead.
    """


class Elsewhere(Struct, frozen=True):
    """Another node holds the room's lease."""

    address: str


class Append(Struct, frozen=True):
    """One room's part of a group commit."""

    room: str
    epoch: int
    head: int
    """What the owner takes the room's head to be. It goes up by one for each chunk."""
    chunks: Sequence[tuple[int, bytes]]
    """Each with its stream's number."""
    busy: bool
    """A clock is running in the room, so it needs an owner even when nobody is connected."""
    raced: bool
    """The room has had a race, so its code is never reused."""
    due_at: int | None = None
    """When a room that is not busy must be woken. Until then it needs no owner."""
    entries: Sequence[Entry] = ()
    """What these chunks mean for the ledger. They are stored with the chunks or not at all."""


class Store(Sql, Protocol):
    """Every method raises `StoreError` when the database fails, and works again once it is back."""

    shared: bool
    """Other nodes may be using the database."""
    _STREAM: ClassVar[str]
    """Selects in order the position and data of room $1's chunks in stream $2, after $3."""

    async def create(self, room: str, stream: int, chunk: bytes, now: int) -> bool:
        """Store a new room, with no owner and one chunk. Return False if the code is taken."""

    async def claim(self, room: str, *, force: bool = False) -> Lease | Elsewhere | None:
        """Take the room unless another live node holds it. Return None if there is no such room.

        A node is dead once its lease has run out or its last database session has ended. With
        ``force`` a live one loses the room too, and learns so at its next append or renewal.
        """

    async def read(
        self,
        room: str,
        stream: int,
        last: int | None = None,
        skip: int = 0,
        *,
        urgent: bool = False,
    ) -> list[bytes]:
        """Return a stream's chunks, oldest first: its last few, or else all but its first few."""
        if stream.bit_length() > 63:
            return []
        query = partial(self.query, urgent=urgent)
        if last is not None:
            rows = await query(f"{self._STREAM} DESC LIMIT $4", room, stream, -1, last)
            return [data for _, data in reversed(rows)]
        found: list[bytes] = []
        after, page = -1, f"{self._STREAM} LIMIT {_READ_AT_ONCE} OFFSET $4"
        while True:
            rows = await query(page, room, stream, after, skip)
            found += (data for _, data in rows)
            if len(rows) < _READ_AT_ONCE:
                return found
            after, skip = rows[-1][0], 0

    async def revision(self, room: str, *, urgent: bool = False) -> int | None:
        """Count a room's rewrites, which outdate what was read before. None if there is no room."""
        sql = "SELECT revision FROM rooms WHERE code = $1 AND NOT deleted"
        found = await self.query(sql, room, urgent=urgent)
        return found[0][0] if found else None

    async def append(self, appends: Sequence[Append], now: int) -> set[str]:
        """Commit durably. Return the rooms left out because their epoch or head has moved on.

        A room appears at most once. After a `StoreError` the commit may or may not have happened:
        claiming a room again settles which.
        """

    async def renew(self, leases: Sequence[Lease], now: int) -> set[str]:
        """Extend leases, as their owner does every second. Return the rooms that were lost."""

    async def release(self, leases: Sequence[Lease], now: int) -> None:
        """Give rooms up, so that any node may claim them at once."""

    async def orphans(self, now: int, limit: int) -> list[str]:
        """Return rooms that no live node owns: all that are busy, then the longest overdue."""

    async def rewrite(
        self,
        lease: Lease,
        edit: Callable[[bytes], bytes],
        last: Sequence[Change] = (),
        *,
        races: bool = True,
    ) -> bool:
        """Replace each of a room's chunks by what ``edit`` makes of it, and end with ``last``.

        Only a change to a few chunks is all or none. Return False once the lease has been lost.
        Without ``races``, only the room's own stream and its chat are read.
        """
        changed: list[Row] = []
        async for *place, data in self._chunks(lease.room, 2**63 - 1 if races else ROOM_STREAM):
            if (new := edit(data)) != data:
                changed.append((lease.room, *place, new))
            if len(changed) == BATCH:
                if not await self._replace(lease, changed, ()):
                    return False
                changed = []
        return await self._replace(lease, changed, last)

    async def delete(self, room: str) -> bool:
        """Delete a room, shut out its owner and retire its code. False if there is none.

        Its rows stay until `clear` has been called, and so long it is in the table of chores.
        """

    async def clear(self, room: str) -> None:
        """Remove a deleted room's rows, a few at a time. Any other room is left alone."""
        for table, key in OF_A_ROOM.items():
            rows = f"SELECT {key} FROM {table} WHERE room = {_DELETED} ORDER BY {key} LIMIT"
            batch = f"{rows.format('(SELECT room FROM given)')} {BATCH}"
            delete = f"DELETE FROM {table} WHERE ({key}) IN ({batch})"
            while await self.query(f"{rows.format('$1')} 1", room):
                await self.change(Change("room text", delete, [(room,)]))

    async def sweep(
        self, unraced_before: int, raced_before: int | None, prepared: Sequence[str] = ()
    ) -> int:
        """Delete rooms that are not owned, busy or due and were last used before then; count them.

        Those that are ``prepared`` are kept as long as if they had raced.
        """
        deleted = 0
        free = "DELETE FROM rooms WHERE code IN (SELECT room FROM given) AND deleted AND NOT raced"
        while rooms := await self._expire(unraced_before, raced_before, prepared):
            for room in rooms:
                await self.clear(room)
            await self.change(Change("room text", free, [(room,) for room in rooms]))
            deleted += len(rooms)
        return deleted

    async def rooms(self, *, after: str = "", limit: int) -> Sequence[Row]:
        """Return the codes that come next, each with the time at which its room was last used."""
        sql = "SELECT code, seen_at FROM rooms WHERE code > $1 AND NOT deleted ORDER BY code"
        return await self.query(f"{sql} LIMIT $2", after, limit)

    async def backfill(self, entries: Mapping[str, Sequence[Entry]]) -> None:
        """Enter rooms that are older than the ledger, unless another node has just done so."""

    async def ping(self) -> None:
        """Check that the database can be used. The error says why not, and what to do."""

    async def close(self) -> None: ...

    async def _replace(self, lease: Lease, chunks: Sequence[Row], also: Sequence[Change]) -> bool:
        """Store chunks, each after its room, stream and position, unless the lease is lost."""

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
