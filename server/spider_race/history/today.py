"""Today's deal in the ledger: the days, who plays in which heat, and places across the heats."""

from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

from msgspec import json
from msgspec.structs import astuple, replace

from spider_protocol.history import MyResult
from spider_protocol.models import Stocks, Suits
from spider_race.days import ANONYMOUS, Day
from spider_race.facts import PastRacer
from spider_race.player import Player
from spider_race.store.sql import NEVER, Change, Row, Sql, placeholders

GHOSTS = 7

_OPEN_AT_MOST = 600_000
"""How long after midnight a heat that has not been woken holds back the day's records."""

_MINUTE, _UNFINISHED, _POSITION = 60_000, 1 << 50, 1 << 36
"""A finisher's rank is their time. The others' start at the second, and step by the third."""

_PLACED = "rank IS NOT NULL AND unplaced IS NULL"
_OF_THE_DEAL = f"day = $1 AND suits = $2 AND {_PLACED}"

# These are subqueries for a value, since for a join or an EXISTS PostgreSQL may read a whole table.
_HAS_PLAYER = "(SELECT id FROM players WHERE id = heats.player) IS NOT NULL"
_NAME = "(SELECT name FROM seats WHERE seats.room = heats.room AND seats.seat = heats.seat)"

# A deleted player's name is shown no more.
_HEATS = f"""
    SELECT room, seat, CASE WHEN {_HAS_PLAYER} THEN {_NAME} ELSE '{ANONYMOUS}' END, {_HAS_PLAYER},
        day, suits, began_at, unplaced, rank, state, runs, moves, score, best_runs, best_down,
        best_ms, ghost
    FROM heats
"""

# A heat's phases are in alphabetical order, so that an index has the earliest and the latest.
_EARLIEST_DEALT = "SELECT min(phase) FROM heats WHERE day = $1 AND phase > 'lobby'"
_DAY = """
    SELECT day, number, closes_at, zone, seed,
        (SELECT max(phase) FROM heats WHERE heats.day = days.day) = 'results'
    FROM days WHERE day <= $1 ORDER BY day DESC LIMIT 1
"""

_BEGUN = "SELECT suits, count(*) FROM heats WHERE day = $1 AND began_at IS NOT NULL GROUP BY suits"
_BANDS = f"""
    SELECT suits, rank - rank % CASE WHEN rank < {_UNFINISHED} THEN {_MINUTE} ELSE {_POSITION} END,
        count(*)
    FROM heats WHERE day = $1 AND {_PLACED} GROUP BY 1, 2 ORDER BY 2
"""

_RIVALS = f"SELECT count(*) FROM heats WHERE day = mine.day AND suits = mine.suits AND {_PLACED}"
_PLACES = f"""
    SELECT room, ({_RIVALS} AND rank < mine.rank),
        ({_RIVALS} AND rank >= coalesce(mine.rank, 0)), unplaced IS NULL
    FROM heats AS mine WHERE room IN ({{}})
"""


class Heat(NamedTuple):
    room: str
    seat: str
    name: str
    has_player: bool
    day: int
    suits: int
    began_at: int | None
    unplaced: str | None
    rank: int | None
    """None until the attempt is over, and so long the fields below mean nothing."""
    state: str
    runs: int
    moves: int
    score: int
    best_runs: int
    best_down: int
    best_ms: int
    ghost: str
    """Its marks and stocks, as JSON, if it has any marks."""


class Tally(NamedTuple):
    played: int
    bands: Sequence[Row]
    """For each minute of finishing, and each position short of that: its least rank, how many."""


async def day_until(db: Sql, day: int, now: int, *, urgent: bool = False) -> Day | None:
    """Return the latest day that is no later. It is over once any node's clock has said so."""
    for *fields, has_ended in await db.query(_DAY, day, urgent=urgent):
        found = Day(*fields)
        return replace(found, over=bool(has_ended) or found.closes_at <= now)
    return None


async def add_day(db: Sql, day: Day, follows: int) -> None:
    """Do nothing if another node has added a day after that one, even with another date."""
    columns = "day bigint, number bigint, closes_at bigint, zone text, seed text, follows bigint"
    insert = "INSERT INTO days SELECT * FROM given WHERE true ON CONFLICT DO NOTHING"
    await db.change(Change(columns, insert, [(*astuple(day)[:-1], follows)]))


async def is_public(db: Sql, day: Day | None, now: int) -> bool:
    """Tell whether a day's cards may be shown: it is over, and so are all of its heats."""
    if not (day and day.over):
        return False
    [(phase,)] = await db.query(_EARLIEST_DEALT, day.day)
    return phase != "racing" or now > day.closes_at + _OPEN_AT_MOST


async def days(db: Sql, first: int, last: int) -> Sequence[Row]:
    """Return the dates and the numbers of those between two dates that have a heat."""
    sql = """
        SELECT day, number FROM days WHERE day BETWEEN $1 AND $2
            AND (SELECT max(phase) FROM heats WHERE heats.day = days.day) IS NOT NULL ORDER BY day
    """
    return await db.query(sql, first, last)


async def first_day(db: Sql) -> int | None:
    [(day,)] = await db.query("SELECT min(day) FROM heats")
    return day and int(day)


def adding_heat(room: str, seat: str, player: Player, day: Day, suits: int) -> Change:
    """Return a change that does nothing if the player has a heat of this deal."""
    return Change(
        "room text, seat text, player text, day bigint, suits bigint",
        "INSERT INTO heats (room, seat, player, day, suits) SELECT * FROM given WHERE true"
        " ON CONFLICT DO NOTHING",
        [(room, seat, min(player.ids), day.day, suits)],
    )


async def heat(db: Sql, room: str) -> Heat | None:
    return next(iter(await _heats(db, "room = $1", room, urgent=True)), None)


async def heats_of(db: Sql, player: Player, first: int, last: int) -> dict[tuple[int, int], Heat]:
    """Return a player's heats between two dates, by day and suits: of two, the one that stands."""
    which = f"""
        day BETWEEN $1 AND $2 AND {_mine(player, 2)}
        ORDER BY coalesce(unplaced, '') = 'removed' DESC, coalesce(began_at, {NEVER}) DESC
    """
    return {(h.day, h.suits): h for h in await _heats(db, which, first, last, *player.ids)}


async def was_last_unnamed(db: Sql, player: Player) -> bool:
    """Tell whether they hid their name in any deal of the last day on which they came."""
    which = f"{_mine(player, 0)} ORDER BY day DESC, began_at LIMIT {3 * len(player.ids)}"
    latest = await _heats(db, which, *player.ids)
    return any(heat.name == ANONYMOUS and heat.day == latest[0].day for heat in latest)


async def named(db: Sql, day: int, text: str, limit: int) -> list[Heat]:
    """Return a day's heats whose name contains a text."""
    which = f"day = $1 AND replace(lower({_NAME}), lower($2), '') <> lower({_NAME})"
    return await _heats(db, f"{which} ORDER BY suits, rank LIMIT $3", day, text, limit)


async def unlist(db: Sql, room: str) -> None:
    update = "UPDATE heats SET unplaced = 'removed' WHERE room IN (SELECT room FROM given)"
    await db.change(Change("room text", update, [(room,)]))


async def streak(db: Sql, player: Player, day: Day) -> int:
    """Count the days in a row that end with this one, or with the one before it."""
    sql = f"""
        SELECT count(*) FROM (
            SELECT number + row_number() OVER (ORDER BY number DESC) AS run,
                max(number) OVER () AS latest
            FROM days WHERE day IN (
                SELECT day FROM heats WHERE day <= $1 AND began_at > 0 AND {_mine(player, 2)}
            )
        ) AS played WHERE run = latest + 1 AND latest + 1 >= $2
    """
    return int((await db.query(sql, day.day, day.number, *player.ids))[0][0])


async def times(
    db: Sql, player: Player, day: int, suits: int, *, urgent: bool = False
) -> list[int]:
    """Return a player's last ten finishing times before a day."""
    sql = f"""
        SELECT best_ms FROM heats WHERE day < $1 AND suits = $2 AND {_mine(player, 2)}
            AND state = 'finished' AND unplaced IS NULL ORDER BY day DESC LIMIT 10
    """
    return [ms for (ms,) in await db.query(sql, day, suits, *player.ids, urgent=urgent)]


async def ghosts(
    db: Sql, day: int, suits: int, near: int, *, but: str = "", urgent: bool = False
) -> list[PastRacer]:
    """Return those whose times are nearest to one, and then the best of the rest."""
    which = f"{_OF_THE_DEAL} AND room <> $4 AND ghost IS NOT NULL AND rank {{}} LIMIT {GHOSTS}"
    found: list[Heat] = []
    for side in (">= $3 ORDER BY rank", "< $3 ORDER BY rank DESC"):
        found += await _heats(db, which.format(side), day, suits, near, but, urgent=urgent)
    found.sort(key=lambda h: abs((h.rank or 0) - near))
    decode = json.Decoder(tuple[tuple[tuple[int, int, int], ...], Stocks]).decode
    ways = ((heat, *decode(heat.ghost)) for heat in found[:GHOSTS])
    return [PastRacer(h.name, marks, h.score, None, stocks) for h, marks, stocks in ways]


async def tallies(db: Sql, day: int) -> dict[int, Tally]:
    """Return one for each number of suits."""
    bands = await db.query(_BANDS, day)
    played = {row[0]: row[1] for row in await db.query(_BEGUN, day)}
    return {
        suits: Tally(played.get(suits, 0), [band for of, *band in bands if of == suits])
        for suits in get_args(Suits)
    }


def spread(tally: Tally) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return how many finished in each minute, and how many of the others had 0 to 7 runs."""
    finished = {band // _MINUTE: count for band, count in tally.bands if band < _UNFINISHED}
    runs = [0] * 8
    for band, count in tally.bands[len(finished) :]:
        runs[8 - (band - _UNFINISHED) // _POSITION // 64] += count
    return tuple(finished.get(n, 0) for n in range(max(finished, default=-1) + 1)), tuple(runs)


async def place(db: Sql, day: int, suits: int, rank: int, tally: Tally) -> int:
    """Only a rank's own band is counted here. The tally has the better ones."""
    band = rank - rank % (_MINUTE if rank < _UNFINISHED else _POSITION)
    sql = f"SELECT count(*) FROM heats WHERE {_OF_THE_DEAL} AND rank >= $3 AND rank < $4"
    [(within,)] = await db.query(sql, day, suits, band, rank)
    return int(1 + within + sum(count for least, count in tally.bands if least < band))


async def best(db: Sql, day: int, suits: int, after: tuple[int, str], limit: int) -> list[Heat]:
    """Return the placed heats that follow a rank and a seat."""
    which = f"{_OF_THE_DEAL} AND (rank, seat) > ($3, $4) ORDER BY rank, seat LIMIT $5"
    return await _heats(db, which, day, suits, *after, limit)


async def with_places(db: Sql, results: Sequence[MyResult]) -> tuple[MyResult, ...]:
    """Give each result of a heat its place in the day, for that among one racer says nothing."""
    alone = [result.room for result in results if result.racers == 1]
    rows = await db.query(_PLACES.format(placeholders(len(alone))), *alone) if alone else ()
    changes: dict[str, dict[str, Any]] = {
        room: {"place": 1 + ahead, "racers": ahead + rest} if is_placed else {"counted": False}
        for room, ahead, rest, is_placed in rows
    }
    return tuple(replace(result, **changes.get(result.room, {})) for result in results)


def _mine(player: Player, after: int) -> str:
    return f"player IN ({placeholders(len(player.ids), after)})"


async def _heats(db: Sql, which: str, *arguments: object, urgent: bool = False) -> list[Heat]:
    rows = await db.query(f"{_HEATS} WHERE {which}", *arguments, urgent=urgent)
    return [Heat(*row) for row in rows]
