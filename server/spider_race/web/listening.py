"""Accepting connections, but only as many as there are files for, and not for ever."""

import asyncio
import logging
import sys
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from functools import partial
from socket import socket
from typing import cast

from aiohttp import web

from spider_race.logs import Occasional
from spider_race.runtime import Unavailable
from spider_race.runtime.turns import Lines, Turns
from spider_race.web.routes.answers import refusal_answer

log = logging.getLogger(__name__)

BACKLOG = 4096
"""aiohttp's 128 overflows when a whole tournament reconnects after a restart."""

HEADERS_WITHIN = 25
"""Seconds for a request's headers, from the connection's start or its previous answer."""

_COPIES = 16
"""uvloop accepts one connection from a listener in each pass, so the listener is given it often."""

_OWN_FILES = 64
"""Kept from clients, for the database, other nodes, the bots' process and refusals."""

# Closing a socket that has a request unread resets it, and the client may lose the refusal.
_LINGER = 0.2


def raise_file_limit() -> int | None:
    """Return how many files may be open, or None on Windows, which has no limit for sockets.

    Each socket is a file, and the usual soft limit of 256 or 1,024 is less than one event needs.
    """
    if sys.platform == "win32":
        return None
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return None
    # macOS calls its hard limit infinite, and then refuses more than kern.maxfilesperproc.
    most = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 1 << 20)
    for wanted in (most, 49_152, 24_576, 10_240):
        if soft < wanted <= most:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return wanted
    return soft


def sockets_within(files: int) -> int:
    """Return how many WebSockets leave room for pages, so that those refused can read why."""
    return max(1, files - _OWN_FILES - max(_OWN_FILES, files // 8))


@asynccontextmanager
async def accepting(
    listener: socket, http: web.Server, files: int | None, turns: Turns
) -> AsyncIterator[None]:
    """Hand connections to aiohttp, or answer 503 to those that would take the last files."""
    full, waiting = Occasional(), Lines()

    class Arrival(asyncio.Protocol):
        """Holds a connection's first request for its turn: a crowd's handshakes come at once."""

        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            self._transport = cast(asyncio.Transport, transport)
            # A new file gets the lowest free number, so its number says how many are open.
            if files and transport.get_extra_info("socket").fileno() >= files - _OWN_FILES:
                if full.is_due():
                    log.warning("out of files", extra={"limit": files})
                _refuse(self._transport)
            else:
                self._handler = http()
                self._handler.connection_made(transport)

        def data_received(self, data: bytes) -> None:
            self._transport.pause_reading()
            # By URL, which for a socket may name its room. Anyone can make URLs up, so together
            # they have one place among the other parties.
            waiting.add(data.partition(b"\r")[0], partial(self._hand_over, data))
            turns.call("connections", waiting.serve)

        def connection_lost(self, exc: Exception | None) -> None:
            self._handler.connection_lost(exc)

        def _hand_over(self, data: bytes) -> None:
            if not self._transport.is_closing():
                self._transport.set_protocol(self._handler)
                self._transport.resume_reading()
                self._handler.data_received(data)

    with ExitStack() as servers:
        for _ in range(_COPIES if sys.platform != "win32" else 1):
            server = await asyncio.get_running_loop().create_server(
                Arrival, sock=listener.dup(), backlog=1
            )
            servers.callback(server.close)
        # Only now: asyncio accepts as many in one pass as its backlog, or logs as many failures.
        listener.listen(BACKLOG)
        yield


def _refuse(transport: asyncio.Transport) -> None:
    transport.set_protocol(asyncio.Protocol())  # Reads the request, and drops it.
    body = cast(bytes, refusal_answer(Unavailable("server_full")).body)
    transport.write(
        b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n"
        b"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
    )
    asyncio.get_running_loop().call_later(_LINGER, transport.close)
