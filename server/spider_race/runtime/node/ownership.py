"""The rooms that this node owns: loading them, keeping their leases, and letting them go."""

import asyncio
import logging
from collections.abc import Callable, Hashable, Iterable
from functools import partial

from spider_protocol.codec import encode
from spider_protocol.errors import Close, Code, Refused
from spider_race import facts, metrics
from spider_race.facts import chunks
from spider_race.history import entries
from spider_race.rooms import schedule
from spider_race.rooms.room import Room
from spider_race.runtime import archive
from spider_race.runtime.clock import Clock
from spider_race.runtime.node import uptime
from spider_race.runtime.node.commit import append_of
from spider_race.runtime.node.policy import Policy
from spider_race.runtime.node.refusals import HeldElsewhere, NoSuchRoom, Unavailable
from spider_race.runtime.room.live import LiveRoom
from spider_race.runtime.room.outbox import abandon
from spider_race.runtime.tasks import Tasks
from spider_race.runtime.turns import Turns
from spider_race.store import LEASE, Elsewhere, Lease, Store, StoreError
from spider_race.words import Refusal, error_of

log = logging.getLogger(__name__)

_RENEW_EVERY = 1

_WAKE_AT_ONCE, _WAKE_EVERY = 32, 0.02
"""Thousands of daily rooms fall due at one midnight. They pass through memory a few at a time."""

_FAREWELLS = {Close.TRY_LATER: Unavailable(), Close.REMOVED: Refusal(Code.REMOVED, "room_deleted")}
"""What a dropped room's clients are told before their sockets close."""

_Loaded = LiveRoom | Refused | HeldElsewhere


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
        self.stopping = False
        self._tasks = Tasks()
        self._loading: dict[str, asyncio.Task[_Loaded]] = {}
        self._dropped: set[str] = set()
        """Rooms that a failure took out of memory. They may have a deadline to keep."""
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
        del self.rooms[live.room.code]
        if code is Close.TRY_LATER:
            self._dropped.add(live.room.code)
        abandon(unsent, code)
        why = encode(error_of(_FAREWELLS[code])) if code in _FAREWELLS else b""
        live.fanout.deliver([(everyone, why, code)])

    async def set_aside(self, code: str, until: asyncio.Future[None]) -> None:
        """Drop a room, and load it again only when the future is done. Joins wait for that."""

        async def load_later() -> _Loaded:
            await asyncio.wait([until])
            return await self._load_once(code, asked_for=True)

        while loading := self._loading.get(code):
            await asyncio.wait([loading])
        self._loading[code] = self._tasks.spawn(load_later())
        self._dropped.add(code)
        if live := self.rooms.get(code):
            self.drop(live, Close.RESTARTING)
            await self._store.renew([live.lease], self._clock())  # The race's clock stops here.

    async def tend(self) -> None:
        """Renew leases, unload idle rooms, and load those that lost their owner or are due."""
        failing = False
        while True:
            more_are_due = False
            try:
                if (began := self._clock.steady()) > self._renewed_at + _RENEW_EVERY / 2:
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
            await asyncio.sleep(_WAKE_EVERY if more_are_due else _RENEW_EVERY)

    async def close(self) -> list[Lease]:
        """Send everyone away to reconnect, and return the leases to give up."""
        leases = [live.lease for live in self.rooms.values()]
        for live in list(self.rooms.values()):
            self.drop(live, Close.RESTARTING)
        await self._tasks.close()
        return leases

    async def _in_memory(self, code: str) -> LiveRoom:
        while code not in self.rooms:
            loading = self._start_loading(code, asked_for=True)
            # Many may be waiting for this load, so one that gives up must not cancel it.
            await asyncio.wait([loading])
            if loading.cancelled() or loading.exception():
                raise Unavailable
            if isinstance(outcome := loading.result(), Exception):
                raise outcome.with_traceback(None)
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

    def _start_loading(self, code: str, *, asked_for: bool) -> asyncio.Task[_Loaded]:
        if code not in self._loading:
            self._loading[code] = self._tasks.spawn(self._load_once(code, asked_for=asked_for))
        return self._loading[code]

    async def _load_once(self, code: str, *, asked_for: bool) -> _Loaded:
        try:
            return await self._load(await self._claim(code), asked_for=asked_for)
        except (Refused, HeldElsewhere) as outcome:
            return outcome
        except (StoreError, chunks.UnreadableFacts) as error:
            log.error("room not loaded", extra={"room": code, "cause": str(error)})
            if not isinstance(error, StoreError):
                self._dropped.discard(code)
            return Unavailable()
        finally:
            del self._loading[code]

    async def _claim(self, code: str) -> Lease:
        # Claimed before space is looked at, since a full node still relays to a room's owner.
        lease = await self._store.claim(code)
        if not isinstance(lease, Lease):
            self._dropped.discard(code)
            raise HeldElsewhere(lease.address) if isinstance(lease, Elsewhere) else NoSuchRoom()
        try:
            self.require_space()
        except Unavailable:
            # Keep the old `seen_at`, so that the wait for another owner is not race time.
            await self._store.release([lease], lease.seen_at)
            raise
        return lease

    async def _load(self, lease: Lease, *, asked_for: bool) -> LiveRoom:
        party = (lease.room, True) if asked_for else "waking"
        room = await self._read(lease, party)
        # Store the resumption now. A renewal moves `seen_at`, and a crash after one would turn
        # the downtime into race time.
        stopped_at, now = await self._stopped_at(room, lease), self._clock()
        if resumed := schedule.resume(room, stopped_at, now):
            streams: dict[int, list[facts.Fact]] = {}
            for fact in resumed:
                streams.setdefault(room.apply(fact), []).append(fact)
            entered = [entry for fact in resumed for entry in entries.of(room, fact, now)]
            append = append_of(room, lease.epoch, lease.head, streams, entered)
            if await self._store.append([append], now):
                raise Unavailable
            lease = Lease(room.code, lease.epoch, lease.head + len(streams), now)
        await self._turns.take(party)
        self.require_space()
        self._dropped.discard(room.code)
        live = self.rooms[room.code] = self._make_live(room, lease)
        # A room that the store called due must tell it when it is next due, even if nothing
        # happens. Otherwise it would be woken again and again.
        live.outbox.restate = not asked_for
        live.start()
        return live

    async def _stopped_at(self, room: Room, lease: Lease) -> int:
        """Return when a room last had a server. One that slept had it for as long as any ran."""
        due_at = schedule.wake_at(room)
        if due_at is None or due_at > self._clock() or not room.tournament:
            return lease.seen_at
        return max(lease.seen_at, await uptime.served_until(self._store, due_at))

    async def _read(self, lease: Lease, party: Hashable) -> Room:
        """Replay a room, and keep its lease meanwhile: a large one takes longer than that lasts."""
        pause = partial(self._turns.take, party)
        reading = asyncio.create_task(
            archive.read_room(self._store, lease.room, self._clock(), pause, urgent=True)
        )
        try:
            while not (await asyncio.wait([reading], timeout=_RENEW_EVERY))[0]:
                if await self._store.renew([lease], lease.seen_at):
                    raise Unavailable
        finally:
            reading.cancel()
        if room := reading.result():
            return room
        raise NoSuchRoom

    async def _renew(self, rooms: Iterable[LiveRoom]) -> None:
        owned = {live.room.code: live for live in rooms}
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
        for code in adopted:
            self._start_loading(code, asked_for=False)
        return len(adopted) >= places

    async def _unload_idle(self) -> None:
        now, after = self._clock(), self._policy.idle_after * 1000
        idle = [live for live in self.rooms.values() if live.is_idle(now, after)]
        for live in idle:
            self.drop(live, Close.NORMAL)
        if idle:
            await self._store.release([live.lease for live in idle], now)
