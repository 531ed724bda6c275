"""A room: the sum of its events.

The other modules of this package decide: they look at a room, a request and the time, and return
events or raise a refusal. `Room.apply` alone changes a room, so replaying its log restores it.
"""

from collections import deque
from dataclasses import dataclass, field

from spider_protocol.models import Settings
from spider_race import formats
from spider_race.facts import events
from spider_race.races.track import Track
from spider_race.rooms.presence import Presence
from spider_race.rooms.seats import Seats

CHAT_KEPT = 50


@dataclass(slots=True)
class Room:
    code: str
    presence: Presence = field(compare=False)
    track: Track = field(init=False)
    format: formats.Format = field(init=False)
    seats: Seats = field(default_factory=Seats)
    host_hash: bytes = b""
    caster_hash: bytes = b""
    chosen: events.ChosenDeal | None = None
    locked: bool = False
    chat: deque[events.Said] = field(default_factory=lambda: deque(maxlen=CHAT_KEPT))
    chat_closed: bool = False
    muted: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.track = Track(self.presence.away_at)
        self.format = formats.Casual(self.track)

    @property
    def settings(self) -> Settings:
        return self.format.settings

    @property
    def is_busy(self) -> bool:
        """Whether something will happen here even if nobody is connected."""
        return not self.track.between_races or self.format.next_at is not None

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
        self.format = formats.after(self.format, event)
        return events.ROOM_STREAM

    def _apply_own(self, event: events.RoomEvent) -> None:
        match event:
            case events.Created(host_hash, caster_hash):
                self.host_hash, self.caster_hash = host_hash, caster_hash
            case events.Configured(deal=deal):
                self.chosen = deal
            case events.RaceOpened():
                self.chosen = None
            case events.Locked(locked):
                self.locked = locked
            case events.ChatClosed(closed):
                self.chat_closed = closed
            case events.Muted(player, muted):
                (self.muted.add if muted else self.muted.discard)(player)
