"""A connection between two nodes: who may open one, how it batches, and when it counts as dead."""

import asyncio
import hmac
import logging
import secrets
from collections.abc import Callable

from msgspec import msgpack
from prometheus_client import Counter, Gauge

from spider_race.cluster.messages import Message

GREETING = b"spider-race link 1\n"

BEAT = 0.5
"""Seconds between heartbeats."""

SILENT_BEATS = 7
"""Beats without a word from the other node at which it is given up: a little less than a lease."""

CROWDED = 1 << 20
"""Unsent bytes at which a link counts as crowded."""

CROWDED_BEATS = 20
"""Beats for which a link may stay crowded. A mass reconnection fills one briefly."""

LINKS = Gauge("spider_race_links", "Open links to and from other nodes")
SENT = Counter("spider_race_link_sent_bytes", "Bytes sent to other nodes")

_NONCE = 32
_HEADER = 4
_encode = msgpack.Encoder().encode
_decode = msgpack.Decoder(list[Message]).decode

log = logging.getLogger(__name__)


class Stranger(ConnectionError):
    """The other end is not a node of this cluster."""


class Link:
    """Neither end ever waits for the other to read."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._transport = reader, writer.transport
        self._writer = writer  # Held only because collecting it would close the transport.
        self._loop = asyncio.get_running_loop()
        self._silent_for = self._crowded_for = 0
        self.beats = 0
        self.unsent: list[Message] = []
        """The next batch. A sender may add clients to its last message."""

    async def authenticate(self, secret: str, address: str, *, dialled: bool) -> None:
        """Have both ends prove that they know the secret, without sending it.

        A proof covers both nonces, the prover's side and the listener's address, so it is of no
        use on another connection, sent back, or passed on to another node.
        """
        mine = secrets.token_bytes(_NONCE)
        self._transport.write(GREETING + mine)
        await self._expect(GREETING)
        theirs = await self._reader.readexactly(_NONCE)

        def proof(by_dialler: bool, nonces: bytes) -> bytes:
            claim = GREETING + bytes([by_dialler]) + nonces + address.encode()
            return hmac.digest(secret.encode(), claim, "sha256")

        if dialled:
            self._transport.write(proof(True, mine + theirs))
        await self._expect(proof(not dialled, theirs + mine))
        if not dialled:
            self._transport.write(proof(False, mine + theirs))

    def send(self, message: Message) -> None:
        if not self.unsent:
            self._loop.call_soon(self._write)
        self.unsent.append(message)

    @property
    def crowded(self) -> bool:
        return self._transport.get_write_buffer_size() > CROWDED

    async def listen(self, handle: Callable[[Message], None]) -> None:
        """Pass on what arrives, until the other node hangs up or falls silent."""
        LINKS.inc()
        self._timer = self._loop.call_later(BEAT, self._beat)
        try:
            while True:
                size = int.from_bytes(await self._reader.readexactly(_HEADER))
                batch = _decode(await self._reader.readexactly(size))
                self._silent_for = 0
                for message in batch:
                    handle(message)
        except (OSError, EOFError):
            return
        finally:
            self._timer.cancel()
            LINKS.dec()

    def close(self) -> None:
        """Send what the kernel takes at once. Clients recover the rest when they reconnect."""
        if self.unsent:
            self._write()
        if not self._transport.is_closing():
            self._transport.abort()  # Abort: close() waits for a node that never reads.

    async def _expect(self, expected: bytes) -> None:
        if not hmac.compare_digest(await self._reader.readexactly(len(expected)), expected):
            raise Stranger("It did not prove that it is a node of this cluster.")

    def _write(self) -> None:
        batch, self.unsent = _encode(self.unsent), []
        if not self._transport.is_closing():
            self._transport.write(len(batch).to_bytes(_HEADER) + batch)
            SENT.inc(_HEADER + len(batch))

    def _beat(self) -> None:
        # Beats are counted, not seconds, so that a node that was itself stalled blames nobody.
        self.beats += 1
        self._silent_for += 1
        self._crowded_for = self._crowded_for + 1 if self.crowded else 0
        if self._silent_for > SILENT_BEATS or self._crowded_for > CROWDED_BEATS:
            log.warning("link stalled", extra={"node": self._writer.get_extra_info("peername")})
            self._transport.abort()
        else:
            self._write()
            self._timer = self._loop.call_later(BEAT, self._beat)
