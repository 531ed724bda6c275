"""A store in memory whose commits take time, and fail when they are told to."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field

from spider_race.store import Lease, StoreError


@dataclass
class StoredRoom:
    seen_at: int
    streams: dict = field(default_factory=lambda: defaultdict(list))
    epoch: int = 0
    head: int = 1
    busy: bool = False


class MemoryStore:
    def __init__(self):
        self.rooms = {}
        self.commit_time = 0.002
        self.failing = None
        """``"before"`` loses each commit; ``"after"`` stores it, and then reports a failure."""

    async def create(self, room, stream, chunk, now):
        if room in self.rooms:
            return False
        self.rooms[room] = StoredRoom(now)
        self.rooms[room].streams[stream].append(chunk)
        return True

    async def claim(self, room):
        stored = self.rooms.get(room)
        if stored is None:
            return None
        stored.epoch += 1
        return Lease(room, stored.epoch, stored.head, stored.seen_at)

    async def read(self, room, stream, last=None):
        chunks = self.rooms[room].streams[stream] if room in self.rooms else []
        return chunks[-(last or 0) :]

    async def append(self, appends, now):
        await asyncio.sleep(self.commit_time / 2)
        failing = self.failing
        if failing == "before":
            raise StoreError("The disk is full.")
        deposed = set()
        for append in appends:
            stored = self.rooms[append.room]
            if (stored.epoch, stored.head) != (append.epoch, append.head):
                deposed.add(append.room)
                continue
            for stream, chunk in append.chunks:
                stored.streams[stream].append(chunk)
            stored.head += len(append.chunks)
            stored.busy, stored.seen_at = append.busy, now
        await asyncio.sleep(self.commit_time / 2)
        if failing == "after":
            raise StoreError("The connection was lost.")
        return deposed

    async def renew(self, leases, now):
        if self.failing:
            raise StoreError("The database is down.")
        lost = {lease.room for lease in leases if self.rooms[lease.room].epoch != lease.epoch}
        for lease in leases:
            if lease.room not in lost:
                self.rooms[lease.room].seen_at = now
        return lost

    async def release(self, leases, now):
        await self.renew(leases, now)

    async def orphans(self):
        return [code for code, stored in self.rooms.items() if stored.busy]

    async def sweep(self, unraced_before, raced_before):
        return 0
