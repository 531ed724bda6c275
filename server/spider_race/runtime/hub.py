"""The rooms that this node owns: loading them on demand, keeping them, and letting them go."""

import asyncio
import logging
from collections.abc import Coroutine, Iterable, Mapping
from contextlib import suppress
from random import Random, SystemRandom
from typing import Any, NamedTuple

from spider_protocol.codec import encode
from spider_protocol.errors import Close, Code, Refused
from spider_protocol.requests import Join
from spider_race import metrics
from spider_race.facts import chunks, events
from spider_race.ledger import Player
from spider_race.rooms import admission, schedule, secrets
from spider_race.runtime import archive, protocol1
from spider_race.runtime.bots import Bots
from spider_race.runtime.clock import Clock
from spider_race.runtime.commit import GroupCommit
from spider_race.runtime.connection import Terms
from spider_race.runtime.live import LiveRoom, Services
from spider_race.runtime.outbox import abandon, deliver
from spider_race.runtime.peer import Line, Peer
from spider_race.runtime.policy import Policy
from spider_race.runtime.redactor import Redactor
from spider_race.runtime.tasks import Tasks
from spider_race.store import LEASE, Append, Elsewhere, Lease, Store, StoreError
from spider_race.text import room_code
from spider_race.words import Refusal, error_of

log = logging.getLogger(__name__)

BROKEN = "A task that the server cannot run without has failed. See the log, and start it again."

_DAY = 86_400_000
_SWEEP_EVERY = 3600


class HeldElsewhere(Exception):
    """The room is another node's, which listens at ``address``."""

    def __init__(self, address: str) -> None:
        super().__init__(address)
        self.address = address


class NoSuchRoom(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.NO_SUCH_ROOM, "no_such_room")


class Unavailable(Refusal):
    def __init__(self, key: str = "cannot_save") -> None:
        super().__init__(Code.UNAVAILABLE, key)


_FAREWELLS = {Close.TRY_LATER: Unavailable(), Close.REMOVED: Refusal(Code.REMOVED, "room_deleted")}
"""What a dropped room's clients are told before their sockets close."""


class NewRoom(NamedTuple):
    room: str
    host_key: str
    caster_key: str


class Hub:
    def __init__(
        self, store: Store, policy: Policy, clock: Clock | None = None, chance: Random | None = None
    ) -> None:
        self.store, self.policy = store, policy
        self.clock, self._chance = clock or Clock(), chance or SystemRandom()
        self.rooms: dict[str, LiveRoom] = {}
        self._loading: dict[str, asyncio.Task[LiveRoom | Refused | HeldElsewhere]] = {}
        self._dropped: set[str] = set()
        """Rooms that a failure took out of memory. They may have a deadline to keep."""
        self._stopping = False
        self._renewed_at = self.clock.steady()
        self.broken = asyncio.Event()
        """Set when an essential task has died. Only a new process mends that."""
        self._tasks, self._bots = Tasks(), Bots(policy.max_bots)
        self._commit = GroupCommit(store, self.clock, self._drop)
        self.redactor = Redactor(store, self.clock, self._tasks, self._set_aside)
        self._services = Services(
            self.clock,
            self._chance,
            self._bots,
            self._commit.mark,
            self._drop,
            self.redactor.remove_chat,
        )
        self._committing = self.keep(self._commit.run())
        self.keep(self._tend())
        self.keep(self._sweep())

    def keep(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run an essential task for as long as the hub lasts."""
        return self._tasks.keep(work, on_death=self.broken.set)

    async def create(self, settings: Mapping[str, Any]) -> NewRoom:
        host_key, caster_key, happened = admission.create(settings, self._chance)
        self._require_space()
        while True:
            code = secrets.new_code(self._chance)
            if await self.store.create(
                code, events.ROOM_STREAM, chunks.encode(happened), self.clock()
            ):
                log.info("room created", extra={"room": code})
                return NewRoom(code, host_key, caster_key)

    async def join(self, peer: Peer, join: Join) -> Line:
        """Admit a client, whose welcome goes to the peer, or raise a refusal or `HeldElsewhere`."""
        code = room_code(join.room)
        if code is None:
            raise NoSuchRoom
        player = await self._player(join.player_key) if join.player_key else None
        live = await self._open(code)
        while self._leases_lapsed() and not await self._confirm(live):
            live = await self._open(code)
        live.catch_up()
        admitted = admission.admit(live.room, join, self._chance, player)
        past = join.past or protocol1.wants_past(join)
        terms = Terms(join.protocol, past, self.policy.message_rate)
        if connection := live.enter(peer, admitted, terms):
            return connection
        raise Unavailable

    async def delete(self, code: str) -> None:
        """Delete a room. If another node holds it, that one finds out within a second."""
        await self.store.delete(code)
        if live := self.rooms.get(code):
            self._drop(live, Close.REMOVED)

    async def close(self) -> None:
        """Store what is pending, send everyone away to reconnect, and give the rooms up."""
        self._stopping = True
        self._commit.stop()
        await asyncio.wait([self._committing], timeout=1)
        leases = [live.lease for live in self.rooms.values()]
        for live in list(self.rooms.values()):
            self._drop(live, Close.RESTARTING)
        await self._tasks.close()
        with suppress(StoreError, TimeoutError):
            await asyncio.wait_for(self.store.release(leases, self.clock()), timeout=0.5)
        await self._bots.close()

    async def _player(self, key: str) -> Player | None:
        try:
            return await self.store.identify(secrets.hashed(key))
        except StoreError:
            raise Unavailable from None

    async def _open(self, code: str) -> LiveRoom:
        while code not in self.rooms:
            if code not in self._loading:
                self._loading[code] = self._tasks.spawn(self._load_once(code))
            loading = self._loading[code]
            # Many may be waiting for this load, so one that gives up must not cancel it.
            await asyncio.wait([loading])
            if loading.cancelled() or loading.exception():
                raise Unavailable
            if isinstance(outcome := loading.result(), Exception):
                raise outcome.with_traceback(None)
        return self.rooms[code]

    async def _set_aside(self, code: str, until: asyncio.Future[None]) -> None:
        """Drop a room, and load it again only when the future is done. Joins wait for that."""

        async def load_later() -> LiveRoom | Refused | HeldElsewhere:
            await asyncio.wait([until])
            return await self._load_once(code)

        while loading := self._loading.get(code):
            await asyncio.wait([loading])
        self._loading[code] = self._tasks.spawn(load_later())
        self._dropped.add(code)
        if live := self.rooms.get(code):
            self._drop(live, Close.RESTARTING)
            await self.store.renew([live.lease], self.clock())  # The race's clock stops here.

    def _leases_lapsed(self) -> bool:
        """Tell whether, after a stall or an outage, another node may have taken rooms over."""
        return self.clock.steady() > self._renewed_at + LEASE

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

    async def _load_once(self, code: str) -> LiveRoom | Refused | HeldElsewhere:
        try:
            return await self._load(code)
        except (Refused, HeldElsewhere) as outcome:
            return outcome
        except (StoreError, chunks.UnreadableEvents) as error:
            log.error("room not loaded", extra={"room": code, "cause": str(error)})
            if not isinstance(error, StoreError):
                self._dropped.discard(code)
            return Unavailable()
        finally:
            del self._loading[code]

    async def _load(self, code: str) -> LiveRoom:
        # Claimed before space is looked at, since a full node still relays to a room's owner.
        lease = await self.store.claim(code)
        if isinstance(lease, Elsewhere):
            self._dropped.discard(code)
            raise HeldElsewhere(lease.address)
        if lease is None:
            self._dropped.discard(code)
            raise NoSuchRoom
        try:
            self._require_space()
        except Unavailable:
            # With the time that it had, so that the wait for another owner is not race time.
            await self.store.release([lease], lease.seen_at)
            raise
        room = await archive.read_room(self.store, code, self.clock())
        if room is None:
            raise NoSuchRoom
        # Stored before the lease is first renewed, which would count the downtime as race time.
        now = self.clock()
        if resumed := schedule.resume(room, lease.seen_at, now):
            stored = [(room.apply(event), chunks.encode([event])) for event in resumed]
            append = Append(
                code, lease.epoch, lease.head, stored, room.is_busy, room.track.number > 0
            )
            if await self.store.append([append], now):
                raise Unavailable
            lease = Lease(code, lease.epoch, lease.head + len(stored), now)
        self._require_space()
        live = self.rooms[code] = LiveRoom(room, lease, self._services)
        self._dropped.discard(code)
        self._bots.seat(live)
        self._commit.mark(live)
        return live

    def _require_space(self) -> None:
        if self._stopping:
            raise Unavailable("restarting")
        if len(self.rooms) >= self.policy.max_rooms:
            raise Unavailable("server_rooms_full")

    def _drop(self, live: LiveRoom, code: Close) -> None:
        """Forget a room and all that it has not stored. Its clients come back and resend."""
        if live.closed:
            return
        live.close()
        del self.rooms[live.room.code]
        if code is Close.TRY_LATER:
            self._dropped.add(live.room.code)
        abandon(live.outbox.deliveries, code)
        why = encode(error_of(_FAREWELLS[code])) if code in _FAREWELLS else b""
        deliver([(live.audience.everyone, why, code)], self._commit.gallery)

    async def _tend(self) -> None:
        """Every second: renew leases, adopt rooms that lost their owner, and unload idle ones."""
        failing = False
        while True:
            try:
                began = self.clock.steady()
                await self._renew(self.rooms.values())
                self._renewed_at = began
                await self._unload_idle()
                await self._adopt()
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
                        self._drop(live, Close.TRY_LATER)
            metrics.ROOMS.set(len(self.rooms))
            await asyncio.sleep(1)

    async def _renew(self, rooms: Iterable[LiveRoom]) -> None:
        owned = {live.room.code: live for live in rooms}
        for code in await self.store.renew([live.lease for live in owned.values()], self.clock()):
            if await self.store.revision(code) is None:
                self._drop(owned[code], Close.REMOVED)
            elif not owned[code].closed:
                log.warning("room lost to another node", extra={"room": code})
                self._drop(owned[code], Close.RESTARTING)

    async def _adopt(self) -> None:
        if len(self.rooms) >= self.policy.max_rooms:
            return
        for code in {*await self.store.orphans(self.clock()), *self._dropped}:
            if code not in self.rooms and code not in self._loading:
                self._loading[code] = self._tasks.spawn(self._load_once(code))

    async def _unload_idle(self) -> None:
        since = self.clock() - self.policy.idle_after * 1000
        idle = [live for live in self.rooms.values() if live.is_idle(since)]
        for live in idle:
            self._drop(live, Close.NORMAL)
        if idle:
            await self.store.release([live.lease for live in idle], self.clock())

    async def _sweep(self) -> None:
        policy = self.policy
        while True:
            now = self.clock()
            unraced_before = int(now - policy.keep_unraced * _DAY) if policy.keep_unraced else 0
            raced_before = int(now - policy.keep_raced * _DAY) if policy.keep_raced else None
            with suppress(StoreError):  # `_tend` reports a database that is down.
                if removed := await self.store.sweep(unraced_before, raced_before):
                    log.info("old rooms removed", extra={"rooms": removed})
            await asyncio.sleep(_SWEEP_EVERY)
