"""A WebSocket as a `Peer`.

Frames are written straight to the transport. aiohttp's ``send_bytes`` makes one write a message
and waits for a client that does not read; here several messages share a write and nothing waits.
"""

import asyncio
from collections.abc import Callable
from struct import Struct

from spider_race import metrics

MAX_UNREAD = 1 << 20
"""Bytes waiting for a client, beyond the kernel's buffer, at which it is dropped."""

PING_AFTER = 7
"""Seconds between checks: a socket that was silent for one is pinged, and for two is dropped."""

_BINARY, _PING, _PONG = 0x82, 0x89, 0x8A
_SHORT_HEADERS = tuple(bytes((_BINARY, size)) for size in range(126))
_MEDIUM_HEADER, _LONG_HEADER = Struct("!BBH").pack, Struct("!BBQ").pack


class SocketPeer:
    __slots__ = ("_interrupt", "_pinged", "_queued", "_timer", "_transport", "close_code", "heard")

    def __init__(self, transport: asyncio.Transport, interrupt: Callable[[], None]) -> None:
        """``interrupt`` stops the socket's handler, which then does the closing handshake."""
        self._transport, self._interrupt = transport, interrupt
        self._queued: list[bytes] = []
        self._pinged = False
        self._timer = asyncio.get_running_loop().call_later(PING_AFTER, self._check_pulse)
        self.heard = False
        self.close_code: int | None = None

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
        if self.close_code is None:
            self.flush()
            self.close_code = code
            self._timer.cancel()
            self._interrupt()

    def pong(self, payload: bytes) -> None:
        self._write(bytes((_PONG, len(payload))) + payload)

    def _write(self, data: bytes) -> None:
        transport = self._transport
        if self.close_code is not None or transport.is_closing():
            return
        if transport.get_write_buffer_size() > MAX_UNREAD:
            metrics.STALLED.inc()
            transport.abort()  # Abort: close() waits for a peer that never reads.
        else:
            transport.write(data)

    def _check_pulse(self) -> None:
        if self._pinged and not self.heard:
            self._transport.abort()
            return
        self._pinged, self.heard = not self.heard, False
        if self._pinged:
            self._write(bytes((_PING, 0)))
        self._timer = asyncio.get_running_loop().call_later(PING_AFTER, self._check_pulse)
