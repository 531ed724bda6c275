"""The life of one WebSocket: reading from it, and closing it in bounded time."""

import asyncio
from collections.abc import Awaitable, Callable

from aiohttp import WSMsgType, web

from spider_protocol import notices
from spider_protocol.codec import encode
from spider_protocol.errors import Close
from spider_race import metrics
from spider_race.runtime import Line
from spider_race.web.peer import SocketPeer

JOIN_WITHIN = 10
"""Seconds that a socket has for a ``join`` that is accepted."""

_CLOSE_WITHIN = 1
_YIELD_EVERY = 32


class Visit:
    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        self.peer = SocketPeer(transport, self._interrupt)
        self._socket, self._transport = socket, transport
        self._deadline: asyncio.Timeout | None = None

    async def run(self, serve: Callable[[], Awaitable[None]]) -> None:
        """Serve until that ends or the peer is closed, then close without ever hanging."""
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
            self.peer.close(code)
            try:
                async with asyncio.timeout(_CLOSE_WITHIN):
                    await self._socket.close(code=self.peer.close_code or code)
            except TimeoutError:
                self._transport.abort()

    async def next_frame(self) -> bytes | None:
        """Return the next message, or None once the socket has closed."""
        while True:
            kind, data, _ = await self._socket.receive()
            self.peer.heard = True
            if kind is WSMsgType.BINARY:
                frame: bytes = data
                return frame
            if kind is WSMsgType.TEXT:
                return b""  # Like any frame that is not msgpack, it gets bad_message in its turn.
            if kind is WSMsgType.PING:
                self.peer.pong(data)
            elif kind is not WSMsgType.PONG:
                return None
            await asyncio.sleep(0)

    async def listen(self, line: Line) -> None:
        try:
            if self._deadline and self.peer.close_code is None:
                self._deadline.reschedule(None)
            received = 0
            while (frame := await self.next_frame()) is not None:
                line.receive(frame)
                received += 1
                if received % _YIELD_EVERY == 0:
                    await asyncio.sleep(0)  # Receiving what is already buffered does not yield.
        finally:
            line.hang_up()

    def refuse(self, error: notices.Error) -> None:
        metrics.REFUSALS.labels(error.code).inc()
        self.peer.queue(encode(error))
        self.peer.flush()

    def _interrupt(self) -> None:
        if self._deadline and not self._deadline.expired():
            self._deadline.reschedule(0)
