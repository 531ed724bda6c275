"""How far a tournament has come: its entrants, rounds and rulings, as the events leave them."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from spider_protocol.models import Result, Settings
from spider_protocol.tournament import Match, Round, Standing
from spider_race.facts import events
from spider_race.facts.copies import copies
from spider_race.formats.base import Format
from spider_race.formats.history import (
    Adjusted,
    Awarded,
    Entrant,
    Entry,
    Outlook,
    Played,
    Reinstated,
    Withdrew,
    without_latest_round,
)


@dataclass
class TournamentSoFar(Format):
    seeding: dict[str, str] = field(default_factory=dict)
    """The entrants' names by id, top seed first."""
    undrawn: set[str] = field(default_factory=set)
    """Those who came by the room's link, and have no seeding yet."""
    drawn: bool = False
    history: list[Entry] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    log: list[events.Noted] = field(default_factory=list)
    scheduled_at: int | None = None
    held: bool = False
    planned_rounds: int | None = None
    """The rounds that a series was to have, while it stands ended after the one just played."""
    final: Outlook | None = None
    """The standings as they were stored at the finish."""
    _suits: int = 0
    """Of the running or latest round."""
    _outlook: Outlook | None = field(default=None, compare=False)

    @staticmethod
    @abstractmethod
    def assess(
        settings: Settings, entrants: Sequence[Entrant], history: Sequence[Entry]
    ) -> Outlook:
        """Work out where the tournament stands. ``entrants`` are in seeding order."""

    @abstractmethod
    def stage_of(self, round_: int) -> str:
        """Return ``series`` or ``knockout``."""

    @property
    def entrants(self) -> Mapping[str, str]:
        return self.seeding

    @property
    def outlook(self) -> Outlook:
        if self._outlook is None:
            entrants = [Entrant(*entrant) for entrant in self.seeding.items()]
            outlook = self.final or self.assess(self.settings, entrants, self.history)
            self._outlook = as_shown(outlook, self.history, begun=self.begun)
        return self._outlook

    @property
    def played(self) -> list[Round]:
        """The rounds that count."""
        return [round_ for round_ in self.rounds if not round_.voided]

    @property
    def next_round(self) -> int:
        return len(self.played) + 1

    def apply(self, event: events.RoomEvent) -> None:
        rounds = self.settings.rounds
        super().apply(event)
        match event:
            case events.Configured() if self.settings.rounds != rounds:
                self.planned_rounds = rounds if self.settings.rounds == len(self.played) else None
                self.final = self._outlook = None
            case events.Renamed(player, name) | events.Seated(player, name) if (
                player in self.seeding
            ):
                self._rename(player, name)
            case events.Scheduled(at):
                self.scheduled_at = at
            case events.Held(held):
                self.held = held
            case events.Noted():
                self.log.append(event)
            case events.RaceOpened(suits=suits):
                self._suits, self._outlook = suits, None
            case events.EventFinished(_, stage, standings, bracket, awardable):
                self.final = self._outlook = Outlook(
                    finished=True,
                    stage=stage,
                    standings=copies(standings, Standing),
                    bracket=copies(bracket, Match),
                    awardable=frozenset(awardable),
                )
            case _ if self._apply_entry(event):
                self._outlook = None
            case _ if self._apply_outcome(event):
                self.final = self._outlook = None

    def _apply_entry(self, event: events.RoomEvent) -> bool:
        match event:
            case events.Seated(player, name, enrolled=enrolled):
                self.seeding[player] = name
                if not (enrolled or self.drawn):
                    self.undrawn.add(player)
                elif self.undrawn:
                    self._reorder(sorted(self.seeding, key=self.undrawn.__contains__))
            # Once there has been a round, an entrant stays in the standings without a seat.
            case events.Unseated(player) if not self.begun:
                del self.seeding[player]
                self.undrawn.discard(player)
                self.history = [e for e in self.history if getattr(e, "player", None) != player]
            case events.SeedingDrawn(order):
                self._reorder(order)
                self.drawn, self.undrawn = True, set()
            case _:
                return isinstance(event, events.Configured)
        return True

    def _apply_outcome(self, event: events.RoomEvent) -> bool:
        match event:
            case events.RaceClosed(race, _, results, match_ranks):
                number = self.next_round
                stage = self.stage_of(number)
                too_fast = tuple(r.id for r in results if r.too_fast and not r.bot)
                self.rounds.append(
                    Round(
                        race=race, number=number, stage=stage, suits=self._suits, too_fast=too_fast
                    )
                )
                self.history.append(Played(race, copies(results, Result), match_ranks))
            case events.Voided(race):
                self.rounds = [
                    replace(r, voided=True) if r.race == race else r for r in self.rounds
                ]
                self.history = without_latest_round(self.history)
            case events.Withdrawn(player, disqualified, between_rounds, forfeits):
                self.history.append(Withdrew(player, disqualified, between_rounds, forfeits))
            case events.Reinstated(player, between_rounds):
                self.history.append(Reinstated(player, between_rounds))
            case events.MatchAwarded(player):
                self.history.append(Awarded(player))
            case events.PointsAdjusted(player, points, between_rounds):
                self.history.append(Adjusted(player, points, between_rounds))
            case _:
                return False
        return True

    def _rename(self, player: str, name: str) -> None:
        self.seeding[player], self._outlook = name, None
        if self.final:
            lines = (replace(s, name=name) if s.id == player else s for s in self.final.standings)
            self.final = replace(self.final, standings=tuple(lines))

    def _reorder(self, order: Sequence[str]) -> None:
        self.seeding = {player: self.seeding[player] for player in order}


def as_shown(outlook: Outlook, history: Sequence[Entry], *, begun: bool) -> Outlook:
    """Adjust a format's own outlook by the rules that every format shares."""
    # A title that was forfeited to nobody stays vacant, as it does in the bracket.
    vacant = outlook.finished and outlook.bracket and outlook.bracket[-1].winner is None
    standings = tuple(
        replace(line, place=2)
        if line.place == 1 and (vacant or line.status == "disqualified")
        else line
        for line in outlook.standings
    )
    outlook = replace(outlook, standings=standings)
    if not begun:  # While entrants may still come, one who has no rival has not won.
        standings = tuple(
            replace(line, status="waiting") if line.status == "done" else line
            for line in outlook.standings
        )
        outlook = replace(outlook, finished=False, standings=standings, awardable=frozenset())
    if outlook.finished or any(isinstance(entry, Played) for entry in history):
        return outlook
    return replace(outlook, standings=tuple(sorted(outlook.standings, key=lambda line: line.seed)))
