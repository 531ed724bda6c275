"""Two nodes on one database, which now and then stops answering one of them for over a lease."""

import asyncio

from spider_race.runtime import HeldElsewhere, Hub
from spider_race.store import LEASE
from tests.support.world import World
from tests.support.world.memory_store import MemoryStore


class Stalling:
    """A node's way to its store. What it asks during a stall is carried out afterwards."""

    def __init__(self, store, loop):
        self._store, self._loop, self.until = store, loop, 0

    def __getattr__(self, name):
        async def call(*arguments, **more):
            if (left := self.until - self._loop.time()) > 0:
                await asyncio.sleep(left)
            return await getattr(self._store, name)(*arguments, **more)

        return call


class Cluster:
    """Stands in for a hub: a client comes to either node, and is passed on to the room's owner."""

    def __init__(self, hubs, chance):
        self.hubs, self._chance = hubs, chance
        self.create = hubs["north"].create

    @property
    def rooms(self):
        return self.hubs["north"].rooms | self.hubs["south"].rooms

    async def join(self, peer, join):
        address = self._chance.choice(list(self.hubs))
        while True:
            try:
                return await self.hubs[address].join(peer, join)
            except HeldElsewhere as held:
                address = held.address


class TwoNodes(World):
    def __init__(self, seed):
        self.contests = 0
        """How often both nodes held the room in memory at once."""
        self._stores = None
        super().__init__(seed)

    def start(self):
        if self._stores is None:
            self.store.address = "north"
            self._stores = self.store, MemoryStore("south", beside=self.store)

        async def make(store):
            return Hub(Stalling(store, self.loop), self.policy, self.clock(), self.chance)

        self.hub = Cluster({s.address: self.run(make(s)) for s in self._stores}, self.chance)

    def crash(self):
        for hub in self.hub.hubs.values():
            for live in hub.rooms.values():
                live.close()
        super().crash()

    def stall_the_owner(self):
        hubs = self.hub.hubs.values()
        for hub in hubs:
            if hub.rooms:
                hub.store.until = self.loop.time() + LEASE + 2
        self.wait(LEASE + 1.5)
        self.contests += all(hub.rooms for hub in hubs)
