"""What a scenario is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from math import nan
from random import Random
from typing import TypeVar

from benchmarks.driver.load import Window
from benchmarks.machine import Cores
from benchmarks.report import Goal
from benchmarks.stats import Spread

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Plan:
    window: Window = field(default_factory=Window)
    repeats: int = 3
    churn_seconds: float = 600
    targets: Sequence[str] = ("spider-race", "floor", "colyseus")
    stores: Sequence[str] = ("sqlite", "postgresql")
    loads: Sequence[str] = ()
    """Of the isolation scenario. With none named, all are run."""
    scale: float = 1
    cores: Cores = field(default_factory=Cores)
    profile: bool = False
    say: Callable[[str], None] = lambda line: None
    """Tells whoever is waiting how the run is going."""

    def size(self, full: int) -> int:
        return max(1, round(full * self.scale))

    def interleave(self, cases: Mapping[str, Callable[[str, Random], T]]) -> dict[str, list[T]]:
        """Run every case once in each repeat, so that a slow spell does not fall on one alone.

        A case is given its name, and a generator that draws the same for all cases of a repeat.
        """
        runs: dict[str, list[T]] = {name: [] for name in cases}
        for repeat in range(self.repeats):
            for name in reversed(runs) if repeat % 2 else runs:
                self.say(f"  {name}, {repeat + 1} of {self.repeats}")
                runs[name].append(cases[name](name, Random(repeat)))
        return runs


@dataclass(frozen=True)
class Section:
    title: str
    paragraphs: Sequence[str]
    goals: Sequence[Goal] = ()


def median(runs: Mapping[str, Sequence[T]], case: str, read: Callable[[T], float]) -> float:
    """Return NaN for a case that was left out."""
    return Spread.of(map(read, runs.get(case, ()))).median


def ratio(
    runs: Mapping[str, Sequence[T]], case: str, other: str, read: Callable[[T], float]
) -> float:
    """Return one case's median over another's."""
    base = median(runs, other, read)
    return median(runs, case, read) / base if base else nan
