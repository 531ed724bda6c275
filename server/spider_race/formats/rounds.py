"""What a round and a ruling come to.

Rulings are not kept as a list, so that none costs more for those before it.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from spider_race import facts

SCORING = 2
"""The latest rules.

Under 1 the removed shared points, one who never raced placed as any, and a knockout went by
`OldStep`.
"""

F = TypeVar("F")


class Ruled(NamedTuple, Generic[F]):
    """A ruling whose order against the rounds matters, and the race that it came after."""

    after: int
    fact: F


Gone = Mapping[str, Ruled[facts.Withdrawn]]
"""The withdrawn and the disqualified, in the order in which they went."""


class Rulings(Struct, frozen=True):
    gone: Gone = {}
    adjustments: Mapping[str, float] = {}
    made: int = 0
    """How many rulings these come of."""

    def status(self, seat: str, otherwise: str) -> str:
        if went := self.gone.get(seat):
            return "disqualified" if went.fact.disqualified else "withdrawn"
        return otherwise


class OldStep(NamedTuple):
    """A round or an award that was stored under scoring 1.

    It counts for the matches that were open to it then, as if those who were reinstated under
    those rules had never been out.
    """

    after: int
    gone: Gone
    award: facts.MatchAwarded | None = None
    """None for the round ``after`` itself."""


class Tally(NamedTuple):
    finishes: int = 0
    runs: int = 0
    ms: int = 0
    hints: int = 0


class Played(Struct, frozen=True):
    """A round that counts."""

    race: int
    scoring: int
    points: Mapping[str, float]
    ranks: Mapping[str, int | None]
    """Of two opponents, the one with the lower number took the race. None for the removed."""
    tallies: Mapping[str, Tally]
    """Over this round and those before it."""
    raced: frozenset[str]
    """Those who took part in any of them."""
    rulings: Rulings
    """Those that count for a cut after this round."""

    def absent(self, seat: str) -> bool:
        """Tell whether an entrant has yet to race, and so places below all who have."""
        return self.scoring > 1 and seat not in self.raced and bool(self.raced)


def scored(closed: facts.RaceClosed, before: Played | None, rulings: Rulings) -> Played:
    results = closed.results
    worth = against_the_field(result.place for result in results)
    unpaid = ("no_show", "removed") if closed.scoring > 1 else ("no_show",)
    tallies = dict(before.tallies if before else {})
    for r in results:
        finishes, runs, ms, hints = tallies.get(r.id, Tally())
        done = r.state == "finished"
        tallies[r.id] = Tally(
            finishes + done, runs + r.best.runs, ms + done * r.best.ms, hints + r.hints
        )
    # One who was removed before any action did not take part.
    raced = {r.id for r in results if r.moves or r.state not in ("no_show", "removed")}
    ranks = zip(results, closed.match_ranks, strict=True)
    return Played(
        race=closed.race,
        scoring=closed.scoring,
        points={r.id: 0.0 if r.state in unpaid else worth[r.place] for r in results},
        ranks={r.id: None if r.state == "removed" else rank for r, rank in ranks},
        tallies=tallies,
        raced=frozenset(raced.union(before.raced if before else ())),
        rulings=rulings,
    )


def against_the_field(places: Iterable[int]) -> dict[int, float]:
    """Give each place one point for each entrant placed below, and a half for each placed level."""
    sharing = Counter(places)
    worth, below = {}, sharing.total()
    for place in sorted(sharing):
        below -= sharing[place]
        worth[place] = below + (sharing[place] - 1) / 2
    return worth
