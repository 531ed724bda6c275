"""Two nodes on PostgreSQL. One owns every room; the sockets go to it, or all to the other."""

from functools import partial
from pathlib import Path
from random import Random

from benchmarks.driver.load import Load, Trial, measure
from benchmarks.driver.session import drive
from benchmarks.driver.spider_race import SpiderVenue
from benchmarks.scenarios.figures import COST, RUNS, Rows, tabulate
from benchmarks.scenarios.plan import Plan, Section
from benchmarks.scenarios.targets import profiling
from benchmarks.servers import postgres
from benchmarks.servers.process import Meter
from benchmarks.servers.python import spider_race_on

_PARTS = ("the owner", "the other node", "PostgreSQL")


def cluster(plan: Plan) -> Section:
    """The main load on two nodes and PostgreSQL, local and relayed."""
    load = Load(rooms=plan.size(125))
    title = f"Two nodes on PostgreSQL, {load.players:,} players, 2 moves a second"
    programs = postgres.find()
    if programs is None:
        return Section(title, ["Not measured: PostgreSQL's `initdb` was not found."])
    run = partial(_run, plan, load, programs)
    runs = plan.interleave(
        {"Local": partial(run, relayed=False), "Relayed": partial(run, relayed=True)}
    )
    parts: Rows = {f"CPU a move in {part}, µs": partial(_cpu_a_move, part) for part in _PARTS}
    note = f"PostgreSQL {postgres.version(programs)} shares the nodes' cores."
    return Section(title, [*tabulate(runs, parts | COST | RUNS), note])


def _run(
    plan: Plan, load: Load, programs: Path, name: str, chance: Random, *, relayed: bool
) -> Trial:
    with (
        postgres.postgres(programs, plan.cores) as database,
        spider_race_on(database.url, plan.cores) as owner,
        spider_race_on(database.url, plan.cores) as other,
    ):
        plan.say(f"    pid {owner.pid} owns the rooms; pid {other.pid} is the other node")
        servers = zip(_PARTS, (owner, other, database), strict=True)
        meters = {part: Meter(server.pid) for part, server in servers}
        entrance = other if relayed else owner
        profile = profiling(plan, entrance, name)
        venue = partial(SpiderVenue, origin=entrance.url, owner=owner.url)
        return drive(lambda s: measure(venue(s), meters, load, plan.window, chance, profile))


def _cpu_a_move(part: str, trial: Trial) -> float:
    return trial.cpu[part] / trial.moves * 1e6
