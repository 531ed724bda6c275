"""A seat in a room that outlives its sockets."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Literal, Self, TypeVar

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from spider_protocol import requests
from spider_protocol.changes import Change, Drifted
from spider_protocol.client.address import Address
from spider_protocol.client.dial import dial, redial
from spider_protocol.client.mirror import Mirror
from spider_protocol.client.outbox import Outbox
from spider_protocol.codec import decode_notice, encode
from spider_protocol.errors import Close, Code, Refused
from spider_protocol.limits import VERSION
from spider_protocol.models import Board, Level
from spider_protocol.notices import Ack, Done, Error, Keys, Notice, RaceStarted, Welcome

_N = TypeVar("_N", bound=Notice)

BACKLOG = 10_000
RATE_LIMIT_PAUSE = 1.0
_BEGIN, _WATCH_AGAIN = -(2**53), 1 - 2**53
"""The ids of the client's own requests, which no program is likely to use."""

_LEFT = ("left", "The client has left the room.")
_FINAL: dict[int | None, tuple[str, str]] = {
    Close.NORMAL: _LEFT,
    Close.REPLACED: (Code.REPLACED, "A newer connection took this seat."),
    Close.REMOVED: (Code.REMOVED, "The host took this seat away."),
}


class Closed(Exception):
    """The client has stopped for good.

    ``code`` is ``left``, ``replaced``, ``removed``, or that of the refusal of a reconnect.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


@asynccontextmanager
async def join(
    url: str,
    name: str | None = None,
    *,
    role: Literal["player", "spectator"] = "player",
    key: str | None = None,
    token: str | None = None,
    bot: Level | None = None,
    program: bool = False,
    player_key: str | None = None,
) -> AsyncIterator["Client"]:
    """Join the room at ``url`` for the length of an ``async with`` block.

    A key or a token may also be in the URL's fragment. Entering raises `Refused` if the server
    says no and `OSError` if it cannot be reached; from then on the client reconnects by itself.
    Leaving the block keeps the seat, for a later `join` with `Client.token`.
    """
    address = Address.parse(url)
    request = requests.Join(
        VERSION,
        address.room,
        role,
        name,
        key or address.key,
        token or address.token,
        bot,
        player_key=player_key,
        program=program,
        past=True,
    )
    socket_url = address.socket_url(role)
    socket, welcome = await dial(socket_url, request)
    client = Client(socket, welcome)
    running = asyncio.create_task(client._run(socket_url, request))
    try:
        yield client
    finally:
        client._stop(Closed(*_LEFT))
        # Close first: the handshake needs a reader to clear the frames ahead of the server's.
        try:
            await client._socket.close()
        finally:
            running.cancel()
            await asyncio.wait([running])
        if not running.cancelled():
            running.result()


class Client(Mirror):
    """A player or a spectator in a room, as `join` gives it. Iterate over it for its notices.

    Its attributes follow the room whether or not the notices are read. Methods raise `Closed`
    once it has stopped.
    """

    def __init__(self, socket: ClientConnection, welcome: Welcome) -> None:
        self._socket = socket
        self._online = False
        self._closed: Closed | None = None
        self._outbox = Outbox()
        self._resume_at = 0.0
        # Counts the events after which a request other than an action may not have been heard.
        self._setbacks = 0
        self._watched: tuple[str, ...] = ()
        self._new_key: str | None = None
        self._is_caster = welcome.caster
        self._own_resign = False
        self._begin_answer: Done | Error | None = None
        self._unread: deque[Notice] = deque(maxlen=BACKLOG)
        self._changed = asyncio.Event()
        self._receive(welcome)

    @property
    def online(self) -> bool:
        """False while reconnecting, and once stopped."""
        return self._online

    @property
    def playing(self) -> bool:
        """Whether the player is in a running race and can still act."""
        return self._closed is None and super().playing

    async def begin(self) -> Board:
        """Begin the attempt at an own-clock race, and return the board after the countdown.

        Raises `Refused` if the server says no, or if the race ends first.
        """
        race = self.room.race

        def is_over() -> bool:
            return self.room.race != race or self.ended is not None

        def has_begun() -> bool:
            mine = self.progress.get(self.you)
            return is_over() or (mine is not None and mine.start is not None)

        async def ask() -> None:
            await self.send(requests.Begin(race, id=_BEGIN))
            setbacks, self._begin_answer = self._setbacks, None
            await self.until(lambda: self._begin_answer or self._setbacks != setbacks)
            error = self._begin_answer
            if isinstance(error, Error) and error.code != Code.RATE_LIMITED:
                raise Refused(error.code, error.message)

        await ask()
        while not (isinstance(self._begin_answer, Done) or has_begun()):
            await ask()
        await self.until(lambda: self.playing or is_over())
        if self.board is None or not self.playing:
            raise Refused(Code.NOT_RACING, "The race ended before the deal.")
        return self.board

    async def move(self, source: int, count: int, target: int) -> Board:
        """Move cards. Return the whole board once the move is stored, or raise `Refused`."""
        return await self._act(requests.Move(0, source, count, target))

    async def deal(self) -> Board:
        """Deal from the stock. Returns and raises as `move` does."""
        return await self._act(requests.Deal(0))

    async def undo(self) -> Board:
        """Take back the last move or deal. Returns and raises as `move` does."""
        return await self._act(requests.Undo(0))

    async def restart(self) -> Board:
        """Go back to this deal's opening position. Returns and raises as `move` does."""
        return await self._act(requests.Restart(0))

    async def next(self) -> Board:
        """Leave this deal of a rush for the next. Returns and raises as `move` does."""
        return await self._act(requests.Next(0))

    async def resign(self) -> None:
        """Give up the race, if still playing, and wait until the server has taken note."""
        race = self._outbox.race

        def done() -> bool:
            return not self.playing or self._outbox.race != race

        async def attempt() -> None:
            await self.send(requests.Resign(race))
            self._own_resign = True
            setbacks = self._setbacks
            await self.until(lambda: done() or self._setbacks != setbacks)

        while not done():
            await attempt()

    async def watch(self, *players: str) -> None:
        """Keep these players' boards in `boards`, in place of any others, whenever they show."""
        await self.send(requests.Watch(players))

    async def send(self, request: requests.Request) -> None:
        """Send a request other than an action, once online. A refusal comes as a notice.

        Unlike an action, it is not sent again if the connection drops under it.
        """
        if isinstance(request, requests.Action | requests.Join):
            raise TypeError("The client numbers actions itself: use the method of that name.")
        await self._rest()
        await self.until(lambda: self._online)
        if isinstance(request, requests.Resign):
            self._own_resign = False
        if isinstance(request, requests.Watch):
            self._watched = request.players
            self.boards = {who: b for who, b in self.boards.items() if who in request.players}
        with suppress(ConnectionClosed):
            await self._socket.send(encode(request))

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait until ``condition()`` is true. It is asked now and after every notice."""
        while not condition():
            if self._closed:
                raise self._closed
            await self._changed.wait()

    async def wait_for(self, kind: type[_N], where: Callable[[_N], object] | None = None) -> _N:
        """Read notices up to the first of this kind that ``where`` accepts, and return it.

        Raises `Refused` if it first meets the refusal of something given to `send`.
        """
        while True:
            await self.until(lambda: self._unread)
            notice = self._unread.popleft()
            if isinstance(notice, kind) and (where is None or where(notice)):
                return notice
            if isinstance(notice, Error) and notice.request:
                raise Refused(notice.code, notice.message)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Notice:
        try:
            await self.until(lambda: self._unread)
        except Closed:
            raise StopAsyncIteration from None
        return self._unread.popleft()

    async def _act(self, action: requests.Action) -> Board:
        if self._closed:
            raise self._closed
        answer: asyncio.Future[Board] = asyncio.get_running_loop().create_future()
        self._outbox.add(action, answer)
        self._wake()
        return await answer

    async def _run(self, url: str, request: requests.Join) -> None:
        try:
            while True:
                await self._converse()
                if self._closed or self._socket.close_code in _FINAL:
                    return
                again = replace(request, token=self.token, key=self._key_for(request))
                self._socket, welcome = await redial(url, again)
                self._receive(welcome)
        except Refused as refused:
            self._stop(Closed(refused.code, refused.message))
        finally:
            self._stop(Closed(*_FINAL.get(self._socket.close_code, _LEFT)))
            self._socket.transport.abort()

    async def _converse(self) -> None:
        writing = asyncio.create_task(self._write())
        try:
            with suppress(ConnectionClosed):
                while True:
                    if message := decode_notice(await self._socket.recv(decode=False)):
                        self._receive(message)
        except Drifted:
            self._socket.transport.abort()  # The next socket's welcome puts everything right.
        finally:
            self._online = False
            self._wake()
            writing.cancel()
            await asyncio.wait([writing])

    async def _write(self) -> None:
        with suppress(ConnectionClosed):
            if self._watched:
                await self._socket.send(encode(requests.Watch(self._watched, id=_WATCH_AGAIN)))
            while True:
                await self._rest()
                if frame := self._outbox.next_frame():
                    await self._socket.send(frame)
                else:
                    await self._changed.wait()

    async def _rest(self) -> None:
        if (delay := self._resume_at - asyncio.get_running_loop().time()) > 0:
            await asyncio.sleep(delay)

    def _key_for(self, request: requests.Join) -> str | None:
        """A seat or a player keeps the host's rights, which must not go with a replaced key."""
        if request.role == "player" or (request.player_key and not self._is_caster):
            return None
        return request.key and (self._new_key or request.key)

    def _receive(self, message: Notice | Change) -> None:
        if self._closed:
            return
        notice = self._follow(message)
        match notice:
            case Welcome(race=race):
                self._outbox.welcomed(race, notice.seq, notice.board)
                self._online = True
                self._setbacks += 1
            case RaceStarted(race=race):
                self._outbox.started(race)
            case Ack(board=board):
                self._outbox.acked(board)
            case Keys(host_key):
                self._new_key = host_key
            case Error(seq=int()):
                if self._outbox.refused(notice):
                    self._slow_down()
            case Error(code=Code.RATE_LIMITED):
                self._slow_down()
            # The close that follows these two could be lost, and must not lead to a reconnect.
            case Error(code=Code.REPLACED | Code.REMOVED):
                self._stop(Closed(notice.code, notice.message))
        if isinstance(notice, Done | Error) and notice.id in (_BEGIN, _WATCH_AGAIN):
            self._begin_answer = notice if notice.id == _BEGIN else self._begin_answer
        elif not (isinstance(notice, Error) and self._is_dealt_with(notice)):
            self._unread.append(notice)
        self._wake()

    def _is_dealt_with(self, error: Error) -> bool:
        """An action's refusal goes to whoever made it, and `resign` sees to its own."""
        return error.seq is not None or (self._own_resign and error.request == "resign")

    def _slow_down(self) -> None:
        self._resume_at = asyncio.get_running_loop().time() + RATE_LIMIT_PAUSE
        self._setbacks += 1

    def _stop(self, reason: Closed) -> None:
        self._closed = self._closed or reason
        self._online = False
        self._outbox.fail(self._closed)
        self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
