"""Rewriting a room's stored log, for the operator or for a host who removes a line of chat.

The operator's redaction takes the path of any failure: the room is dropped, and its clients
reconnect, resend their moves and are welcomed to what the log holds by then. So no copy in memory
has to be found and edited. A line of chat has few copies, so its room stays up.

A redaction takes many transactions. Its plan is among the store's chores from before the first
until the last, because a log that is half redacted may no longer tell what was to go.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial

from msgspec import json

from spider_protocol import notices, requests
from spider_protocol.codec import type_of
from spider_protocol.errors import Close, Code, Refused
from spider_race import facts
from spider_race.allowance import Allowance
from spider_race.facts import chunks
from spider_race.history import entries
from spider_race.rooms import redaction
from spider_race.rooms.redaction import Redaction, Target
from spider_race.runtime import archive
from spider_race.runtime.clock import Clock
from spider_race.runtime.room.audience import Connection
from spider_race.runtime.room.live import LiveRoom
from spider_race.runtime.tasks import Tasks
from spider_race.runtime.turns import Turns
from spider_race.store import Lease, Store, StoreError, players
from spider_race.store.sql import Change
from spider_race.store.tables import entering
from spider_race.words import Refusal, error_of

log = logging.getLogger(__name__)

REMOVAL_RATE, REMOVAL_BURST = 0.1, 10
"""Lines that a room's hosts may remove: so many a second, and so many at once."""

_PLANS = "SELECT plan FROM chores WHERE room = $1 AND plan <> ''"
_CHORE = "room text, plan text"
_BEGIN = "INSERT INTO chores SELECT * FROM given"
_STRIKE_OFF = "DELETE FROM chores WHERE (room, plan) IN (SELECT * FROM given)"

SetAside = Callable[[str, asyncio.Future[None]], Awaitable[None]]
"""Drops a room from this node, and has those who join it wait until the future is done."""


class Redactor:
    def __init__(
        self, store: Store, clock: Clock, turns: Turns, tasks: Tasks, set_aside: SetAside
    ) -> None:
        self._store, self._clock, self._tasks, self._set_aside = store, clock, tasks, set_aside
        self._pause = partial(turns.take, "redaction")
        self._removals: dict[str, Allowance] = {}
        self._removing = asyncio.Lock()
        """Two lines can share a chunk, and the second edit would put the first line back."""

    async def redact(self, code: str, target: Target) -> Redaction:
        """Redact a room, whichever node holds it, and return what went."""
        await self.finish(code)
        await self._plan(code, target)  # A refusal should disturb nobody.
        async with self._closed(code) as lease:
            planned = await self._plan(code, target)
            plan = json.encode(replace(planned, lines=set())).decode()
            await self._store.change(Change(_CHORE, _BEGIN, [(code, plan)]))
            await self._carry_out(lease)
        return planned

    async def finish(self, code: str) -> None:
        """Complete any redaction of a room that a crash or a failure has cut short."""
        if await self._store.query(_PLANS, code):
            async with self._closed(code) as lease:
                await self._carry_out(lease)

    def remove_chat(
        self, live: LiveRoom, connection: Connection, request: requests.RemoveChat
    ) -> None:
        connection.guest.require_host()
        now, code = self._clock(), live.room.code
        self._removals = {room: a for room, a in self._removals.items() if not a.is_full(now)}
        if not self._removals.setdefault(code, Allowance(REMOVAL_RATE, REMOVAL_BURST)).take(now):
            raise Refusal(Code.RATE_LIMITED, "removing_too_fast")
        self._tasks.spawn(self._remove_chat(live, connection, request))

    async def _remove_chat(
        self, live: LiveRoom, host: Connection, request: requests.RemoveChat
    ) -> None:
        line = redaction.Line(request.at, request.sender, request.text)
        answer: notices.Notice | None = None if request.id is None else notices.Done(request.id)
        try:
            async with self._removing:
                await self._delete(live, await self._plan(live.code, line))
        except (Refused, StoreError, chunks.UnreadableFacts) as error:
            why = error if isinstance(error, Refused) else Refusal(Code.UNAVAILABLE, "cannot_save")
            answer = error_of(why, request=type_of(request), id=request.id)
        live.answer(host, answer)

    async def _delete(self, live: LiveRoom, planned: Redaction) -> None:
        with suppress(StoreError):
            if await self._store.rewrite(live.lease, planned.of_chunk, races=False):
                log.info("chat line removed", extra={"room": live.code})
                for said in planned.lines:
                    live.unsay(said)
                return
        live.services.drop(live, Close.TRY_LATER)  # Only the store can say whether the line went.

    @asynccontextmanager
    async def _closed(self, code: str) -> AsyncIterator[Lease]:
        finished: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        try:
            await self._set_aside(code, finished)
            # A new epoch shuts out the room's owner, so the log stands still from here on.
            lease = await self._store.claim(code, force=True)
            if not isinstance(lease, Lease):
                raise Refusal(Code.NO_SUCH_ROOM, "no_such_room")
            holding = self._tasks.spawn(self._hold(lease))
            try:
                yield lease
            finally:
                holding.cancel()
        finally:
            finished.set_result(None)

    async def _carry_out(self, lease: Lease) -> None:
        for (plan,) in await self._store.query(_PLANS, lease.room):
            planned = json.decode(plan, type=Redaction)
            room = await archive.read_room(self._store, lease.room, self._clock(), self._pause)
            if room is None:
                raise Refusal(Code.NO_SUCH_ROOM, "no_such_room")
            # A player key remembers a name, and would offer it again in the next room.
            names = {*planned.names, *map(redaction.as_typed, planned.names)}
            for seat in room.seats.ever():
                if seat.owner and seat.id in planned.aliases:
                    await players.unname(self._store, seat.owner, names)
            # The plan quotes the text, so it must be gone when the store clears its files of that.
            done = Change(_CHORE, _STRIKE_OFF, [(lease.room, plan)])
            last = [*entering([(lease.room, entries.redacted(room, planned))]), done]
            if not await self._store.rewrite(lease, planned.of_chunk, last):
                raise Refusal(Code.UNAVAILABLE, "cannot_save")

    async def _plan(self, code: str, target: Target) -> Redaction:
        own = await self._store.read(code, facts.ROOM_STREAM)
        if not own:
            raise Refusal(Code.NO_SUCH_ROOM, "no_such_room")
        stored = own + await self._store.read(code, facts.CHAT_STREAM)
        plan = redaction.Planner(target)
        async for chunk in archive.in_slices(stored, self._pause):
            plan.read(chunks.decode([chunk]))
        return plan.finish()

    async def _hold(self, lease: Lease) -> None:
        """Keep the lease through a long rewrite, with the race's clock where it stopped."""
        with suppress(StoreError):
            while True:
                await asyncio.sleep(1)
                await self._store.renew([lease], lease.seen_at)
