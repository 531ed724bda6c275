"""The store of a single server."""

import asyncio
import json
import sqlite3
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from functools import partial
from os.path import samestat
from pathlib import Path
from typing import TypeVar

from spider_race.store.base import BATCH, Append, Lease, Store, StoreError
from spider_race.store.entries import Entry, entering
from spider_race.store.sql import Change, Row, slices
from spider_race.store.sqlite.file import (
    RESTORE,
    connect,
    fetch,
    is_damage,
    plain_errors,
    sole_writer,
)
from spider_race.store.sqlite.worker import Worker
from spider_race.store.sqlite.writer import EXPIRED, Writer

T = TypeVar("T")

# One row each, because Python hands the GIL over several times for every row.
_BUSY = "SELECT json_group_array(code) FROM rooms WHERE busy"
_DUE = """
    SELECT json_group_array(code) FROM (
        SELECT code FROM rooms WHERE due_at <= $1 AND NOT busy ORDER BY due_at LIMIT $2
    )
"""

# The health check reads what every room needs: the whole inbox, and the first pages of `rooms` and
# `chunks`.
_PROBE = """
    SELECT max(position), (SELECT head FROM rooms LIMIT 1), (SELECT stream FROM chunks LIMIT 1)
    FROM inbox
"""


class SqliteStore(Store):
    """A `Store` in one file, with a thread for writes, one for urgent reads and one for others."""

    shared = False
    _STREAM = """
        SELECT position, data FROM chunks
        WHERE room = (SELECT code FROM rooms WHERE code = $1 AND NOT deleted) AND stream = $2
            AND position > $3
        UNION ALL
        SELECT position, data FROM inbox WHERE room = $1 AND stream = $2 AND position > $3
        ORDER BY position
    """

    def __init__(self, path: Path) -> None:
        path = path.expanduser()
        with ExitStack() as stack:
            self._writer = Writer(stack.enter_context(sole_writer(path)))
            with plain_errors(f"open the database {path}"):
                readers = [stack.enter_context(closing(connect(path))) for _ in range(2)]
                self._path = path = path.resolve()
                self._opened = {file: file.stat() for file in (path, Path(f"{path}-wal"))}
            self._files = stack.pop_all()
        self._writes = Worker("sqlite-writer")
        self._readers = [(Worker("sqlite-reader"), db) for db in readers]
        """The second is for what is urgent."""
        self._in_line = asyncio.Lock()
        self._failing = False
        self._damage: str | None = None
        self._closed = False

    async def create(self, room: str, stream: int, chunk: bytes, now: int) -> bool:
        return await self._write_in_line(lambda: self._writer.create(room, stream, chunk, now))

    async def claim(self, room: str, *, force: bool = False) -> Lease | None:
        # A guess at a code costs the writer nothing.
        if not await self.query("SELECT 1 FROM rooms WHERE code = $1", room, urgent=True):
            return None
        if self._failing:
            await self._prove_writable()
        return await self._write(lambda: self._writer.claim(room))

    async def append(self, appends: Sequence[Append], now: int) -> set[str]:
        return await self._write(lambda: self._writer.append(appends, now))

    async def renew(self, leases: Sequence[Lease], now: int) -> set[str]:
        return await self._write(lambda: self._writer.renew(leases, now))

    async def release(self, leases: Sequence[Lease], now: int) -> None:
        for some in slices(leases, BATCH):
            await self._write(partial(self._writer.release, some, now))

    async def orphans(self, now: int, limit: int) -> list[str]:
        owned = self._writer.held
        [(busy,)] = await self.query(_BUSY, urgent=True)
        [(due,)] = await self.query(_DUE, now, limit + len(owned), urgent=True)
        instant = time.monotonic()

        def unowned(rooms: str) -> list[str]:
            return [r for r in json.loads(rooms) if not (h := owned.get(r)) or h.expires < instant]

        return unowned(busy) + unowned(due)[:limit]

    async def rewrite(
        self,
        lease: Lease,
        edit: Callable[[bytes], bytes],
        last: Sequence[Change] = (),
        *,
        races: bool = True,
    ) -> bool:
        await self.change()  # Files the inbox, so that every chunk is in its place.
        rewritten = await super().rewrite(lease, edit, last, races=races)
        await self._write_in_line(self._writer.scrub)
        return rewritten

    async def delete(self, room: str) -> bool:
        return await self._write_in_line(lambda: self._writer.delete(room))

    async def clear(self, room: str) -> None:
        await super().clear(room)
        await self._write_in_line(self._writer.scrub)

    async def backfill(self, entries: Mapping[str, Sequence[Entry]]) -> None:
        done = "DELETE FROM backlog WHERE room IN (SELECT room FROM given)"
        rooms = [(room,) for room in entries]
        await self.change(*entering(entries.items()), Change("room text", done, rooms))

    async def query(self, sql: str, *arguments: object, urgent: bool = False) -> Sequence[Row]:
        worker, db = self._readers[urgent]
        try:
            return await self._submit(worker, lambda: fetch(db, sql, *arguments))
        except sqlite3.Error as error:
            raise self._plainly("read", error) from error

    async def change(self, *changes: Change) -> None:
        await self._write_in_line(lambda: self._writer.change(changes))

    async def ping(self) -> None:
        await self.query("PRAGMA shrink_memory", urgent=True)  # Or the probe reads only the cache.
        await self.query(_PROBE, urgent=True)
        self._require_files()
        if self._damage:
            raise StoreError(self._damage)
        if self._failing:
            await self._prove_writable()

    async def close(self) -> None:
        if not self._closed:
            self._closed = True
            for worker, db in self._readers:
                await worker.finish(db.close)
            await self._writes.finish(self._files.close)

    async def _replace(self, lease: Lease, chunks: Sequence[Row], also: Sequence[Change]) -> bool:
        return await self._write_in_line(lambda: self._writer.replace(lease, chunks, also))

    async def _expire(
        self, unraced_before: int, raced_before: int | None, prepared: Sequence[str]
    ) -> list[str]:
        cutoffs = unraced_before, raced_before, json.dumps(prepared)
        found = await self.query(EXPIRED, *cutoffs)
        free = [room for (room,) in found if room not in self._writer.held][:BATCH]
        return await self._write_in_line(lambda: self._writer.expire(free, cutoffs))

    async def _prove_writable(self) -> None:
        """A full disk still answers reads, so after a failed write only a write will do."""
        await self._write(self._writer.ping)
        self._failing = False

    async def _write_in_line(self, job: Callable[[], T]) -> T:
        """Hand over such writes one by one, so that a commit or a claim waits for one at most."""
        async with self._in_line:
            return await self._write(job)

    async def _write(self, job: Callable[[], T]) -> T:
        try:
            outcome = await self._submit(self._writes, job)
        except sqlite3.Error as error:
            self._failing = True
            raise self._plainly("write to", error) from error
        self._require_files()
        return outcome

    def _plainly(self, verb: str, error: sqlite3.Error) -> StoreError:
        if not is_damage(error):
            return StoreError(f"Cannot {verb} the database: {error}.")
        # Remembered, since the next check may not come upon the same page.
        self._damage = f"The database {self._path} is damaged: {error}. {RESTORE}"
        return StoreError(self._damage)

    def _require_files(self) -> None:
        """SQLite writes on to a file that was deleted, and all of it is lost when it closes."""
        for file, opened in self._opened.items():
            try:
                if samestat(file.stat(), opened):
                    continue
            except OSError:
                pass
            raise StoreError(
                f"The database file {file} was deleted, moved or replaced while in use, so nothing"
                " can be saved. Stop the server, put the file back or restore a backup, and start"
                " it again."
            )

    def _submit(self, worker: Worker, job: Callable[[], T]) -> asyncio.Future[T]:
        if self._closed:
            raise StoreError("The database is closed.")
        return worker.run(job)
