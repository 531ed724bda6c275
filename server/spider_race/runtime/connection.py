"""One client in a room: decoding what it sends, limiting it, and answering refusals in order."""

from typing import Protocol

from spider_protocol import notices, requests
from spider_protocol.codec import Malformed, decode_request, encode, type_of
from spider_protocol.errors import Close, Code, Refused
from spider_race import metrics
from spider_race.allowance import Allowance
from spider_race.runtime.live import LiveRoom
from spider_race.runtime.outbox import Recipient
from spider_race.words import Refusal, error_of

BURST_SECONDS = 4
MAX_OVERRUN = 2_000
"""Messages over the rate limit, less those within it, at which a socket is closed."""

_ACTIONS = (requests.Move, requests.Deal, requests.Undo)


class Services(Protocol):
    """What a connection needs from beyond its room."""

    def hint(self, live: LiveRoom, recipient: Recipient, request: requests.AskHint) -> None: ...

    def add_bot(
        self, live: LiveRoom, host: Recipient, request: requests.AddBot, now: int
    ) -> None: ...

    def failed(self, live: LiveRoom) -> None:
        """Called while handling an exception that nobody expected."""


class Connection:
    """The `Line` of a client whose room is on this node."""

    __slots__ = ("_chat", "_live", "_marks", "_messages", "_overrun", "_recipient", "_services")

    def __init__(self, live: LiveRoom, recipient: Recipient, services: Services, rate: int) -> None:
        self._live, self._recipient, self._services = live, recipient, services
        self._messages = Allowance(rate, rate * BURST_SECONDS) if rate else None
        self._chat = Allowance(rate=1, burst=10) if rate else None
        self._marks = Allowance(rate=1, burst=20) if rate else None
        self._overrun = 0

    def receive(self, frame: bytes) -> None:
        live = self._live
        if live.closed or self._recipient not in live.audience:
            return
        try:
            self._receive(frame, live.clock())
        except Exception:
            self._services.failed(live)

    def hang_up(self) -> None:
        try:
            self._live.leave(self._recipient)
        except Exception:
            self._services.failed(self._live)

    def _receive(self, frame: bytes, now: int) -> None:
        allowed = self._is_allowed(now)
        if self._overrun > MAX_OVERRUN:
            self._live.expel(self._recipient, Close.POLICY)
            return
        try:
            request = decode_request(frame)
        except Malformed as malformed:
            self._refuse(malformed.answer)
            return
        try:
            if not allowed:
                raise Refusal(Code.RATE_LIMITED, "too_fast")
            self._live.catch_up(now)
            self._handle(request, now)
        except Refused as refusal:
            seq = request.seq if isinstance(request, _ACTIONS) else None
            self._refuse(error_of(refusal, seq=seq, request=type_of(request), id=request.id))

    def _handle(self, request: requests.Request, now: int) -> None:
        live, recipient = self._live, self._recipient
        if isinstance(request, _ACTIONS):
            live.act(recipient, request, now)
            return
        match request:
            case requests.Ping(sent):
                # Not through the outbox: a wait for the commit would skew the client's clock.
                recipient.peer.queue(encode(notices.Pong(sent, now)))
                recipient.peer.flush()
            case requests.Join():
                raise Refusal(Code.BAD_MESSAGE, "already_joined")
            case requests.Watch():
                live.watch(recipient, request)
            case requests.AskHint():
                self._services.hint(live, recipient, request)
            case requests.AddBot():
                self._services.add_bot(live, recipient, request, now)
            case requests.Say() if not self._may_chat(now):
                raise Refusal(Code.RATE_LIMITED, "chat_too_fast")
            # Each is stored for good, and read whenever the room is.
            case requests.Ready() if self._marks and not self._marks.take(now):
                raise Refusal(Code.RATE_LIMITED, "too_fast")
            case _:
                live.ask(recipient, request, now)

    def _is_allowed(self, now: int) -> bool:
        if self._messages is None or self._messages.take(now):
            if self._overrun:
                self._overrun -= 1
            return True
        self._overrun += 1
        return False

    def _may_chat(self, now: int) -> bool:
        guest = self._recipient.guest
        if self._chat is None:
            return True
        # Spectators are many and anonymous, so they also share one allowance.
        return self._chat.take(now) and (
            guest.seated or guest.host or self._live.gallery_chat.take(now)
        )

    def _refuse(self, error: notices.Error) -> None:
        metrics.REFUSALS.labels(error.code).inc()
        self._live.answer(self._recipient, error)
