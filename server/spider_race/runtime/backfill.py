"""Filling the ledger from the logs of rooms that are older than it.

A room leaves the backlog in the commit that enters it, so a kill loses only the batch in hand.
"""

import logging
import time
from collections import defaultdict

from spider_race.facts import chunks, events
from spider_race.ledger import Entry
from spider_race.rooms import entries
from spider_race.rooms.presence import Presence
from spider_race.rooms.room import Room
from spider_race.runtime import archive
from spider_race.store import Append, Lease, Store

log = logging.getLogger(__name__)

_ROOMS_AT_ONCE = 100
_REPORT_EVERY = 2.0

# A race's deal is in its first chunk and its results in its last, so no move need be read.
_ENDS_OF_RACES = """
    SELECT stream, data FROM chunks WHERE room = $1 AND (stream, position) IN (
        SELECT stream, min(position) FROM chunks WHERE room = $1 AND stream > 0 GROUP BY stream
        UNION
        SELECT stream, max(position) FROM chunks WHERE room = $1 AND stream > 0 GROUP BY stream
    )
"""


async def fill_ledger(store: Store) -> None:
    """Return once no room is left to enter. No node may serve before that."""
    done, report_at = 0, 0.0
    while batch := await store.query(
        "SELECT room FROM backlog ORDER BY room LIMIT $1", _ROOMS_AT_ONCE
    ):
        await store.backfill({code: await _entries_or_none(store, code) for (code,) in batch})
        done += len(batch)
        if time.monotonic() >= report_at or len(batch) < _ROOMS_AT_ONCE:
            [(left,)] = await store.query("SELECT count(*) FROM backlog")
            log.info("history filled", extra={"rooms": done, "left": left})
            report_at = time.monotonic() + _REPORT_EVERY


async def _entries_or_none(store: Store, code: str) -> list[Entry]:
    try:
        return await _entries(store, code)
    except chunks.UnreadableEvents as error:  # One damaged room must not keep the server down.
        log.error("room not read", extra={"room": code, "cause": str(error)})
        return []


async def _entries(store: Store, code: str) -> list[Entry]:
    if await store.query("SELECT 1 FROM overviews WHERE room = $1", code):
        entered = await archive.read_room(store, code, 0)  # By schema 2, which kept no attempts.
        return [*entries.attempts(entered)] if entered else []
    races: defaultdict[int, dict[type, events.Event]] = defaultdict(dict)
    for number, chunk in await store.query(_ENDS_OF_RACES, code):
        races[number] |= {type(event): event for event in chunks.decode([chunk])}
    room, now = Room(code, Presence(0)), 0
    found: list[Entry] = []

    def replay(event: events.Event | None) -> None:
        nonlocal now
        if isinstance(event, events.RaceDealt):
            now = event.at
        elif isinstance(event, events.Ended):
            now += event.ms
        if event:
            room.apply(event)
            found.extend(entries.of(room, event, now))

    for event in chunks.decode(await store.read(code, events.ROOM_STREAM)):
        if isinstance(event, events.RaceClosed):
            replay(races[event.race].get(events.Ended))
        replay(event)
        if isinstance(event, events.RaceOpened):
            replay(races[event.race].get(events.RaceDealt))
    if finish := _finish(room, now):
        for event in finish:
            replay(event)
        await _store_finish(store, code, now)
    return found


def _finish(room: Room, now: int) -> list[events.Event]:
    """Return the final standings of an event that is over, if its log does not hold them."""
    return room.format.finishing(now) if room.track.between_races else []


async def _store_finish(store: Store, code: str, now: int) -> None:
    """Put them in the log, so that no later release scores the event differently."""
    lease = await store.claim(code)
    if not isinstance(lease, Lease):
        return  # Another node is doing the same.
    room = await archive.read_lobby(store, code, now)
    # With the room's own time, since an upgrade is no use of it that should put off its expiry.
    if room and (finish := _finish(room, now)):
        chunk = events.ROOM_STREAM, chunks.encode(finish)
        await store.append(
            [Append(code, lease.epoch, lease.head, [chunk], False, True)], lease.seen_at
        )
    await store.release([lease], lease.seen_at)
