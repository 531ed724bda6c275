"""All that a tournament's standings follow from: its rules, entrants, rounds and rulings."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from spider_protocol.models import Settings
from spider_protocol.tournament import Match, Standing
from spider_race import facts
from spider_race.facts.copies import copies
from spider_race.formats.outlook import Outlook
from spider_race.formats.rounds import OldStep, Played, Ruled, Rulings, scored

T = TypeVar("T")


class Format(NamedTuple):
    assess: Callable[["Scorebook"], Outlook]
    has_series: bool
    """Whether it opens with ``settings.rounds`` rounds for points, and not with a knockout."""


class Scorebook(Struct, frozen=True, dict=True):
    format: Format
    settings: Settings
    entrants: Mapping[str, str]
    """Names by seat, top seed first."""
    begun: bool = False
    """Whether a race has been dealt, even one that was then voided."""
    undrawn: frozenset[str] = frozenset()
    """Those who came by the room's link, and have no seeding yet."""
    drawn: bool = False
    rounds: tuple[Played, ...] = ()
    rulings: Rulings = Rulings()
    between_rounds: Rulings = Rulings()
    """The rulings up to the last that was made with no countdown or race under way."""
    awards: Mapping[frozenset[str], Ruled[facts.MatchAwarded]] = {}
    """By the match's two sides, who can meet only once."""
    old_steps: tuple[OldStep, ...] = ()
    final: facts.EventFinished | None = None
    """The standings as they were stored at the finish. They hold until a ruling."""

    @property
    def latest(self) -> int:
        """The race of the latest round that counts."""
        return self.rounds[-1].race if self.rounds else 0

    @property
    def is_blank(self) -> bool:
        """Whether no round or award rests on the draw."""
        return not (self.rounds or self._awarded_since(0))

    @cached_property
    def outlook(self) -> Outlook:
        outlook = self._stored(self.final) if self.final else self.format.assess(self)
        # A title that was forfeited to nobody stays vacant, as it does in the bracket.
        vacant = outlook.finished and outlook.bracket and outlook.bracket[-1].winner is None
        lines = [
            replace(line, place=2)
            if line.place == 1 and (vacant or line.status == "disqualified")
            else line
            for line in outlook.standings
        ]
        tallies = self.rounds[-1].tallies if self.rounds else {}
        if hinted := {seat: tally.hints for seat, tally in tallies.items() if tally.hints}:
            lines = [replace(line, hints=hinted.get(line.id, 0)) for line in lines]
        if not self.begun:  # While entrants may still come, one who has no rival has not won.
            lines = [replace(s, status="waiting") if s.status == "done" else s for s in lines]
            outlook = replace(outlook, finished=False, awardable=frozenset())
        if not (outlook.finished or self.rounds):
            lines.sort(key=lambda line: line.seed)
        return replace(outlook, standings=tuple(lines))

    def _stored(self, final: facts.EventFinished) -> Outlook:
        lines = copies(final.standings, Standing)
        return Outlook(
            finished=True,
            standings=tuple(replace(line, name=self.entrants[line.id]) for line in lines),
            bracket=copies(final.bracket, Match),
            awardable=frozenset(final.awardable),
        )

    def after(self, fact: facts.RoomFact) -> Self:
        match fact:
            case facts.Seated(seat, name) | facts.Renamed(seat, name) if seat in self.entrants:
                return replace(self, entrants={**self.entrants, seat: name})
            case facts.Seated():
                return self._with_entrant(fact)
            # Once there has been a deal, an entrant stays in the standings without a seat.
            case facts.Unseated(seat) if not self.begun:
                return self._without_entrant(seat)
            case facts.SeedingDrawn(order):
                entrants = {seat: self.entrants[seat] for seat in order}
                return replace(self, entrants=entrants, undrawn=frozenset(), drawn=True)
            case facts.RaceOpened() if not self.begun:
                return replace(self, begun=True)
            case facts.EventFinished():
                return replace(self, final=fact)
        changed = self._with_old_steps(fact)._after_outcome(fact)
        return replace(changed._with_cut_redrawn(), final=None) if changed else self

    def _with_entrant(self, seated: facts.Seated) -> Self:
        entrants = {**self.entrants, seated.seat: seated.name}
        if not (seated.enrolled or self.drawn):
            return replace(self, entrants=entrants, undrawn=self.undrawn | {seated.seat})
        if self.undrawn:  # A roster is seeded above those who await the draw.
            entrants = dict(sorted(entrants.items(), key=lambda item: item[0] in self.undrawn))
        return replace(self, entrants=entrants)

    def _without_entrant(self, seat: str) -> Self:
        gone, adjustments = self.rulings.gone, self.rulings.adjustments
        rulings = Rulings(_without(gone, seat), _without(adjustments, seat))
        struck_off = replace(self, rulings=rulings, between_rounds=rulings)
        entrants, undrawn = _without(self.entrants, seat), self.undrawn - {seat}
        return replace(struck_off, entrants=entrants, undrawn=undrawn)

    def _after_outcome(self, fact: facts.RoomFact) -> Self | None:
        gone, adjustments = self.rulings.gone, self.rulings.adjustments
        match fact:
            case facts.RaceClosed():
                played = scored(fact, self.rounds[-1] if self.rounds else None, self.rulings)
                return replace(self, rounds=(*self.rounds, played))
            case facts.Voided(race):
                # The awards made since go too: their matches came of its results.
                awards = {pair: award for pair, award in self.awards.items() if award.after != race}
                return replace(self, rounds=self.rounds[:-1], awards=awards)
            case facts.MatchAwarded(rival=""):
                return self
            case facts.MatchAwarded(seat, rival):
                award = {frozenset((seat, rival)): Ruled(self.latest, fact)}
                return replace(self, awards={**self.awards, **award})
            case facts.Withdrawn(seat, disqualified, _, forfeits):
                after, was = gone.get(seat, Ruled(self.latest, fact))
                disqualified, forfeits = disqualified or was.disqualified, forfeits or was.forfeits
                graver = replace(was, disqualified=disqualified, forfeits=forfeits)
                gone = {**gone, seat: Ruled(after, graver)}
            case facts.Reinstated(seat):
                gone = _without(gone, seat)
            case facts.PointsAdjusted(seat, points):
                adjustments = {**adjustments, seat: adjustments.get(seat, 0.0) + points}
            case _:
                return None
        rulings = Rulings(gone, adjustments, self.rulings.made + 1)
        calm = rulings if fact.between_rounds else self.between_rounds
        return replace(self, rulings=rulings, between_rounds=calm)

    def _with_cut_redrawn(self) -> Self:
        """Let rulings count for a cut until its knockout begins, but never under a running race."""
        if not self.rounds or self._awarded_since(self.latest):
            return self
        *earlier, last = self.rounds
        rulings = max(last.rulings, self.between_rounds, key=lambda rulings: rulings.made)
        return replace(self, rounds=(*earlier, replace(last, rulings=rulings)))

    def _awarded_since(self, race: int) -> bool:
        old = (step.after for step in self.old_steps if step.award)
        return any(after >= race for after in (*old, *(a.after for a in self.awards.values())))

    def _with_old_steps(self, fact: facts.RoomFact) -> Self:
        steps = self.old_steps
        match fact:
            case facts.RaceClosed(race, scoring=1):
                steps += (OldStep(race, self.rulings.gone),)
            case facts.MatchAwarded(rival=""):
                steps += (OldStep(self.latest, self.rulings.gone, fact),)
            case facts.Reinstated(seat, scoring=1):
                steps = tuple(
                    step._replace(gone=_without(step.gone, seat)) if seat in step.gone else step
                    for step in steps
                )
            case facts.Voided(race):
                steps = tuple(step for step in steps if step.after != race)
            case _:
                return self
        return replace(self, old_steps=steps)


def _without(by_seat: Mapping[str, T], seat: str) -> dict[str, T]:
    return {other: value for other, value in by_seat.items() if other != seat}
