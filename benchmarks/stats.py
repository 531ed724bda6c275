"""Percentiles within a run, and the spread between runs."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, floor, isnan, log10, nan
from statistics import median


def percentile(samples: Iterable[float], percent: float) -> float:
    """Return the least sample that this share of them does not exceed, or NaN if there is none."""
    ordered = sorted(samples)
    return ordered[max(0, ceil(len(ordered) * percent / 100) - 1)] if ordered else nan


def figure(value: float) -> str:
    """Show three significant digits, but all of a whole part and at most three decimals."""
    if isnan(value):
        return "n/a"
    decimals = min(3, max(0, 2 - floor(log10(abs(value))))) if value % 1 else 0
    return f"{value:,.{decimals}f}"


@dataclass(frozen=True)
class Spread:
    median: float
    least: float
    most: float

    @classmethod
    def of(cls, values: Iterable[float]) -> "Spread":
        """Summarise the runs that have a value."""
        known = [value for value in values if not isnan(value)] or [nan]
        return cls(median(known), min(known), max(known))

    def __str__(self) -> str:
        middle, least, most = figure(self.median), figure(self.least), figure(self.most)
        return middle if least == most else f"{middle} ({least}-{most})"
