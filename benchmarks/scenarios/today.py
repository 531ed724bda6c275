"""Today's deal when a crowd has played it: joining, the results page, memory and midnight."""

import asyncio
import os
import sqlite3
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager
from statistics import median
from typing import NamedTuple

import aiohttp

from benchmarks import Failed, crowd
from benchmarks.driver.bystander import bystander
from benchmarks.report import Goal, table
from benchmarks.scenarios.plan import Plan, Section
from benchmarks.servers import postgres
from benchmarks.servers.process import Meter
from benchmarks.servers.python import new_database, spider_race_on
from benchmarks.stats import figure
from spider_protocol import create_player, join
from spider_race.days import DAY
from spider_race.store import is_postgres, open_store
from spider_race.store.postgres_session import migrated

_FEW = 200
_JOINS, _PAGES = 100, 500
_END_WITHIN = 1800
_RESULTS = f"/api/today/{crowd.SUITS}/results"


class _Site(NamedTuple):
    url: str
    database: str
    meters: list[Meter]
    """The server's, and then the database's."""

    def cpu(self) -> float:
        return sum(meter.cpu() for meter in self.meters)


def today(plan: Plan) -> Section:
    """200 and 20,000 attempts at today's deal, and their midnight."""
    many, paragraphs, goals = plan.size(20_000), [], []
    for store in plan.stores:
        if store == "postgresql" and not postgres.find():
            paragraphs.append("PostgreSQL's server programs are not installed.")
            continue
        with _site(plan, store, _FEW) as small, _site(plan, store, many) as large:
            memory = [site.meters[0].memory() / 2**20 for site in (small, large)]
            rows = {"Memory with nobody playing, MB": memory}
            for what, work in (("A results page", _read), ("A first join", _enter)):
                # In turns, so that a busy spell on the machine falls on both.
                turns = [[_cost(s, work) for s in (small, large)] for _ in range(plan.repeats)]
                few, all_ = rows[f"{what}, ms of CPU"] = list(map(median, zip(*turns, strict=True)))
                goals.append(Goal(f"{what} on {store}, times that at {_FEW}", all_ / few, 2))
        lines = [(name, *map(figure, figures)) for name, figures in rows.items()]
        paragraphs.append(table([store, f"{_FEW} attempts", f"{many:,}"], lines))
        with _site(plan, store, many, ago=DAY) as site, bystander(site.url) as felt:
            seconds, peak = _see_out_yesterday(site)
            goals.append(Goal(f"Slowest ack at midnight on {store}, ms", felt().ack, 100, True))
        paragraphs.append(f"At midnight all ended in {seconds:.0f} s, in at most {peak:.0f} MB.")
    return Section(f"Today's deal with {many:,} attempts", paragraphs, goals)


@contextmanager
def _site(plan: Plan, store: str, attempts: int, ago: int = 0) -> Iterator[_Site]:
    """Yesterday's heats are all due as the server starts."""

    async def fill(database: str) -> None:
        db = await open_store(database)
        await crowd.fill(db, attempts, ago=ago, logs=ago > 0)
        if db.shared:
            await db.query("ANALYZE")  # As autovacuum would have in the course of the day.
        await db.close()

    with new_database(store, plan.cores) as (database, pids):
        plan.say(f"  writing {attempts:,} attempts to {store}")
        asyncio.run(fill(database))
        os.sync()
        with spider_race_on(database, plan.cores, "--zone=UTC") as server:
            yield _Site(server.url, database, [Meter(pid) for pid in (server.pid, *pids)])


def _cost(site: _Site, work: Callable[[_Site, aiohttp.ClientSession], Awaitable[float]]) -> float:
    async def run() -> float:
        async with aiohttp.ClientSession(site.url, raise_for_status=True) as http:
            return await work(site, http)

    return asyncio.run(run()) * 1000


async def _read(site: _Site, http: aiohttp.ClientSession) -> float:
    before = site.cpu()
    for _ in range(_PAGES):
        async with http.get(_RESULTS, headers={"Authorization": f"Bearer {crowd.KEY}"}) as answer:
            if not (await answer.json())["mine"]["result"]["place"]:
                raise Failed("The results page gave its reader no place.")
    return (site.cpu() - before) / _PAGES


async def _enter(site: _Site, http: aiohttp.ClientSession) -> float:
    """From asking for a heat to its welcome, by when the ghosts have been picked."""
    keys = [await create_player(site.url, "Newcomer") for _ in range(_JOINS)]
    before = site.cpu()
    for key in keys:
        headers = {"Authorization": f"Bearer {key}"}
        async with http.post(f"/api/today/{crowd.SUITS}", headers=headers) as answer:
            room = (await answer.json())["room"]
        async with join(f"{site.url}/r/{room}", player_key=key):
            pass
    return (site.cpu() - before) / _JOINS


def _see_out_yesterday(site: _Site) -> tuple[float, float]:
    """Return the seconds until the last heat has ended, and the most memory meanwhile, in MB."""
    began, peak = time.monotonic(), 0
    while _any_heat_is_open(site.database):
        if time.monotonic() > began + _END_WITHIN:
            raise Failed("Yesterday's heats did not all end.")
        peak = max(peak, site.meters[0].memory())
        time.sleep(1)
    return time.monotonic() - began, peak / 2**20


def _any_heat_is_open(database: str) -> bool:
    query = "SELECT 1 FROM heats WHERE phase = 'racing' LIMIT 1"
    if not is_postgres(database):
        with closing(sqlite3.connect(f"file:{database}?mode=ro", uri=True)) as db:
            return bool(db.execute(query).fetchone())

    async def ask() -> bool:
        async with migrated(database) as db:
            return bool(await db.fetchval(query))

    return asyncio.run(ask())
