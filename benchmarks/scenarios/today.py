"""Today's deal when a crowd has played it: joining, the results page, memory and midnight."""

import asyncio
import os
import sqlite3
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, closing, contextmanager
from statistics import median
from typing import NamedTuple

import aiohttp

from benchmarks import Failed, crowd
from benchmarks.driver.bystander import Felt, bystander
from benchmarks.report import Goal, table
from benchmarks.scenarios.plan import Plan, Section
from benchmarks.servers import postgres
from benchmarks.servers.process import Meter
from benchmarks.servers.python import new_database, spider_race_on
from benchmarks.stats import figure
from spider_protocol import create_player, join
from spider_race.store import is_postgres, open_store
from spider_race.store.postgres.session import migrated

_FEW = 200
_JOINS, _PAGES = 100, 500
_EVENING, _END_WITHIN = 90, 1800
"""Seconds before midnight, to write the crowd and seat the players, and the most after it."""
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
        playing, midnight = plan.size(1000), time.time() + _EVENING
        with _site(plan, store, many, midnight) as site, bystander(site.url) as felt:
            held, ack, seconds = asyncio.run(_see_out(site, playing, midnight, felt))
        goals.append(Goal(f"Slowest ack at midnight on {store}, ms", ack, 100, True))
        paragraphs.append(
            f"With {playing:,} more playing the server held {held:.0f} MB."
            f" After midnight all ended in {seconds:.0f} s."
        )
    return Section(f"Today's deal with {many:,} attempts", paragraphs, goals)


@contextmanager
def _site(plan: Plan, store: str, attempts: int, midnight: float | None = None) -> Iterator[_Site]:
    async def fill(database: str) -> None:
        db = await open_store(database)
        await crowd.fill(db, attempts, midnight=midnight)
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
        async with join(await _heat_of(key, site, http), player_key=key):
            pass
    return (site.cpu() - before) / _JOINS


async def _heat_of(key: str, site: _Site, http: aiohttp.ClientSession) -> str:
    headers = {"Authorization": f"Bearer {key}"}
    async with http.post(f"/api/today/{crowd.SUITS}", headers=headers) as answer:
        return f"{site.url}/r/{(await answer.json())['room']}"


async def _see_out(
    site: _Site, playing: int, midnight: float, felt: Callable[[], Felt]
) -> tuple[float, float, float]:
    """Return the MB held before midnight, the slowest ack after, and the seconds until all end."""
    async with AsyncExitStack() as stack:
        http = await stack.enter_async_context(aiohttp.ClientSession(site.url))
        players = []
        for _ in range(playing):
            key = await create_player(site.url, "Night owl")
            joining = join(await _heat_of(key, site, http), player_key=key)
            players.append(await stack.enter_async_context(joining))
        await asyncio.gather(*(player.begin() for player in players))
        for player in players:
            await player.deal()
        if (left := midnight - 1 - time.time()) < 0:
            raise Failed("The day ended before everyone was playing.")
        await asyncio.sleep(left)
        held = site.meters[0].memory() / 2**20
        await asyncio.to_thread(felt)
        while await asyncio.to_thread(_any_heat_is_open, site.database):
            if time.time() > midnight + _END_WITHIN:
                raise Failed("The day's heats did not all end.")
            await asyncio.sleep(1)
        if any(player.playing for player in players):
            raise Failed("An attempt outlasted its day.")
        return held, (await asyncio.to_thread(felt)).ack, time.time() - midnight


def _any_heat_is_open(database: str) -> bool:
    query = "SELECT 1 FROM heats WHERE phase = 'racing' LIMIT 1"
    if not is_postgres(database):
        with closing(sqlite3.connect(f"file:{database}?mode=ro", uri=True)) as db:
            return bool(db.execute(query).fetchone())

    async def ask() -> bool:
        async with migrated(database) as db:
            return bool(await db.fetchval(query))

    return asyncio.run(ask())
