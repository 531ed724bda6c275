"""One node among several: getting a client to its room, and taking in other nodes' clients."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress

from spider_protocol.requests import Join
from spider_race.cluster.address import split
from spider_race.cluster.link import Link, Stranger
from spider_race.cluster.reception import Reception
from spider_race.cluster.relay import OutOfReach, Relay
from spider_race.runtime import HeldElsewhere, Hub, Line, Peer, Unavailable
from spider_race.runtime.tasks import Tasks

PATIENCE = 6
"""Seconds for which a ``join`` is tried again: longer than a dead owner's lease."""

_RETRY_EVERY = 0.25
_HANDSHAKE_WITHIN = 2

log = logging.getLogger(__name__)


class Node:
    def __init__(self, hub: Hub, address: str, secret: str) -> None:
        self._hub, self._address, self._secret = hub, address, secret
        self._tasks = Tasks()
        self._relays: dict[str, asyncio.Future[Relay | None]] = {}
        """By the owner's address: the link to it, or the attempt to open one."""

    @asynccontextmanager
    async def serving(self, listener: socket.socket) -> AsyncIterator[None]:
        """Take links from other nodes while the block runs, then end every link."""

        def accept(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            self._tasks.spawn(self._receive(Link(reader, writer)))

        server = await asyncio.start_server(accept, sock=listener)
        log.info("node listening", extra={"node": self._address})
        try:
            yield
        finally:
            server.close()
            await self._tasks.close()

    async def join(self, peer: Peer, join: Join) -> Line:
        """As `Hub.join`, wherever the room is.

        A client whose room is between owners waits here, so that it plays again as soon as the
        room has moved, however long its own backoff has become.
        """
        loop = asyncio.get_running_loop()
        deadline = loop.time() + PATIENCE
        while loop.time() < deadline:
            try:
                return await self._hub.join(peer, join)
            except HeldElsewhere as held:
                address = held.address
            if relay := await self._relay_to(address):
                with suppress(OutOfReach):
                    return await relay.join(peer, join)
            # On the same tick for all, so that a crowd shares one question to the database.
            await asyncio.sleep(_RETRY_EVERY - loop.time() % _RETRY_EVERY)
        raise Unavailable("owner_silent")

    async def _relay_to(self, address: str) -> Relay | None:
        if address not in self._relays:
            opened = self._relays[address] = asyncio.get_running_loop().create_future()
            self._tasks.spawn(self._dial(address, opened))
        return await asyncio.shield(self._relays[address])

    async def _dial(self, address: str, opened: asyncio.Future[Relay | None]) -> None:
        try:
            async with asyncio.timeout(_HANDSHAKE_WITHIN):
                link = Link(*await asyncio.open_connection(*split(address)))
            with closing(link):
                async with asyncio.timeout(_HANDSHAKE_WITHIN):
                    await link.authenticate(self._secret, address, dialled=True)
                opened.set_result(relay := Relay(link, self._hub.turns))
                await relay.run()
            log.info("link ended", extra={"node": address})
        except (OSError, EOFError) as error:
            cause = str(error) or "It did not answer in time."
            log.warning("node out of reach", extra={"node": address, "cause": cause})
        finally:
            del self._relays[address]
            if not opened.done():
                opened.set_result(None)

    async def _receive(self, link: Link) -> None:
        with closing(link):
            try:
                async with asyncio.timeout(_HANDSHAKE_WITHIN):
                    await link.authenticate(self._secret, self._address, dialled=False)
            except Stranger:
                log.warning("link refused")
            except (OSError, EOFError):
                pass  # A port check, or a node that gave up while this one was stalled.
            else:
                await Reception(link, self._hub).run()
