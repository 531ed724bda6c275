"""Whether a room gets slower as races pile up in it."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from statistics import median

from benchmarks.driver.games import won_games
from benchmarks.driver.session import Session, drive
from benchmarks.driver.spider_race import SpiderVenue, visit
from benchmarks.report import Goal, comparison
from benchmarks.scenarios.plan import Plan, Section, ratio
from benchmarks.servers.python import new_sqlite, spider_race_on

ABOUT_THE_SAME = 1.5

_RESTARTS = 4
_JOINS = 10
_BETWEEN_JOINS = 0.02
"""Seconds. A join that closely follows another mostly waits for the next group commit."""


@dataclass
class _Visits:
    reloads: list[float] = field(default_factory=list)
    joins: list[float] = field(default_factory=list)
    welcome_bytes: int = 0


def history(plan: Plan) -> Section:
    """Joining and reloading a room with 10 and with 100 past races."""
    sizes = plan.size(10), plan.size(100)
    few, many = (f"{races} past races" for races in sizes)
    runs: dict[str, list[_Visits]] = {few: [], many: []}
    for repeat in range(plan.repeats):
        plan.say(f"  {few} and {many}, {repeat + 1} of {plan.repeats}")
        for case, visits in zip((few, many), _run(plan, sizes), strict=True):
            runs[case].append(visits)
    rows = {"Join, ms": _join, "First join after a restart, ms": _reload}
    return Section(
        f"A room of 8 with {few} and with {many}",
        [comparison(runs, rows | {"Welcome, bytes": lambda visits: visits.welcome_bytes})],
        [
            Goal(f"{what} with {many}, times {few}", ratio(runs, many, few, read), ABOUT_THE_SAME)
            for what, read in (("Join", _join), ("Reload", _reload))
        ],
    )


def _run(plan: Plan, sizes: Sequence[int]) -> list[_Visits]:
    with new_sqlite() as database:
        # At the default rate limit, playing a hundred races would take three minutes.
        with spider_race_on(database, plan.cores, "--message-rate=0") as server:
            spare, *codes = (drive(partial(_raced_room, server.url, n)) for n in (1, *sizes))
        rooms = {code: _Visits() for code in codes}
        for restart in range(_RESTARTS):
            order = dict(reversed(rooms.items())) if restart % 2 else rooms
            with spider_race_on(database, plan.cores) as server:
                drive(partial(_visit_all, server.url, spare, order))
    return list(rooms.values())


async def _raced_room(origin: str, races: int, session: Session) -> str:
    room = await SpiderVenue(session, origin).open_room(won_games()[0], players=8)
    for _ in range(races):
        await room.race()
    return room.code


async def _visit_all(
    origin: str, spare: str, rooms: Mapping[str, _Visits], session: Session
) -> None:
    await visit(session, origin, spare)  # A process's first load is slow, whatever the room.
    for code, visits in rooms.items():
        await asyncio.sleep(_BETWEEN_JOINS)
        ms, visits.welcome_bytes = await visit(session, origin, code)
        visits.reloads.append(ms)
    for _ in range(_JOINS):
        for code, visits in rooms.items():
            await asyncio.sleep(_BETWEEN_JOINS)
            ms, _ = await visit(session, origin, code)
            visits.joins.append(ms)


def _join(visits: _Visits) -> float:
    return median(visits.joins)


def _reload(visits: _Visits) -> float:
    return median(visits.reloads)
