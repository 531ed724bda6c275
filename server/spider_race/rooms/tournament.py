"""A tournament's entrants, rounds and log. What they amount to is the format's business."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from spider_protocol.models import Settings
from spider_protocol.tournament import LogEntry, Round
from spider_race.rooms import events
from spider_race.tournaments import (
    Adjusted,
    Awarded,
    Entrant,
    Entry,
    Outlook,
    Played,
    Withdrew,
    assess,
    without_latest_round,
)


@dataclass(slots=True)
class Tournament:
    """Every room keeps one, since a host may choose the format after the players have come."""

    settings: Settings = field(default_factory=Settings)
    entrants: dict[str, Entrant] = field(default_factory=dict)
    """By id, in seeding order."""
    undrawn: set[str] = field(default_factory=set)
    """Those who came by the room's link, and have no seeding yet."""
    history: list[Entry] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    log: list[LogEntry] = field(default_factory=list)
    drawn: bool = False
    next_at: int | None = None
    held: bool = False
    begun: bool = False
    """Whether a round has been dealt, even one that was then voided."""
    _suits: int = 0
    """Of the running or latest round."""
    _outlook: Outlook | None = field(default=None, compare=False)

    @property
    def outlook(self) -> Outlook:
        if self._outlook is None:
            entrants = list(self.entrants.values())
            self._outlook = assess(self.settings, entrants, self.history, begun=self.begun)
        return self._outlook

    @property
    def played(self) -> list[Round]:
        """The rounds that count."""
        return [round_ for round_ in self.rounds if not round_.voided]

    @property
    def next_round(self) -> int:
        return len(self.played) + 1

    def is_out(self, player: str) -> bool:
        return any(isinstance(entry, Withdrew) and entry.player == player for entry in self.history)

    def apply(self, event: events.RoomEvent) -> None:
        match event:
            case events.Scheduled(at):
                self.next_at = at
            case events.Held(held):
                self.held = held
            case events.Noted(at, text):
                self.log.append(LogEntry(at, text))
            case events.RaceOpened(suits=suits):
                self._suits = suits
                if not self.begun:
                    self.begun, self._outlook = True, None
            case events.Seated() | events.Unseated() | events.Drawn() | events.Configured():
                self._apply_entry(event)
                self._outlook = None
            case (
                events.RaceClosed()
                | events.Voided()
                | events.Withdrawn()
                | events.MatchAwarded()
                | events.PointsAdjusted()
            ) if self.settings.format != "race":
                self._apply_outcome(event)
                self._outlook = None

    def _apply_entry(self, event: events.RoomEvent) -> None:
        match event:
            case events.Configured(settings):
                self.settings = settings
            case events.Seated(player, name, enrolled=enrolled):
                self.entrants[player] = Entrant(player, name)
                if not (enrolled or self.drawn):
                    self.undrawn.add(player)
                elif self.undrawn:
                    self._reorder(sorted(self.entrants, key=self.undrawn.__contains__))
            # Once there has been a round, an entrant stays in the standings without a seat.
            case events.Unseated(player) if not self.begun or self.settings.format == "race":
                del self.entrants[player]
                self.undrawn.discard(player)
                self.history = [e for e in self.history if getattr(e, "player", None) != player]
            case events.Drawn(order):
                self._reorder(list(order))
                self.drawn, self.undrawn = True, set()

    def _apply_outcome(self, event: events.RoomEvent) -> None:
        match event:
            case events.RaceClosed(race, results=results):
                stage = self._stage()
                self.rounds.append(
                    Round(race=race, number=self.next_round, stage=stage, suits=self._suits)
                )
                self.history.append(Played(race, results))
            case events.Voided(race):
                self.rounds = [
                    replace(r, voided=True) if r.race == race else r for r in self.rounds
                ]
                self.history = without_latest_round(self.history)
            case events.Withdrawn(player, disqualified, between_rounds):
                self.history.append(Withdrew(player, disqualified, between_rounds))
            case events.MatchAwarded(player):
                self.history.append(Awarded(player))
            case events.PointsAdjusted(player, points, between_rounds):
                self.history.append(Adjusted(player, points, between_rounds))

    def _stage(self) -> str:
        # Not from the outlook: loading a room would then assess it once for every round.
        in_series = self.settings.format == "series" and self.next_round <= self.settings.rounds
        return "series" if in_series else "knockout"

    def _reorder(self, order: list[str]) -> None:
        self.entrants = {player: self.entrants[player] for player in order}
