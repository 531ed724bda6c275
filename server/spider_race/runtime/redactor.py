"""Rewriting a room's stored log, for the operator or for a host who removes a line of chat.

It takes the path of any failure: the room is dropped, and its clients reconnect, resend their moves
and are welcomed to what the log holds by then. So no copy in memory has to be found and edited.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from spider_protocol import notices, requests
from spider_protocol.codec import encode, type_of
from spider_protocol.errors import Close, Code, Refused
from spider_race.allowance import Allowance
from spider_race.facts import chunks, events
from spider_race.rooms import chat, redaction
from spider_race.rooms.redaction import Redaction, Target
from spider_race.rooms.room import Room
from spider_race.runtime import archive
from spider_race.runtime.clock import Clock
from spider_race.runtime.connection import Connection
from spider_race.runtime.live import LiveRoom
from spider_race.runtime.tasks import Tasks
from spider_race.store import Lease, Store, StoreError, players
from spider_race.store.common import slices
from spider_race.words import Refusal, error_of

log = logging.getLogger(__name__)

REMOVAL_RATE, REMOVAL_BURST = 0.1, 10
"""Lines that a room's hosts may remove: so many a second, and so many at once."""

_CHUNKS_AT_A_TIME = 500

SetAside = Callable[[str, asyncio.Future[None]], Awaitable[None]]
"""Drops a room from this node, and has those who join it wait until the future is done."""


class Redactor:
    def __init__(self, store: Store, clock: Clock, tasks: Tasks, set_aside: SetAside) -> None:
        self._store, self._clock, self._tasks, self._set_aside = store, clock, tasks, set_aside
        self._removals: dict[str, Allowance] = {}
        """By room, and kept here because each removal replaces the room and its connections."""

    async def redact(self, code: str, target: Target) -> Redaction:
        """Redact a room, whichever node holds it, and return what went."""
        await self._plan(code, target)  # A refusal should disturb nobody.
        return await self._carry_out(code, target)

    def remove_chat(
        self, live: LiveRoom, connection: Connection, request: requests.RemoveChat
    ) -> None:
        chat.check_removal(live.room, connection.guest)
        now, code = self._clock(), live.room.code
        self._removals = {room: a for room, a in self._removals.items() if not a.is_full(now)}
        if not self._removals.setdefault(code, Allowance(REMOVAL_RATE, REMOVAL_BURST)).take(now):
            raise Refusal(Code.RATE_LIMITED, "removing_too_fast")
        self._tasks.spawn(self._remove_chat(live, connection, request))

    async def _remove_chat(
        self, live: LiveRoom, host: Connection, request: requests.RemoveChat
    ) -> None:
        code, line = live.room.code, redaction.Line(request.at, request.sender, request.text)
        answer: notices.Notice | None = None if request.id is None else notices.Done(request.id)
        let_go = False
        try:
            await self._plan(code, line)
            if let_go := not live.closed and host.present:
                live.audience.remove(host)  # So that their socket stays open for the answer.
            await self._carry_out(code, line)
            log.info("chat line removed", extra={"room": code})
        except (Refused, StoreError, chunks.UnreadableEvents) as error:
            why = error if isinstance(error, Refused) else Refusal(Code.UNAVAILABLE, "cannot_save")
            answer = error_of(why, request=type_of(request), id=request.id)
        if answer:
            host.peer.queue(encode(answer))
            host.peer.flush()
        if let_go:
            host.peer.close(Close.RESTARTING)

    async def _carry_out(self, code: str, target: Target) -> Redaction:
        finished: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        try:
            await self._set_aside(code, finished)
            # A new epoch shuts out the room's owner, so the log stands still from here on.
            lease = await self._store.claim(code, force=True)
            if not isinstance(lease, Lease):
                raise Refusal(Code.NO_SUCH_ROOM, "no_such_room")
            holding = self._tasks.spawn(self._hold(lease))
            try:
                return await self._rewrite(lease, target)
            finally:
                holding.cancel()
        finally:
            finished.set_result(None)

    async def _rewrite(self, lease: Lease, target: Target) -> Redaction:
        planned = await self._plan(lease.room, target)
        room = await archive.read_room(self._store, lease.room, self._clock())
        if room is None:
            raise Refusal(Code.NO_SUCH_ROOM, "no_such_room")
        # First, because once the log has lost the names a second try could not find them.
        await self._unname_owners(room, planned)
        if not await self._store.rewrite(lease, planned.of_chunk, list(planned.entries(room))):
            raise Refusal(Code.UNAVAILABLE, "cannot_save")
        return planned

    async def _plan(self, code: str, target: Target) -> Redaction:
        own = await self._store.read(code, events.ROOM_STREAM)
        if not own:
            raise Refusal(Code.NO_SUCH_ROOM, "no_such_room")
        stored = own + await self._store.read(code, events.CHAT_STREAM)
        happened: list[events.Event] = []
        for some in slices(stored, _CHUNKS_AT_A_TIME):
            happened += chunks.decode(some)
            await asyncio.sleep(0)  # A year of chat must not keep other rooms waiting.
        return redaction.plan(target, happened)

    async def _unname_owners(self, room: Room, planned: Redaction) -> None:
        """A player key remembers a name, and would offer it again in the next room."""
        names = {*planned.names, *map(redaction.as_typed, planned.names)}
        for seat in room.seats.ever():
            if seat.owner and seat.id in planned.aliases:
                await players.unname(self._store, seat.owner, names)

    async def _hold(self, lease: Lease) -> None:
        """Keep the lease through a long rewrite, with the race's clock where it stopped."""
        with suppress(StoreError):
            while True:
                await asyncio.sleep(1)
                await self._store.renew([lease], lease.seen_at)
