"""Real servers, and people in their rooms."""

import asyncio
from contextlib import AsyncExitStack, ExitStack

import pytest

from spider_protocol import join
from tests.support.games import won_game
from tests.support.proxy import Proxy
from tests.support.server import NO_LIMITS, Server
from tests.support.server.postgres import PASSWORD
from tests.support.server.racing import Table
from tests.support.server.tournament import Tournament
from tests.support.wire import Wire


@pytest.fixture
def start_server(tmp_path_factory):
    """Start servers: ``await start_server(*flags, **options)``, with the options of `Server`."""
    with ExitStack() as cleanup:

        async def start(*flags, **options):
            server = Server(tmp_path_factory.mktemp("server"), *flags, **options)
            cleanup.callback(server.dispose)
            await server.start()
            return server

        yield start


@pytest.fixture
async def own_server(start_server):
    """A server with its limits lifted that this test may stop, kill and restart."""
    return await start_server(*NO_LIMITS)


@pytest.fixture(scope="session")
def _shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"), *NO_LIMITS)
    server.launch()
    # Each test answers for its own part of the log.
    server.tracebacks_expected = True
    yield server
    server.dispose()


@pytest.fixture
def server(_shared_server):
    """A server with its limits lifted that all tests share, each in rooms of its own."""
    earlier = len(_shared_server.log)
    yield _shared_server
    assert _shared_server.process.poll() is None, "Only an own_server may be stopped."
    logged = _shared_server.log[earlier:]
    assert "Traceback" not in logged, logged


@pytest.fixture
async def proxy(server):
    """A bad network in front of `server`."""
    async with Proxy(server) as proxy:
        yield proxy


@pytest.fixture
async def connect():
    """Open raw sockets: ``await connect(server)``."""
    wires = []

    async def open_wire(server, **options):
        wires.append(await Wire.open(server, **options))
        return wires[-1]

    yield open_wire
    for wire in wires:
        wire.drop()


@pytest.fixture
def start_nodes(start_server, url):
    """Start so many nodes at once, on one new database.

    A room belongs to the node that is first asked for it.
    """
    started = []

    async def start(count, *flags, **options):
        starting = (start_server(*NO_LIMITS, *flags, database=url, **options) for _ in range(count))
        started.extend(await asyncio.gather(*starting))
        return started[-count:]

    yield start
    assert not any(PASSWORD in node.log for node in started)


@pytest.fixture
async def nodes(start_nodes):
    return await start_nodes(2)


@pytest.fixture
async def enter():
    """Join a room by way of a given node, with a client that reconnects to that node."""
    async with AsyncExitStack() as stack:

        async def enter_by(node, room, name=None, **options):
            role = "player" if name or "token" in options else "spectator"
            joining = join(f"{node.url}/r/{room.code}", name, role=role, **options)
            return await stack.enter_async_context(joining)

        yield enter_by


@pytest.fixture
def seat(server, connect):
    """Seat two players in a new room: ``await seat(**settings)``."""

    async def seat(**settings):
        room = await server.create_room(**settings)
        table = Table(room, await connect(server), await connect(server))
        await table.red.join(room.code, "Red", key=room.host_key)
        await table.blue.join(room.code, "Blue")
        return table

    return seat


@pytest.fixture
def race(seat):
    """Start a race of two on the deal of `won_game`: ``await race(**settings)``."""

    async def race(**settings):
        table = await seat(**{"cards": won_game()["cards"], **settings})
        await table.start()
        return table

    return race


@pytest.fixture
async def organise():
    """Open a tournament: ``await organise(server, names, absent=(), **settings)``."""
    async with AsyncExitStack() as clients:

        async def open_one(server, names, absent=(), **settings):
            tournament = await Tournament.open(server, clients, **settings)
            if names:
                await tournament.enrol(names)
                await tournament.arrive(name for name in names if name not in absent)
            return tournament

        yield open_one
