"""Short ways to put rooms in a store."""

from spider_race.history.ledger import ATTEMPT, NAMED, OVERVIEW, RACE, RESULT
from spider_race.store import Append


async def owned(store, room="ROOM", now=0):
    """Create a room whose stream 0 holds ``b"first"``, and claim it."""
    assert await store.create(room, 0, b"first", now)
    return await store.claim(room)


def adding(lease, *chunks, stream=0, head=None, busy=False, raced=False, **more):
    head = lease.head if head is None else head
    return Append(lease.room, lease.epoch, head, [(stream, c) for c in chunks], busy, raced, **more)


RULES = {"suits": 1, "undo": "free", "zone": "UTC", "rank_by": "time", "target_runs": 8, "rush": 0}
FINISH = {"state": "finished", "runs": 8, "moves": 99, "score": 1201, "hints": 0, "done_ms": 1}
FINISH |= {"best_runs": 8, "best_down": 0, "best_ms": 1}
FINISH |= {"too_fast": False, "usual_ms": None, "total": None, "played": True}


def named(seat):
    return NAMED(seat, seat.title(), None)


def raced(number, *seats, time=None, **changes):
    """The entries of a race in which these seats finished in this order, a millisecond apart."""
    same = RULES | FINISH | {"started_at": number, "ended_at": number + 1} | changes
    return [RACE(number, counted=True, racers=len(seats), **same)] + [
        RESULT(number, seat, place=n + 1, won=not n, time=time and time + n, **same)
        for n, seat in enumerate(seats)
    ]


def attempt(seat, ms, state="finished"):
    same = RULES | FINISH | {"state": state, "best_ms": ms}
    return ATTEMPT(seat, race=1, ended_at=1, rank=ms, time=ms, **same)


def overview(phase="lobby", race=0, started_at=None, repeat=False):
    rules = {"title": "", "format": "race", "clock": "shared", "repeat": repeat, "zone": "UTC"}
    return OVERVIEW(**rules, phase=phase, race=race, started_at=started_at, deadline=None)


class Ledger:
    """A room that has only entries."""

    @classmethod
    async def open(cls, store, code, *seats):
        self = cls()
        self.store, self.lease = store, await owned(store, code)
        await self.enter(overview(), *map(named, seats))
        return self

    async def enter(self, *parts):
        """Store entries, and lists of them, in one commit."""
        entries = [e for part in parts for e in (part if isinstance(part, list) else [part])]
        assert not await self.store.append([adding(self.lease, raced=True, entries=entries)], 0)
