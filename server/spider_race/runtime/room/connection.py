"""The clients in a room: what each may send, and whose boards they follow."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from spider_protocol import requests
from spider_protocol.errors import Code
from spider_race.allowance import Allowance
from spider_race.rooms.access.presence import Guest
from spider_race.runtime.peer import Peer
from spider_race.runtime.turns import Turns
from spider_race.words import Refusal

BURST_SECONDS = 4
MAX_OVERRUN = 2_000
"""Messages over the rate limit, less those within it, at which a socket is closed."""

MAX_WAITING = 1 << 20
"""Bytes of a socket's messages that wait for a turn, at which it is closed."""

_LEAST_SIZE = 256
"""What a waiting message takes in memory, however short it is."""


_Waiting = tuple[bytes, bool, float]
"""A frame, whether it was within the rate limit, and when it was read. A collection skips it."""


class Terms(NamedTuple):
    """How a client is spoken to, and how fast it may speak."""

    past: bool
    """Whether it is sent a tournament's past."""
    rate: int
    """Messages a second; 0 for no limit."""


class _Room(Protocol):
    code: str

    @property
    def is_behind(self) -> bool: ...

    def receive(self, connection: "Connection", frame: bytes, waited: float, /) -> None: ...

    def serve_late(
        self, connection: "Connection", frame: bytes, in_limit: bool, read_at: float, /
    ) -> None: ...

    def leave(self, connection: "Connection", /) -> None: ...


class Connection:
    """A guest in a room of this node, and the peer that reaches them. It is that peer's `Line`."""

    def __init__(self, room: _Room, turns: Turns, guest: Guest, peer: Peer, terms: Terms) -> None:
        self._room, self._turns, self.guest, self.peer = room, turns, guest, peer
        self.past, rate = terms
        self.seated, self.present = guest.seated, True
        self.holding = False
        """Whether the peer has a frame from the last beat that is not flushed yet."""
        self._messages = Allowance(rate, rate * BURST_SECONDS) if rate else None
        self._chat, self._marks = Allowance(rate=1, burst=10), Allowance(rate=1, burst=20)
        self._pings: Allowance | None = None
        self._overrun = 0
        self.waiting = 0
        """Bytes that wait for a turn. Until there are none, whatever comes must wait too."""
        self._line: deque[_Waiting | None] | None = None
        """None in it stands for hanging up."""
        self._pressing = 0
        """How many in line wait for no crowd, since they lead up to a player's action."""

    def receive(self, frame: bytes, waited: float = 0) -> None:
        self._room.receive(self, frame, waited)

    def hang_up(self) -> None:
        self.line_up(None)

    def line_up(self, item: _Waiting | None, *, is_action: bool = False) -> None:
        """Have something served in a turn of its own, after all that this client sent earlier."""
        self.waiting += _size_of(item)
        if self._line is None:
            self._line = deque()
            self._ask_for_turn()
        self._line.append(item)
        if is_action and self.seated:
            self._pressing = len(self._line)

    def _ask_for_turn(self) -> None:
        """Only a client's first in line has a place in its room's, so none crowds out the rest."""
        self._turns.call((self._room.code, self.seated), self._take_turn)

    def _take_turn(self) -> None:
        assert self._line
        if self._pressing:
            self._pressing -= 1
        elif self._room.is_behind:
            self._ask_for_turn()
            return
        item = self._line.popleft()
        self.waiting -= _size_of(item)
        if self._line and self.present:
            self._ask_for_turn()
        else:
            self._line, self.waiting = None, 0
        if item:
            self._room.serve_late(self, *item)
        else:
            self._room.leave(self)

    def may_ping_at_once(self, now: int) -> bool:
        """A wait would skew a client's clock. But each pong is a write, so a flood must wait."""
        self._pings = self._pings or Allowance(rate=2, burst=10)
        return self._pings.take(now)

    def count_frame(self, now: int) -> bool:
        """Tell whether one more frame is within the rate limit."""
        if self._messages is None or self._messages.take(now):
            if self._overrun:
                self._overrun -= 1
            return True
        self._overrun += 1
        return False

    @property
    def is_flooding(self) -> bool:
        return self._overrun > MAX_OVERRUN or (self.waiting > MAX_WAITING and bool(self._messages))

    def limit(self, request: requests.Request, gallery_chat: Allowance, now: int) -> None:
        """Apply the tighter limits on requests that are stored for good."""
        if self._messages is None:
            return
        if isinstance(request, requests.Ready | requests.Rename) and not self._marks.take(now):
            raise Refusal(Code.RATE_LIMITED, "too_fast")
        if isinstance(request, requests.Say):
            # Spectators are many and anonymous, so they also share one allowance.
            is_known = self.guest.seated or self.guest.host
            if not (self._chat.take(now) and (is_known or gallery_chat.take(now))):
                raise Refusal(Code.RATE_LIMITED, "chat_too_fast")


def _size_of(item: _Waiting | None) -> int:
    return max(len(item[0]) if item else 0, _LEAST_SIZE)


class Audience:
    def __init__(self) -> None:
        self.seated: dict[str, Connection] = {}
        self._present: dict[Connection, None] = {}
        self.watchers: dict[str, set[Connection]] = {}
        """By the racer that they watch."""
        self._everyone: tuple[Connection, ...] | None = None

    @property
    def everyone(self) -> tuple[Connection, ...]:
        """Those here now: a broadcast must not reach one whose welcome comes after it."""
        if self._everyone is None:
            self._everyone = tuple(self._present)
        return self._everyone

    def add(self, connection: Connection) -> None:
        self._present[connection] = None
        if connection.guest.seated:
            self.seated[connection.guest.id] = connection
        self._everyone = None

    def remove(self, connection: Connection) -> None:
        del self._present[connection]
        connection.present = False
        self.seated.pop(connection.guest.id, None)
        self._everyone = None
        self.watch(connection, ())

    def watch(self, connection: Connection, players: Sequence[str]) -> None:
        for player, watchers in list(self.watchers.items()):
            watchers.discard(connection)
            if not watchers:
                del self.watchers[player]
        for player in players:
            self.watchers.setdefault(player, set()).add(connection)
