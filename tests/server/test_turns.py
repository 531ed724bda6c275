"""Whatever a connection sends besides actions takes turns, however it is packed."""

import asyncio
from contextlib import closing
from types import SimpleNamespace

import msgpack
import pytest
from aiohttp.test_utils import TestServer

from spider_race.runtime import Hub, Policy
from spider_race.runtime.turns import Lines
from spider_race.web import Access, Reach, make_app
from tests.support.memory_store import MemoryStore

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
    async with TestServer(make_app(hub, hub.join, Access(), Reach.of("127.0.0.1", 80))) as server:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        with closing(writer):
            yield SimpleNamespace(
                write=writer.write,
                read=reader.read,
                until=reader.readuntil,
                turns=turns,
                join=frame(BINARY, msgpack.packb(join)),
            )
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
