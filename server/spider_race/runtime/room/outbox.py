"""What a room has to store, and what it has to say once that is stored."""

from collections.abc import Iterable, Sequence

from spider_protocol.changes import Change
from spider_protocol.codec import encode
from spider_protocol.errors import Close
from spider_protocol.notices import Notice
from spider_race.facts import Fact
from spider_race.runtime.room.audience import Audience, Connection
from spider_race.runtime.room.fanout import Delivery, Pace
from spider_race.store import Entry


class Outbox:
    """Facts and deliveries leave together, so nothing is shown that the commit does not hold."""

    __slots__ = ("actions", "audience", "deliveries", "entries", "restate", "streams")

    def __init__(self, audience: Audience) -> None:
        self.audience = audience
        self.streams: dict[int, list[Fact]] = {}
        self.entries: list[Entry] = []
        self.deliveries: list[Delivery] = []
        self.actions = 0
        self.restate = False
        """Whether to tell the store when the room is next due, even with no fact to store."""

    @property
    def is_owed_a_commit(self) -> bool:
        return bool(self.streams) or self.restate

    def store(self, stream: int, fact: Fact) -> None:
        self.streams.setdefault(stream, []).append(fact)

    def send(
        self, to: Sequence[Connection], notice: Notice | Change | None, how: Pace | Close = Pace.NOW
    ) -> None:
        if to:
            self.deliveries.append((to, b"" if notice is None else encode(notice), how))

    def broadcast(self, notice: Notice | Change | None, pace: Pace = Pace.NOW) -> None:
        self.send(self.audience.everyone, notice, pace)

    def take(self) -> tuple[dict[int, list[Fact]], list[Entry], list[Delivery], int]:
        taken = self.streams, self.entries, self.deliveries, self.actions
        self.streams, self.entries, self.deliveries = {}, [], []
        self.actions, self.restate = 0, False
        return taken


def abandon(deliveries: Iterable[Delivery], code: Close) -> None:
    """Send none of these, but do close the peers that the room has already let go."""
    for connections, _, how in deliveries:
        if isinstance(how, Close):
            # REMOVED and NORMAL make a client forget its token, which is wrong if nothing was
            # stored. REPLACED stands, or the old tab would reconnect and take the seat back.
            for connection in connections:
                connection.peer.close(code if how in (Close.REMOVED, Close.NORMAL) else how)
