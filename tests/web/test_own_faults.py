"""What a real process does about a bug of its own, which these tests plant as it starts."""

import asyncio
import subprocess
import sys
from contextlib import closing

import pytest

from spider_protocol import Close
from tests.support.waiting import PATIENCE
from tests.support.world import World


@pytest.fixture
def server_without(start_server):
    """Start a server in which the function at this dotted path is broken."""

    async def start(path):
        server = await start_server(constants={path: None})
        server.tracebacks_expected = True
        return server

    return start


async def test_the_death_of_the_commit_task_ends_the_process(server_without, connect):
    server = await server_without("spider_race.runtime.node.commit.interval_after")
    room = await server.create_room()
    wire = await connect(server)
    await wire.send("join", protocol=2, room=room.code, role="spectator")
    assert await wire.closed() == Close.RESTARTING
    assert await asyncio.to_thread(server.process.wait, PATIENCE) == 1
    assert "task failed" in server.log


def test_the_death_of_an_essential_task_fails_the_health_check(caplog):
    async def die():
        raise RuntimeError("planted")

    async def keep(task):
        await asyncio.wait([world.hub.keep(task)])

    with closing(World()) as world:
        world.store.ping = lambda: asyncio.sleep(0)
        assert world.ask("GET", "/healthz").status == 200
        world.run(keep(die()))
        assert world.ask("GET", "/healthz").status == 503
    assert "planted" in caplog.text


async def test_a_fault_in_a_sockets_handler_tells_the_client_to_come_back(server_without, connect):
    server = await server_without("spider_race.web.sockets.joining.names_a_secret")
    wire = await connect(server)
    await wire.send("join", protocol=2, room="ROOM", role="spectator")
    assert await wire.closed() == 1011


def test_importing_the_engine_loads_no_network_code():
    check = "import sys, spider_race.engine; print(*{'asyncio', 'websockets'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == ""
