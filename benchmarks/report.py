"""Results as Markdown."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import isnan
from typing import TypeVar

from benchmarks.stats import Spread, figure

T = TypeVar("T")


@dataclass(frozen=True)
class Goal:
    """A figure that is to be at most, or with ``strict`` under, a limit."""

    what: str
    measured: float
    """NaN if the run could not tell."""
    limit: float
    strict: bool = False

    @property
    def verdict(self) -> str:
        if isnan(self.measured):
            return "not measured"
        met = self.measured < self.limit if self.strict else self.measured <= self.limit
        return "met" if met else "**missed**"


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def comparison(runs: Mapping[str, Sequence[T]], rows: Mapping[str, Callable[[T], float]]) -> str:
    """Give each case a column, and each figure a row of medians with their ranges."""
    cells = (
        [heading, *(str(Spread.of(map(read, repeats))) for repeats in runs.values())]
        for heading, read in rows.items()
    )
    return table(["", *runs], cells)


def verdicts(goals: Iterable[Goal]) -> str:
    rows = (
        [g.what, f"{'under' if g.strict else 'at most'} {g.limit:g}", figure(g.measured), g.verdict]
        for g in goals
    )
    return table(["Target", "Limit", "Measured", "Verdict"], rows)
