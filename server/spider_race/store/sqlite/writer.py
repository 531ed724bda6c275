"""Everything that changes a SQLite database or a lease. It runs on one thread.

Writing each chunk to its place in its room would dirty a page for every room in every commit. So
the usual commit is one ``INSERT`` at the end of an unindexed ``inbox``, and the other writes, which
are rare, begin by filing the inbox under its rooms. A read looks in both. Only one process has the
file, so leases are kept in memory, and a claim writes nothing.
"""

import json
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count

from msgspec import Struct

from spider_race.store.base import LEASE, Append, Lease
from spider_race.store.entries import entering
from spider_race.store.sql import Change, Row
from spider_race.store.sqlite.file import apply, fetch, prove_writable, scrub, transaction

_INBOX_ROWS = 1_000
"""The inbox is filed at this size at the latest: reads scan it, and acks wait for its filing."""

_INSERT_ROWS = 100
"""Rows in one statement. Each size is a statement of its own in the connection's cache."""

_SCRUB_EVERY = 1.0

EXPIRED = """
    SELECT code FROM rooms WHERE NOT busy AND NOT deleted AND due_at IS NULL
    AND seen_at < CASE WHEN raced OR code IN (SELECT value FROM json_each($3)) THEN $2 ELSE $1 END
"""

_STATE = """
    SELECT coalesce(position + 1, head), max(seen_at, coalesce(at, 0)), busy, raced, due_at
    FROM rooms LEFT JOIN (SELECT max(position) AS position, at FROM inbox WHERE room = $1)
    WHERE code = $1 AND NOT deleted
"""

_MARK = (
    "room text, busy boolean, raced boolean, due_at bigint, now bigint",
    """
    UPDATE rooms SET busy = given.busy, raced = rooms.raced OR given.raced, due_at = given.due_at,
        seen_at = now
    FROM given WHERE code = room
    """,
)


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
    due_at: int | None
    expires: float
    """When the lease ends. There is no other node, but a room whose load failed must come free."""


class Writer:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._unfiled = 0
        self._epochs = count(1)
        self._holds_deleted = False
        self._next_scrub = 0.0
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
        if not (found := fetch(self._db, _STATE, room)):
            return None
        [(head, seen_at, busy, raced, due_at)] = found
        epoch, expires = next(self._epochs), time.monotonic() + LEASE
        self.held[room] = _Held(epoch, head, seen_at, bool(busy), bool(raced), due_at, expires)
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
            as_marked = append.busy == held.busy and append.due_at == held.due_at
            if append.raced > held.raced or not (as_marked and filing_will_do):
                marks.append((append.room, append.busy, append.raced, append.due_at, now))

        changes = entering((a.room, a.entries) for _, a in accepted if a.entries)
        if marks:
            changes.append(Change(*_MARK, marks))
        rows = len(values) // 5
        if changes or rows > _INSERT_ROWS or self._unfiled + rows > _INBOX_ROWS:
            with self._transaction() as db:
                for start in range(0, len(values), 5 * _INSERT_ROWS):
                    part = values[start : start + 5 * _INSERT_ROWS]
                    db.execute(_insert(len(part) // 5), part)
                apply(db, changes)
        elif rows:
            self._db.execute(_insert(rows), values)
        self._unfiled += rows

        for held, append in accepted:
            held.head += len(append.chunks)
            held.seen_at, held.busy, held.due_at = now, append.busy, append.due_at
            held.raced |= append.raced
        return refused

    def renew(self, leases: Sequence[Lease], now: int) -> set[str]:
        mine = self._still_held(leases)
        expires = time.monotonic() + LEASE
        for room in mine:
            self.held[room].expires = expires
        # Only a running clock needs the time, so a server of idle lobbies leaves the disk alone.
        self._mark_seen([room for room in mine if self.held[room].busy], now)
        if self._holds_deleted:
            self.scrub()
        return {lease.room for lease in leases}.difference(mine)

    def release(self, leases: Sequence[Lease], now: int) -> None:
        mine = self._still_held(leases)
        try:
            self._mark_seen(mine, now)
        finally:
            for room in mine:
                self.held.pop(room, None)

    def change(self, changes: Iterable[Change]) -> None:
        with self._transaction() as db:
            apply(db, changes)

    def replace(self, lease: Lease, chunks: Sequence[Row], also: Sequence[Change]) -> bool:
        if not self._still_held([lease]):
            return False
        with self._transaction() as db:
            db.executemany(
                "UPDATE chunks SET data = ? WHERE room = ? AND stream = ? AND position = ?",
                [(data, *place) for *place, data in chunks],
            )
            db.execute("UPDATE rooms SET revision = revision + 1 WHERE code = ?", (lease.room,))
            apply(db, also)
        return True

    def delete(self, room: str) -> bool:
        retired = self._retire("SELECT code FROM rooms WHERE code = $1 AND NOT deleted", room)
        self.held.pop(room, None)
        return bool(retired)

    def expire(self, rooms: Sequence[str], cutoffs: Row) -> list[str]:
        """Retire those of the rooms that are still expired and unowned."""
        free = json.dumps([room for room in rooms if room not in self.held])
        return self._retire(
            f"{EXPIRED} AND code IN (SELECT value FROM json_each($4))", *cutoffs, free
        )

    def ping(self) -> None:
        prove_writable(self._db)

    def scrub(self) -> None:
        """Be rid of what is left of deleted text, now or else at a later renewal."""
        self._holds_deleted = True
        # Spaced out, or anyone could hold commits up by making and deleting rooms.
        if time.monotonic() >= self._next_scrub:
            with suppress(sqlite3.OperationalError):  # On a full disk the deletion still stands.
                self._holds_deleted = not scrub(self._db)
            self._next_scrub = time.monotonic() + _SCRUB_EVERY

    def _retire(self, select: str, *arguments: object) -> list[str]:
        with self._transaction() as db:
            rows = fetch(db, select, *arguments)
            db.executemany(
                "UPDATE rooms SET deleted = 1, busy = 0, due_at = NULL WHERE code = ?", rows
            )
            db.executemany("INSERT INTO chores VALUES (?, '')", rows)
        return [room for (room,) in rows]

    def _still_held(self, leases: Sequence[Lease]) -> list[str]:
        return [
            lease.room
            for lease in leases
            if (held := self.held.get(lease.room)) and held.epoch == lease.epoch
        ]

    def _mark_seen(self, rooms: list[str], now: int) -> None:
        if any(now < self.held[room].seen_at for room in rooms):
            self.change(())  # Filed later, the inbox would put the time forward again.
        for room in rooms:
            self.held[room].seen_at = now
        if rooms:
            mark = "UPDATE rooms SET seen_at = ? WHERE code IN (SELECT value FROM json_each(?))"
            self._db.execute(mark, (now, json.dumps(rooms)))
