"""What a room asks of its tournament: entry, the schedule, the log and what is shown of it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar

from msgspec.structs import replace

from spider_protocol import requests
from spider_protocol.errors import Code
from spider_protocol.models import Result, Settings
from spider_protocol.tournament import Standing, TournamentState
from spider_race import facts
from spider_race.facts import Fact
from spider_race.facts.copies import copies, rules_of
from spider_race.formats import rulings
from spider_race.formats.base import Cell, Lineup
from spider_race.formats.history import SCORING
from spider_race.formats.state import TournamentSoFar
from spider_race.races.matches import match_ranks
from spider_race.races.race import Race
from spider_race.races.track import Phase
from spider_race.words import Key, Refusal

MAX_LOG = 2_000
_PLAYERS_SHARE = MAX_LOG // 2
"""What entrants can fill of the log by their own acts."""
DRAW_AHEAD = 60_000
"""How long before a set start the seeding is drawn, so that the entrants see it."""

_STILL_IN = ("racing", "bye", "waiting")


@dataclass
class Tournament(TournamentSoFar):
    defaults: ClassVar = {"undo": "safe", "watch": "progress", "grace": 0, "hints": False}

    _view: TournamentState | None = field(default=None, compare=False)

    def apply(self, fact: facts.RoomFact) -> None:
        super().apply(fact)
        if not isinstance(fact, facts.Readied):
            self._view = None

    def unannounce(self, said: facts.Said) -> None:
        super().unannounce(said)
        self._view = None

    def check_entry(self, *, by_host: bool) -> None:
        if self.begun and (self.outlook.finished or self.outlook.stage == "knockout"):
            raise Refusal(Code.ROOM_LOCKED, "entry_over")
        if self.settings.entry == "roster" and not by_host:
            raise Refusal(Code.ROOM_LOCKED, "entry_by_link")

    def reinstating(self, player: str, name: str, reason: str, now: int) -> list[Fact]:
        if player in self.entrants:
            return rulings.about_an_entrant(self, requests.Reinstate(player, reason), now)
        return self.note(now, "log_entered", player=player, name=name)

    def leaving(self, player: str, now: int, *, by_choice: bool) -> list[Fact]:
        happened: list[Fact] = []
        if self.begun and not self.outlook.finished and player not in self.history.rulings.gone:
            happened.append(self.withdrawal(player))
        # Anyone can come and go again and again, which must not fill the organiser's log.
        if happened or not by_choice or len(self.log) < _PLAYERS_SHARE:
            key: Key = "log_left" if by_choice else "log_removed"
            happened += self.note(now, key, player=player, name=self.entrants[player])
        return happened

    @property
    def next_at(self) -> int | None:
        return None if self.held else self.scheduled_at

    @staticmethod
    def rules_for(settings: Settings, round_: int) -> Settings:
        if round_ <= len(settings.round_suits):
            return replace(settings, suits=settings.round_suits[round_ - 1])
        return settings

    @staticmethod
    def check(settings: Settings) -> None:
        if settings.repeat:
            raise Refusal(
                Code.BAD_SETTING, "setting_needs", name="repeat", other="format", value="race"
            )

    def check_change(self, new: Settings, changed: Collection[str]) -> None:
        super().check_change(new, changed)
        if self.number > 1 and new.format == "race":
            raise Refusal(Code.BAD_SETTING, "setting_fixed", name="format")
        shape = [name for name in changed if name in ("rounds", "cut", "best_of")]
        if not (shape and self.played):
            return
        if not self._may_reopen and (self.outlook.finished or self.outlook.stage == "knockout"):
            raise Refusal(Code.BAD_SETTING, "setting_too_late", name=shape[0])
        if new.rounds < self.played:
            raise Refusal(Code.BAD_SETTING, "setting_too_few_rounds")

    @property
    def _may_reopen(self) -> bool:
        """Ending a series early can be taken back until a knockout has been played on it."""
        return bool(self.planned_rounds) and self.settings.rounds == self.played

    def lineup(self, present: Collection[str]) -> Lineup:
        rulings.require_unfinished(self)
        if len(self.outlook.racers) < (1 if self.played else 2):
            raise Refusal(Code.NOT_NOW, "too_few_entrants")
        return Lineup(self.outlook.racers, self.outlook.pairs)

    def starting(self, now: int, chance: Random) -> list[Fact]:
        return [*([] if self.drawn else rulings.draw(self, now, chance)), facts.Scheduled(None)]

    def may_enter(self, race: Race, player: str) -> bool:
        is_in = player in self.entrants and player not in self.history.rulings.gone
        return is_in and not race.deal.pairs

    def awaits_newcomers(self, race: Race) -> bool:
        return not (race.deal.pairs or race.racers.keys() >= set(self.outlook.racers))

    def _scored(self, race: Race, ended: facts.Ended, now: int) -> list[Fact]:
        starts = [race.racers[result.id].start or 0 for result in ended.results]
        ranks = match_ranks(copies(ended.results, Result), starts)
        closed = facts.RaceClosed(race.number, ended.winners, ended.results, ranks, scoring=SCORING)
        if self.settings.round_break and ended.reason != "voided":
            return [closed, facts.Scheduled(now + self.settings.round_break * 1000)]
        return [closed]

    def due(self, now: int, chance: Random) -> list[Fact]:
        outlook = self.outlook
        # Voiding the last round reopens an event, whose racers may have left since. Withdraw them.
        if gone := [player for player in outlook.racers if player not in self.seated]:
            return [self.withdrawal(player) for player in gone]
        if outlook.finished and self.scheduled_at is not None:
            return [facts.Scheduled(None)]
        if finish := self.finishing(now):
            return finish
        if (draw_at := self._draw_at()) is not None and now >= draw_at:
            return rulings.draw(self, now, chance)
        return []

    def finishing(self, now: int) -> list[Fact]:
        outlook = self.outlook
        if outlook.finished and not self.history.final:
            standings = copies(outlook.standings, facts.FinalStanding)
            bracket = copies(outlook.bracket, facts.FinalMatch)
            awardable = tuple(sorted(outlook.awardable))
            return [facts.EventFinished(now, outlook.stage, standings, bracket, awardable)]
        return []

    def deadlines(self) -> Iterable[int | None]:
        return self.next_at, self._draw_at()

    def _draw_at(self) -> int | None:
        return None if self.next_at is None or len(self.undrawn) < 2 else self.next_at - DRAW_AHEAD

    def require_organiser(self) -> None:
        self.require_log_space()

    def require_log_space(self, *, by_host: bool = True) -> None:
        if len(self.log) >= (MAX_LOG if by_host else _PLAYERS_SHARE):
            raise Refusal(Code.NOT_NOW, "log_full")

    def note(self, now: int, key: Key, **details: Any) -> list[Fact]:
        # Of the acts that a full log does not stop, only this one can be repeated without end.
        if key == "log_called_off" and len(self.log) >= MAX_LOG:
            return []
        return [facts.Noted(now, key, details)]

    def rule(self, request: requests.Ruling, now: int, chance: Random) -> list[Fact]:
        return rulings.decide(self, request, now, chance)

    def running_again(self, seeded: Sequence[str], now: int) -> list[Fact]:
        if not (self.history.final and self.track.between_races):
            raise Refusal(Code.NOT_NOW, "tournament_not_over")
        undrawn = tuple(player for player in self.seated if player not in seeded)
        happened: list[Fact] = [facts.EventOpened(self.number + 1, tuple(seeded), undrawn)]
        if self.planned_rounds:
            rules = rules_of(replace(self.settings, rounds=self.planned_rounds))
            happened.append(facts.Configured(rules, None))
        return [*happened, *self.note(now, "log_event_opened", event=self.number + 1)]

    def standings(self) -> tuple[bool, tuple[Standing, ...]]:
        view = self.view()
        return view.finished, view.standings

    def view(self) -> TournamentState:
        if self._view is None:
            self._view = self._described()
        return self._view

    def sheet(self) -> list[list[Cell]]:
        view = self.view()
        headings, *rows = super().sheet()
        for row, line in zip(rows, view.standings, strict=True):
            if view.stage == "knockout" and line.status in _STILL_IN:
                row[0] = None  # They have no place yet.
            row += [*self._details(line).values(), line.status, line.hints]
        blank = Standing(id="", name="", place=0, points=0, seed=0)
        return [[*headings, *self._details(blank), "status", "hints"], *rows]

    def _details(self, line: Standing) -> dict[str, Cell]:
        """Return the columns that a series adds to the sheet."""
        if self.settings.format != "series":
            return {}
        earned = line.rounds or (None,) * min(self.played, self.settings.rounds)
        return {f"round_{number}": got for number, got in enumerate(earned, start=1)} | {
            "adjustment": line.adjustment,
            "finishes": line.finishes,
            "runs": line.runs,
            "seconds": line.ms / 1000,
            "tiebreak": line.tiebreak,
        }

    def _described(self) -> TournamentState:
        outlook, racing = self.outlook, self.track.phase is Phase.RACING
        finished = outlook.finished and not racing
        return TournamentState(
            finished=finished,
            drawn=self.drawn or (bool(self.entrants) and not self.undrawn),
            stage=outlook.stage,
            round=self.next_round - finished,
            next_at=self.scheduled_at,
            held=self.held,
            standings=rulings.with_those_allowed(self),
            bracket=outlook.bracket,
            rounds=tuple(self.rounds),
            log=tuple(self.log),
            announcement=self.announcement,
            last_round=racing
            and self.settings.clock == "shared"
            and self.stage_of(self.next_round + 1) != "series",
            undrawn=len(self.undrawn),
            event=self.number,
            planned_rounds=self.planned_rounds if self._may_reopen else None,
        )
