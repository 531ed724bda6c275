"""One server process, from opening its port and database to its last commit."""

import asyncio
import errno
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from dataclasses import dataclass, replace

from aiohttp import web

from spider_race import cluster
from spider_race.history.backfill import fill_ledger
from spider_race.runtime import BROKEN, Hub, Policy
from spider_race.runtime.node.collector import keep_collecting
from spider_race.store import is_postgres, open_postgres, open_store
from spider_race.web import Access, JoinRoom, OwnAddress, listening, make_app

# The second is Windows' WSAEADDRINUSE.
_PORT_IS_BUSY = (errno.EADDRINUSE, 10048)


class CannotServe(Exception):
    """A port cannot be opened, or an essential task has died. The message is one plain line."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Config:
    host: str
    port: int
    database: str
    policy: Policy
    access: Access
    invite_origin: str | None = None
    """In place of this machine's own address, which in a container is of no use; "" for none."""
    advertise: str | None = None
    """Where other nodes reach this one, as ``HOST:PORT``. Either part may be left out."""


@dataclass(frozen=True, slots=True)
class Started:
    address: OwnAddress
    sockets: int
    """How many it takes: fewer than were asked for, if the open-file limit is too low."""
    files: int | None


def run(config: Config, on_ready: Callable[[Started], None]) -> None:
    """Serve until SIGTERM or Ctrl-C, or raise `CannotServe` or `StoreError`."""
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=_loop_factory()) as runner:
        runner.run(_serve(config, on_ready))


async def _serve(config: Config, on_ready: Callable[[Started], None]) -> None:
    files, access = listening.raise_file_limit(), config.access
    if files:
        sockets = min(access.max_sockets, listening.sockets_within(files))
        access = replace(access, max_sockets=sockets)
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(_listen(config.host, config.port))
        address = OwnAddress.of(*listener.getsockname()[:2])
        if config.invite_origin is not None:
            address = OwnAddress(address.local, config.invite_origin or None, loopback=False)
        host = _host_in_cluster if is_postgres(config.database) else _host_alone
        hub, join_room = await host(config, stack)
        app = make_app(hub, join_room, access, address)
        runner = web.AppRunner(
            app, access_log=None, shutdown_timeout=0.5, keepalive_timeout=listening.HEADERS_WITHIN
        )
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        # The hub stops first, so that what it has accepted is stored and acknowledged.
        stack.push_async_callback(hub.close)
        assert runner.server
        accepting = listening.accepting(listener, runner.server, files, hub.turns)
        await stack.enter_async_context(accepting)
        listener.close()  # Or the port would go on taking connections while the server stops.
        stopped = _on_signal()
        hub.keep(keep_collecting(hub.rooms))
        # SQLite's threads wait this long for the interpreter's lock after each call, and a commit
        # makes several. The default is 5 ms.
        sys.setswitchinterval(0.001)
        on_ready(Started(address, access.max_sockets, files))
        ends = [asyncio.create_task(end.wait()) for end in (stopped, hub.broken)]
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
    if hub.broken.is_set():
        raise CannotServe(BROKEN)


async def _host_alone(config: Config, stack: AsyncExitStack) -> tuple[Hub, JoinRoom]:
    store = await open_store(config.database)
    stack.push_async_callback(store.close)
    await fill_ledger(store)
    hub = Hub(store, config.policy)
    return hub, hub.join


async def _host_in_cluster(config: Config, stack: AsyncExitStack) -> tuple[Hub, JoinRoom]:
    with _listening(f"for other nodes on {config.advertise or 'this machine'}"):
        listener, address = cluster.listen(config.advertise or "", config.database)
    stack.enter_context(listener)
    store = await open_postgres(config.database, address)
    stack.push_async_callback(store.close)
    await fill_ledger(store)
    hub = Hub(store, config.policy)
    node = cluster.Node(hub, address, store.secret)
    await stack.enter_async_context(node.serving(listener))
    return hub, node.join


def _listen(host: str, port: int) -> socket.socket:
    with _listening(f"on {host} port {port}"):
        if host == "::":  # Every address: of both families, or of IPv4 where there is no IPv6.
            if not socket.has_dualstack_ipv6():
                return socket.create_server(("0.0.0.0", port))
            return socket.create_server((host, port), family=socket.AF_INET6, dualstack_ipv6=True)
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda info: info[0] != socket.AF_INET)
        return socket.create_server(address[:2], family=family)


@contextmanager
def _listening(where: str) -> Iterator[None]:
    try:
        yield
    except (socket.gaierror, ValueError):
        raise CannotServe(f"Cannot listen {where}: that is not an address.") from None
    except OSError as error:
        # Not os.strerror, which knows none of Windows' socket errors.
        told = (error.strerror or str(error)).partition(" (while")[0].rstrip(".").lower()
        cause = "address already in use" if error.errno in _PORT_IS_BUSY else told
        raise CannotServe(f"Cannot listen {where}: {cause}.") from None


def _on_signal() -> asyncio.Event:
    stopped = asyncio.Event()
    if sys.platform != "win32":  # There, Ctrl-C cancels the main task instead.
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    return stopped


def _loop_factory() -> Callable[[], asyncio.AbstractEventLoop] | None:
    try:
        import uvloop
    except ImportError:
        return None
    return uvloop.new_event_loop
