"""Filling the ledger from the logs of rooms that are older than it.

A room leaves the backlog in the commit that enters it, so a kill loses only the batch in hand.
"""

import logging
import time
from collections import defaultdict

from spider_race import facts
from spider_race.facts import chunks
from spider_race.history import archive, entries
from spider_race.rooms import schedule, usual
from spider_race.rooms.access.presence import Presence
from spider_race.rooms.room import Room
from spider_race.store import Append, Entry, Lease, Store

log = logging.getLogger(__name__)

_ROOMS_AT_ONCE = 100
_REPORT_EVERY = 2.0

_Races = dict[int, dict[type, facts.Fact]]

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
    except chunks.UnreadableFacts as error:  # One damaged room must not keep the server down.
        log.error("room not read", extra={"room": code, "cause": str(error)})
        return []


async def _entries(store: Store, code: str) -> list[Entry]:
    races: _Races = defaultdict(dict)
    for number, chunk in await store.query(_ENDS_OF_RACES, code):
        races[number] |= {type(fact): fact for fact in chunks.decode([chunk])}
    if await store.query("SELECT 1 FROM overviews WHERE room = $1", code):
        entered = await archive.read_room(store, code, 0)  # By schema 2, which kept no attempts.
        if entered and _missing(entered, races, 0):
            await _complete_log(store, code, races, 0)
        return entries.attempts(entered) if entered else []
    room, now = Room(code, Presence(0)), 0
    found: list[Entry] = []

    def replay(fact: facts.Fact | None) -> None:
        nonlocal now
        if isinstance(fact, facts.RaceDealt):
            now = fact.at
        elif isinstance(fact, facts.Ended):
            now += fact.ms
        if fact:
            room.apply(fact)
            found.extend(entries.of(room, fact, now))

    for fact in chunks.decode(await store.read(code, facts.ROOM_STREAM)):
        if isinstance(fact, facts.RaceClosed):
            replay(races[fact.race].get(facts.Ended))
        replay(fact)
        if isinstance(fact, facts.RaceOpened):
            replay(races[fact.race].get(facts.RaceDealt))
    if missing := _missing(room, races, now):
        for fact in missing:
            replay(fact)
        await _complete_log(store, code, races, now)
    return found


def _missing(room: Room, races: _Races, now: int) -> list[facts.Fact]:
    """Return what an old log lacks: a finished event's standings, or a plain room's finishes."""
    if room.tournament:
        return schedule.finishing(room.tournament, now) if room.track.between_races else []
    finishes = []
    for number, ends in races.items():
        match ends.get(facts.RaceDealt), ends.get(facts.Ended):
            case facts.RaceDealt() as deal, facts.Ended() as end:
                finishes += usual.timed(number, deal, end)
    return finishes


async def _complete_log(store: Store, code: str, races: _Races, now: int) -> None:
    """Store what is missing, so that no later release works it out differently."""
    lease = await store.claim(code)
    if not isinstance(lease, Lease):
        return  # Another node is doing the same.
    room = await archive.read_room(store, code, now)
    # With the room's own time, since an upgrade is no use of it that should put off its expiry.
    if room and (missing := _missing(room, races, now)):
        marks = "SELECT busy, raced, due_at FROM rooms WHERE code = $1"
        [(busy, raced, due_at)] = await store.query(marks, code)
        chunk = facts.ROOM_STREAM, chunks.encode(missing)
        append = Append(code, lease.epoch, lease.head, [chunk], bool(busy), bool(raced), due_at)
        await store.append([append], lease.seen_at)
    await store.release([lease], lease.seen_at)
