"""Rooms' tables, which are the sums of their scores."""

from functools import partial
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from spider_protocol.history import RoomTable, TableLine
from spider_race.cache import Cache
from spider_race.days import day_of
from spider_race.history.ledger import Part
from spider_race.store.sql import Row, Sql

_KEPT = 64

_OVERVIEW = "SELECT zone, repeat, started_at, scorings FROM overviews WHERE room = $1"

_SUMS = """
    SELECT seat, sum(points), sum(played), sum(wins), sum(solved), sum(honours), sum(hints)
    FROM scores WHERE room = $1 AND month BETWEEN $2 AND $3 GROUP BY seat
"""

_MONTHS = "SELECT DISTINCT month FROM scores WHERE room = $1 ORDER BY month DESC"

_SEATS = "SELECT seat, name, streak, last_day, part FROM seats WHERE room = $1 ORDER BY name"


class _Sums(NamedTuple):
    by_seat: dict[str, Row]
    months: tuple[str, ...]


class Tables:
    """A whole room asks just as its race ends, and a year of 256 takes 50 ms, so sums are kept."""

    def __init__(self, db: Sql) -> None:
        self._db, self._kept = db, Cache[_Sums](_KEPT)

    async def of(self, room: str, month: str | None, now: int) -> RoomTable:
        overview = await self._db.query(_OVERVIEW, room)
        zone, repeat, started_at, scorings = overview[0] if overview else ("UTC", False, None, 0)
        sums = await self._kept.get((room, month, scorings), partial(self._sums, room, month))
        # A repeating room's day lasts as long as its race, which may be longer than a day.
        open_since = started_at if repeat else None
        today = day_of(open_since or now, zone).toordinal()
        lines = []
        for seat, name, streak, last_day, part in await self._db.query(_SEATS, room):
            if seat in sums.by_seat:
                points, played, wins, *counts = sums.by_seat[seat]
                streak = streak if last_day >= today - 1 else 0
                if open_since and last_day < today and part in (Part.PLAYING, Part.WAITING):
                    streak += 1  # Today's race is scored only when it ends.
                lines.append(TableLine(seat, name, 0, points, played, wins, streak, *counts))
        return RoomTable(month, sums.months, f"{day_of(now, zone):%Y-%m}", _placed(lines))

    async def _sums(self, room: str, month: str | None) -> _Sums:
        rows = await self._db.query(_SUMS, room, month or "0000-00", month or "9999-99")
        months = tuple(month for (month,) in await self._db.query(_MONTHS, room))
        return _Sums({seat: row for seat, *row in rows}, months)


def _placed(lines: list[TableLine]) -> tuple[TableLine, ...]:
    merit = attrgetter("points", "wins")
    place_of: dict[object, int] = {}
    return tuple(
        replace(line, place=place_of.setdefault(merit(line), position))
        for position, line in enumerate(sorted(lines, key=merit, reverse=True), 1)
    )
