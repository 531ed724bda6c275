"""A series' table: points against the field, and the tie-breaks."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from spider_protocol.models import Result
from spider_protocol.tournament import Standing
from spider_race.formats.history import Adjusted, Entrant, Entry, Played
from spider_race.formats.season import against_the_field
from spider_race.formats.standings import Key, departures, ranked

_TIEBREAKS = (None, "finishes", "runs", "time")
"""What each part of `merit` is called when it decides."""


def table(
    entrants: Sequence[Entrant], history: Sequence[Entry], status: str
) -> tuple[Standing, ...]:
    """Return the standings, with ``status`` for everyone who is not gone."""
    gone = departures(history)
    rounds: list[dict[str, float]] = []
    results: defaultdict[str, list[Result]] = defaultdict(list)
    adjustments: defaultdict[str, float] = defaultdict(float)
    for entry in history:
        if isinstance(entry, Played):
            rounds.append(_points(entry.results))
            for result in entry.results:
                results[result.id].append(result)
        elif isinstance(entry, Adjusted):
            adjustments[entry.player] += entry.points

    def line(seed: int, entrant: Entrant) -> Standing:
        earned = [points.get(entrant.id) for points in rounds]
        own = results[entrant.id]
        times = [result.best.ms for result in own if result.state == "finished"]
        return Standing(
            id=entrant.id,
            name=entrant.name,
            place=0,
            points=sum(filter(None, earned), adjustments[entrant.id]),
            seed=seed,
            rounds=tuple(earned),
            adjustment=adjustments[entrant.id],
            finishes=len(times),
            runs=sum(result.best.runs for result in own),
            ms=sum(times),
            status=gone.get(entrant.id, status),
        )

    lines = (line(seed, entrant) for seed, entrant in enumerate(entrants, start=1))
    return _with_tiebreaks(ranked(lines, merit))


def merit(line: Standing) -> Key:
    """Return a key that sorts the better series first."""
    return (-line.points, -line.finishes, -line.runs, line.ms)


def _points(results: Sequence[Result]) -> dict[str, float]:
    worth = against_the_field(result.place for result in results)
    return {r.id: 0.0 if r.state == "no_show" else worth[r.place] for r in results}


def _with_tiebreaks(lines: Sequence[Standing]) -> tuple[Standing, ...]:
    """Name the last tie-break that each line needed to be parted from its neighbours."""
    merits = {line.place: merit(line) for line in lines if line.status != "disqualified"}
    depth: defaultdict[int, int] = defaultdict(int)
    for above, below in pairwise(merits):
        parted_at = [a == b for a, b in zip(merits[above], merits[below], strict=True)].index(False)
        depth[above] = max(depth[above], parted_at)
        depth[below] = parted_at
    return tuple(replace(line, tiebreak=_TIEBREAKS[depth[line.place]]) for line in lines)
