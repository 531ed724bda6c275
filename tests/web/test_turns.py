"""A connection holds nobody up, however it packs what it sends and however it ends."""

import asyncio
import gc
import weakref

import msgpack
import pytest
from aiohttp import web

from spider_race.runtime.turns import Lines
from spider_race.web.routes.call import Call
from tests.support.waiting import PATIENCE, eventually

REQUEST = b"GET /ws HTTP/1.1\r\nHost: x\r\n"
HANDSHAKE = REQUEST + (
    b"Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: U3BpZGVyIFJhY2UgdGVzdA==\r\n\r\n"
)
BINARY, PING, PONG = 0x82, 0x89, 0x8A


def frame(kind, payload=b""):
    return bytes((kind, 0x80 | len(payload))) + bytes(4) + payload


class Link:
    """A bare connection to a world's site, and the turns that its hub has given."""

    def __init__(self, world):
        self.world, self.turns = world, []
        room = world.room().code
        join = {"type": "join", "protocol": 2, "room": room, "role": "player", "name": "Red"}
        self.join = frame(BINARY, msgpack.packb(join))
        self.reader, writer = world.run(asyncio.open_connection("127.0.0.1", world.site.port))
        self.write, self.close = writer.write, writer.close

    def until(self, data):
        self.world.run(asyncio.wait_for(self.reader.readuntil(data), PATIENCE))


@pytest.fixture
def link(world, monkeypatch):
    link, serve = Link(world), Lines.serve
    monkeypatch.setattr(Lines, "serve", lambda lines: link.turns.append(serve(lines)))
    return link


@pytest.mark.parametrize("kind", [PING, PONG])
@pytest.mark.parametrize("joined", [False, True])
def test_each_ping_or_pong_of_the_websocket_takes_a_turn(link, kind, joined):
    link.write(HANDSHAKE)
    link.until(b"\r\n\r\n")
    if joined:
        link.write(link.join)
        link.until(b"welcome")
    link.turns.clear()
    link.write(frame(kind) * 100 + frame(PING, b"last"))
    link.until(bytes((PONG, 4)) + b"last")
    assert len(link.turns) >= 100


def test_each_request_for_a_socket_takes_a_turn(link):
    link.write((REQUEST + b"\r\n") * 20)
    for _ in range(20):
        link.until(b"HTTP/1.1 400")
    assert len(link.turns) >= 20


def test_a_client_that_speaks_before_its_handshake_is_answered_is_cut(link):
    link.write(HANDSHAKE + frame(PING) * 100 + link.join)
    link.until(b"\r\n\r\n")
    assert link.world.run(link.reader.read(1)) == b""


def assert_closing_frees(link, reference):
    gc.disable()
    try:
        link.close()
        link.world.run(eventually(lambda: reference() is None))
    finally:
        gc.enable()


def test_a_socket_that_drops_is_freed_without_a_collection(link, monkeypatch):
    sockets, make = [], web.WebSocketResponse

    def noted(**options):
        sockets.append(weakref.ref(socket := make(**options)))
        return socket

    monkeypatch.setattr(web, "WebSocketResponse", noted)
    link.write(HANDSHAKE)
    link.until(b"\r\n\r\n")
    link.write(link.join)
    link.until(b"welcome")
    assert_closing_frees(link, *sockets)


def test_an_upload_that_is_cut_is_freed_without_a_collection(link, monkeypatch):
    requests, read_body = [], Call.body

    def noted(call, limit):
        requests.append(weakref.ref(call.request))
        return read_body(call, limit)

    monkeypatch.setattr(Call, "body", noted)
    link.write(
        b"POST /api/rooms HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
        b"Content-Length: 100\r\n\r\n{"
    )
    link.world.run(eventually(lambda: requests))
    assert_closing_frees(link, *requests)
