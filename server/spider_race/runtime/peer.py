"""The two directions of one client's connection, be it a socket, a relay or a bot."""

import asyncio
from collections import OrderedDict
from typing import Protocol

_SLICE = 32


class Peer(Protocol):
    """Towards the client. No method may block, raise, or call back into the room."""

    def queue(self, frame: bytes) -> None:
        """Hold a message until the next flush. A broadcast is the same object for every peer."""

    def flush(self) -> None:
        """Send what is queued, in one write if possible."""

    def close(self, code: int) -> None:
        """Send what is queued, then close with a WebSocket close code."""


class Line(Protocol):
    """Towards the room, once a ``join`` has been accepted."""

    def receive(self, frame: bytes, waited: float = 0) -> None:
        """Take a frame that was read so many seconds ago. Every answer goes to the peer."""

    def hang_up(self) -> None:
        """The client has gone. Harmless after the peer was closed."""


class Gallery:
    """Flushes spectators a slice at a time, so that no player's move waits behind a crowd."""

    def __init__(self) -> None:
        self._waiting: OrderedDict[Peer, None] = OrderedDict()

    def flush_soon(self, peer: Peer) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._flush_slice)
        self._waiting[peer] = None

    def _flush_slice(self) -> None:
        for _ in range(min(_SLICE, len(self._waiting))):
            peer, _ = self._waiting.popitem(last=False)
            peer.flush()
        if self._waiting:
            asyncio.get_running_loop().call_soon(self._flush_slice)
