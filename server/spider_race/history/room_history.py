"""A room's past, read from the ledger. Nothing is replayed."""

from collections import defaultdict

from spider_protocol.history import HeadToHead, Meeting, PastRace
from spider_protocol.models import Best, Result
from spider_race.days import day_of
from spider_race.history.ledger import Part
from spider_race.rooms.usual import best_against_usual
from spider_race.store.sql import Row, Sql, slices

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

# Not a join: PostgreSQL expects a seat to have one result, and would try every pair.
_GAPS = """
    SELECT place - (
        SELECT place FROM results WHERE room = $1 AND race = one.race AND seat = $3 AND played
    ), count(*)
    FROM results AS one WHERE room = $1 AND seat = $2 AND played GROUP BY 1
"""

_LATEST = f"""
    SELECT race, started_at, first, second, zone, first_hints, second_hints
    FROM (
        SELECT room, race, one.place AS first, other.place AS second,
            one.hints AS first_hints, other.hints AS second_hints
        FROM results AS one JOIN results AS other USING (room, race)
        WHERE room = $1 AND one.seat = $2 AND other.seat = $3 AND one.played AND other.played
        ORDER BY race DESC LIMIT {_MEETINGS}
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


async def racing(db: Sql, room: str) -> set[str]:
    """Return the seats that have a part in the running race."""
    seats = "SELECT seat FROM seats WHERE room = $1 AND part IN ($2, $3)"
    return {seat for (seat,) in await db.query(seats, room, Part.PLAYING, Part.WAITING)}


async def head_to_head(db: Sql, room: str, one: str, other: str) -> HeadToHead | None:
    """Return None unless the room has had both seats."""
    seats = "SELECT seat, name FROM seats WHERE room = $1 AND seat IN ($2, $3)"
    names = {row[0]: row[1] for row in await db.query(seats, room, one, other)}
    if len(names) < 2:
        return None
    gaps = {gap: n for gap, n in await db.query(_GAPS, room, one, other) if gap is not None}
    ahead = sum(n for gap, n in gaps.items() if gap < 0)
    behind, level = sum(n for gap, n in gaps.items() if gap > 0), gaps.get(0, 0)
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
