"""A series' table: points against the field, and the tie-breaks."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

from msgspec.structs import replace

from spider_protocol.tournament import Standing
from spider_race.formats.outlook import Merit, ranked
from spider_race.formats.rounds import Played, Rulings, Tally

_TIEBREAKS = (None, None, "finishes", "runs", "time")
"""What each part of `merit` is called when it decides."""


def table(
    entrants: Mapping[str, str], rounds: Sequence[Played], rulings: Rulings, status: str
) -> tuple[Standing, ...]:
    """Return the standings, with ``status`` for everyone who is not gone."""
    tallies, untallied = rounds[-1].tallies if rounds else {}, Tally()
    columns = (map(round_.points.get, entrants) for round_ in rounds)
    earnings = dict(zip(entrants, zip(*columns, strict=True), strict=False))

    def line(seed: int, seat: str) -> Standing:
        earned, adjustment = earnings.get(seat, ()), rulings.adjustments.get(seat, 0.0)
        finishes, runs, ms, _ = tallies.get(seat, untallied)
        return Standing(
            id=seat,
            name=entrants[seat],
            place=0,
            points=sum(filter(None, earned), adjustment),
            seed=seed,
            rounds=earned,
            adjustment=adjustment,
            finishes=finishes,
            runs=runs,
            ms=ms,
            status=rulings.status(seat, status),
            absent=bool(rounds) and rounds[-1].absent(seat),
        )

    lines = (line(seed, seat) for seed, seat in enumerate(entrants, start=1))
    return _with_tiebreaks(ranked(lines, merit))


def merit(line: Standing) -> Merit:
    return (line.absent, -line.points, -line.finishes, -line.runs, line.ms)


def _with_tiebreaks(lines: Sequence[Standing]) -> tuple[Standing, ...]:
    """Name the last tie-break that each line needed to be parted from its neighbours."""
    merits = {line.place: merit(line) for line in lines if line.status != "disqualified"}
    depth: defaultdict[int, int] = defaultdict(int)
    for above, below in pairwise(merits):
        parted_at = [a == b for a, b in zip(merits[above], merits[below], strict=True)].index(False)
        depth[above] = max(depth[above], parted_at)
        depth[below] = parted_at
    return tuple(replace(line, tiebreak=_TIEBREAKS[depth[line.place]]) for line in lines)
