"""A store in memory whose commits take time, and fail when they are told to.

It needs no thread, so it runs on a fake clock. Its ledger is the real SQL, on SQLite in memory.
"""

import asyncio
import sqlite3
import weakref
from collections import defaultdict
from dataclasses import dataclass, field

from spider_race.store import LEASE, Elsewhere, Lease, StoreError, entering
from spider_race.store.base import Store
from spider_race.store.sqlite.file import MIGRATIONS, apply


@dataclass
class StoredRoom:
    seen_at: int
    streams: dict = field(default_factory=lambda: defaultdict(list))
    epoch: int = 0
    head: int = 1
    busy: bool = False
    due_at: int | None = None
    revision: int = 0
    owner: "MemoryStore | None" = None
    expires: float = 0


class MemoryStore:
    """One node's view. ``MemoryStore("south", beside=north)`` is another node on the same data."""

    shared = False

    def __init__(self, address="", beside=None):
        self.address = address
        self.rooms = beside.rooms if beside else {}
        self.commit_time = 0.002
        self.failing = None
        """``"before"`` loses each commit; ``"after"`` stores it, and then reports a failure."""
        self._db = beside._db if beside else sqlite3.connect(":memory:", check_same_thread=False)
        self._beside = beside
        if beside:
            self.shared = beside.shared = True
        else:
            self._db.executescript("".join(MIGRATIONS))
            weakref.finalize(self, self._db.close)

    def end_session(self):
        """Be as a node that was killed, whose rooms are free at once."""
        for stored in self.rooms.values():
            if stored.owner is self:
                stored.owner = None

    async def create(self, room, stream, chunk, now):
        if not self._db.execute(
            "INSERT OR IGNORE INTO rooms (code, head, seen_at) VALUES (?, 1, 0)", (room,)
        ).rowcount:
            return False
        self.rooms[room] = StoredRoom(now)
        self.rooms[room].streams[stream].append(chunk)
        return True

    async def claim(self, room, *, force=False):
        stored = self.rooms.get(room)
        if stored is None:
            return None
        if stored.owner is not self and _is_owned(stored) and not force:
            return Elsewhere(stored.owner.address)
        stored.epoch += 1
        stored.owner, stored.expires = self, _time() + LEASE
        return Lease(room, stored.epoch, stored.head, stored.seen_at)

    async def read(self, room, stream, last=None, skip=0, urgent=False):
        chunks = self.rooms[room].streams[stream][skip:] if room in self.rooms else []
        return chunks[-(last or 0) :]

    async def revision(self, room, urgent=False):
        return self.rooms[room].revision if room in self.rooms else None

    async def append(self, appends, now):
        await asyncio.sleep(self.commit_time / 2)
        failing = self.failing
        if failing == "before":
            raise StoreError("The disk is full.")
        deposed = set()
        for append in appends:
            stored = self._held(append)
            if not stored or stored.head != append.head:
                deposed.add(append.room)
                continue
            for stream, chunk in append.chunks:
                stored.streams[stream].append(chunk)
            stored.head += len(append.chunks)
            stored.busy, stored.due_at, stored.seen_at = append.busy, append.due_at, now
            apply(self._db, entering([(append.room, append.entries)]))
        await asyncio.sleep(self.commit_time / 2)
        if failing == "after":
            raise StoreError("The connection was lost.")
        return deposed

    async def renew(self, leases, now):
        if self.failing:
            raise StoreError("The database is down.")
        for stored in filter(None, map(self._held, leases)):
            stored.seen_at, stored.expires = now, _time() + LEASE
        return {lease.room for lease in leases if not self._held(lease)}

    async def release(self, leases, now):
        await self.renew(leases, now)
        for stored in filter(None, map(self._held, leases)):
            stored.owner = None

    async def orphans(self, now, limit):
        free = {code: stored for code, stored in self.rooms.items() if not self._is_kept(stored)}
        due = [(s.due_at, code) for code, s in free.items() if s.due_at is not None and not s.busy]
        woken = [code for due_at, code in sorted(due)[:limit] if due_at <= now]
        return [code for code, stored in free.items() if stored.busy] + woken

    async def rewrite(self, lease, edit, last=(), races=True):
        if not (stored := self._held(lease)):
            return False
        for stream, chunks in stored.streams.items():
            if races or stream <= 0:
                chunks[:] = map(edit, chunks)
        stored.revision += 1
        apply(self._db, last)
        return True

    async def delete(self, room):
        self._db.execute("UPDATE rooms SET deleted = 1 WHERE code = ?", (room,))
        return self.rooms.pop(room, None) is not None

    clear = Store.clear

    async def sweep(self, unraced_before, raced_before, prepared=()):
        return 0

    async def query(self, sql, *arguments, urgent=False):
        return self._db.execute(sql, {str(n): a for n, a in enumerate(arguments, 1)}).fetchall()

    async def change(self, *changes):
        apply(self._db, changes)

    def _held(self, lease):
        stored = self.rooms.get(lease.room)
        return stored if stored and (stored.owner, stored.epoch) == (self, lease.epoch) else None

    def _is_kept(self, stored):
        """A hub that is restarted on this store finds its racing rooms free, as on SQLite."""
        return _is_owned(stored) and not (stored.owner is self and stored.busy)


def _time():
    return asyncio.get_running_loop().time()


def _is_owned(stored):
    return stored.owner is not None and stored.expires >= _time()
