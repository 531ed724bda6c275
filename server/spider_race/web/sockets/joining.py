"""The ``/ws`` route: letting a socket in, and getting it into its room."""

from collections.abc import Awaitable, Callable

from aiohttp import web
from msgspec.structs import replace

from spider_protocol.codec import Malformed, decode_request, type_of
from spider_protocol.errors import Close, Code, Refused
from spider_protocol.limits import MAX_FRAME
from spider_protocol.requests import Action, Join
from spider_race import metrics
from spider_race.rooms.access.admission import names_a_secret
from spider_race.runtime import Line, Peer
from spider_race.runtime.turns import Turns
from spider_race.text import room_code
from spider_race.web.cookies import Cookies
from spider_race.web.guard import Guard
from spider_race.web.sockets.websocket import WebSocket
from spider_race.words import Refusal, error_of

JoinRoom = Callable[[Peer, Join], Awaitable[Line]]
"""Admits a client to its room, wherever that is, or raises a refusal."""

MAX_BEFORE_JOIN = 100
"""Frames that a socket may send before a ``join`` is accepted."""

_USUAL_JOIN = 1024
"""Bytes. A longer frame, or any but the first, takes a turn just to be decoded."""


class Sockets:
    def __init__(self, join_room: JoinRoom, guard: Guard, turns: Turns) -> None:
        self._join_room, self._guard, self._turns = join_room, guard, turns
        self._peers: set[WebSocket] = set()
        metrics.SOCKETS.set_function(lambda: len(self._peers))

    async def handle(self, request: web.Request) -> web.StreamResponse:
        self._guard.check_origin(request)
        address = self._guard.address(request)
        # Compression costs 100 KB a socket. Pings are `WebSocket`'s, at less cost a message.
        socket = web.WebSocketResponse(
            compress=False, autoping=False, autoclose=False, max_msg_size=MAX_FRAME + 1
        )
        transport = request.transport
        if transport is None or not await _upgrade(socket, request):
            raise Refusal(Code.BAD_MESSAGE, "sockets_only")
        socket.headers.clear()  # They are sent, and would stay for as long as the socket.
        client, cookie = (
            WebSocket(socket, transport, self._turns),
            Cookies(request, self._guard).key,
        )
        self._peers.add(client)
        try:
            await client.run(lambda: self._serve(client, address, cookie))
        finally:
            self._peers.discard(client)
        return socket

    async def close_all(self, app: web.Application) -> None:
        for peer in self._peers:
            peer.close(Close.RESTARTING)

    async def _serve(self, client: WebSocket, address: str, cookie: str | None) -> None:
        try:
            with self._guard.socket(address):
                if admitted := await self._admit(client, address, cookie):
                    line, join = admitted
                    await client.listen(line, room_code(join.room), plays=join.role == "player")
        except Refused as refusal:
            # Told over the socket, because a page cannot read the body of a failed handshake.
            client.refuse(error_of(refusal))
            client.close(Close.TRY_LATER)

    async def _admit(
        self, client: WebSocket, address: str, cookie: str | None
    ) -> tuple[Line, Join] | None:
        for earlier in range(MAX_BEFORE_JOIN):
            frame = await client.next_frame()
            if frame is None:
                return None
            if earlier or len(frame) > _USUAL_JOIN:
                with client.waiting_for_us():
                    await self._turns.take("strangers")
            try:
                join = _as_join(frame, cookie)
            except Malformed as malformed:
                client.refuse(malformed.answer)
                continue
            try:
                with client.waiting_for_us():
                    return await self._join(client, join, address), join
            except Refused as refusal:
                client.refuse(error_of(refusal, request="join", id=join.id))
                if refusal.code == Code.UNAVAILABLE:
                    client.close(Close.TRY_LATER)
                    return None
        client.close(Close.POLICY)
        return None

    async def _join(self, peer: Peer, join: Join, address: str) -> Line:
        # A classmate's guessing must not keep players from their seats, so a token is still tried.
        if not names_a_secret(join):
            self._guard.wrong_codes.check(address)
        try:
            return await self._join_room(peer, join)
        except Refused as refusal:
            self._guard.wrong_codes.check(address)
            if refusal.code == Code.NO_SUCH_ROOM:
                self._guard.wrong_codes.count(address)
            raise


async def _upgrade(socket: web.WebSocketResponse, request: web.Request) -> bool:
    try:
        await socket.prepare(request)
    except (web.HTTPBadRequest, ValueError, ConnectionError):
        return False
    return True


def _as_join(frame: bytes, cookie: str | None) -> Join:
    request = decode_request(frame)
    if isinstance(request, Join):
        if request.cookie and not request.player_key:
            return replace(request, player_key=cookie)
        return replace(request, cookie=False)
    seq = request.seq if isinstance(request, Action) else None
    refusal = Refusal(Code.BAD_MESSAGE, "join_first")
    raise Malformed(error_of(refusal, seq=seq, request=type_of(request), id=request.id))
