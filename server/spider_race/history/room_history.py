"""A room's past, read from the ledger. Nothing is replayed."""

from collections import defaultdict

from spider_protocol.history import HeadToHead, Meeting, PastRace, RoomTable, TableLine
from spider_protocol.models import Best, Result
from spider_race.days import day_of
from spider_race.formats.usual import best_against_usual
from spider_race.ledger import Part
from spider_race.store.common import slices
from spider_race.store.sql import Row, Sql
from spider_race.store.tables import CROWD

_MEETINGS = 20
_RACES_AT_ONCE = 4
"""With 256 results each, more would hold the event loop up."""

_RACES = """
    SELECT race, started_at, ended_at, suits, counted, zone, rank_by, target_runs, rush
    FROM races WHERE room = $1 AND race < $2 ORDER BY race DESC LIMIT $3
"""

_RESULTS = """
    SELECT race, won, seat, name, place, state, runs, moves, score, best_runs, best_down, best_ms,
        done_ms, hints, bot, too_fast, usual_ms
    FROM results JOIN seats USING (room, seat)
    WHERE room = $1 AND race BETWEEN $2 AND $3 ORDER BY race, place, seat
"""

_TABLE = """
    SELECT seat, name, points, played, wins, streak, last_day, part, solved, honours, hints
    FROM (
        SELECT room, seat, sum(points) AS points, sum(played) AS played, sum(wins) AS wins,
            sum(solved) AS solved, sum(honours) AS honours, sum(hints) AS hints
        FROM totals WHERE room = $1 AND month BETWEEN $2 AND $3 AND scores > 0 GROUP BY room, seat
    ) AS sums JOIN seats USING (room, seat)
    ORDER BY points DESC, wins DESC, name
"""

_MONTHS = "SELECT DISTINCT month FROM totals WHERE room = $1 AND scores > 0 ORDER BY month DESC"

_BOTH_PLAYED = "one.room = $1 AND one.seat = $2 AND other.seat = $3 AND one.played AND other.played"

# To SQLite, CROSS JOIN says which table to start from.
_TALLIES = f"""
    SELECT ahead, behind, level FROM meetings WHERE room = $1 AND one = $2 AND other = $3
    UNION ALL
    SELECT behind, ahead, level FROM meetings WHERE room = $1 AND one = $3 AND other = $2
    UNION ALL
    SELECT count(*) FILTER (WHERE one.place < other.place),
        count(*) FILTER (WHERE one.place > other.place),
        count(*) FILTER (WHERE one.place = other.place)
    FROM races CROSS JOIN results AS one CROSS JOIN results AS other
    WHERE races.room = $1 AND racers > {CROWD} AND {_BOTH_PLAYED}
        AND one.race = races.race AND other.room = $1 AND other.race = races.race
"""

_LATEST = f"""
    SELECT race, started_at, first, second, zone, first_hints, second_hints
    FROM (
        SELECT room, race, one.place AS first, other.place AS second,
            one.hints AS first_hints, other.hints AS second_hints
        FROM results AS one JOIN results AS other USING (room, race)
        WHERE {_BOTH_PLAYED} ORDER BY race DESC LIMIT {_MEETINGS}
    ) AS met JOIN races USING (room, race)
    ORDER BY race DESC
"""


async def races(db: Sql, room: str, before: int, limit: int) -> list[PastRace]:
    """Return the ended races with numbers below ``before``, newest first."""
    found = await db.query(_RACES, room, before, limit)
    results, winners = defaultdict(list), defaultdict(list)
    for some in slices(found, _RACES_AT_ONCE):
        for race, won, *row in await db.query(_RESULTS, room, some[-1][0], some[0][0]):
            results[race].append(_result(row))
            if won:
                winners[race].append(row[0])
    return [
        PastRace(
            race=race,
            started_at=started_at,
            ended_at=ended_at,
            suits=suits,
            counted=bool(counted),
            results=tuple(results[race]),
            winners=tuple(winners[race]),
            day=day_of(started_at, zone).isoformat(),
            rank_by=rank_by,
            target_runs=target_runs,
            best_against_usual=best_against_usual(results[race]),
            rush=rush,
        )
        for race, started_at, ended_at, suits, counted, zone, rank_by, target_runs, rush in found
    ]


async def has_race_before(db: Sql, room: str, race: int) -> bool:
    return bool(await db.query(_RACES, room, race, 1))


async def table(db: Sql, room: str, month: str | None, now: int) -> RoomTable:
    overview = await db.query(
        "SELECT zone, repeat, started_at FROM overviews WHERE room = $1", room
    )
    zone, repeat, started_at = overview[0] if overview else ("UTC", False, None)
    # A repeating room's day lasts as long as its race, which may be longer than a day.
    open_since = started_at if repeat else None
    today = day_of(open_since or now, zone).toordinal()
    place_of: dict[tuple[float, int], int] = {}
    lines = []
    rows = await db.query(_TABLE, room, month or "0000-00", month or "9999-99")
    for position, row in enumerate(rows, 1):
        seat, name, points, played, wins, streak, last_day, part, *counts = row
        streak = streak if last_day >= today - 1 else 0
        if open_since and last_day < today and part in (Part.PLAYING, Part.WAITING):
            streak += 1  # Today's race is scored only when it ends.
        place = place_of.setdefault((points, wins), position)
        lines.append(TableLine(seat, name, place, points, played, wins, streak, *counts))
    months = tuple(month for (month,) in await db.query(_MONTHS, room))
    return RoomTable(month, months, f"{day_of(now, zone):%Y-%m}", tuple(lines))


async def racing(db: Sql, room: str) -> set[str]:
    """Return the seats that have a part in the running race."""
    seats = "SELECT seat FROM seats WHERE room = $1 AND part IN ($2, $3)"
    return {seat for (seat,) in await db.query(seats, room, Part.PLAYING, Part.WAITING)}


async def head_to_head(db: Sql, room: str, one: str, other: str) -> HeadToHead | None:
    """Return None unless the room has had both seats."""
    seats = "SELECT seat, name FROM seats WHERE room = $1 AND seat IN ($2, $3) AND name IS NOT NULL"
    names = {row[0]: row[1] for row in await db.query(seats, room, one, other)}
    if len(names) < 2:
        return None
    tallies = await db.query(_TALLIES, room, one, other)
    ahead, behind, level = map(sum, zip(*tallies, strict=True))
    met = await db.query(_LATEST, room, one, other)
    latest = tuple(
        Meeting(
            race, started_at, (first, second), day_of(started_at, zone).isoformat(), tuple(hints)
        )
        for race, started_at, first, second, zone, *hints in met
    )
    return HeadToHead((one, other), (names[one], names[other]), (ahead, behind), level, latest)


def _result(row: Row) -> Result:
    seat, name, place, state, runs, moves, score, *best, done_ms, hints, bot, fast, usual_ms = row
    first = seat, name, place, state, runs, moves, score, Best(*best)
    return Result(*first, done_ms, hints, bot, bool(fast), usual_ms=usual_ms)
