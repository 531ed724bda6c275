"""What a page of history costs: ``python -m benchmarks.ledger``.

The database has 100,000 races, a room with 1,000 races of eight, and a player with 5,000 results in
2,001 rooms; and then a tenth of each. Its ledger is written directly, without playing. The figure
is the CPU time of the server, and of PostgreSQL, for one request: the median of three turns.
"""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date
from http.client import HTTPConnection
from itertools import islice
from random import Random
from statistics import median
from urllib.parse import urlsplit

import click

from benchmarks import Failed
from benchmarks.machine import Cores, describe
from benchmarks.servers import postgres
from benchmarks.servers.process import Meter
from benchmarks.servers.python import new_sqlite, spider_race_on
from spider_race.history import ledger
from spider_race.rooms.access.secrets import hashed
from spider_race.store import Entry, is_postgres, open_store, players
from spider_race.store.sql import Change

_ROOM, _KEY = "AAAAAA", "the-measured-player"
_TURNS = 3
_FIRST_DAY = date(2026, 1, 1).toordinal()
_RULES = {"undo": "free", "zone": "UTC", "rank_by": "time", "target_runs": 8, "rush": 0}
_FINISH = {"state": "finished", "runs": 8, "moves": 150, "score": 1150, "hints": 0}
_FINISH |= {"best_runs": 8, "best_down": 0, "too_fast": False}
_PAGES = {
    "A room's races": f"/api/rooms/{_ROOM}/races",
    "Its oldest races": f"/api/rooms/{_ROOM}/races?before=22",
    "Its table": f"/api/rooms/{_ROOM}/table.json",
    "Its table for a month": f"/api/rooms/{_ROOM}/table.json?month=2026-02",
    "Head-to-head": f"/api/rooms/{_ROOM}/versus/{_ROOM}0/{_ROOM}1",
    "My games": "/api/players/me",
    "Bests, times and rivals": "/api/players/me/stats",
}


def entries_of(code: str, races: int, people: Sequence[str], chance: Random) -> Iterator[Entry]:
    """Yield the entries of a room in which these people raced once a day."""
    seats, since = [f"{code}{number}" for number in range(len(people))], chance.randrange(10**11)
    yield ledger.OVERVIEW(
        title="Friday four",
        format="race",
        clock="shared",
        repeat=False,
        zone="UTC",
        phase="results",
        race=races,
        started_at=None,
        deadline=None,
    )
    for seat, person in zip(seats, people, strict=True):
        yield from (ledger.NAMED(seat, person, None), ledger.CLAIMED(seat, person))
        yield ledger.TURN(seat, ledger.Part.IDLE, since)
    for race in range(1, races + 1):
        chance.shuffle(seats)
        at, day, suits = since + race * 86_400_000, _FIRST_DAY + race, chance.choice((1, 2, 4))
        same = _RULES | _FINISH | {"started_at": at, "ended_at": at + 600_000, "suits": suits}
        yield ledger.RACE(race, **same, counted=True, racers=len(seats))
        for place, seat in enumerate(seats, 1):
            ms = 100_000 * place + chance.randrange(100_000)
            times = {"best_ms": ms, "done_ms": ms, "time": ms, "usual_ms": None, "total": None}
            yield ledger.RESULT(race, seat, place, **same, **times, won=place == 1, played=True)
        yield ledger.SCORED(race)
        when = f"{date.fromordinal(day):%Y-%m}", day, day
        for place, seat in enumerate(seats, 1):
            earned = {"points": len(seats) + 1 - place, "played": 1, "wins": place == 1}
            yield ledger.SCORE(seat, race, *when, **earned, solved=0, honours=0, hints=0)


def _rooms(races: int) -> Iterator[tuple[str, list[Entry]]]:
    chance, crowd = Random(0), [f"player{number}" for number in range(max(8, races // 20))]
    rooms = [(_ROOM, races // 100, ["me", *crowd[:7]])]
    rooms += [(f"M{n}X", 2, ["me", *chance.sample(crowd, 3)]) for n in range(races // 50)]
    rooms += [(f"O{n}X", 10, chance.sample(crowd, 4)) for n in range(races * 95 // 1000)]
    return ((code, list(entries_of(code, count, people, chance))) for code, count, people in rooms)


async def _fill(database: str, races: int) -> None:
    store = await open_store(database)
    await players.create(
        store, "me", "Me", players.NewKey(hashed(_KEY).hex(), "program", "", 2**50)
    )
    await store.create(_ROOM, 0, b"", 2**50)
    rooms = _rooms(races)
    while batch := dict(islice(rooms, 200)):
        backlog = "INSERT INTO backlog SELECT room FROM given"
        await store.change(Change("room text", backlog, [(room,) for room in batch]))
        await store.backfill(batch)
    await store.close()
    if is_postgres(database):
        import asyncpg

        db = await asyncpg.connect(database)
        await db.execute("VACUUM ANALYZE")  # As autovacuum would have, while the races were played.
        await db.close()


@contextmanager
def _database(kind: str) -> Iterator[tuple[str, list[int]]]:
    """Give an empty database, and the ids of its own processes."""
    if kind == "SQLite":
        with new_sqlite() as path:
            yield path, []
    elif programs := postgres.find():
        with postgres.postgres(programs, Cores()) as server:
            yield server.url, [server.pid]
    else:
        raise click.ClickException("This needs PostgreSQL's server programs.")


@contextmanager
def _serving(kind: str, races: int) -> Iterator[tuple[HTTPConnection, list[int]]]:
    with _database(kind) as (database, pids):
        asyncio.run(_fill(database, races))
        with (
            spider_race_on(database, Cores()) as server,
            closing(HTTPConnection(urlsplit(server.url).netloc, timeout=30)) as http,
        ):
            yield http, [server.pid, *pids]


def _cost(http: HTTPConnection, pids: list[int], path: str, requests: int) -> float:
    """Return a request's milliseconds of CPU."""
    _ask(http, path, 20)
    meters = list(map(Meter, pids))
    before = sum(meter.cpu() for meter in meters)
    _ask(http, path, requests)
    return (sum(meter.cpu() for meter in meters) - before) * 1000 / requests


def _ask(http: HTTPConnection, path: str, times: int) -> None:
    for _ in range(times):
        http.request("GET", path, headers={"Authorization": f"Bearer {_KEY}"})
        answer = http.getresponse()
        body = answer.read()
        if answer.status != 200 or len(body) < 500:
            raise Failed(f"{path} gave no full page: {answer.status} {body!r}")


@click.command(help=__doc__)
@click.option("--races", default=100_000, type=click.IntRange(60_000, 1_000_000))
@click.option("--requests", default=200, type=click.IntRange(1, 10_000), help="In each turn.")
@click.option("--store", "kinds", multiple=True, type=click.Choice(["SQLite", "PostgreSQL"]))
def main(races: int, requests: int, kinds: Sequence[str]) -> None:
    for name, value in describe().items():
        click.echo(f"{name}: {value}")
    for kind in kinds or ("SQLite", "PostgreSQL"):
        click.echo(f"\n| {kind}, ms of CPU | {races // 10:,} races | {races:,} races |")
        click.echo("|---|---|---|")
        with _serving(kind, races // 10) as small, _serving(kind, races) as large:
            for page, path in _PAGES.items():
                # In turns, so that a busy spell on the machine falls on both.
                turns = [[_cost(*s, path, requests) for s in (small, large)] for _ in range(_TURNS)]
                tenth, full = map(median, zip(*turns, strict=True))
                click.echo(f"| {page} | {tenth:.1f} | {full:.1f} |")


if __name__ == "__main__":
    main()
