"""What is reported of a load."""

from collections.abc import Callable, Mapping, Sequence
from math import nan

from benchmarks.driver.load import Trial
from benchmarks.report import comparison
from benchmarks.stats import percentile

Rows = dict[str, Callable[[Trial], float]]

_BUSY_DRIVER = 80
_LATE_DRIVER = 5


def cpu_a_move(trial: Trial) -> float:
    return sum(trial.cpu.values()) / trial.moves * 1e6


def memory(trial: Trial) -> float:
    return trial.memory / 2**20


def memory_a_player(trial: Trial) -> float:
    return (trial.memory - trial.idle_memory) / 2**10 / trial.load.players


def bytes_a_client(trial: Trial) -> float:
    """Return bytes a second, WebSocket headers included."""
    return trial.bytes_heard / trial.seconds / (trial.load.players + trial.load.spectators)


def ack_p99(trial: Trial) -> float:
    return percentile(trial.timings.acked, 99)


def run_seen_p99(trial: Trial) -> float:
    return percentile(trial.timings.run_seen, 99)


def _driver_cpu(trial: Trial) -> float:
    return trial.driver_cpu / trial.seconds * 100


def _driver_lateness(trial: Trial) -> float:
    return percentile(trial.timings.sent, 99)


COST: Rows = {
    "CPU a move, µs": cpu_a_move,
    "CPU, % of a core": lambda t: sum(t.cpu.values()) / t.seconds * 100,
    "Sent to each client, bytes a second": bytes_a_client,
    "Ack p50, ms": lambda t: percentile(t.timings.acked, 50),
    "Ack p99, ms": ack_p99,
    "Slowest ack, ms": lambda t: max(t.timings.acked),
}
MEMORY: Rows = {"Memory, MB": memory}
RUNS: Rows = {
    "Run seen by every rival, p99, ms": run_seen_p99,
    "Moves that complete a run, %": lambda t: len(t.timings.run_seen) / t.moves * 100 or nan,
}
_DRIVER: Rows = {
    "Moves timed": lambda t: t.moves,
    "Driver's CPU, % of a core": _driver_cpu,
    "Driver's lateness p99, ms": _driver_lateness,
}


def tabulate(runs: Mapping[str, Sequence[Trial]], rows: Rows) -> list[str]:
    """Return the table, and a warning if the driver may have been what was measured."""
    paragraphs = [comparison(runs, rows | _DRIVER)]
    if strained := [case for case, trials in runs.items() if any(map(_is_strained, trials))]:
        paragraphs.append(
            f"**The driver fell behind** in a run of: {'; '.join(strained)}. It used over"
            f" {_BUSY_DRIVER}% of a core or was over {_LATE_DRIVER} ms late at p99, so those"
            " latencies are partly its own."
        )
    return paragraphs


def _is_strained(trial: Trial) -> bool:
    return _driver_cpu(trial) > _BUSY_DRIVER or _driver_lateness(trial) > _LATE_DRIVER
