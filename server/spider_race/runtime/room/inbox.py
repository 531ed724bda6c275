"""What one client sends: how much it may, and what has to wait for a turn."""

from collections import deque
from functools import partial

from spider_protocol import notices, requests
from spider_protocol.codec import Malformed, decode_request
from spider_protocol.errors import Close, Code
from spider_race.allowance import Allowance
from spider_race.runtime.room.audience import Connection
from spider_race.runtime.room.live import LiveRoom
from spider_race.words import Refusal

BURST_SECONDS = 4
MAX_OVERRUN = 2_000
"""Messages over the rate limit, less those within it, at which a socket is closed."""

MAX_WAITING = 1 << 20
"""Bytes of a socket's messages that wait for a turn, at which it is closed."""

_LEAST_SIZE = 256
"""What a waiting message takes in memory, however short it is."""

_SHORT = 128
"""Bytes. A longer frame takes a turn just to be decoded."""

_ACTIONS = (requests.Move, requests.Deal, requests.Undo, requests.Restart, requests.Next)

_Waiting = tuple[bytes, bool, float]
"""A frame, whether it was within the rate limit, and when it was read.

Not the request: a flood of those would take many times the memory, and lengthen every collection.
"""


class Inbox:
    """A connection's `Line`. Its ``rate`` is in messages a second, or 0 for no limits at all."""

    def __init__(self, live: LiveRoom, connection: Connection, rate: int) -> None:
        self._live, self._connection, self._clock = live, connection, live.services.clock
        self._messages = Allowance(rate, rate * BURST_SECONDS) if rate else None
        self._chat, self._marks = Allowance(rate=1, burst=10), Allowance(rate=1, burst=20)
        self._pings = Allowance(rate=2, burst=10)
        self._overrun = self._waiting_bytes = 0
        self._line: deque[_Waiting | None] | None = None
        """What waits for a turn, if anything does. None in it stands for hanging up."""
        self._pressing = 0
        """How many in line wait for no crowd, since they lead up to a racer's action."""

    def receive(self, frame: bytes, waited: float = 0) -> None:
        """Serve an action at once. All else takes a turn, and so does whatever follows it."""
        if not self._connection.present:
            return
        in_limit = self._count_frame(now := self._clock())
        if self._overrun > MAX_OVERRUN or (self._waiting_bytes > MAX_WAITING and self._messages):
            self._live.dismiss(self._connection, Close.POLICY)
            return
        request = _decoded(frame) if len(frame) <= _SHORT else None
        acts = isinstance(request, _ACTIONS)
        # A wait would skew a client's clock. But each pong is a write, so a flood must wait.
        is_quick = acts or (isinstance(request, requests.Ping) and self._pings.take(now))
        if request and is_quick and not self._line:
            self._serve(request, in_limit, waited)
        else:
            self._line_up((frame, in_limit, self._clock.steady() - waited), is_action=acts)

    def hang_up(self) -> None:
        self._line_up(None)

    def _count_frame(self, now: int) -> bool:
        """Tell whether one more frame is within the rate limit."""
        if self._messages is None or self._messages.take(now):
            if self._overrun:
                self._overrun -= 1
            return True
        self._overrun += 1
        return False

    def _line_up(self, item: _Waiting | None, *, is_action: bool = False) -> None:
        self._waiting_bytes += _size_of(item)
        if self._line is None:
            self._line = deque()
            self._ask_for_turn()
        self._line.append(item)
        if is_action and self._connection.seated:
            self._pressing = len(self._line)

    def _ask_for_turn(self) -> None:
        """Only a client's first in line has a place in its room's, so none crowds out the rest."""
        self._live.services.turns.call((self._live.code, self._connection.seated), self._take_turn)

    def _take_turn(self) -> None:
        assert self._line
        if self._pressing:
            self._pressing -= 1
        elif self._live.fanout.is_behind:
            self._ask_for_turn()
            return
        item = self._line.popleft()
        self._waiting_bytes -= _size_of(item)
        if self._line and self._connection.present:
            self._ask_for_turn()
        else:
            self._line = None
        if item is None:
            self._live.dismiss(self._connection)
        elif self._connection.present:
            frame, in_limit, read_at = item
            self._serve(_decoded(frame), in_limit, self._clock.steady() - read_at)

    def _serve(self, request: requests.Request | notices.Error, in_limit: bool, ago: float) -> None:
        live, connection = self._live, self._connection
        if in_limit and isinstance(request, _ACTIONS):
            live.act(connection, request, ago)
        elif isinstance(request, notices.Error):
            live.answer(connection, request)
        elif not in_limit:
            live.refuse(connection, request, Refusal(Code.RATE_LIMITED, "too_fast"))
        else:
            live.serve(connection, request, partial(self._handle, request))

    def _handle(self, request: requests.Request, now: int) -> None:
        if self._messages:
            self._limit(request, now)
        self._live.services.handle(self._live, self._connection, request, now)

    def _limit(self, request: requests.Request, now: int) -> None:
        """Apply the tighter limits on requests that are stored for good."""
        if isinstance(request, requests.Ready | requests.Rename) and not self._marks.take(now):
            raise Refusal(Code.RATE_LIMITED, "too_fast")
        if isinstance(request, requests.Say):
            is_known = self._connection.seated or self._connection.guest.host
            if not (self._chat.take(now) and (is_known or self._live.gallery_chat.take(now))):
                raise Refusal(Code.RATE_LIMITED, "chat_too_fast")


def _decoded(frame: bytes) -> requests.Request | notices.Error:
    try:
        return decode_request(frame)
    except Malformed as malformed:
        return malformed.answer


def _size_of(item: _Waiting | None) -> int:
    return max(len(item[0]) if item else 0, _LEAST_SIZE)
