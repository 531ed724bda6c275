"""Fixtures for every test: a simulated hub, server processes and raw sockets."""

import logging
import os
from contextlib import ExitStack, closing

import pytest

from tests.support.proxy import Proxy
from tests.support.server import NO_LIMITS, Server
from tests.support.wire import Wire
from tests.support.world import World

pytest_plugins = [
    "tests.support.server.postgres",
    "tests.support.server.pgbouncer",
    "tests.support.server.fixtures",
    "tests.support.quick",
]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _no_skips_under_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _no_skips_under_ci((yield))


def _no_skips_under_ci(report):
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may skip under CI. {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def _log_level():
    """A benchmark or a command that runs in this process must not hide later tests' warnings."""
    yield
    logging.getLogger("spider_race").setLevel(logging.NOTSET)


@pytest.fixture
def world(caplog):
    with closing(World()) as world:
        yield world
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
def site(world):
    """Stands in for `server` in a test that is run `on_the_fake_clock`."""
    return world.site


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
