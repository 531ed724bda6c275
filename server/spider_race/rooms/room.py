"""A room: the sum of its events.

The other modules of this package decide: they look at a room, a request and the time, and return
events or raise a refusal. `Room.apply` alone changes a room, so replaying its log restores it.
"""

from collections import deque
from dataclasses import dataclass, field

from spider_protocol.errors import Code, Refused
from spider_protocol.models import Settings
from spider_race.rooms import events
from spider_race.rooms.presence import Presence
from spider_race.rooms.race import Race, Racer, State
from spider_race.rooms.roster import Roster
from spider_race.rooms.tournament import Tournament

CHAT_KEPT = 50


@dataclass(slots=True)
class Room:
    code: str
    presence: Presence = field(compare=False)
    host_hash: bytes = b""
    caster_hash: bytes = b""
    settings: Settings = field(default_factory=Settings)
    chosen: events.ChosenDeal | None = None
    locked: bool = False
    countdown_until: int | None = None
    races: int = 0
    """The number of the current or latest race."""
    race: Race | None = None
    """That race, if its stream has been applied."""
    racing: bool = False
    roster: Roster = field(default_factory=lambda: Roster({}))
    tournament: Tournament = field(default_factory=Tournament)
    chat: deque[events.Said] = field(default_factory=lambda: deque(maxlen=CHAT_KEPT))

    def apply(self, event: events.Event) -> int:
        """Apply an event, and return the number of the stream that it belongs in."""
        if isinstance(event, events.RaceEvent):
            if isinstance(event, events.Dealt):
                self.race = Race.dealt(self.races, event)
            elif self.race:
                self.race.apply(event)
            return self.races
        if isinstance(event, events.Said):
            self.chat.append(event)
            return events.CHAT_STREAM
        self._apply_own(event)
        self.roster.apply(event)
        self.tournament.apply(event)
        return events.ROOM_STREAM

    @property
    def is_tournament(self) -> bool:
        return self.settings.format != "race"

    @property
    def phase(self) -> str:
        if self.racing:
            return "racing"
        if self.countdown_until is not None:
            return "countdown"
        return "results" if self.races else "lobby"

    @property
    def running(self) -> Race | None:
        """The race, unless it has ended."""
        return self.race if self.racing else None

    @property
    def between_races(self) -> bool:
        return not self.racing and self.countdown_until is None

    @property
    def is_busy(self) -> bool:
        """Whether something will happen here even if nobody is connected."""
        return not self.between_races or self.next_round_at is not None

    @property
    def next_round_at(self) -> int | None:
        return self.tournament.next_at if self.is_tournament and not self.tournament.held else None

    def still_playing(self, player: str) -> Racer | None:
        racer = self.race.racers.get(player) if self.racing and self.race else None
        return racer if racer and racer.playing else None

    def shown_state(self, racer: Racer, now: int) -> State:
        """Return a racer's state, with `State.AWAY` for one who has long been disconnected."""
        if not racer.playing:
            return racer.state
        away_at = self.presence.away_at(racer.id)
        away = away_at is not None and (now >= away_at or not racer.appeared)
        return State.AWAY if away else State.PLAYING

    def deputy(self, now: int) -> str | None:
        """Return who may start races while the host is gone. A tournament has no deputy."""
        since = self.presence.deputy_at()
        if self.is_tournament or since is None or now < since:
            return None
        return next((p for p in self.presence.players if not self.roster.seats[p].bot), None)

    def require_between_races(self) -> None:
        if not self.between_races:
            raise Refused(Code.NOT_NOW, "That has to wait until this race has ended.")

    def require_race(self, number: int | None) -> None:
        """Refuse a request that names another race than the current one."""
        if number is not None and number != self.races:
            raise Refused(Code.WRONG_RACE, "That was meant for another race.")

    def _apply_own(self, event: events.RoomEvent) -> None:
        match event:
            case events.Created(host_hash, caster_hash):
                self.host_hash, self.caster_hash = host_hash, caster_hash
            case events.Configured(settings, deal):
                self.settings, self.chosen = settings, deal
            case events.Locked(locked):
                self.locked = locked
            case events.CountdownSet(until):
                self.countdown_until = until
            case events.RaceOpened(race):
                self.races, self.racing = race, True
                self.race = self.chosen = self.countdown_until = None
            case events.RaceClosed():
                self.racing = False
