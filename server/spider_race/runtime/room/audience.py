"""The clients in a room."""

from spider_race.rooms.access.presence import Guest
from spider_race.runtime.peer import Peer


class Connection:
    """A guest in a room of this node, and the peer that reaches them."""

    def __init__(self, guest: Guest, peer: Peer, *, past: bool) -> None:
        self.guest, self.peer = guest, peer
        self.seated, self.present = guest.seated, True
        self.past = past
        """Whether it is sent a tournament's past."""
        self.holding = False
        """Whether the peer has a frame from the last beat that is not flushed yet."""


class Audience:
    def __init__(self) -> None:
        self.seated: dict[str, Connection] = {}
        self._present: dict[Connection, None] = {}
        self._everyone: tuple[Connection, ...] | None = None

    @property
    def everyone(self) -> tuple[Connection, ...]:
        """Those here now: a broadcast must not reach one whose welcome comes after it."""
        if self._everyone is None:
            self._everyone = tuple(self._present)
        return self._everyone

    def add(self, connection: Connection) -> None:
        self._present[connection] = None
        if connection.seated:
            self.seated[connection.guest.id] = connection
        self._everyone = None

    def remove(self, connection: Connection) -> None:
        del self._present[connection]
        connection.present = False
        self.seated.pop(connection.guest.id, None)
        self._everyone = None
