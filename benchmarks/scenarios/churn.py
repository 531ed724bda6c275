"""Whether anything is left behind as rooms come and go."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from math import nan
from statistics import median
from time import perf_counter

from benchmarks.driver.games import won_games
from benchmarks.driver.session import Session, drive
from benchmarks.driver.spider_race import SpiderVenue
from benchmarks.report import Goal, table
from benchmarks.scenarios.plan import Plan, Section
from benchmarks.servers.process import Meter, Server
from benchmarks.servers.python import spider_race
from benchmarks.stats import figure
from spider_race.runtime import Policy

LEVEL = 1.05
"""The most that the last quarter of a run may hold, times the second."""

_ROOMS_A_SECOND = 5
_PLAYERS = 4
_ROWS = 10


@dataclass(frozen=True)
class Sample:
    seconds: float
    rooms_made: int
    rooms: float
    tasks: float
    megabytes: float


def churn(plan: Plan) -> Section:
    """Rooms made, raced and left for ten minutes. Run only when named."""
    with spider_race(plan.cores) as server:
        plan.say(f"  pid {server.pid}, for {plan.churn_seconds:g} seconds")
        samples = drive(partial(_churn, server, plan.churn_seconds))
    shown = samples[:: -max(1, len(samples) // _ROWS)][::-1]
    headings = ("Seconds", "Rooms made", "Rooms in memory", "Tasks", "Memory, MB")
    rows = (
        [*(f"{n:,.0f}" for n in (s.seconds, s.rooms_made, s.rooms, s.tasks)), figure(s.megabytes)]
        for s in shown
    )
    return Section(
        f"Rooms of {_PLAYERS} made, raced and left, {_ROOMS_A_SECOND} a second",
        [table(headings, rows)],
        [
            Goal("Memory, last quarter times second", rise(samples, lambda s: s.megabytes), LEVEL),
            Goal("Tasks, last quarter times second", rise(samples, lambda s: s.tasks), LEVEL),
        ],
    )


def rise(samples: Sequence[Sample], read: Callable[[Sample], float]) -> float:
    """Return NaN for a run so short that rooms were not yet unloaded in its second quarter."""
    quarter = samples[-1].seconds / 4
    if quarter < Policy().idle_after:
        return nan
    second = median(read(s) for s in samples if quarter <= s.seconds < 2 * quarter)
    return median(read(s) for s in samples if s.seconds >= 3 * quarter) / second


async def _churn(server: Server, seconds: float, session: Session) -> list[Sample]:
    venue, meter, games = SpiderVenue(session, server.url), Meter(server.pid), cycle(won_games())
    samples: list[Sample] = []
    began, made = perf_counter(), 0
    while perf_counter() < began + seconds:
        for _ in range(_ROOMS_A_SECOND):
            room = await venue.open_room(next(games), _PLAYERS)
            await room.race()
            room.leave()
            made += 1
            await asyncio.sleep(began + made / _ROOMS_A_SECOND - perf_counter())
        metrics = await session.metrics(server.url)
        meter.find_children()
        rooms, tasks = metrics["spider_race_rooms"], metrics["spider_race_tasks"]
        samples.append(Sample(perf_counter() - began, made, rooms, tasks, meter.memory() / 2**20))
    return samples
