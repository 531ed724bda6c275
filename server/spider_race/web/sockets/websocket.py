"""One client's WebSocket, as a `Peer`: reading, writing, and closing in bounded time.

Frames are written straight to the transport. aiohttp's ``send_bytes`` makes one write a message
and waits for a client that does not read; here several messages share a write and nothing waits.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from struct import Struct
from time import monotonic

from aiohttp import WSMessage, WSMsgType, web

from spider_protocol import notices
from spider_protocol.codec import encode
from spider_protocol.errors import Close
from spider_race import metrics
from spider_race.runtime import Line
from spider_race.runtime.turns import Turns
from spider_race.web.sockets.read_queue import CLOSING, ReadQueue

JOIN_WITHIN = 10
"""Seconds that a socket has for a ``join`` that is accepted."""

MAX_UNREAD = 1 << 20
"""Bytes waiting for a client, beyond the kernel's buffer, at which it is dropped."""

PING_AFTER = 7
"""Seconds between checks: a socket that was silent for one is pinged, and for two is dropped."""

_LONGEST_WAIT = 60
_CLOSE_WITHIN = 1

_FRAME = WSMsgType.BINARY
_BINARY, _PING, _PONG = 0x82, 0x89, 0x8A
_SHORT_HEADERS = tuple(bytes((_BINARY, size)) for size in range(126))
_MEDIUM_HEADER, _LONG_HEADER = Struct("!BBH").pack, Struct("!BBQ").pack


class WebSocket:
    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, turns: Turns
    ) -> None:
        self._socket, self._transport, self._turns = socket, transport, turns
        self._reads = ReadQueue(transport, turns)
        self._queued: list[bytes] = []
        self._heard = self._pinged = False
        self._timer = asyncio.get_running_loop().call_later(PING_AFTER, self._check_pulse)
        self._deadline: asyncio.Timeout | None = None
        self._close_code: int | None = None

    async def run(self, serve: Callable[[], Awaitable[None]]) -> None:
        """Serve until that ends or `close` is called, then close without ever hanging."""
        code = Close.NORMAL
        try:
            async with asyncio.timeout(JOIN_WITHIN) as self._deadline:
                await serve()
        except TimeoutError:
            code = Close.POLICY
        except Exception:
            code = Close.FAULT  # Not 1000, which would tell the client never to come back.
            raise
        finally:
            self._deadline = None
            self.close(code)
            try:
                async with asyncio.timeout(_CLOSE_WITHIN):
                    await self._socket.close(code=self._close_code or code)
            except TimeoutError:
                self._transport.abort()
            if self._transport.get_write_buffer_size():
                asyncio.get_running_loop().call_later(_CLOSE_WITHIN, self._drop_if_unread)
            # aiohttp keeps a failed close's exception, which refers back to the socket.
            # A crowd's worth of such cycles would wait for a full collection, and make it long.
            if error := self._socket.exception():
                error.__traceback__ = error.__context__ = None

    async def next_frame(self) -> bytes | None:
        """Return the next message, or None once the socket has closed."""
        message = await self._socket.receive()
        if not self._reads.at:
            # It came with the handshake, which RFC 6455 forbids, and so did not come in slices.
            self._transport.abort()
            return None
        return await self._frame_from(message)

    async def _frame_from(self, message: WSMessage) -> bytes | None:
        """Return a message's frame, or if it is a ping or a pong, the frame that comes next."""
        while True:
            kind, data, _ = message
            self._heard = True
            if kind is WSMsgType.BINARY:
                frame: bytes = data
                return frame
            if kind is WSMsgType.TEXT:
                return b""  # Like any frame that is not msgpack, it gets bad_message in its turn.
            if kind is WSMsgType.PING:
                self._write(bytes((_PONG, len(data))) + data)
            elif kind is not WSMsgType.PONG:
                await self._turns.take(CLOSING)
                return None
            await self._reads.wait_a_turn()
            message = await self._socket.receive()

    @contextmanager
    def waiting_for_us(self) -> Iterator[None]:
        """Do not count against `JOIN_WITHIN` the time that a join waits behind a crowd."""
        began = asyncio.get_running_loop().time()
        self._extend(_LONGEST_WAIT)
        try:
            with self._reads.held():
                yield
        finally:
            self._extend(asyncio.get_running_loop().time() - began - _LONGEST_WAIT)

    async def listen(self, line: Line, room: str | None, *, plays: bool) -> None:
        self._reads.enter(room, plays=plays)
        try:
            if self._deadline and self._close_code is None:
                self._deadline.reschedule(None)
            while True:
                message = await self._socket.receive()
                # Nearly every message is a frame, and a move is cheap enough for a call to show.
                frame = message.data if message.type is _FRAME else await self._frame_from(message)
                if frame is None:
                    break
                self._heard = True
                line.receive(frame, monotonic() - self._reads.at)
        finally:
            line.hang_up()

    def refuse(self, error: notices.Error) -> None:
        metrics.REFUSALS.labels(error.code).inc()
        self.queue(encode(error))
        self.flush()

    def queue(self, frame: bytes) -> None:
        size = len(frame)
        if size < 126:
            header = _SHORT_HEADERS[size]
        elif size < 1 << 16:
            header = _MEDIUM_HEADER(_BINARY, 126, size)
        else:
            header = _LONG_HEADER(_BINARY, 127, size)
        self._queued += (header, frame)

    def flush(self) -> None:
        if self._queued:
            self._write(b"".join(self._queued))
            self._queued.clear()

    def close(self, code: int) -> None:
        if self._close_code is None:
            self.flush()
            self._close_code = code
            self._timer.cancel()
            if self._deadline:
                self._turns.call(CLOSING, self._stop)

    def _stop(self) -> None:
        if self._deadline and not self._deadline.expired():
            self._deadline.reschedule(0)  # Stops `run`, which does the closing handshake.

    def _drop_if_unread(self) -> None:
        """A closed transport keeps its file until all is sent, which may be never."""
        if self._transport.get_write_buffer_size():
            self._transport.abort()

    def _extend(self, seconds: float) -> None:
        deadline = self._deadline
        if deadline and self._close_code is None and not deadline.expired():
            deadline.reschedule((deadline.when() or 0) + seconds)

    def _write(self, data: bytes) -> None:
        transport = self._transport
        if self._close_code is not None or transport.is_closing():
            return
        if transport.get_write_buffer_size() > MAX_UNREAD:
            metrics.STALLED.inc()
            transport.abort()  # Abort: close() waits for a peer that never reads.
        else:
            transport.write(data)

    def _check_pulse(self) -> None:
        if self._pinged and not self._heard:
            self._transport.abort()
            return
        self._pinged, self._heard = not self._heard, False
        if self._pinged:
            self._write(bytes((_PING, 0)))
        self._timer = asyncio.get_running_loop().call_later(PING_AFTER, self._check_pulse)
