"""A room: the sum of its events.

The other modules of this package decide: they look at a room, a request and the time, and return
events or raise a refusal. `Room.apply` alone changes a room, so replaying its log restores it.
"""

from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from spider_protocol.models import Settings
from spider_protocol.notices import Keys, Links
from spider_race.facts import events
from spider_race.formats import Casual, Format, Heat, Tournament
from spider_race.races import attempts
from spider_race.races.track import Track
from spider_race.rooms.presence import Presence
from spider_race.rooms.rights import Rights
from spider_race.rooms.seats import Seats

CHAT_KEPT = 50


class Decision(NamedTuple):
    events: list[events.Event]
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
    chosen: events.ChosenDeal | None = None
    locked: bool = False
    chat: deque[events.Said] = field(default_factory=lambda: deque(maxlen=CHAT_KEPT))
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
    def heat(self) -> events.HeatOpened | None:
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

    def apply(self, event: events.Event) -> int:
        """Apply an event, and return the number of the stream that it belongs in."""
        if isinstance(event, events.Said):
            self.chat.append(event)
            return events.CHAT_STREAM
        self.track.apply(event)
        if isinstance(event, events.RaceEvent):
            return self.track.number
        self._apply_own(event)
        self.seats.apply(event)
        self.rights.apply(event, self.seats)
        self._apply_to_formats(event)
        return events.ROOM_STREAM

    def unsay(self, said: events.Said) -> None:
        """Become what the log replays to once a line of chat has been deleted from it."""
        if said in self.chat:
            self.chat.remove(said)
        if self.tournament:
            self.tournament.unannounce(said)

    def _apply_to_formats(self, event: events.RoomEvent) -> None:
        casual = self.casual
        casual.apply(event)
        if isinstance(event, events.EventOpened):
            self.tournament = Tournament.opened(casual, event)
        elif casual.begun and self.settings.format == "race":
            self.tournament = None
        elif self.tournament:
            self.tournament.apply(event)
        elif self.settings.format != "race":
            self.tournament = Tournament.opened(
                casual, events.EventOpened(1, (), (*casual.seated,))
            )

    def _apply_own(self, event: events.RoomEvent) -> None:
        match event:
            case events.HeatOpened():
                self.casual = Heat(self.track, opened=event)
            case events.Configured(deal=deal):
                self.chosen = deal
            case events.RaceOpened():
                self.chosen = None
            case events.RaceClosed(race, racers=racers):
                self.last_raced |= dict.fromkeys(
                    self.seats.held if racers is None else racers, race
                )
            case events.Folded(seat, into):
                self.format.wins[into] += self.format.wins.pop(seat, 0)
                if race := self.last_raced.pop(seat, 0):
                    self.last_raced[into] = max(race, self.last_raced.get(into, 0))
            case events.Locked(locked):
                self.locked = locked
            case events.ChatClosed(closed, to_all):
                self.chat_closed, self.chat_closed_to_all = closed, to_all
            case events.Muted(player, muted):
                (self.muted.add if muted else self.muted.discard)(player)
