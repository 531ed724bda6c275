"""Just enough of a WebSocket client, at a fraction of a library's cost a frame."""

import asyncio
from abc import ABC, abstractmethod
from itertools import cycle
from time import perf_counter
from typing import cast
from urllib.parse import urlsplit

_BINARY, _CLOSE, _PING, _PONG = 0x82, 0x88, 0x89, 0x8A
# Fixed, so that frames can be encoded once. Not zero, which a server may skip unmasking.
_MASK = b"\x53\x70\x69\x64"
_HANDSHAKE = (
    "GET {path} HTTP/1.1\r\nHost: {host}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: U3BpZGVyIFJhY2UgbG9hZA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def frame(payload: bytes, opcode: int = _BINARY) -> bytes:
    """Return a message of under 64 KB as it goes on the wire."""
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    masked = bytes(byte ^ mask for byte, mask in zip(payload, cycle(_MASK)))
    return bytes([opcode]) + length + _MASK + masked


class WebSocket(asyncio.Protocol, ABC):
    transport: asyncio.Transport

    def __init__(self) -> None:
        self.is_open = False
        self.bytes_heard = 0
        self._unread = b""

    @abstractmethod
    def on_message(self, payload: bytes, now: float) -> None: ...

    @abstractmethod
    def on_fault(self, reason: str) -> None: ...

    async def dial(self, origin: str, path: str) -> None:
        url = urlsplit(origin)
        loop = asyncio.get_running_loop()
        await loop.create_connection(lambda: self, url.hostname or "", url.port or 80)
        self.transport.write(_HANDSHAKE.format(path=path, host=url.netloc).encode())

    def close(self) -> None:
        self.transport.write(frame((1000).to_bytes(2), _CLOSE))
        self.transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self.on_fault("The server dropped a socket.")

    def data_received(self, data: bytes) -> None:
        now = perf_counter()
        self.bytes_heard += len(data)
        data = self._unread + data
        at, available = 0 if self.is_open else self._read_handshake(data), len(data)
        while self.is_open and at + 2 <= available:
            start, size = at + 2, data[at + 1]
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            end = start + size
            if end > available:
                break
            if data[at] == _BINARY:
                self.on_message(data[start:end], now)
            else:
                self._on_control(data[at], data[start:end])
            at = end
        self._unread = data[at:]

    def _read_handshake(self, data: bytes) -> int:
        head, ended, _ = data.partition(b"\r\n\r\n")
        self.is_open = bool(ended) and head.startswith(b"HTTP/1.1 101")
        if ended and not self.is_open:
            self.on_fault(f"The server refused a socket: {head.splitlines()[0].decode()}")
        return len(head) + len(ended) if ended else 0

    def _on_control(self, opcode: int, payload: bytes) -> None:
        if opcode == _PING:
            self.transport.write(frame(payload, _PONG))
        elif opcode == _CLOSE:
            self.on_fault(f"The server closed a socket with {int.from_bytes(payload[:2])}.")
        else:
            self.on_fault(f"The server sent a frame of a kind that is not read: {opcode:#x}.")
