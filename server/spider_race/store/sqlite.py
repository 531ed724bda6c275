"""The store of a single server.

Writing each chunk to its place in its room would dirty a page for every room in every commit. So
the usual commit is one ``INSERT`` at the end of an unindexed ``inbox``, and the other writes, which
are rare, begin by filing the inbox under its rooms. A read looks in both. Only one process has the
file, so leases are kept in memory.
"""

import asyncio
import json
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any, Self, TypeVar

from msgspec import Struct

from spider_race.store.base import LEASE, Append, Lease, StoreError
from spider_race.store.sqlite_file import (
    connect,
    plain_errors,
    prove_writable,
    sole_writer,
    transaction,
)
from spider_race.store.worker import Worker

T = TypeVar("T")

_INBOX_ROWS = 1_000
"""The inbox is filed at this size at the latest: reads scan it, and acks wait for its filing."""

_INSERT_ROWS = 100
"""Rows in one statement. Each size is a statement of its own in the connection's cache of 128."""

_SWEEP_ROOMS = 10
"""Rooms deleted in one transaction, which commits have to wait for."""

_READ = """
    SELECT position, data FROM chunks WHERE room = :room AND stream = :stream
    UNION ALL
    SELECT position, data FROM inbox WHERE room = :room AND stream = :stream
    ORDER BY position DESC LIMIT :last
"""

_EXPIRED = """
    SELECT code FROM rooms WHERE NOT busy AND NOT deleted
    AND seen_at < CASE WHEN raced THEN :raced_before ELSE :unraced_before END
"""

_LISTED = "(SELECT value FROM json_each(:rooms))"


@cache
def _insert(rows: int) -> str:
    return "INSERT INTO inbox VALUES " + ", ".join(["(?, ?, ?, ?, ?)"] * rows)


class _Held(Struct):
    """An owned room, as committed."""

    epoch: int
    head: int
    seen_at: int
    busy: bool
    raced: bool
    expires: float
    """Nobody else can take the room, but one whose load failed has to be offered again."""


class _Writer:
    """Everything that changes the database or a lease. It runs on one thread."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._unfiled = 0
        self.held: dict[str, _Held] = {}

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with transaction(self._db) as db:
            yield db
        self._unfiled = 0

    def create(self, room: str, stream: int, chunk: bytes, now: int) -> bool:
        with self._transaction() as db:
            insert = "INSERT OR IGNORE INTO rooms (code, head, seen_at) VALUES (?, 1, ?)"
            if not db.execute(insert, (room, now)).rowcount:
                return False
            db.execute("INSERT INTO chunks VALUES (?, ?, 0, ?)", (room, stream, chunk))
        return True

    def claim(self, room: str) -> Lease | None:
        with self._transaction() as db:
            update = "UPDATE rooms SET epoch = epoch + 1 WHERE code = ? AND NOT deleted"
            if not db.execute(update, (room,)).rowcount:
                return None
            select = "SELECT epoch, head, seen_at, busy, raced FROM rooms WHERE code = ?"
            epoch, head, seen_at, busy, raced = db.execute(select, (room,)).fetchone()
        expires = time.monotonic() + LEASE
        self.held[room] = _Held(epoch, head, seen_at, bool(busy), bool(raced), expires)
        return Lease(room, epoch, head, seen_at)

    def append(self, appends: Sequence[Append], now: int) -> set[str]:
        refused = set()
        accepted = []
        marks = []
        values: list[str | int | bytes] = []
        for append in appends:
            held = self.held.get(append.room)
            if held is None or held.epoch != append.epoch or held.head != append.head:
                refused.add(append.room)
                continue
            accepted.append((held, append))
            for position, (stream, data) in enumerate(append.chunks, append.head):
                values += append.room, stream, position, data, now
            # Filing the inbox moves `seen_at` forward, and only for a room that has a chunk in it.
            filing_will_do = append.chunks and now >= held.seen_at
            if append.busy != held.busy or append.raced > held.raced or not filing_will_do:
                marks.append((append.busy, append.raced, now, append.room))

        rows = len(values) // 5
        if marks or rows > _INSERT_ROWS or self._unfiled + rows > _INBOX_ROWS:
            with self._transaction() as db:
                for start in range(0, len(values), 5 * _INSERT_ROWS):
                    part = values[start : start + 5 * _INSERT_ROWS]
                    db.execute(_insert(len(part) // 5), part)
                db.executemany(
                    "UPDATE rooms SET busy = ?, raced = raced OR ?, seen_at = ? WHERE code = ?",
                    marks,
                )
        elif rows:
            self._db.execute(_insert(rows), values)
        self._unfiled += rows

        for held, append in accepted:
            held.head += len(append.chunks)
            held.seen_at, held.busy = now, append.busy
            held.raced |= append.raced
        return refused

    def renew(self, leases: Sequence[Lease], now: int) -> set[str]:
        mine = self._still_held(leases)
        expires = time.monotonic() + LEASE
        for room in mine:
            self.held[room].expires = expires
        # Only a running clock needs the time, so a server of idle lobbies leaves the disk alone.
        self._mark_seen([room for room in mine if self.held[room].busy], now)
        return {lease.room for lease in leases}.difference(mine)

    def release(self, leases: Sequence[Lease], now: int) -> None:
        mine = self._still_held(leases)
        for room in mine:
            self.held.pop(room, None)
        self._mark_seen(mine, now)

    def delete(self, rooms: Sequence[str], cutoffs: dict[str, int | None]) -> int:
        """Delete those of the rooms that are still expired and unowned."""
        free = json.dumps([room for room in rooms if room not in self.held])
        with self._transaction() as db:
            found = db.execute(f"{_EXPIRED} AND code IN {_LISTED}", {**cutoffs, "rooms": free})
            expired = [room for (room,) in found]
            listed = {"rooms": json.dumps(expired)}
            db.execute(f"DELETE FROM chunks WHERE room IN {_LISTED}", listed)
            db.execute(f"DELETE FROM rooms WHERE NOT raced AND code IN {_LISTED}", listed)
            db.execute(f"UPDATE rooms SET deleted = 1 WHERE code IN {_LISTED}", listed)
        return len(expired)

    def ping(self) -> None:
        prove_writable(self._db)

    def _still_held(self, leases: Sequence[Lease]) -> list[str]:
        return [
            lease.room
            for lease in leases
            if (held := self.held.get(lease.room)) and held.epoch == lease.epoch
        ]

    def _mark_seen(self, rooms: list[str], now: int) -> None:
        if rooms:
            self._db.execute(
                f"UPDATE rooms SET seen_at = :now WHERE code IN {_LISTED}",
                {"now": now, "rooms": json.dumps(rooms)},
            )


class SqliteStore:
    """A `Store` in one file, with a thread for writes and another for reads."""

    def __init__(self, path: Path) -> None:
        with ExitStack() as stack:
            self._writer = _Writer(stack.enter_context(sole_writer(path)))
            with plain_errors(f"open the database {path}"):
                self._reader = stack.enter_context(closing(connect(path)))
            self._files = stack.pop_all()
        self._writes = Worker("sqlite-writer")
        self._reads = Worker("sqlite-reader")
        self._failing = False
        self._closed = False

    @classmethod
    async def open(cls, path: Path) -> Self:
        # This blocks, but before the server has anyone to keep waiting.
        return cls(path.expanduser())  # noqa: ASYNC240

    async def create(self, room: str, stream: int, chunk: bytes, now: int) -> bool:
        return await self._write(lambda: self._writer.create(room, stream, chunk, now))

    async def claim(self, room: str) -> Lease | None:
        # A guess at a code costs the writer nothing.
        if not await self._query("SELECT 1 FROM rooms WHERE code = :room", room=room):
            return None
        return await self._write(lambda: self._writer.claim(room))

    async def read(self, room: str, stream: int, last: int | None = None) -> list[bytes]:
        if stream.bit_length() > 63:
            return []
        rows = await self._query(_READ, room=room, stream=stream, last=-1 if last is None else last)
        return [data for _, data in reversed(rows)]

    async def append(self, appends: Sequence[Append], now: int) -> set[str]:
        return await self._write(lambda: self._writer.append(appends, now))

    async def renew(self, leases: Sequence[Lease], now: int) -> set[str]:
        return await self._write(lambda: self._writer.renew(leases, now))

    async def release(self, leases: Sequence[Lease], now: int) -> None:
        await self._write(lambda: self._writer.release(leases, now))

    async def orphans(self) -> list[str]:
        # One row, because Python hands the GIL over several times for each.
        [(busy,)] = await self._query("SELECT json_group_array(code) FROM rooms WHERE busy")
        owned, now = self._writer.held, time.monotonic()
        return [
            room for room in json.loads(busy) if not (held := owned.get(room)) or held.expires < now
        ]

    async def sweep(self, unraced_before: int, raced_before: int | None) -> int:
        cutoffs = {"unraced_before": unraced_before, "raced_before": raced_before}
        rooms = [room for (room,) in await self._query(_EXPIRED, **cutoffs)]
        deleted = 0
        for start in range(0, len(rooms), _SWEEP_ROOMS):
            batch = rooms[start : start + _SWEEP_ROOMS]
            deleted += await self._write(partial(self._writer.delete, batch, cutoffs))
        return deleted

    async def ping(self) -> None:
        # A full disk still answers reads, so after a failed write only a write will do.
        if self._failing:
            await self._write(self._writer.ping)
            self._failing = False
        await self._query("SELECT 1 FROM rooms LIMIT 1")

    async def close(self) -> None:
        if not self._closed:
            self._closed = True
            await self._reads.finish(self._reader.close)
            await self._writes.finish(self._files.close)

    async def _write(self, job: Callable[[], T]) -> T:
        try:
            return await self._submit(self._writes, job)
        except sqlite3.Error as error:
            self._failing = True
            raise StoreError(f"Cannot write to the database: {error}.") from error

    async def _query(self, sql: str, **parameters: object) -> list[Any]:
        with plain_errors("read the database"):
            return await self._submit(
                self._reads, lambda: self._reader.execute(sql, parameters).fetchall()
            )

    def _submit(self, worker: Worker, job: Callable[[], T]) -> asyncio.Future[T]:
        if self._closed:
            raise StoreError("The database is closed.")
        return worker.run(job)
