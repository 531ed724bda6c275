"""Thousands of daily rooms, which all turn at one midnight and then sleep."""

import asyncio
import sqlite3
import time
from contextlib import closing

from benchmarks import Failed
from benchmarks.driver.bystander import bystander
from benchmarks.report import Goal, table
from benchmarks.scenarios.plan import Plan, Section
from benchmarks.servers import python
from benchmarks.servers.process import Meter
from benchmarks.stats import figure
from spider_protocol import encode, requests
from spider_race.runtime import Clock, Hub, Policy
from spider_race.store import open_store

_AGO = 36 * 3600
"""Rooms that were made this many seconds ago have seen their first midnight."""

_AT_ONCE = 100
_TURN_WITHIN = 600
_SETTLE = 3


class _Deaf:
    """A peer that notes only that it was answered."""

    def __init__(self) -> None:
        self.answered = asyncio.Event()

    def queue(self, frame: bytes) -> None:
        pass

    def flush(self) -> None:
        self.answered.set()

    def close(self, code: int) -> None:
        pass


def daily(plan: Plan) -> Section:
    """10,000 daily rooms that turn together, and what they cost asleep."""
    rooms = plan.size(10_000)
    with python.spider_race(plan.cores) as empty, bystander(empty.url):
        time.sleep(_SETTLE)
        baseline = Meter(empty.pid).memory()
    with python.new_sqlite() as database:
        plan.say(f"  making {rooms:,} rooms")
        asyncio.run(_make_rooms(database, rooms))
        with (
            python.spider_race_on(database, plan.cores) as server,
            bystander(server.url) as felt,
        ):
            meter, began, due = Meter(server.pid), time.monotonic(), _count_due(database)
            plan.say(f"  waking {due:,} rooms")
            cpu = meter.cpu()
            while _count_due(database):
                if time.monotonic() > began + _TURN_WITHIN:
                    raise Failed("The daily rooms did not all turn.")
                time.sleep(0.5)
            seconds, used, slowest = time.monotonic() - began, meter.cpu() - cpu, felt().ack
            time.sleep(_SETTLE)
            above = (meter.memory() - baseline) / 2**20
    figures = {
        "Rooms still due when the timing began": due,
        "Seconds until all had turned": seconds,
        "CPU a room, ms": used / max(1, due) * 1000,
    }
    return Section(
        f"{rooms:,} daily rooms of two, due at the same midnight",
        [table(["", ""], [(name, figure(value)) for name, value in figures.items()])],
        [
            Goal("A live room's slowest ack meanwhile, ms", slowest, 250, strict=True),
            Goal("Memory afterwards, MB above an empty server's", above, 20),
        ],
    )


def _count_due(database: str) -> int:
    with closing(sqlite3.connect(f"file:{database}?mode=ro", uri=True)) as db:
        query = "SELECT count(*) FROM rooms WHERE due_at <= ?"
        return int(db.execute(query, (time.time() * 1000,)).fetchone()[0])


async def _make_rooms(database: str, rooms: int) -> None:
    store = await open_store(database)
    hub = Hub(store, Policy(idle_after=0), Clock(wall=lambda: time.time() - _AGO))
    try:
        for made in range(0, rooms, _AT_ONCE):
            await asyncio.gather(*(_play_a_day(hub) for _ in range(min(_AT_ONCE, rooms - made))))
    finally:
        await hub.close()
        await store.close()


async def _play_a_day(hub: Hub) -> None:
    made = await hub.create({"clock": "own", "repeat": True, "countdown": 0})
    deals = [encode(requests.Deal(seq)) for seq in range(1, 6)]
    attempt = [encode(requests.Begin()), *deals, encode(requests.Resign())]
    for name, first in (("Red", [encode(requests.Start())]), ("Blue", [])):
        peer = _Deaf()
        line = await hub.join(peer, requests.Join(2, made.room, "player", name, made.host_key))
        for frame in (*first, *attempt):
            line.receive(frame)
        await peer.answered.wait()
        line.hang_up()
