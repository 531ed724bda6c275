"""All that a tournament's standings follow from: its rules, entrants, rounds and rulings.

Rulings are kept as what they come to, and not as a list, so that none costs more for those before
it. Where their order against the rounds matters, one notes the race that it came ``after``.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from spider_protocol.models import Settings
from spider_protocol.tournament import Match, Standing
from spider_race import facts
from spider_race.facts.copies import copies, settings_of
from spider_race.formats.standings import against_the_field

SCORING = 2
"""The latest rules.

Under 1 the removed shared points, one who never raced placed as any, and a knockout went by
`OldStep`.
"""

Pair = tuple[str, str]
T = TypeVar("T")


class Departure(NamedTuple):
    after: int
    undrawn: bool
    disqualified: bool = False
    forfeits: bool = False


class Rulings(Struct, frozen=True):
    gone: Mapping[str, Departure] = {}
    """The withdrawn and the disqualified, in the order in which they went."""
    adjustments: Mapping[str, float] = {}
    made: int = 0
    """How many rulings these come of."""

    def status(self, player: str, otherwise: str) -> str:
        if departure := self.gone.get(player):
            return "disqualified" if departure.disqualified else "withdrawn"
        return otherwise


class Award(NamedTuple):
    after: int
    winner: str


class OldStep(NamedTuple):
    """A round or an award that was stored under scoring 1.

    It counts for the matches that were open to it then, as if those who were reinstated under
    those rules had never been out.
    """

    after: int
    gone: Mapping[str, Departure]
    awarded: str | None = None
    """None for the round ``after`` itself."""


class Tally(NamedTuple):
    finishes: int = 0
    runs: int = 0
    ms: int = 0
    hints: int = 0


class Played(Struct, frozen=True):
    """A round that counts."""

    race: int
    points: Mapping[str, float]
    ranks: Mapping[str, int | None]
    """Of two opponents, the one with the lower number took the race. None for the removed."""
    tallies: Mapping[str, Tally]
    """Over this round and those before it."""
    raced: frozenset[str]
    """Those who took part in any of them."""
    scoring: int
    rulings: Rulings
    """Those that count for a cut after this round."""

    def absent(self, player: str) -> bool:
        """Tell whether an entrant has yet to race, and so places below all who have."""
        return self.scoring > 1 and player not in self.raced and bool(self.raced)


class Outlook(Struct, frozen=True, kw_only=True):
    """Where a tournament stands, and what comes next."""

    finished: bool
    stage: str
    """``series`` or ``knockout``: the stage of the next round, or of the last."""
    standings: tuple[Standing, ...]
    bracket: tuple[Match, ...] = ()
    racers: tuple[str, ...] = ()
    """Everyone with something to play for in the next round."""
    pairs: tuple[Pair, ...] = ()
    """The matches that the next round is for, in a knockout."""
    awardable: frozenset[str] = frozenset()
    """The players who can be awarded the last match that they have reached."""

    def rival_of(self, player: str) -> str:
        """Return the other side of the last match that an awardable player has reached."""
        upper, lower = next(m.players for m in reversed(self.bracket) if player in m.players)
        return (lower if player == upper else upper) or ""


class History(Struct, frozen=True):
    settings: Settings
    entrants: Mapping[str, str]
    """Names by id, top seed first."""
    begun: bool = False
    rounds: tuple[Played, ...] = ()
    rulings: Rulings = Rulings()
    between_rounds: Rulings = Rulings()
    """The rulings up to the last that was made with no countdown or race under way."""
    awards: Mapping[frozenset[str], Award] = {}
    """By the match's two players, who can meet only once."""
    old_steps: tuple[OldStep, ...] = ()
    final: Outlook | None = None
    """The standings as they were stored at the finish. They hold until a ruling."""

    @property
    def latest(self) -> int:
        """The race of the latest round that counts."""
        return self.rounds[-1].race if self.rounds else 0

    def awarded_since(self, race: int) -> bool:
        old = (step.after for step in self.old_steps if step.awarded)
        return any(after >= race for after in (*old, *(a.after for a in self.awards.values())))

    def after(self, fact: facts.RoomFact) -> "History":
        match fact:
            case facts.Configured(rules):
                settings = settings_of(rules)
                final = self.final if settings.rounds == self.settings.rounds else None
                return replace(self, settings=settings, final=final)
            case facts.Seated(player, name) | facts.Renamed(player, name):
                return replace(self, entrants={**self.entrants, player: name})
            # Once there has been a deal, an entrant stays in the standings without a seat.
            case facts.Unseated(player) if not self.begun:
                gone, adjustments = self.rulings.gone, self.rulings.adjustments
                rulings = Rulings(_without(gone, player), _without(adjustments, player))
                entrants = _without(self.entrants, player)
                return replace(self, entrants=entrants, rulings=rulings, between_rounds=rulings)
            case facts.SeedingDrawn(order):
                return self.seeded(order)
            case facts.RaceOpened() if not self.begun:
                return replace(self, begun=True)
            case facts.EventFinished():
                return replace(self, final=_stored(fact))
        changed = self._with_old_steps(fact)._after_outcome(fact)
        return replace(changed._with_cut_redrawn(), final=None) if changed else self

    def seeded(self, order: Sequence[str]) -> "History":
        return replace(self, entrants={player: self.entrants[player] for player in order})

    def _with_old_steps(self, fact: facts.RoomFact) -> "History":
        steps = self.old_steps
        match fact:
            case facts.RaceClosed(race, scoring=1):
                steps += (OldStep(race, self.rulings.gone),)
            case facts.MatchAwarded(player, rival=""):
                steps += (OldStep(self.latest, self.rulings.gone, player),)
            case facts.Reinstated(player, scoring=1):
                steps = tuple(
                    step._replace(gone=_without(step.gone, player)) if player in step.gone else step
                    for step in steps
                )
            case facts.Voided(race):
                steps = tuple(step for step in steps if step.after != race)
            case _:
                return self
        return replace(self, old_steps=steps)

    def _after_outcome(self, fact: facts.RoomFact) -> "History | None":
        gone, adjustments = self.rulings.gone, self.rulings.adjustments
        match fact:
            case facts.RaceClosed():
                return replace(self, rounds=(*self.rounds, self._played(fact)))
            case facts.Voided(race):
                # The awards made since go too: their matches came of its results.
                awards = {pair: award for pair, award in self.awards.items() if award.after != race}
                return replace(self, rounds=self.rounds[:-1], awards=awards)
            case facts.MatchAwarded(rival=""):
                return self
            case facts.MatchAwarded(player, rival):
                award = {frozenset((player, rival)): Award(self.latest, player)}
                return replace(self, awards={**self.awards, **award})
            case facts.Withdrawn(player, disqualified, between_rounds, forfeits, undrawn):
                was = gone.get(player, Departure(self.latest, undrawn))
                now = was._replace(
                    disqualified=was.disqualified or disqualified, forfeits=was.forfeits or forfeits
                )
                gone = {**gone, player: now}
            case facts.Reinstated(player, between_rounds):
                gone = _without(gone, player)
            case facts.PointsAdjusted(player, points, between_rounds):
                adjustments = {**adjustments, player: adjustments.get(player, 0.0) + points}
            case _:
                return None
        rulings = Rulings(gone, adjustments, self.rulings.made + 1)
        calm = rulings if between_rounds else self.between_rounds
        return replace(self, rulings=rulings, between_rounds=calm)

    def _with_cut_redrawn(self) -> "History":
        """Let rulings count for a cut until its knockout begins, but never under a running race."""
        if not self.rounds or self.awarded_since(self.latest):
            return self
        *earlier, last = self.rounds
        rulings = max(last.rulings, self.between_rounds, key=lambda rulings: rulings.made)
        return replace(self, rounds=(*earlier, replace(last, rulings=rulings)))

    def _played(self, closed: facts.RaceClosed) -> Played:
        results, before = closed.results, self.rounds[-1] if self.rounds else None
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
            points={r.id: 0.0 if r.state in unpaid else worth[r.place] for r in results},
            ranks={r.id: None if r.state == "removed" else rank for r, rank in ranks},
            tallies=tallies,
            raced=frozenset(raced.union(before.raced if before else ())),
            scoring=closed.scoring,
            rulings=self.rulings,
        )


def _stored(finish: facts.EventFinished) -> Outlook:
    return Outlook(
        finished=True,
        stage=finish.stage,
        standings=copies(finish.standings, Standing),
        bracket=copies(finish.bracket, Match),
        awardable=frozenset(finish.awardable),
    )


def _without(by_player: Mapping[str, T], player: str) -> dict[str, T]:
    return {other: value for other, value in by_player.items() if other != player}
