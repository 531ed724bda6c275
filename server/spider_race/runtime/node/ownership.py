"""The rooms that this node owns: loading them, keeping their leases, and letting them go.

To this node a room is in one of four states. Each but ABSENT is a collection of `Ownership`.

    From      When                                                     To       By
    ABSENT    someone joins, or the store says that it needs an owner  LOADING  `_begin_loading`
    DROPPED   someone joins, or a second passes                        LOADING  `_begin_loading`
    LOADING   it has been read                                         LIVE     `_load`
    LOADING   it is another node's, deleted or unreadable              ABSENT   `_load`
    LOADING   the store fails, or this node is full                    as before
    LIVE      it is idle, deleted or lost, or this node stops          ABSENT   `drop`
    LIVE      it fails, or its commit does                             DROPPED  `drop`
    any       its log is to be rewritten; the load waits for that      LOADING  `set_aside`

A DROPPED room may have a deadline to keep. The store will not say that it needs an owner, since
its lease is still this node's.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterable
from functools import partial
from typing import Any, TypeVar

from spider_protocol.codec import encode
from spider_protocol.errors import Close, Code, Refused
from spider_race import metrics
from spider_race.facts import chunks
from spider_race.rooms import schedule
from spider_race.rooms.room import Room
from spider_race.runtime.clock import Clock
from spider_race.runtime.node import loading
from spider_race.runtime.node.policy import Policy
from spider_race.runtime.node.refusals import HeldElsewhere, NoSuchRoom, Unavailable
from spider_race.runtime.room.live import LiveRoom
from spider_race.runtime.room.outbox import abandon
from spider_race.runtime.tasks import Tasks
from spider_race.runtime.turns import Turns
from spider_race.store import LEASE, Elsewhere, Lease, Store, StoreError
from spider_race.words import Refusal, error_of

log = logging.getLogger(__name__)

T = TypeVar("T")

_WAKE_AT_ONCE, _WAKE_EVERY = 32, 0.02
"""Thousands of daily rooms fall due at one midnight. They pass through memory a few at a time."""

_STAY_FOR = 10_000
"""A room whose next deadline is this near stays in memory for it."""

_HEAT_STAYS = 5_000
"""Nobody comes back to a heat for another race, and there may be a great many."""

_FAREWELLS = {Close.TRY_LATER: Unavailable(), Close.REMOVED: Refusal(Code.REMOVED, "room_deleted")}
"""What a dropped room's clients are told before their sockets close."""

_Failure = Refused | HeldElsewhere | None
"""Why a load came to nothing, if it did."""


class Ownership:
    def __init__(
        self,
        store: Store,
        policy: Policy,
        clock: Clock,
        turns: Turns,
        make_live: Callable[[Room, Lease], LiveRoom],
    ) -> None:
        self._store, self._policy, self._clock, self._turns = store, policy, clock, turns
        self._make_live = make_live
        self.rooms: dict[str, LiveRoom] = {}
        """The LIVE ones."""
        self._loading: dict[str, asyncio.Task[_Failure]] = {}
        self._dropped: set[str] = set()
        self.stopping = False
        self._tasks = Tasks()
        self._renewed_at = clock.steady()

    async def open(self, code: str) -> LiveRoom:
        """Return a room that is certainly this node's, or raise a refusal or `HeldElsewhere`."""
        live = await self._in_memory(code)
        while self._leases_lapsed() and not await self._confirm(live):
            live = await self._in_memory(code)
        live.visited_at = self._clock()
        return live

    def require_space(self) -> None:
        if self.stopping:
            raise Unavailable("restarting")
        if len(self.rooms) >= self._policy.max_rooms:
            raise Unavailable("server_rooms_full")

    def drop(self, live: LiveRoom, code: Close) -> None:
        """Forget a room and all that it has not stored. Its clients come back and resend."""
        if live.closed:
            return
        unsent, everyone = live.outbox.deliveries, live.audience.everyone
        live.close()
        del self.rooms[live.code]
        if code is Close.TRY_LATER:
            self._dropped.add(live.code)
        abandon(unsent, code)
        why = encode(error_of(_FAREWELLS[code])) if code in _FAREWELLS else b""
        live.fanout.deliver([(everyone, why, code)])

    async def set_aside(self, code: str, work: Callable[[Lease], Coroutine[Any, Any, T]]) -> T:
        """Take a room from whichever node has it, and work on its log. Joins wait for that."""
        while task := self._loading.get(code):
            await asyncio.wait([task])
        if live := self.rooms.get(code):
            self.drop(live, Close.RESTARTING)
        self._dropped.add(code)
        self._begin_loading(code, asked_for=True, after=(finished := asyncio.Event()))
        try:
            if live:
                await self._store.renew([live.lease], self._clock())  # The race's clock stops here.
            # A new epoch shuts out the room's owner, so the log stands still from here on.
            lease = await self._store.claim(code, force=True)
            if not isinstance(lease, Lease):
                raise NoSuchRoom
            return await loading.holding(self._store, lease, work(lease))
        finally:
            finished.set()

    async def tend(self) -> None:
        """Renew leases, unload idle rooms, and load those that lost their owner or are due."""
        failing = False
        while True:
            more_are_due = False
            try:
                if (began := self._clock.steady()) > self._renewed_at + loading.RENEW_EVERY / 2:
                    await self._renew(self.rooms.values())
                    self._renewed_at = began
                await self._unload_idle()
                more_are_due = await self._adopt()
                failing = False
            except Exception as error:
                if not failing:
                    is_bug = not isinstance(error, StoreError)
                    log.error("database unavailable", extra={"cause": str(error)}, exc_info=is_bug)
                failing = True
                if self._leases_lapsed():
                    # Another node may run these rooms by now. Spectators send nothing that could
                    # fail, so unless they are sent away they would watch a dead copy for ever.
                    for live in list(self.rooms.values()):
                        self.drop(live, Close.TRY_LATER)
            metrics.ROOMS.set(len(self.rooms))
            await asyncio.sleep(_WAKE_EVERY if more_are_due else loading.RENEW_EVERY)

    async def close(self) -> list[Lease]:
        """Send everyone away to reconnect, and return the leases to give up."""
        leases = [live.lease for live in self.rooms.values()]
        for live in list(self.rooms.values()):
            self.drop(live, Close.RESTARTING)
        await self._tasks.close()
        return leases

    async def _in_memory(self, code: str) -> LiveRoom:
        while code not in self.rooms:
            task = self._loading.get(code) or self._begin_loading(code, asked_for=True)
            # Many may be waiting for this load, so one that gives up must not cancel it.
            await asyncio.wait([task])
            if task.cancelled() or task.exception():
                raise Unavailable
            if failure := task.result():
                raise failure.with_traceback(None)
        return self.rooms[code]

    def _leases_lapsed(self) -> bool:
        """Tell whether, after a stall or an outage, another node may have taken rooms over."""
        return self._clock.steady() > self._renewed_at + LEASE

    async def _confirm(self, live: LiveRoom) -> bool:
        """Ask the store whether a room is still ours.

        A commit would find out, but a join that stores nothing makes none, and would be welcomed to
        a copy of the room that another node has since carried on without.
        """
        try:
            await self._renew([live])
        except StoreError:
            raise Unavailable from None
        return not live.closed

    def _begin_loading(
        self, code: str, *, asked_for: bool, after: asyncio.Event | None = None
    ) -> asyncio.Task[_Failure]:
        was_dropped = code in self._dropped
        self._dropped.discard(code)
        self._loading[code] = self._tasks.spawn(self._load(code, asked_for, was_dropped, after))
        return self._loading[code]

    async def _load(
        self, code: str, asked_for: bool, try_again: bool, after: asyncio.Event | None
    ) -> _Failure:
        try:
            if after:
                await after.wait()
            live = self.rooms[code] = await self._read(await self._claim(code), asked_for)
            try_again = False
            live.start()
            return Unavailable() if live.closed else None
        except (Refused, HeldElsewhere) as failure:
            try_again &= isinstance(failure, Unavailable)
            return failure
        except (StoreError, chunks.UnreadableFacts) as error:
            log.error("room not loaded", extra={"room": code, "cause": str(error)})
            try_again &= isinstance(error, StoreError)
            return Unavailable()
        finally:
            del self._loading[code]
            if try_again:
                self._dropped.add(code)

    async def _claim(self, code: str) -> Lease:
        # Claimed before space is looked at, since a full node still relays to a room's owner.
        lease = await self._store.claim(code)
        if not isinstance(lease, Lease):
            raise HeldElsewhere(lease.address) if isinstance(lease, Elsewhere) else NoSuchRoom()
        try:
            self.require_space()
        except Unavailable:
            # Keep the old `seen_at`, so that the wait for another owner is not race time.
            await self._store.release([lease], lease.seen_at)
            raise
        return lease

    async def _read(self, lease: Lease, asked_for: bool) -> LiveRoom:
        pause = partial(self._turns.take, (lease.room, True) if asked_for else "waking")
        room, lease = await loading.load(self._store, self._clock, lease, pause)
        await pause()
        self.require_space()
        live = self._make_live(room, lease)
        # A room that the store called due must tell it when it is next due, even if nothing
        # happens. Otherwise it would be woken again and again.
        live.outbox.restate = not asked_for
        return live

    async def _renew(self, rooms: Iterable[LiveRoom]) -> None:
        owned = {live.code: live for live in rooms}
        leases = [live.lease for live in owned.values()]
        for code in await self._store.renew(leases, self._clock()):
            if await self._store.revision(code, urgent=True) is None:
                self.drop(owned[code], Close.REMOVED)
            elif not owned[code].closed:
                log.warning("room lost to another node", extra={"room": code})
                self.drop(owned[code], Close.RESTARTING)

    async def _adopt(self) -> bool:
        """Return whether more rooms may be due than there was time for."""
        if len(self.rooms) >= self._policy.max_rooms:
            return False
        places = max(0, _WAKE_AT_ONCE - len(self._loading))
        orphans = await self._store.orphans(self._clock(), places)
        adopted = {*orphans, *self._dropped} - self.rooms.keys()
        for code in adopted - self._loading.keys():
            self._begin_loading(code, asked_for=False)
        return len(adopted) >= places

    async def _unload_idle(self) -> None:
        now, after = self._clock(), self._policy.idle_after * 1000
        idle = [live for live in self.rooms.values() if _is_idle(live, now, after)]
        for live in idle:
            self.drop(live, Close.NORMAL)
        if idle:
            await self._store.release([live.lease for live in idle], now)


def _is_idle(live: LiveRoom, now: int, after: float) -> bool:
    """Tell whether nobody has been here for so long, and nothing is about to happen."""
    room = live.room
    after = min(after, _HEAT_STAYS) if room.heat else after
    if live.visited_at is not None and now - live.visited_at < after:
        return False
    if room.is_busy or room.presence.spectators or live.outbox.is_owed_a_commit:
        return False
    if any(not room.seats[seat].ours or room.may_begin(seat) for seat in room.presence.seated):
        return False
    return (wake_at := schedule.wake_at(room)) is None or wake_at > now + _STAY_FOR
