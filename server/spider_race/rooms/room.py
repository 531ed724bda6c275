"""A room: the sum of its facts.

The other modules of this package decide: they look at a room, a request and the time, and return
facts or raise a refusal. `Room.apply` alone changes a room, so replaying its log restores it.
"""

from collections import Counter, deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec.structs import replace

from spider_protocol.errors import Code
from spider_protocol.models import Settings
from spider_protocol.notices import Keys, Links
from spider_race import facts
from spider_race.facts.copies import settings_of
from spider_race.formats import FORMATS
from spider_race.formats.scorebook import Scorebook
from spider_race.formats.tournament import Tournament
from spider_race.races import attempts
from spider_race.races.race import Race
from spider_race.races.track import Track
from spider_race.rooms.access.presence import Presence
from spider_race.rooms.access.rights import Rights
from spider_race.rooms.access.seats import Seats
from spider_race.rooms.repeating import Repeats
from spider_race.rooms.usual import Usuals
from spider_race.words import Key, Refusal

CHAT_KEPT = 50


class Decision(NamedTuple):
    facts: list[facts.Fact]
    answer: Links | Keys | None = None
    """New secrets, for the one who asked. The facts hold only their hashes."""


@dataclass(slots=True)
class Room:
    code: str
    presence: Presence = field(compare=False)
    track: Track = field(init=False)
    settings: Settings = field(default_factory=Settings)
    heat: facts.HeatOpened | None = None
    kept_tournament: Tournament | None = None
    """The latest. One that the host has put aside is kept up until the first deal."""
    seats: Seats = field(default_factory=Seats)
    rights: Rights = field(default_factory=Rights)
    chosen: facts.ChosenDeal | None = None
    locked: bool = False
    chat: deque[facts.Said] = field(default_factory=lambda: deque(maxlen=CHAT_KEPT))
    chat_closed: bool = False
    chat_closed_to_all: bool = False
    muted: set[str] = field(default_factory=set)
    last_raced: dict[str, int] = field(default_factory=dict)
    """For each seat that has a result, its latest race."""
    wins: Counter[str] = field(default_factory=Counter)
    usuals: Usuals = field(default_factory=Usuals)
    repeats: Repeats = field(default_factory=Repeats)

    def __post_init__(self) -> None:
        self.track = Track(self.presence.away_at)

    @property
    def tournament(self) -> Tournament | None:
        return self.kept_tournament if self.settings.format in FORMATS else None

    @property
    def event(self) -> int:
        return self.tournament.number if self.tournament else 1

    @property
    def begun(self) -> bool:
        """Whether a race has been dealt in this event."""
        return self.tournament.book.begun if self.tournament else self.track.number > 0

    @property
    def entrants(self) -> Mapping[str, str]:
        """Names by id of all who hold a place in the room, with a seat or without."""
        if self.tournament:
            return self.tournament.book.entrants
        return {seat.id: seat.name for seat in self.seats}

    @property
    def next_round(self) -> int:
        return self.tournament.played + 1 if self.tournament else 1

    @property
    def next_at(self) -> int | None:
        """When the next round starts by itself."""
        tournament = self.tournament
        return tournament.scheduled_at if tournament and not tournament.held else None

    @property
    def is_busy(self) -> bool:
        """Whether a clock is running, which must stop if the room has no server."""
        race = self.track.running
        return race.is_ticking if race else not self.track.between_races

    def may_enter(self, race: Race, seat: str) -> bool:
        """Tell whether one who has no lane, in a race that takes latecomers, may have one."""
        if not (tournament := self.tournament):
            return True
        is_in = seat in tournament.book.entrants and seat not in tournament.book.rulings.gone
        return is_in and not race.deal.pairs

    def may_begin(self, seat: str) -> bool:
        race = self.track.running
        if race is None or not race.own_clock or seat not in self.seats:
            return False
        return not attempts.objection(race, seat, may_enter=self.may_enter(race, seat))

    def note(self, now: int, key: Key, **details: Any) -> list[facts.Fact]:
        """Return what puts an act in the public log, which only a tournament has."""
        return [facts.Noted(now, key, details)] if self.tournament else []

    def log_is_full(self, *, by_host: bool = True) -> bool:
        return self.tournament is not None and self.tournament.log.is_full(by_host=by_host)

    def require_log_space(self, *, by_host: bool = True) -> None:
        if self.log_is_full(by_host=by_host):
            raise Refusal(Code.NOT_NOW, "log_full")

    def apply(self, fact: facts.Fact) -> int:
        """Apply a fact, and return the number of the stream that it belongs in."""
        if isinstance(fact, facts.Said):
            self.chat.append(fact)
            return facts.CHAT_STREAM
        self.track.apply(fact)
        if isinstance(fact, facts.RaceFact):
            return self.track.number
        self._apply_own(fact)
        self.seats.apply(fact)
        self.rights.apply(fact, self.seats)
        self.usuals.apply(fact)
        self.repeats.apply(fact, self.settings)
        self.kept_tournament = self._tournament_after(fact)
        return facts.ROOM_STREAM

    def unsay(self, said: facts.Said) -> None:
        """Become what the log replays to once a line of chat has been deleted from it."""
        if said in self.chat:
            self.chat.remove(said)
        if kept := self.kept_tournament:
            self.kept_tournament = replace(kept, log=kept.log.without(said))

    def _tournament_after(self, fact: facts.RoomFact) -> Tournament | None:
        kept = self.kept_tournament
        if self.settings.format not in FORMATS:
            return kept.after(fact) if kept and not self.track.number else None
        if isinstance(fact, facts.EventOpened):
            return self._opened(fact)
        if kept:
            return kept.after(fact)
        return self._opened(facts.EventOpened(1, (), tuple(self.seats.held)))

    def _opened(self, fact: facts.EventOpened) -> Tournament:
        entrants = {seat: self.seats[seat].name for seat in (*fact.seeded, *fact.undrawn)}
        format_, undrawn = FORMATS[self.settings.format], frozenset(fact.undrawn)
        book = Scorebook(format_, self.settings, entrants, undrawn=undrawn)
        return Tournament(fact.number, book, tuple(entrants))

    def _apply_own(self, fact: facts.RoomFact) -> None:
        match fact:
            case facts.HeatOpened():
                self.heat = fact
            case facts.Configured(rules, deal):
                self.settings, self.chosen = settings_of(rules), deal
            case facts.EventOpened():
                self.wins.clear()
            case facts.RaceOpened():
                self.chosen = None
            case facts.RaceClosed(race, winners, racers=racers):
                self.wins.update(winners)
                self.last_raced |= dict.fromkeys(
                    self.seats.held if racers is None else racers, race
                )
            case facts.Folded(seat, into):
                self.wins[into] += self.wins.pop(seat, 0)
                if race := self.last_raced.pop(seat, 0):
                    self.last_raced[into] = max(race, self.last_raced.get(into, 0))
            case facts.Locked(locked):
                self.locked = locked
            case facts.ChatClosed(closed, to_all):
                self.chat_closed, self.chat_closed_to_all = closed, to_all
            case facts.Muted(seat, muted):
                (self.muted.add if muted else self.muted.discard)(seat)
