"""A room: the sum of its events.

The other modules of this package decide: they look at a room, a request and the time, and return
events or raise a refusal. `Room.apply` alone changes a room, so replaying its log restores it.
"""

from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from spider_protocol.models import Settings
from spider_protocol.notices import Keys, Links
from spider_race import facts
from spider_race.formats import Casual, Format, Heat, Tournament
from spider_race.races import attempts
from spider_race.races.track import Track
from spider_race.rooms.access.presence import Presence
from spider_race.rooms.access.rights import Rights
from spider_race.rooms.access.seats import Seats

CHAT_KEPT = 50


class Decision(NamedTuple):
    facts: list[facts.Fact]
    answer: Links | Keys | None = None
    """New secrets, for the one who asked. The events hold only their hashes."""


@dataclass(slots=True)
class Room:
    code: str
    presence: Presence = field(compare=False)
    track: Track = field(init=False)
    casual: Casual = field(init=False)
    tournament: Tournament | None = None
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

    def __post_init__(self) -> None:
        self.track = Track(self.presence.away_at)
        self.casual = Casual(self.track)

    @property
    def format(self) -> Format:
        return (
            self.tournament if self.tournament and self.settings.format != "race" else self.casual
        )

    @property
    def settings(self) -> Settings:
        return self.casual.settings

    @property
    def heat(self) -> facts.HeatOpened | None:
        return self.casual.opened if isinstance(self.casual, Heat) else None

    @property
    def is_busy(self) -> bool:
        """Whether a clock is running, which must stop if the room has no server."""
        race = self.track.running
        return race.is_ticking if race else not self.track.between_races

    def may_begin(self, player: str) -> bool:
        race = self.track.running
        if race is None or not race.own_clock or player not in self.seats:
            return False
        return not attempts.objection(race, player, may_enter=self.format.may_enter(race, player))

    def apply(self, fact: facts.Fact) -> int:
        """Apply an event, and return the number of the stream that it belongs in."""
        if isinstance(fact, facts.Said):
            self.chat.append(fact)
            return facts.CHAT_STREAM
        self.track.apply(fact)
        if isinstance(fact, facts.RaceFact):
            return self.track.number
        self._apply_own(fact)
        self.seats.apply(fact)
        self.rights.apply(fact, self.seats)
        self._apply_to_formats(fact)
        return facts.ROOM_STREAM

    def unsay(self, said: facts.Said) -> None:
        """Become what the log replays to once a line of chat has been deleted from it."""
        if said in self.chat:
            self.chat.remove(said)
        if self.tournament:
            self.tournament.unannounce(said)

    def _apply_to_formats(self, fact: facts.RoomFact) -> None:
        casual = self.casual
        casual.apply(fact)
        if isinstance(fact, facts.EventOpened):
            self.tournament = Tournament.opened(casual, fact)
        elif casual.begun and self.settings.format == "race":
            self.tournament = None
        elif self.tournament:
            self.tournament.apply(fact)
        elif self.settings.format != "race":
            self.tournament = Tournament.opened(casual, facts.EventOpened(1, (), (*casual.seated,)))

    def _apply_own(self, fact: facts.RoomFact) -> None:
        match fact:
            case facts.HeatOpened():
                self.casual = Heat(self.track, opened=fact)
            case facts.Configured(deal=deal):
                self.chosen = deal
            case facts.RaceOpened():
                self.chosen = None
            case facts.RaceClosed(race, racers=racers):
                self.last_raced |= dict.fromkeys(
                    self.seats.held if racers is None else racers, race
                )
            case facts.Folded(seat, into):
                self.format.wins[into] += self.format.wins.pop(seat, 0)
                if race := self.last_raced.pop(seat, 0):
                    self.last_raced[into] = max(race, self.last_raced.get(into, 0))
            case facts.Locked(locked):
                self.locked = locked
            case facts.ChatClosed(closed, to_all):
                self.chat_closed, self.chat_closed_to_all = closed, to_all
            case facts.Muted(player, muted):
                (self.muted.add if muted else self.muted.discard)(player)
