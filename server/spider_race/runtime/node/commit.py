"""The group commit: all rooms' facts are stored together, and then their answers go out."""

import asyncio
import logging
from collections.abc import Callable, Sequence

from spider_protocol.errors import Close
from spider_race import facts, metrics
from spider_race.facts import chunks
from spider_race.rooms import schedule
from spider_race.rooms.room import Room
from spider_race.runtime.clock import Clock
from spider_race.runtime.room.fanout import Delivery
from spider_race.runtime.room.live import LiveRoom
from spider_race.runtime.room.outbox import abandon
from spider_race.runtime.turns import Turns
from spider_race.store import Append, Entry, Store, StoreError

SHORTEST, LONGEST = 0.005, 0.02
"""Seconds from one commit to the next. See `interval_after`."""

_BUSY = 16
"""Actions in one commit, from which the next are read in batches. They wait for theirs anyway."""

log = logging.getLogger(__name__)


def interval_after(actions: int) -> float:
    """Return how long to gather for, after a commit of this many actions.

    A commit costs as much as several moves. Waiting shares that among more of them on a busy
    server, and would only delay the acks of a quiet one.
    """
    return min(LONGEST, SHORTEST * max(1, actions))


class GroupCommit:
    def __init__(
        self, store: Store, clock: Clock, turns: Turns, drop: Callable[[LiveRoom, Close], None]
    ) -> None:
        self._store, self._clock, self._drop = store, clock, drop
        self._turns = turns
        self._marked: dict[LiveRoom, None] = {}
        self._wanted = asyncio.Event()
        self._stopping = False

    def mark(self, live: LiveRoom) -> None:
        """Have a room looked at in the next commit."""
        if not self._marked:
            self._wanted.set()
        self._marked[live] = None

    def stop(self) -> None:
        """Have `run` commit once more, and return."""
        self._stopping = True
        self._wanted.set()

    async def run(self) -> None:
        last, steady = False, self._clock.steady
        while not last:
            await self._wanted.wait()
            last, began = self._stopping, steady()
            actions = await self._commit()
            next_at = began + interval_after(actions)
            if actions >= _BUSY:
                await self._turns.read_in_batches(until=next_at)
            await asyncio.sleep(next_at - steady())

    async def _commit(self) -> int:
        """Return the number of actions that it held."""
        rooms, now = self._prepare(), self._clock()
        appends: list[Append] = []
        waiting: list[tuple[LiveRoom, list[Delivery], int]] = []
        for live in rooms:
            restate = live.outbox.restate
            streams, entries, deliveries, actions = live.outbox.take()
            if streams or restate:
                appends.append(append_of(live.room, live.lease.epoch, live.head, streams, entries))
                live.head += len(streams)
                waiting.append((live, deliveries, actions))
            else:
                live.fanout.deliver(deliveries)
        if appends:
            await self._store_then_deliver(appends, waiting, now)
        return sum(actions for _, _, actions in waiting)

    def _prepare(self) -> list[LiveRoom]:
        rooms, now = list(self._marked), self._clock()
        for live in rooms:
            if not live.closed and live.has_news(now):
                live.publish()
        self._marked.clear()
        if not self._stopping:
            self._wanted.clear()
        return [live for live in rooms if not live.closed]

    async def _store_then_deliver(
        self,
        appends: Sequence[Append],
        waiting: Sequence[tuple[LiveRoom, list[Delivery], int]],
        now: int,
    ) -> None:
        self._turns.committing = True
        try:
            with metrics.COMMIT_TIME.time():
                deposed = await self._store.append(appends, now)
        except Exception as error:
            # Whether it was stored is unknown, so only the store can say what these rooms are now.
            metrics.FAILED_COMMITS.inc()
            details = {"rooms": len(appends), "cause": str(error)}
            log.error("commit failed", extra=details, exc_info=not isinstance(error, StoreError))
            deposed, code = {append.room for append in appends}, Close.TRY_LATER
        else:
            code = Close.RESTARTING
        self._turns.committing, stored = False, 0
        for live, deliveries, actions in waiting:
            if live.code in deposed:
                self._drop(live, code)
            if live.closed:
                abandon(deliveries, code)
            else:
                live.fanout.deliver(deliveries)
                stored += actions
        metrics.ACTIONS.inc(stored)


def append_of(
    room: Room,
    epoch: int,
    head: int,
    streams: dict[int, list[facts.Fact]],
    entries: Sequence[Entry] = (),
) -> Append:
    stored = [(stream, chunks.encode(happened)) for stream, happened in streams.items()]
    busy, raced = room.is_busy, room.track.number > 0
    due_at = None if busy else schedule.wake_at(room)
    return Append(room.code, epoch, head, stored, busy, raced, due_at, entries)
