"""Deleting the rooms and players that nobody uses any more, and finishing what was cut short."""

import asyncio
import logging
from contextlib import suppress

from spider_protocol.errors import Refused
from spider_race.facts.chunks import UnreadableFacts
from spider_race.history import archive
from spider_race.rooms.room import Room
from spider_race.runtime.clock import Clock
from spider_race.runtime.node.policy import Policy
from spider_race.runtime.node.redactor import Redactor
from spider_race.store import Store, StoreError, players

log = logging.getLogger(__name__)

_DAY = 86_400_000
_EVERY = 3600

_UNRACED = "SELECT code FROM rooms WHERE NOT raced AND NOT deleted AND seen_at < $1"


async def keep_sweeping(store: Store, policy: Policy, clock: Clock, redactor: Redactor) -> None:
    while True:
        now = clock()
        unraced_before = int(now - policy.keep_unraced * _DAY) if policy.keep_unraced else 0
        raced_before = int(now - policy.keep_raced * _DAY) if policy.keep_raced else None
        with suppress(StoreError):  # `Ownership.tend` reports a database that is down.
            for (code,) in await store.query("SELECT room FROM chores"):
                await store.clear(code)
                with suppress(Refused, UnreadableFacts):
                    await redactor.finish(code)
            old = await store.query(_UNRACED, unraced_before)
            prepared = [code for (code,) in old if await _is_worth_keeping(store, code)]
            if removed := await store.sweep(unraced_before, raced_before, prepared):
                log.info("old rooms removed", extra={"rooms": removed})
            await players.expire(store, unraced_before)
        await asyncio.sleep(_EVERY)


async def _is_worth_keeping(store: Store, code: str) -> bool:
    try:
        room = await archive.read_lobby(store, code, 0)
    except UnreadableFacts:
        return True
    return room is not None and _is_prepared(room)


def _is_prepared(room: Room) -> bool:
    """Tell whether a room holds more than one press of a button makes."""
    is_titled = room.settings.title and not room.heat
    return bool(room.kept_tournament or is_titled or room.chosen or len(room.seats) > 1)
