"""A connection holds nobody up, however it packs what it sends and however it ends."""

import asyncio
import gc
import weakref
from types import SimpleNamespace

import msgpack
import pytest
from aiohttp import web

from spider_race.runtime import Hub, Policy
from spider_race.runtime.turns import Lines
from spider_race.web import Access, OwnAddress, make_app
from spider_race.web.routes.call import Call
from tests.support.waiting import eventually
from tests.support.world.memory_store import MemoryStore

REQUEST = b"GET /ws HTTP/1.1\r\nHost: x\r\n"
HANDSHAKE = REQUEST + (
    b"Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: U3BpZGVyIFJhY2UgdGVzdA==\r\n\r\n"
)
BINARY, PING, PONG = 0x82, 0x89, 0x8A


def frame(kind, payload=b""):
    return bytes((kind, 0x80 | len(payload))) + bytes(4) + payload


@pytest.fixture
async def link(monkeypatch):
    """A bare connection to a server in this process, and the turns that it has given."""
    hub, turns, serve = Hub(MemoryStore(), Policy()), [], Lines.serve
    monkeypatch.setattr(Lines, "serve", lambda lines: turns.append(serve(lines)))
    room = await hub.create({})
    join = {"type": "join", "protocol": 2, "room": room.room, "role": "player", "name": "Red"}
    # Not aiohttp's TestServer, which cancels the handler of a connection that drops.
    runner = web.AppRunner(make_app(hub, hub.join, Access(), OwnAddress.of("127.0.0.1", 80)))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    reader, writer = await asyncio.open_connection(*runner.addresses[0])
    yield SimpleNamespace(
        write=writer.write,
        close=writer.close,
        read=reader.read,
        until=reader.readuntil,
        turns=turns,
        join=frame(BINARY, msgpack.packb(join)),
    )
    writer.close()
    await runner.cleanup()
    await hub.close()


@pytest.mark.parametrize("kind", [PING, PONG])
@pytest.mark.parametrize("joined", [False, True])
async def test_each_ping_or_pong_of_the_websocket_takes_a_turn(link, kind, joined):
    link.write(HANDSHAKE)
    await link.until(b"\r\n\r\n")
    if joined:
        link.write(link.join)
        await link.until(b"welcome")
    link.turns.clear()
    link.write(frame(kind) * 100 + frame(PING, b"last"))
    await link.until(bytes((PONG, 4)) + b"last")
    assert len(link.turns) >= 100


async def test_each_request_for_a_socket_takes_a_turn(link):
    link.write((REQUEST + b"\r\n") * 20)
    for _ in range(20):
        await link.until(b"HTTP/1.1 400")
    assert len(link.turns) >= 20


async def test_a_client_that_speaks_before_its_handshake_is_answered_is_cut(link):
    link.write(HANDSHAKE + frame(PING) * 100 + link.join)
    await link.until(b"\r\n\r\n")
    assert await link.read(1) == b""


async def assert_closing_frees(link, reference):
    gc.disable()
    try:
        link.close()
        await eventually(lambda: reference() is None)
    finally:
        gc.enable()


async def test_a_socket_that_drops_is_freed_without_a_collection(link, monkeypatch):
    sockets, make = [], web.WebSocketResponse

    def noted(**options):
        sockets.append(weakref.ref(socket := make(**options)))
        return socket

    monkeypatch.setattr(web, "WebSocketResponse", noted)
    link.write(HANDSHAKE)
    await link.until(b"\r\n\r\n")
    link.write(link.join)
    await link.until(b"welcome")
    await assert_closing_frees(link, *sockets)


async def test_an_upload_that_is_cut_is_freed_without_a_collection(link, monkeypatch):
    requests, read_body = [], Call.body

    def noted(call, limit):
        requests.append(weakref.ref(call.request))
        return read_body(call, limit)

    monkeypatch.setattr(Call, "body", noted)
    link.write(
        b"POST /api/rooms HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
        b"Content-Length: 100\r\n\r\n{"
    )
    await eventually(lambda: requests)
    await assert_closing_frees(link, *requests)
