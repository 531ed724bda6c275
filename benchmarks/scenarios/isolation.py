"""What each request and each route, sent as fast as the limits allow, does to the next room."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from time import perf_counter
from typing import NamedTuple, get_args

import aiohttp

from benchmarks import Failed
from benchmarks.driver.bystander import Felt, bystander
from benchmarks.driver.session import PATIENCE, Session, drive
from benchmarks.driver.wire import frame
from benchmarks.isolation import calls, floods
from benchmarks.isolation.stage import PLAYER_KEY, Model, Stage, build
from benchmarks.report import Goal, table
from benchmarks.scenarios.plan import Plan, Section
from benchmarks.servers import postgres
from benchmarks.servers.process import Meter
from benchmarks.servers.python import new_database, spider_race_on
from benchmarks.stats import figure
from spider_protocol import requests
from spider_protocol.codec import encode
from spider_protocol.limits import MAX_PLAYERS, VERSION

_SECONDS = 2
"""For which each load is kept up, after the burst that the limits allow."""

_TICK = 0.1
_HEADINGS = ("Accepted", "Slowest ack, ms", "Join, ms", "Health check, ms", "Memory, MB")


class _Row(NamedTuple):
    load: str
    accepted: int
    felt: Felt
    memory: float


def floods_by_name() -> dict[str, tuple[type, floods.Flood]]:
    """Raise `KeyError` for a type of request that has no flood."""
    named = {k.__struct_config__.tag: (k, floods.FLOODS[k]) for k in get_args(requests.Request)}
    for name, (kind, flood) in list(named.items()):
        if kind in floods.BEFORE_A_CROWD:
            named[f"{name} before a crowd"] = kind, replace(flood, crowd=floods.CROWD)
    return named | {"say and act before a crowd": (requests.Say, floods.SAY_AND_ACT)}


def isolation(plan: Plan) -> Section:
    """Every request and route at its largest, as the next room feels it."""
    paragraphs, goals = [], []
    for store in plan.stores:
        if store == "postgresql" and not postgres.find():
            paragraphs.append("Not measured on PostgreSQL: its `initdb` was not found.")
            continue
        rows = _on(store, plan)
        cells = ([r.load, str(r.accepted), *map(figure, (*r.felt[:3], r.memory))] for r in rows)
        paragraphs.append(table([store, *_HEADINGS], cells))
        ack, join = max(rows, key=lambda r: r.felt.ack), max(rows, key=lambda r: r.felt.join)
        goals += [
            Goal(f"{store}: slowest ack, ms ({ack.load})", ack.felt.ack, 100, strict=True),
            Goal(f"{store}: slowest join, ms ({join.load})", join.felt.join, 250, strict=True),
            Goal(f"{store}: failed health checks", sum(r.felt.unhealthy for r in rows), 0),
        ]
    return Section("The next room, under every request and route", paragraphs, goals)


def _on(store: str, plan: Plan) -> list[_Row]:
    with new_database(store, plan.cores) as (database, _):
        plan.say(f"  preparing {store}")
        stage, rooms, routes = asyncio.run(_prepare(database, plan))
        os.sync()  # Or the disk would write the preparation out under the first loads' commits.
        flags = f"--operator-key={calls.OPERATOR_KEY}"
        with spider_race_on(database, plan.cores, flags) as server, bystander(server.url) as felt:
            run = _Run(plan, server.url, Meter(server.pid), felt, [])
            for name, (kind, flood) in floods_by_name().items():
                if name in rooms:
                    drive(partial(run.flood, name, kind, flood, rooms[name]))
            spare = {name: room.code for name, room in rooms.items()}
            for route in routes:
                drive(partial(run.call, route, stage, spare))
            return run.rows


async def _prepare(database: str, plan: Plan) -> tuple[Stage, dict[str, Model], list[str]]:
    """Return the stage, a room for each chosen load that spoils one, and the chosen routes."""
    stage = await build(database, plan.size)
    try:
        routes = sorted(await calls.routes(stage.store), key=calls.WRITES.__contains__)
        models = {name: flood.room for name, (_, flood) in floods_by_name().items()}
        if unknown := set(plan.loads).difference(models, routes):
            raise Failed(
                f"No load is called {unknown.pop()}. There are: {', '.join([*models, *routes])}"
            )
        models |= dict.fromkeys((calls.REDACT, calls.DELETE), "chatty")
        chosen = plan.loads or [*models, *routes]
        rooms = {name: await stage.copy(model) for name, model in models.items() if name in chosen}
        return stage, rooms, [route for route in routes if route in chosen]
    finally:
        await stage.store.close()


@dataclass(frozen=True)
class _Run:
    plan: Plan
    origin: str
    meter: Meter
    felt: Callable[[], Felt]
    rows: list[_Row]

    async def flood(
        self, name: str, kind: type, flood: floods.Flood, room: Model, session: Session
    ) -> None:
        connect, seats = partial(floods.connect, session, self.origin), list(room.tokens)
        host, *players = await connect(floods.joins_to(room, kind))
        if flood.racing:
            host.transport.write(frame(encode(requests.Start(id=1))))
            await session.until(lambda: host.accepted, "the start")
        spectator = requests.Join(VERSION, room.code, "spectator", player_key=PLAYER_KEY)
        spectators = [spectator] * (flood.crowd and self.plan.size(flood.crowd))
        senders = dict(zip(players, seats, strict=True)) if flood.by == "players" else {host: ""}
        length = floods.BURST + round(floods.RATE * _SECONDS)
        scripts = {
            s: floods.script(flood, kind, seat, seats, length) for s, seat in senders.items()
        }
        crowd: list[floods.Sender] = []

        async def arrive() -> int:
            crowd.extend(await connect(spectators))
            return len(crowd)

        async def send() -> int:
            sent = 0
            for until in range(floods.BURST, length + 1, round(floods.RATE * _TICK)):
                for sender, frames in scripts.items():
                    if not sender.transport.is_closing():
                        sender.transport.write(b"".join(frames[sent:until]))
                sent = until
                await asyncio.sleep(_TICK)
            await session.until(lambda: any(s.accepted for s in senders), f"an accepted {name}")
            return sum(sender.accepted for sender in senders)

        async def depart() -> int:
            for spectator in crowd:
                spectator.close()
            await self._quiet()
            return len(crowd)

        async def delete() -> int:
            async with self._http() as http:
                headers = {"Authorization": f"Bearer {calls.OPERATOR_KEY}"}
                await http.delete(f"/api/rooms/{room.code}", headers=headers, raise_for_status=True)
            await self._quiet()
            return 1

        if kind is requests.Join:
            await self._measure(name, arrive)
            await self._measure("the crowd leaves", depart)
            await arrive()
            await self._measure("a crowd's room is deleted", delete)
        else:
            await arrive()
            await self._measure(name, send)
            await delete()  # What the flood left waiting goes with its room.

    async def call(self, route: str, stage: Stage, spare: dict[str, str], session: Session) -> None:
        call, numbers = calls.call_for(route), count()
        # There is one operator. Rosters and exports are served in line, so more would only wait.
        few = any(part in route for part in ("/operator/", "/roster", "/export"))
        clients = 4 if few else max(2, self.plan.size(MAX_PLAYERS))

        async def keep_calling(caller: calls.Caller, until: float) -> int:
            accepted = int(await call(caller, next(numbers)))
            while perf_counter() < until:
                accepted += await call(caller, next(numbers))
            return accepted

        async def crowd_calls() -> int:
            async with self._http() as http:
                caller, until = calls.Caller(http, stage, spare), perf_counter() + _SECONDS
                calling = [asyncio.create_task(keep_calling(caller, until)) for _ in range(clients)]
                return sum(await asyncio.gather(*calling))

        await self._measure(route, crowd_calls)

    async def _measure(self, name: str, load: Callable[[], Awaitable[int]]) -> None:
        await self._quiet()
        await asyncio.to_thread(self.felt)
        began, accepted = perf_counter(), await load()
        row = _Row(name, accepted, await asyncio.to_thread(self.felt), self.meter.memory() / 2**20)
        ack, join, *_ = row.felt
        self.plan.say(
            f"  {name}: {perf_counter() - began:.1f} s; ack {ack:.0f}, join {join:.0f} ms"
        )
        if not accepted:
            raise Failed(f"Nothing of {name} was accepted, so it was not measured.")
        self.rows.append(row)

    async def _quiet(self) -> None:
        """Wait until the server has finished with what came before."""
        for _ in range(round(PATIENCE / _TICK)):
            before = self.meter.cpu()
            await asyncio.sleep(_TICK)
            if self.meter.cpu() - before < _TICK / 2:
                return
        raise Failed("The server did not come to rest.")

    def _http(self) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            self.origin,
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            # 256 renames at once, each in a hundred rooms, take a minute or more between them.
            timeout=aiohttp.ClientTimeout(5 * PATIENCE),
            auto_decompress=False,
        )
