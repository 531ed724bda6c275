"""The three servers, and one measured run against a fresh process of any of them."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from random import Random
from time import strftime

from benchmarks import CACHE
from benchmarks.driver.colyseus import ColyseusVenue
from benchmarks.driver.floor import FloorVenue
from benchmarks.driver.load import Load, Trial, measure
from benchmarks.driver.session import Session, drive
from benchmarks.driver.spider_race import SpiderVenue
from benchmarks.driver.venue import Venue
from benchmarks.machine import Cores
from benchmarks.scenarios.plan import Plan
from benchmarks.servers import node, profiler, python
from benchmarks.servers.process import Meter, Server


@dataclass(frozen=True)
class Target:
    title: str
    serve: Callable[[Cores], AbstractContextManager[Server]]
    venue: Callable[[Session, str], Venue]
    is_python: bool = True

    def case(self, plan: Plan, load: Load) -> Callable[[str, Random], Trial]:
        def run(name: str, chance: Random) -> Trial:
            with self.serve(plan.cores) as server:
                plan.say(f"    pid {server.pid}")
                meters = {"server": Meter(server.pid)}
                profile = profiling(plan, server, name) if self.is_python else nullcontext()
                return drive(
                    lambda session: measure(
                        self.venue(session, server.url), meters, load, plan.window, chance, profile
                    )
                )

        return run


SPIDER_RACE = Target("Spider Race", python.spider_race, SpiderVenue)
FLOOR = Target("Floor", python.floor, FloorVenue)
COLYSEUS = Target("Colyseus", node.colyseus, ColyseusVenue, is_python=False)
TARGETS = {"spider-race": SPIDER_RACE, "floor": FLOOR, "colyseus": COLYSEUS}


def profiling(plan: Plan, server: Server, name: str) -> AbstractContextManager[None]:
    if not plan.profile:
        return nullcontext()
    words = "-".join(re.findall(r"[\w,]+", name.lower())).replace(",", "")
    output = CACHE / "profiles" / f"{strftime('%H%M%S')}-{words}.txt"
    plan.say(f"    profile in {output}")
    return profiler.recording(server.pid, plan.window.seconds, output)
