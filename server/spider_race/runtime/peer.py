"""The two directions of one client's connection, be it a socket, a relay or a bot."""

from typing import Protocol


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
