"""One node's rooms, as the routes and the other nodes see them."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Mapping, Sequence
from contextlib import suppress
from functools import partial
from random import Random, SystemRandom
from typing import Any, NamedTuple

from spider_protocol.errors import Close, Code
from spider_protocol.requests import Join
from spider_race import facts
from spider_race.facts import chunks
from spider_race.history import entries
from spider_race.history.ledger import CLAIMED, HOSTED
from spider_race.player import Player
from spider_race.rooms import decisions
from spider_race.rooms.access import admission, merging, revoking, secrets
from spider_race.rooms.access.presence import Presence
from spider_race.rooms.room import Room
from spider_race.runtime.clock import Clock
from spider_race.runtime.node import serving
from spider_race.runtime.node.bots import Bots
from spider_race.runtime.node.chat_removal import ChatRemoval
from spider_race.runtime.node.commit import GroupCommit
from spider_race.runtime.node.keyring import Keyring
from spider_race.runtime.node.ownership import Ownership
from spider_race.runtime.node.policy import Policy
from spider_race.runtime.node.redactor import Redactor
from spider_race.runtime.node.refusals import NoSuchRoom, Unavailable
from spider_race.runtime.node.retention import keep_sweeping
from spider_race.runtime.node.timekeeper import Timekeeper
from spider_race.runtime.node.today import Today
from spider_race.runtime.node.uptime import keep_noting
from spider_race.runtime.peer import Line, Peer
from spider_race.runtime.room.inbox import Inbox
from spider_race.runtime.room.live import LiveRoom, Services
from spider_race.runtime.tasks import Tasks
from spider_race.runtime.turns import Turns
from spider_race.store import Entry, Lease, Store, StoreError, entering, players
from spider_race.store.sql import Change
from spider_race.text import room_code
from spider_race.words import Refusal

log = logging.getLogger(__name__)

BROKEN = "A task that the server cannot run without has failed. See the log, and start it again."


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
        self.broken = asyncio.Event()
        """Set when an essential task has died. Only a new process mends that."""
        self.turns, self._tasks = Turns(self.clock), Tasks()
        self.bots = Bots(policy.max_bots, store)
        self._owned = owned = Ownership(store, policy, self.clock, self.turns, self._make_live)
        self.rooms = owned.rooms
        pause = partial(self.turns.take, "redaction")
        self.redactor = Redactor(store, self.clock, owned, pause)
        self._handle = partial(serving.handle, self.bots, ChatRemoval(store, self._tasks, pause))
        self._commit = GroupCommit(store, self.clock, self.turns, owned.drop)
        self._committing = self.keep(self._commit.run())
        self.keyring = Keyring(store, self.clock, self.turns, self.rooms)
        self.today = Today(self, self._chance, self._tasks)
        self._loaded = asyncio.Event()
        noting = keep_noting(store, self.clock, self.rooms, self._loaded)
        sweeping = keep_sweeping(store, policy, self.clock, self.redactor)
        for work in (owned.tend(), self.keyring.tend(), sweeping, noting):
            self.keep(work)
        if policy.today:
            self.keep(self.today.keep_offering())
        timekeeper = Timekeeper(self.clock, self.turns, self.rooms)
        self.keep(timekeeper.keep_checking())
        self.keep(timekeeper.keep_following())

    def keep(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run an essential task for as long as the hub lasts."""
        task = self._tasks.spawn(work)
        task.add_done_callback(self._check_on)
        return task

    async def create(self, settings: Mapping[str, Any], owner: Player | None = None) -> NewRoom:
        host_key, caster_key, happened = decisions.create(settings, self._chance, owner)
        return NewRoom(await self.add_room(happened), host_key, caster_key)

    async def add_room(
        self, happened: Sequence[facts.Fact], also: Callable[[str], Change] | None = None
    ) -> str:
        """Store a room's first facts, and what ``also`` makes of its code. Return the code."""
        self._owned.require_space()
        code, chunk = secrets.new_code(self._chance), chunks.encode(happened)
        while not await self.store.create(code, facts.ROOM_STREAM, chunk, self.clock()):
            code = secrets.new_code(self._chance)
        entered = self._entries(code, happened)
        # So that it is among a player's games before they have been in it.
        if any(entry.statement in (HOSTED, CLAIMED) for entry in entered):
            await self.store.change(*entering([(code, entered)]), *([also(code)] if also else []))
        log.info("room created", extra={"room": code})
        return code

    async def join(self, peer: Peer, join: Join) -> Line:
        """Admit a client, whose welcome goes to the peer, or raise a refusal or `HeldElsewhere`."""
        code = room_code(join.room)
        if code is None:
            raise NoSuchRoom
        try:
            player = await self.keyring.identify(join.player_key, (code, join.role))
            if join.player_key and player is None:
                raise Refusal(Code.FORBIDDEN, "signed_out" if join.cookie else "unknown_player_key")
            live, voucher = await self._open(code, join, player)
        except StoreError:
            raise Unavailable from None
        admitted = admission.admit(live.room, join, self._chance, player, voucher)
        connection = live.enter(peer, admitted, past=join.past)
        if connection is None:
            raise Unavailable
        if voucher:
            self.keyring.watch(live, connection, voucher, None)
        elif player:
            self.keyring.watch(live, connection, player.key_hash, len(player.ids))
        return Inbox(live, connection, self.policy.message_rate)

    async def _open(
        self, code: str, join: Join, player: Player | None
    ) -> tuple[LiveRoom, str | None]:
        """Return the room, brought up to what has become of its players, on this join's turn.

        With it comes the hash of the key on which an old token depends, if the join has one.
        """
        while True:
            live = await self._owned.open(code)
            old = admission.to_vouch_for(live.room, join, player)
            voucher = await players.shared_key(self.store, old) if old else None
            has_claim = player or join.key or join.token or join.seat
            ended = await self.keyring.ended_for(live.room) if has_claim else set()
            if player and live.room.heat:
                await self.today.prepare(live, player, join.name)
            # A racer who is reconnecting loses time, so racers do not queue with spectators.
            await self.turns.take((code, join.role == "player"))
            if ended:
                live.amend(partial(revoking.lapsing, ended))
            if player:
                live.amend(partial(merging.unite, player))
            if not live.closed and old == admission.to_vouch_for(live.room, join, player):
                return live, voucher

    async def delete(self, code: str) -> None:
        """Delete a room. If another node holds it, that one finds out within a second."""
        await self.store.delete(code)
        if live := self.rooms.get(code):
            self._owned.drop(live, Close.REMOVED)
        await self.store.clear(code)

    async def close(self) -> None:
        """Store what is pending, send everyone away to reconnect, and give the rooms up."""
        self._owned.stopping = True
        self._commit.stop()
        await asyncio.wait([self._committing], timeout=1)
        leases = await self._owned.close()
        await self._tasks.close()
        with suppress(StoreError, TimeoutError):
            await asyncio.wait_for(self.store.release(leases, self.clock()), timeout=0.5)
        await self.bots.close()

    def _check_on(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and task.exception():
            self.broken.set()

    def _make_live(self, room: Room, lease: Lease) -> LiveRoom:
        self._loaded.set()
        services = Services(
            self.clock,
            self.turns,
            self._chance,
            self._commit.mark,
            self._owned.drop,
            self._handle,
            self.bots.seat,
        )
        return LiveRoom(room, lease, services)

    def _entries(self, code: str, happened: Sequence[facts.Fact]) -> list[Entry]:
        room = Room(code, Presence(now := self.clock()))
        for fact in happened:
            room.apply(fact)
        return [entry for fact in happened for entry in entries.of(room, fact, now)]
