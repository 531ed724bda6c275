"""One server process, from opening its port and database to its last commit."""

import asyncio
import gc
import os
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from dataclasses import dataclass

from aiohttp import web

from spider_race import cluster
from spider_race.runtime import Hub, Policy
from spider_race.store import is_postgres, open_postgres, open_store
from spider_race.web import Access, Reach, make_app
from spider_race.web.sockets import Door

# aiohttp's 128 overflows when a whole tournament reconnects after a restart.
_BACKLOG = 4096


class CannotListen(Exception):
    """The message is one plain line."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Config:
    host: str
    port: int
    database: str
    policy: Policy
    access: Access
    invite_origin: str | None = None
    """In place of this machine's own address, which in a container is of no use; "" for none."""
    advertise: str = ""
    """Where other nodes reach this one, as ``HOST:PORT``. Either part may be left out."""


def run(config: Config, on_ready: Callable[[Reach], None]) -> None:
    """Serve until SIGTERM or Ctrl-C. Raise `CannotListen` or `StoreError` if it cannot start."""
    _raise_file_limit()
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=_loop_factory()) as runner:
        runner.run(_serve(config, on_ready))


async def _serve(config: Config, on_ready: Callable[[Reach], None]) -> None:
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(_listen(config.host, config.port))
        reach = Reach.of(*listener.getsockname()[:2])
        if config.invite_origin is not None:
            reach = Reach(reach.local, config.invite_origin or None, loopback=False)
        host = _host_in_cluster if is_postgres(config.database) else _host_alone
        hub, door = await host(config, stack)
        app = make_app(hub, door, config.access, reach)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        # The hub stops first, so that what it has accepted is stored and acknowledged.
        stack.push_async_callback(hub.close)
        site = web.SockSite(runner, listener, backlog=_BACKLOG)
        await site.start()
        stack.push_async_callback(site.stop)
        stopped = _on_signal()
        _calm_the_collector()
        on_ready(reach)
        await stopped.wait()


async def _host_alone(config: Config, stack: AsyncExitStack) -> tuple[Hub, Door]:
    store = await open_store(config.database)
    stack.push_async_callback(store.close)
    hub = Hub(store, config.policy)
    return hub, hub.join


async def _host_in_cluster(config: Config, stack: AsyncExitStack) -> tuple[Hub, Door]:
    with _listening(f"for other nodes on {config.advertise or 'this machine'}"):
        listener, address = cluster.listen(config.advertise, config.database)
    stack.enter_context(listener)
    store = await open_postgres(config.database, address)
    stack.push_async_callback(store.close)
    hub = Hub(store, config.policy)
    node = cluster.Node(hub, address, store.secret)
    await stack.enter_async_context(node.serving(listener))
    return hub, node.join


def _listen(host: str, port: int) -> socket.socket:
    with _listening(f"on {host} port {port}"):
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda info: info[0] != socket.AF_INET)
        return socket.create_server(address[:2], family=family, backlog=_BACKLOG)


@contextmanager
def _listening(where: str) -> Iterator[None]:
    try:
        yield
    except (socket.gaierror, ValueError):
        raise CannotListen(f"Cannot listen {where}: that is not an address.") from None
    except OSError as error:
        cause = os.strerror(error.errno).lower() if error.errno else str(error)
        raise CannotListen(f"Cannot listen {where}: {cause}.") from None


def _on_signal() -> asyncio.Event:
    stopped = asyncio.Event()
    if sys.platform != "win32":  # There, Ctrl-C cancels the main task instead.
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    return stopped


def _calm_the_collector() -> None:
    """Collect only when memory grows, since a full collection stops every race at once."""
    gc.freeze()  # Modules and classes never die, so no collection need look at them again.
    # The default of 700 is within the ebb and flow of a commit, so it collects all the time.
    gc.set_threshold(10_000, 2, 5)


def _loop_factory() -> Callable[[], asyncio.AbstractEventLoop] | None:
    try:
        import uvloop
    except ImportError:
        return None
    return uvloop.new_event_loop


def _raise_file_limit() -> None:
    """Each socket is a file, and the usual soft limit of 256 or 1,024 is less than one event's."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 1 << 20)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
