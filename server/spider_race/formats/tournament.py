"""A tournament: its scorebook, its schedule and its log.

It is a value that each fact leads on from, so what is worked out of one never goes stale.
"""

from functools import cached_property
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from spider_protocol.models import Settings
from spider_protocol.tournament import Round, TournamentState
from spider_race import facts
from spider_race.facts.copies import settings_of
from spider_race.formats import FORMATS
from spider_race.formats.log import Log
from spider_race.formats.objections import Objections, objector
from spider_race.formats.outlook import Outlook
from spider_race.formats.scorebook import Scorebook


class Running(NamedTuple):
    opened: facts.RaceOpened
    book: Scorebook
    """As it stood at the deal."""


class Tournament(Struct, frozen=True, dict=True, weakref=True):
    number: int
    """Which of the room's events this is."""
    book: Scorebook
    seated: tuple[str, ...]
    """The entrants who hold a seat: in the order that the event opened with, then as they came."""
    rounds: tuple[Round, ...] = ()
    """With the voided ones."""
    log: Log = Log()
    scheduled_at: int | None = None
    held: bool = False
    counting_down: bool = False
    running: Running | None = None
    planned_rounds: int | None = None
    """The rounds that a series was to have, if it was ended after the one just played."""

    @property
    def outlook(self) -> Outlook:
        return self.book.outlook

    @property
    def played(self) -> int:
        """How many rounds count."""
        return len(self.book.rounds)

    @property
    def in_knockout(self) -> bool:
        return bool(self.outlook.bracket) or not self.book.format.has_series

    @property
    def stage(self) -> str:
        """The format that it has come to. Only clients are told: ask `in_knockout`."""
        return "knockout" if self.in_knockout else self.book.settings.format

    @property
    def is_closed(self) -> bool:
        """Whether it is too late for a newcomer, and for a change of shape."""
        return self.book.begun and (self.outlook.finished or self.in_knockout)

    @property
    def may_reopen(self) -> bool:
        """Ending a series early can be taken back until a knockout has been played on it."""
        return bool(self.planned_rounds) and self.book.settings.rounds == self.played

    @property
    def between_races(self) -> bool:
        return not (self.counting_down or self.running)

    @cached_property
    def objections(self) -> Objections:
        at_the_deal = self.running.book if self.running else None
        return objector(self.book, at_the_deal, set(self.seated), between_races=self.between_races)

    @cached_property
    def view(self) -> TournamentState:
        book, racing = self.book, self.running is not None
        finished = self.outlook.finished and not racing
        standings = tuple(
            replace(line, may=tuple([act for act, key in self.objections(line).items() if not key]))
            for line in self.outlook.standings
        )
        return TournamentState(
            finished=finished,
            drawn=book.drawn or (bool(book.entrants) and not book.undrawn),
            stage=self.stage,
            round=self.played + (not finished),
            next_at=self.scheduled_at,
            held=self.held,
            standings=standings,
            bracket=self.outlook.bracket,
            rounds=self.rounds,
            log=self.log.entries,
            announcement=self.log.announcement,
            last_round=racing and book.settings.clock == "shared" and self._series_left < 2,
            undrawn=len(book.undrawn),
            event=self.number,
            planned_rounds=self.planned_rounds if self.may_reopen else None,
        )

    @property
    def _series_left(self) -> int:
        """How many rounds of the series are to come, with the one that is running."""
        return self.book.settings.rounds - self.played if self.book.format.has_series else 0

    def after(self, fact: facts.RoomFact) -> Self:
        changed = self._after(fact)
        book = changed.book.after(fact)
        return changed if book is changed.book else replace(changed, book=book)

    def _after(self, fact: facts.RoomFact) -> Self:
        match fact:
            case facts.Configured(rules):
                return self._configured(settings_of(rules))
            case facts.Seated(seat):
                return replace(self, seated=(*self.seated, seat))
            case facts.Unseated(seat):
                return replace(self, seated=tuple(other for other in self.seated if other != seat))
            case facts.Scheduled(at):
                return replace(self, scheduled_at=at)
            case facts.Held(held):
                return replace(self, held=held)
            case facts.CountdownSet(until):
                return replace(self, counting_down=until is not None)
            case facts.RaceOpened():
                return replace(self, counting_down=False, running=Running(fact, self.book))
            case facts.RaceClosed() if self.running:
                rounds = (*self.rounds, self._round(self.running.opened, fact))
                return replace(self, running=None, rounds=rounds, log=self.log.unhushed())
            case facts.Voided(race):
                marked = (replace(r, voided=True) if r.race == race else r for r in self.rounds)
                return replace(self, rounds=tuple(marked))
            case facts.Noted(hushed_in=race):
                hushed = self.running is not None and self.running.opened.race == race
                return replace(self, log=self.log.with_note(fact, hushed=hushed))
        return self

    def _configured(self, settings: Settings) -> Self:
        format_ = FORMATS.get(settings.format, self.book.format)  # It may have been put aside.
        book, was = replace(self.book, format=format_, settings=settings), self.book.settings
        if settings.rounds == was.rounds:
            return replace(self, book=book)
        planned = was.rounds if settings.rounds == self.played else None
        return replace(self, book=replace(book, final=None), planned_rounds=planned)

    def _round(self, opened: facts.RaceOpened, closed: facts.RaceClosed) -> Round:
        return Round(
            race=closed.race,
            number=self.played + 1,
            stage=self.book.settings.format if self._series_left > 0 else "knockout",
            suits=opened.suits,
            too_fast=tuple(r.id for r in closed.results if r.too_fast and not r.bot),
        )
