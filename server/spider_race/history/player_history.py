"""A player's rooms and results, read from the ledger. Nothing is replayed."""

from collections.abc import Collection, Sequence
from operator import attrgetter
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from spider_protocol.history import FinishTime, MyResult, MyRoom, MyStats, Rival, SuitStats
from spider_race.days import day_of
from spider_race.history import today
from spider_race.player import Player
from spider_race.store.sql import NEVER, Row, Sql, placeholders

S = TypeVar("S", bound=Struct)

# In these statements, {me} stands for the list of the player's ids.

_SEATED = """
    SELECT room, title, format, clock, repeat, phase, race, deadline, seat, name,
        EXISTS (SELECT 1 FROM hosts WHERE room = mine.room AND player IN {me}), part, at, NULL
    FROM seats AS mine JOIN overviews USING (room) WHERE player IN {me}
"""

_HOSTED = """
    SELECT room, title, format, clock, repeat, phase, race, deadline, NULL, NULL, true, 'idle', at,
        NULL
    FROM hosts AS mine JOIN overviews USING (room) WHERE player IN {me}
"""

# Hosting stands for a room only while they have no seat in it. The || keeps the search on the
# room's few seats, and off the player's many.
_SEAT_THERE = """
    SELECT 1 FROM seats WHERE room = mine.room AND player || '' IN {me} AND part <> 'left'
"""
_LISTED = f"{_SEATED} AND part <> 'left'", f"{_HOSTED} AND NOT EXISTS ({_SEAT_THERE})"

_NO_HEAT = " AND NOT EXISTS (SELECT 1 FROM heats WHERE heats.room = mine.room) "

_OLDER_ROOMS = "AND (at, room) < ($1, $2) ORDER BY at DESC, room DESC LIMIT $3"

_ACTIVE = """
    AND part IN ('turn', 'playing', 'waiting') ORDER BY part = 'waiting', deadline, room LIMIT 100
"""

_AS_RESULTS = """
    SELECT room, title, mine.race, mine.started_at, ended_at, suits, undo, counted, racers, seat,
        name, place, state, CASE WHEN rush > 0 THEN best_runs ELSE runs END, moves, score, hints,
        won, time, best_ms, open, rush, total, mine.zone
    FROM ({}) AS mine JOIN seats USING (room, seat) JOIN overviews USING (room)
    ORDER BY ended_at DESC, room DESC, mine.race DESC
"""

_RESULTS = _AS_RESULTS.format("""
    SELECT picked.*, started_at, undo, counted, racers, rush, zone, false AS open
    FROM (SELECT * FROM results WHERE player IN {me} {which}) AS picked
        JOIN races USING (room, race)
""")

# Placed among those who are done so far.
_DONE = "SELECT count(*) FROM attempts WHERE room = own.room AND state <> 'playing'"
_ATTEMPTS = _AS_RESULTS.format(f"""
    SELECT own.*, started_at, 1 + ({_DONE} AND rank < own.rank) AS place, ({_DONE}) AS racers,
        true AS counted, false AS won, true AS open
    FROM seats JOIN attempts AS own USING (room, seat) JOIN overviews USING (room)
    WHERE player IN {{me}} AND part IN ('turn', 'playing', 'waiting') AND state <> 'playing'
""")

_NEWEST = "ORDER BY ended_at DESC, room DESC, race DESC"
_OLDER_RESULTS = _RESULTS.replace(
    "{which}", f"AND (ended_at, room, race) < ($1, $2, $3) {_NEWEST} LIMIT $4"
)
_BEST = _RESULTS.replace("{which}", "AND suits = $1 AND time IS NOT NULL ORDER BY time LIMIT 1")
_BEST_RUSHES = _RESULTS.replace(
    "{which}",
    """AND (room, race) IN (
        SELECT room, race FROM (
            SELECT room, race, row_number() OVER (
                PARTITION BY races.suits, rush ORDER BY total DESC, results.ended_at
            ) AS nth
            FROM results JOIN races USING (room, race) WHERE player IN {me} AND total IS NOT NULL
        ) AS ranked WHERE nth = 1 LIMIT 100
    )""",
)

_COUNTS = """
    SELECT suits, count(*) FILTER (WHERE played),
        count(*) FILTER (WHERE played AND (
            state = 'finished' OR state IN ('playing', 'timed_out')
                AND (SELECT rush FROM races WHERE room = mine.room AND race = mine.race) > 0
        )), count(*) FILTER (WHERE won)
    FROM results AS mine WHERE player IN {me} GROUP BY suits
"""

_MY_LATEST = f"FROM results WHERE player IN {{me}} {_NEWEST}"

_TIMES = f"""
    SELECT lately.ended_at, lately.suits, time, started_at, zone
    FROM (SELECT room, race, ended_at, suits, time {_MY_LATEST} LIMIT 200) AS lately
        JOIN races USING (room, race)
    WHERE time IS NOT NULL ORDER BY lately.ended_at
"""

# By name as well as by person, or this would tell who goes by which other name elsewhere.
_RIVALS = f"""
    SELECT seats.name, count(*), count(*) FILTER (WHERE mine.place < theirs.place),
        count(*) FILTER (WHERE mine.place > theirs.place)
    FROM (SELECT room, race, place, played {_MY_LATEST} LIMIT 100) AS mine
        JOIN results AS theirs USING (room, race)
        JOIN seats ON seats.room = theirs.room AND seats.seat = theirs.seat
        LEFT JOIN players ON players.id = seats.player
    WHERE mine.played AND theirs.played AND bot IS NULL AND coalesce(seats.player, '') NOT IN {{me}}
    GROUP BY coalesce(person, seats.seat), seats.name ORDER BY count(*) DESC, seats.name LIMIT 10
"""


class Bookmark(NamedTuple):
    """Where a page ended. By default, before the first."""

    at: int = NEVER
    room: str = ""
    race: int = 0


async def active_rooms(db: Sql, player: Player) -> tuple[MyRoom, ...]:
    found = _as(MyRoom, await _query(db, player, _SEATED + _NO_HEAT + _ACTIVE))
    attempts = {(a.room, a.seat): a for a in await _results(db, player, _ATTEMPTS)}
    return tuple(replace(r, attempt=attempts.get((r.room, r.seat or ""))) for r in found)


async def rooms(
    db: Sql, player: Player, after: Bookmark, limit: int, *, left_too: bool = False
) -> tuple[MyRoom, ...]:
    kinds = (_SEATED, _HOSTED) if left_too else [kind + _NO_HEAT for kind in _LISTED]
    found = await _rooms(db, player, kinds, _OLDER_ROOMS, after.at, after.room, limit)
    return tuple(sorted(found, key=attrgetter("at", "room"), reverse=True)[:limit])


async def in_room(db: Sql, player: Player, room: str) -> tuple[MyRoom, ...]:
    return await _rooms(db, player, _LISTED, "AND room = $1", room)


async def shared_rooms(db: Sql, ids: Collection[str]) -> list[str]:
    """Return the rooms that know more than one of these players."""
    theirs = f"WHERE player IN ({placeholders(len(ids))})"
    sql = f"""
        SELECT room FROM (
            SELECT room, player FROM seats {theirs} UNION SELECT room, player FROM hosts {theirs}
        ) AS known GROUP BY room HAVING count(*) > 1
    """
    return [room for (room,) in await db.query(sql, *ids)]


async def results(db: Sql, player: Player, after: Bookmark, limit: int) -> tuple[MyResult, ...]:
    return await _results(db, player, _OLDER_RESULTS, *after, limit)


async def stats(db: Sql, player: Player) -> MyStats:
    attempts = await _results(db, player, _ATTEMPTS)
    timed = [a for a in attempts if a.time is not None]
    counts = {a.suits: [0, 0, 0] for a in timed}
    counts |= {suits: row for suits, *row in await _query(db, player, _COUNTS)}
    by_suits = []
    for suits, (played, finished, wins) in sorted(counts.items()):
        bests = [*await _results(db, player, _BEST, suits), *(a for a in timed if a.suits == suits)]
        best = min(bests, key=attrgetter("time"), default=None)
        by_suits.append(SuitStats(suits, played, finished, wins, best))
    times = tuple(
        FinishTime(at, suits, time, day_of(started_at, zone).isoformat())
        for at, suits, time, started_at, zone in await _query(db, player, _TIMES)
    )
    rivals = _as(Rival, await _query(db, player, _RIVALS))
    rushes = [*attempts, *await _results(db, player, _BEST_RUSHES)]
    return MyStats(tuple(by_suits), times, rivals, _greatest(rushes))


def _greatest(rushes: Sequence[MyResult]) -> tuple[MyResult, ...]:
    """Return the best of each kind. Of equals, the later in the list stands."""
    worst_first = sorted((rush for rush in rushes if rush.total), key=attrgetter("total"))
    best = {(rush.suits, rush.rush): rush for rush in worst_first}
    return tuple(best[kind] for kind in sorted(best))


async def _rooms(
    db: Sql, player: Player, kinds: Sequence[str], which: str, *arguments: object
) -> tuple[MyRoom, ...]:
    """Narrow each kind apart, since of their union neither database would read only a page."""
    sql = " UNION ALL ".join(f"SELECT * FROM ({kind} {which}) AS kind" for kind in kinds)
    return _as(MyRoom, await _query(db, player, sql, *arguments))


async def _results(db: Sql, player: Player, sql: str, *arguments: object) -> tuple[MyResult, ...]:
    """Run a statement that has the race's zone in place of its day."""
    rows = await _query(db, player, sql, *arguments)
    found = _as(MyResult, [(*row, day_of(row[3], zone).isoformat()) for *row, zone in rows])
    return await today.with_places(db, found)


async def _query(db: Sql, player: Player, sql: str, *arguments: object) -> Sequence[Row]:
    me = f"({placeholders(len(player.ids), after=len(arguments))})"
    return await db.query(sql.format(me=me), *arguments, *player.ids)


def _as(kind: type[S], rows: Sequence[Row]) -> tuple[S, ...]:
    """Make structs of rows that have their fields in order. Not strictly, for SQLite's 0 and 1."""
    named = (dict(zip(kind.__struct_fields__, row, strict=True)) for row in rows)
    return tuple(msgspec.convert(fields, kind, strict=False) for fields in named)
