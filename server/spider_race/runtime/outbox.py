"""What a room has to store, and what it has to say once that is stored."""

from collections.abc import Sequence
from enum import Enum, auto

from spider_protocol.codec import encode
from spider_protocol.errors import Close
from spider_protocol.notices import Notice
from spider_race.facts.events import Event
from spider_race.rooms.presence import Guest
from spider_race.runtime.peer import Peer


class Recipient:
    """A guest, and the way to them."""

    __slots__ = ("__weakref__", "guest", "holding", "peer")

    def __init__(self, guest: Guest, peer: Peer) -> None:
        self.guest = guest
        self.peer = peer
        self.holding = False
        """Whether the peer has a frame from the last beat that is not flushed yet."""


class Pace(Enum):
    NOW = auto()
    BEAT = auto()
    """Wait to share a write with whatever is sent next, but only until the next beat."""


Delivery = tuple[Sequence[Recipient], bytes, Pace | Close]
"""To whom, the frame (or none, if empty), and when to send it or with which code to close."""


class Outbox:
    """Events and deliveries leave together, so nothing is shown that the commit does not hold."""

    __slots__ = ("actions", "deliveries", "streams")

    def __init__(self) -> None:
        self.streams: dict[int, list[Event]] = {}
        self.deliveries: list[Delivery] = []
        self.actions = 0

    def store(self, stream: int, event: Event) -> None:
        self.streams.setdefault(stream, []).append(event)

    def send(
        self, to: Sequence[Recipient], notice: Notice | None, how: Pace | Close = Pace.NOW
    ) -> None:
        if to:
            self.deliveries.append((to, b"" if notice is None else encode(notice), how))

    def take(self) -> tuple[dict[int, list[Event]], list[Delivery], int]:
        taken = self.streams, self.deliveries, self.actions
        self.streams, self.deliveries, self.actions = {}, [], 0
        return taken
