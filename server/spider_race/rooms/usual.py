"""Usual times, which give a slower player something to win. They change no place and no points."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from statistics import median

from spider_protocol.models import Result, Settings
from spider_race import facts

FEWEST, LATEST = 3, 10


@dataclass
class Usuals:
    _times: defaultdict[str, dict[tuple[int, int], dict[int, int]]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    """For each seat, and each number of suits and goal, its latest finishing times by race."""

    def apply(self, fact: facts.RoomFact) -> None:
        match fact:
            case facts.Timed(race, suits, goal, times):
                for seat, ms in times.items():
                    self._add(seat, (suits, goal), {race: ms})
            case facts.Folded(seat, into):
                for kind, by_race in self._times.pop(seat, {}).items():
                    self._add(into, kind, by_race)

    def of(self, seat: str, rules: Settings) -> int | None:
        times = self._times.get(seat, {}).get((rules.suits, rules.target_runs), {})
        return round(median(times.values())) if len(times) >= FEWEST else None

    def _add(self, seat: str, kind: tuple[int, int], by_race: dict[int, int]) -> None:
        times = by_race | self._times[seat].get(kind, {})
        self._times[seat][kind] = dict(sorted(times.items())[-LATEST:])


def timed(race: int, deal: facts.RaceDealt, ended: facts.Ended) -> list[facts.Fact]:
    times = {r.id: r.best.ms for r in ended.results if r.state == "finished" and not r.bot}
    return [facts.Timed(race, deal.rules.suits, deal.rules.target_runs, times)] if times else []


def best_against_usual(results: Iterable[Result | facts.Outcome]) -> tuple[str, ...]:
    ratios = {
        result.id: Fraction(result.best.ms, result.usual_ms)
        for result in results
        if result.state == "finished" and result.usual_ms
    }
    if len(ratios) < 2:
        return ()
    lowest = min(ratios.values())
    return tuple(seat for seat, ratio in ratios.items() if ratio == lowest)
