"""Steady play on one server."""

from benchmarks.driver.games import won_games
from benchmarks.driver.load import Load, Trial
from benchmarks.report import Goal
from benchmarks.scenarios.figures import (
    COST,
    MEMORY,
    RUNS,
    Rows,
    ack_p99,
    bytes_a_client,
    cpu_a_move,
    memory,
    memory_a_player,
    run_seen_p99,
    tabulate,
)
from benchmarks.scenarios.plan import Plan, Section, median, ratio
from benchmarks.scenarios.targets import COLYSEUS, FLOOR, SPIDER_RACE, TARGETS, Target
from benchmarks.stats import percentile

_OURS, _FLOOR, _COLYSEUS = SPIDER_RACE.title, FLOOR.title, COLYSEUS.title
_A_PLAYER: Rows = {"Memory a player above idle, KB": memory_a_player}


def main(plan: Plan) -> Section:
    """1,000 players in rooms of 8, beside the floor and Colyseus."""
    load = Load(rooms=plan.size(125))
    runs = _compare(plan, load, SPIDER_RACE, FLOOR, COLYSEUS)
    steps = [step for game in won_games() for step in game.steps]
    natural = sum(step.completes_run for step in steps) / len(steps)
    return Section(
        f"{load.players:,} players in rooms of 8, 2 moves a second",
        [
            *tabulate(runs, COST | MEMORY | _A_PLAYER | RUNS),
            f"Over the whole games, {natural:.1%} of moves complete a run.",
        ],
        [
            Goal("CPU a move, times Colyseus's", ratio(runs, _OURS, _COLYSEUS, cpu_a_move), 0.9),
            _fewer_bytes(runs),
            Goal("CPU a move, times the floor's", ratio(runs, _OURS, _FLOOR, cpu_a_move), 2),
            Goal("Memory, times Colyseus's", ratio(runs, _OURS, _COLYSEUS, memory), 1, strict=True),
            Goal("Run seen by every rival, p99, ms", median(runs, _OURS, run_seen_p99), 50),
        ],
    )


def spectators(plan: Plan) -> Section:
    """8 players and 2,000 spectators of progress, beside Colyseus."""
    load = Load(spectators=plan.size(2000))
    runs = _compare(plan, load, SPIDER_RACE, COLYSEUS)
    slower = ratio(runs, _OURS, _COLYSEUS, ack_p99)
    return Section(
        f"One room, 8 players, {load.spectators:,} spectators of progress",
        tabulate(runs, COST | MEMORY | RUNS),
        [
            Goal("CPU, times Colyseus's", ratio(runs, _OURS, _COLYSEUS, cpu_a_move), 0.25),
            _fewer_bytes(runs),
            Goal("Players' ack p99, times Colyseus's", slower, 0.5, strict=True),
        ],
    )


def growth(plan: Plan) -> Section:
    """500 and 5,000 players, a move a second."""
    # Rooms of 10, since 8 does not divide 500.
    loads = [Load(rooms=plan.size(rooms), room_size=10, rate=1) for rooms in (50, 500)]
    few, many = (f"{load.players:,} players" for load in loads)
    runs = _ours(plan, {few: loads[0], many: loads[1]})
    heavier = ratio(runs, many, few, memory_a_player)
    return Section(
        f"{few} and {many} in rooms of 10, a move a second",
        tabulate(runs, COST | MEMORY | _A_PLAYER),
        [
            Goal(f"CPU a move with {many}, times {few}", ratio(runs, many, few, cpu_a_move), 1),
            Goal(f"Ack p99 with {many}, ms", median(runs, many, ack_p99), 100, strict=True),
            Goal(f"Memory a player with {many}, times {few}", heavier, 1),
            *(
                Goal(f"KB each of {case}", median(runs, case, memory_a_player), 40, strict=True)
                for case in runs
            ),
        ],
    )


def big_rooms(plan: Plan) -> Section:
    """One room of 26 players, and one of 256."""
    loads = {f"{size} players": Load(room_size=size) for size in (plan.size(26), plan.size(256))}
    runs, largest = _ours(plan, loads), list(loads)[-1]
    start: Rows = {"Start seen by everyone, ms": lambda t: t.start_ms}
    started = median(runs, largest, lambda t: t.start_ms)
    return Section(
        "One big room, 2 moves a second",
        tabulate(runs, COST | MEMORY | RUNS | start),
        [
            Goal(f"Start seen by all {largest}, ms", started, 50),
            Goal(
                f"Bytes a second to each of {largest}",
                median(runs, largest, bytes_a_client),
                4000,
                strict=True,
            ),
        ],
    )


def live_board(plan: Plan) -> Section:
    """8 players and 2,000 spectators of one player's board."""
    load = Load(spectators=plan.size(2000), watching=True)
    seen: Rows = {
        "Board seen by every spectator, p50, ms": lambda t: percentile(t.timings.board_seen, 50),
        "Board seen by every spectator, p99, ms": lambda t: percentile(t.timings.board_seen, 99),
    }
    return Section(
        f"One room, 8 players, {load.spectators:,} spectators of one live board",
        tabulate(_ours(plan, {_OURS: load}), COST | MEMORY | seen),
    )


def _fewer_bytes(runs: dict[str, list[Trial]]) -> Goal:
    share = ratio(runs, _OURS, _COLYSEUS, bytes_a_client)
    return Goal("Bytes sent, times Colyseus's", share, 1, strict=True)


def _compare(plan: Plan, load: Load, *targets: Target) -> dict[str, list[Trial]]:
    chosen = [TARGETS[name] for name in plan.targets]
    return plan.interleave({t.title: t.case(plan, load) for t in targets if t in chosen})


def _ours(plan: Plan, loads: dict[str, Load]) -> dict[str, list[Trial]]:
    return plan.interleave({name: SPIDER_RACE.case(plan, load) for name, load in loads.items()})
