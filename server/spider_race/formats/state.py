"""How far a tournament has come, as the room's events leave it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from msgspec.structs import replace

from spider_protocol.tournament import LogEntry, Round
from spider_race import facts
from spider_race.formats import knockout, series
from spider_race.formats.base import Format
from spider_race.formats.history import History, Outlook
from spider_race.races.track import Phase
from spider_race.words import Key, english


@dataclass(kw_only=True)
class TournamentSoFar(Format):
    history: History
    undrawn: set[str]
    """Those who came by the room's link, and have no seeding yet."""
    drawn: bool = False
    rounds: list[Round] = field(default_factory=list)
    """With the voided ones."""
    log: list[LogEntry] = field(default_factory=list)
    announcement: str | None = None
    scheduled_at: int | None = None
    held: bool = False
    planned_rounds: int | None = None
    """The rounds that a series was to have, while it stands ended after the one just played."""
    _suits: int = 0
    """Of the running or latest round."""
    _hushed: dict[int, LogEntry] = field(default_factory=dict)
    """Lines of the log as they will read when the running race is over."""
    _assessed: tuple[History, Outlook] | None = field(default=None, compare=False)

    @classmethod
    def opened(cls, room: Format, fact: facts.EventOpened) -> Self:
        """Return a new event, with a room's track, rules and names."""
        entrants = {player: room.seated[player] for player in (*fact.seeded, *fact.undrawn)}
        return cls(
            room.track,
            settings=room.settings,
            number=fact.number,
            seated=dict(entrants),
            history=History(room.settings, entrants),
            undrawn=set(fact.undrawn),
        )

    @property
    def entrants(self) -> Mapping[str, str]:
        return self.history.entrants

    @property
    def outlook(self) -> Outlook:
        if self._assessed is None or self._assessed[0] is not self.history:
            self._assessed = self.history, assess(self.history)
        return self._assessed[1]

    @property
    def played(self) -> int:
        """How many rounds count."""
        return len(self.history.rounds)

    @property
    def next_round(self) -> int:
        return self.played + 1

    def stage_of(self, round_: int) -> str:
        in_series = self.settings.format == "series" and round_ <= self.settings.rounds
        return "series" if in_series else "knockout"

    def withdrawal(self, player: str, *, disqualified: bool = False) -> facts.Withdrawn:
        between_rounds, undrawn = self.track.between_races, self.may_redraw
        return facts.Withdrawn(player, disqualified, between_rounds, disqualified, undrawn)

    @property
    def may_redraw(self) -> bool:
        """Whether nothing rests on the draw yet."""
        return not (self.played or self.history.awarded_since(0) or self.track.running)

    def apply(self, fact: facts.RoomFact) -> None:
        rounds, history = self.settings.rounds, self.history
        super().apply(fact)
        match fact:
            case facts.Configured() if self.settings.rounds != rounds:
                self.planned_rounds = rounds if self.settings.rounds == self.played else None
            case facts.Seated(player, enrolled=enrolled) if player not in self.entrants:
                if not (enrolled or self.drawn):
                    self.undrawn.add(player)
                elif self.undrawn:  # A roster is seeded above those who await the draw.
                    history = history.after(fact)
                    history = history.seeded(
                        sorted(history.entrants, key=self.undrawn.__contains__)
                    )
            case facts.Unseated(player) if not self.begun:
                self.undrawn.discard(player)
            case facts.SeedingDrawn():
                self.drawn, self.undrawn = True, set()
            case facts.Scheduled(at):
                self.scheduled_at = at
            case facts.Held(held):
                self.held = held
            case facts.Noted():
                self._note(fact)
            case _:
                self._apply_to_rounds(fact)
        self.history = history.after(fact)

    def unannounce(self, said: facts.Said) -> None:
        """Have the log say that an announcement was removed, in place of what it said."""
        key: Key = "log_announcement_removed"
        self.announcement = None
        for index, entry in enumerate(self.log):
            if (entry.at, entry.key, entry.args) == (
                said.at,
                "log_announcement",
                {"text": said.text},
            ):
                entry = self.log[index] = LogEntry(said.at, english(key, {}), key, {})
            if entry.key.startswith("log_announcement"):
                self.announcement = entry.args.get("text")

    def _apply_to_rounds(self, fact: facts.RoomFact) -> None:
        match fact:
            case facts.RaceOpened(suits=suits):
                self._suits = suits
            case facts.RaceClosed(race, results=results):
                number, stage = self.next_round, self.stage_of(self.next_round)
                too_fast = tuple(r.id for r in results if r.too_fast and not r.bot)
                self.rounds.append(
                    Round(
                        race=race, number=number, stage=stage, suits=self._suits, too_fast=too_fast
                    )
                )
                while self._hushed:
                    index, entry = self._hushed.popitem()
                    self.log[index] = entry
            case facts.Voided(race):
                index = race - self.rounds[0].race
                self.rounds[index] = replace(self.rounds[index], voided=True)

    def _note(self, note: facts.Noted) -> None:
        entry = LogEntry(note.at, english(note.key, note.details), note.key, note.details)
        if self.track.phase is Phase.RACING and self.track.number == note.hushed_in:
            self._hushed[len(self.log)] = entry
            details = {name: value for name, value in note.details.items() if name != "reason"}
            entry = replace(entry, text=english(note.key, details), args=details)
        self.log.append(entry)
        if note.key.startswith("log_announcement"):
            self.announcement = note.details.get("text")


def assess(history: History) -> Outlook:
    """Work out where a tournament stands."""
    in_format = series.assess if history.settings.format == "series" else knockout.play_off
    outlook = history.final or in_format(history)
    # A title that was forfeited to nobody stays vacant, as it does in the bracket.
    vacant = outlook.finished and outlook.bracket and outlook.bracket[-1].winner is None
    lines = [
        replace(line, place=2)
        if line.place == 1 and (vacant or line.status == "disqualified")
        else line
        for line in outlook.standings
    ]
    tallies = history.rounds[-1].tallies if history.rounds else {}
    if hinted := {player: tally.hints for player, tally in tallies.items() if tally.hints}:
        lines = [replace(line, hints=hinted.get(line.id, 0)) for line in lines]
    if history.final:
        lines = [replace(line, name=history.entrants[line.id]) for line in lines]
    if not history.begun:  # While entrants may still come, one who has no rival has not won.
        lines = [replace(s, status="waiting") if s.status == "done" else s for s in lines]
        outlook = replace(outlook, finished=False, awardable=frozenset())
    if not (outlook.finished or history.rounds):
        lines.sort(key=lambda line: line.seed)
    return replace(outlook, standings=tuple(lines))
