"""Short ways to put rooms in a store."""

from spider_race.store import Append


async def owned(store, room="ROOM", now=0):
    """Create a room whose stream 0 holds ``b"first"``, and claim it."""
    assert await store.create(room, 0, b"first", now)
    return await store.claim(room)


def adding(lease, *chunks, stream=0, head=None, busy=False, raced=False, **more):
    head = lease.head if head is None else head
    return Append(lease.room, lease.epoch, head, [(stream, c) for c in chunks], busy, raced, **more)
