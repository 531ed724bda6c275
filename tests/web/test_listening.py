"""What the operating system allows a server: files, ports and time."""

import asyncio
import resource
import socket
from contextlib import ExitStack, closing, suppress
from ipaddress import ip_network
from types import SimpleNamespace

import pytest
from aiohttp.test_utils import make_mocked_request

from spider_race import server as serving
from spider_race.web import listening
from spider_race.web.guard import Access, Guard
from tests.support.waiting import PATIENCE, eventually


@pytest.fixture
async def cramped(start_server):
    """A server that may open 140 files."""
    limit = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (140, 140))"
    return await start_server(planted=limit)


async def test_it_says_how_many_sockets_its_files_allow_and_refuses_the_next(cramped, connect):
    assert "up to 12 sockets, as the open-file limit is 140" in cramped.log
    room = await cramped.create_room()
    for _ in range(12):
        assert (await (await connect(cramped)).join(room.code))["type"] == "welcome"
    assert "full" in (await (await connect(cramped)).expect("error"))["message"]
    assert "out of sockets" in cramped.log
    assert (await cramped.get("/")).status == 200


async def test_plain_connections_cannot_take_the_last_files(cramped, connect):
    room, red = await cramped.create_room(), await connect(cramped)
    with ExitStack() as idle:
        for _ in range(80):
            idle.enter_context(socket.create_connection(("127.0.0.1", cramped.port)))
        refused = await cramped.get("/")
        assert (refused.status, refused.json()["code"]) == (503, "unavailable")
        assert refused.json()["key"] == "server_full"
        assert (await red.join(room.code, "Red"))["type"] == "welcome"
    assert cramped.log.count("out of files") == 1

    async def serves_again():
        return (await cramped.get("/")).status == 200

    await eventually(serves_again)


async def test_headers_that_never_end_are_cut_and_a_player_is_not(start_server, connect):
    assert 0 < listening.HEADERS_WITHIN < 60
    server = await start_server(constants={"spider_race.web.listening.HEADERS_WITHIN": 3})

    async def is_cut(start, drip=b""):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        with closing(writer), suppress(ConnectionError):
            writer.write(start)
            while not reader.at_eof():
                writer.write(drip)
                with suppress(TimeoutError):
                    await asyncio.wait_for(reader.read(4096), 1)

    room, red = await server.create_room(), await connect(server)
    await red.join(room.code, "Red")
    begun = b"GET /healthz HTTP/1.1\r\nHost: x\r\n"
    async with asyncio.timeout(PATIENCE):
        await asyncio.gather(
            is_cut(b""),
            is_cut(begun, drip=b"More: x\r\n"),
            is_cut(begun + b"\r\n"),
            is_cut(begun + b"\r\n" + begun, drip=b"More: x\r\n"),
        )
    await red.send("ping", sent=1)
    await red.expect("pong")


def test_the_file_limit_is_raised_as_far_as_macos_lets_it(monkeypatch):
    def set_limit(kind, limits):
        if limits[0] > 10_240:
            raise ValueError("current limit exceeds maximum limit")

    monkeypatch.setattr(resource, "getrlimit", lambda kind: (256, resource.RLIM_INFINITY))
    monkeypatch.setattr(resource, "setrlimit", set_limit)
    assert listening.raise_file_limit() == 10_240


def test_a_busy_port_is_named_as_windows_reports_it(monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(10048, "Only one usage of each socket address is normally permitted")

    monkeypatch.setattr(socket, "create_server", refuse)
    with pytest.raises(serving.CannotServe, match="port 8080: address already in use"):
        serving._listen("127.0.0.1", 8080)


def test_a_socket_for_every_address_takes_ipv4_too():
    with serving._listen("::", 0) as listener:
        socket.create_connection(("127.0.0.1", listener.getsockname()[1])).close()


def test_a_proxy_is_trusted_on_a_socket_of_both_families(world):
    guard = Guard(Access(trusted_proxy=(ip_network("127.0.0.1"),)), world.hub)
    request = make_mocked_request("GET", "/", {"X-Forwarded-For": "192.0.2.7"}, loop=world.loop)
    assert guard.address(request.clone(remote="::ffff:127.0.0.1")) == "192.0.2.7"


async def test_a_handshake_waits_behind_no_crowd_that_names_another_room():
    turns, served = [], []

    class Handler(asyncio.Protocol):
        def data_received(self, data):
            served.append(data.split()[1].decode())

    paths = ["/ws?room=BUSY"] * 20 + ["/ws"] * 20 + ["/ws?room=CALM"]
    withheld = SimpleNamespace(call=lambda party, work: turns.append((party, work)))
    with socket.create_server(("127.0.0.1", 0)) as listener, ExitStack() as clients:
        async with listening.accepting(listener, Handler, None, withheld):
            for path in paths:
                client = clients.enter_context(socket.create_connection(listener.getsockname()))
                client.sendall(f"GET {path} HTTP/1.1\r\n\r\n".encode())
            await eventually(lambda: len(turns) == len(paths))
            for _, work in turns:
                work()
    assert "/ws?room=CALM" in served[:3]
    assert (sorted(served), len({party for party, _ in turns})) == (sorted(paths), 1)


async def test_a_crowd_waits_with_the_kernel_and_is_accepted_a_few_at_a_time():
    accepted, crowd = [], 120

    class Handler(asyncio.Protocol):
        def connection_made(self, transport):
            accepted.append(clients.enter_context(closing(transport)))

    with socket.create_server(("127.0.0.1", 0)) as listener, ExitStack() as clients:
        async with listening.accepting(listener, Handler, None, None):
            for _ in range(crowd):
                clients.enter_context(socket.create_connection(listener.getsockname(), PATIENCE))
            while (before := len(accepted)) < crowd:
                await asyncio.sleep(0)
                assert len(accepted) - before < crowd / 2
