"""Short ways to put rooms in a store."""

from spider_race.ledger import Attempt, Named, Overview, Raced, Result
from spider_race.store import Append


async def owned(store, room="ROOM", now=0):
    """Create a room whose stream 0 holds ``b"first"``, and claim it."""
    assert await store.create(room, 0, b"first", now)
    return await store.claim(room)


def adding(lease, *chunks, stream=0, head=None, busy=False, raced=False, **more):
    head = lease.head if head is None else head
    return Append(lease.room, lease.epoch, head, [(stream, c) for c in chunks], busy, raced, **more)


def raced(number, *seats, suits=1, time=None):
    """A race in which these seats finished in this order, a millisecond apart."""
    same = {"state": "finished", "runs": 8, "moves": 99, "score": 1201, "done_ms": 1, "hints": 0}
    same |= {"best_runs": 8, "best_down": 0, "best_ms": 1}
    results = tuple(
        Result(seat=seat, place=n + 1, won=not n, time=time and time + n, **same)
        for n, seat in enumerate(seats)
    )
    times = {"started_at": number, "ended_at": number + 1}
    rules = {"suits": suits, "undo": "free", "zone": "UTC", "rank_by": "time", "target_runs": 8}
    return Raced(race=number, counted=True, results=results, **rules, **times)


def attempt(seat, ms, state="finished"):
    same = {"race": 1, "suits": 1, "undo": "free", "zone": "UTC", "ended_at": 1}
    same |= {"runs": 8, "moves": 99, "score": 1201, "hints": 0}
    return Attempt(seat=seat, rank=ms, best_ms=ms, time=ms, state=state, **same)


def overview(phase="lobby", race=0, started_at=None):
    rules = {"title": "", "format": "race", "clock": "shared", "repeat": False, "zone": "UTC"}
    return Overview(**rules, phase=phase, race=race, started_at=started_at, deadline=None)


class Ledger:
    """A room that has only entries."""

    @classmethod
    async def open(cls, store, code, *seats):
        self = cls()
        self.store, self.lease = store, await owned(store, code)
        await self.enter(overview(), *(Named(seat, seat.title()) for seat in seats))
        return self

    async def enter(self, *entries):
        assert not await self.store.append([adding(self.lease, raced=True, entries=entries)], 0)
