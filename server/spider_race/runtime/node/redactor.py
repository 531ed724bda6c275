"""Rewriting a room's stored log for the operator.

This takes the path of any failure: the room is dropped, and its clients reconnect, resend their
moves and are welcomed to what the log holds by then. So no copy in memory has to be edited.

A redaction takes many transactions. Its plan is among the store's chores from before the first
until the last, because a log that is half redacted may no longer tell what was to go.
"""

from functools import partial

from msgspec import json

from spider_race import facts
from spider_race.facts import chunks
from spider_race.history import archive, entries
from spider_race.rooms import redaction
from spider_race.rooms.redaction import Redaction, Target
from spider_race.runtime.clock import Clock
from spider_race.runtime.node.ownership import Ownership
from spider_race.runtime.node.refusals import NoSuchRoom, Unavailable
from spider_race.store import Lease, Store, entering, players
from spider_race.store.sql import Change

_PLANS = "SELECT plan FROM chores WHERE room = $1 AND plan <> ''"
_CHORE = "room text, plan text"
_BEGIN = "INSERT INTO chores SELECT * FROM given"
_STRIKE_OFF = "DELETE FROM chores WHERE (room, plan) IN (SELECT * FROM given)"


class Redactor:
    def __init__(self, store: Store, clock: Clock, owned: Ownership, pause: archive.Pause) -> None:
        self._store, self._clock, self._owned, self._pause = store, clock, owned, pause

    async def redact(self, code: str, target: Target) -> Redaction:
        """Redact a room, whichever node holds it, and return what went."""
        await self.finish(code)
        await self._plan(code, target)  # A refusal should disturb nobody.
        return await self._owned.set_aside(code, partial(self._begin, target))

    async def finish(self, code: str) -> None:
        """Complete any redaction of a room that a crash or a failure has cut short."""
        if await self._store.query(_PLANS, code):
            await self._owned.set_aside(code, self._carry_out)

    async def _begin(self, target: Target, lease: Lease) -> Redaction:
        planned = await self._plan(lease.room, target)
        plan = json.encode(planned).decode()
        await self._store.change(Change(_CHORE, _BEGIN, [(lease.room, plan)]))
        await self._carry_out(lease)
        return planned

    async def _carry_out(self, lease: Lease) -> None:
        for (plan,) in await self._store.query(_PLANS, lease.room):
            planned = json.decode(plan, type=Redaction)
            room = await archive.read_room(self._store, lease.room, self._clock(), self._pause)
            if room is None:
                raise NoSuchRoom
            # A player key remembers a name, and would offer it again in the next room.
            names = {*planned.names, *map(redaction.as_typed, planned.names)}
            for seat in room.seats.ever():
                if seat.owner and seat.id in planned.aliases:
                    await players.unname(self._store, seat.owner, names)
            # The plan quotes the text, so it must be gone when the store clears its files of that.
            done = Change(_CHORE, _STRIKE_OFF, [(lease.room, plan)])
            last = [*entering([(lease.room, entries.redacted(room, planned))]), done]
            if not await self._store.rewrite(lease, planned.of_chunk, last):
                raise Unavailable

    async def _plan(self, code: str, target: Target) -> Redaction:
        own = await self._store.read(code, facts.ROOM_STREAM)
        if not own:
            raise NoSuchRoom
        stored = own + await self._store.read(code, facts.CHAT_STREAM)
        plan = redaction.Planner(target)
        async for chunk in archive.in_slices(stored, self._pause):
            plan.read(chunks.decode([chunk]))
        return plan.finish()
