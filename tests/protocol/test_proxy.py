"""The Python client behind a proxy. The server is called race.test, which only the proxy finds."""

import asyncio
import os
from contextlib import closing, suppress

import pytest

from spider_protocol import create_room, join
from spider_protocol.client.proxy import proxy_for


@pytest.fixture
def set_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return lambda **names: [monkeypatch.setenv(f"{n}_proxy", url) for n, url in names.items()]


async def greet_socks(reader, writer):
    await reader.readexactly((await reader.readexactly(2))[1])
    writer.write(b"\x05\x00")
    length = (await reader.readexactly(5))[4]
    assert (await reader.readexactly(length + 2))[:-2] == b"race.test"
    writer.write(b"\x05\x00\x00\x01" + bytes(6))
    return b""


async def greet_http(reader, writer):
    head = await reader.readuntil(b"\r\n\r\n")
    if not head.startswith(b"CONNECT race.test:"):
        return head
    writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
    return b""


async def pipe(reader, writer):
    with closing(writer), suppress(ConnectionError):
        while data := await reader.read(2**16):
            writer.write(data)


@pytest.mark.parametrize(("scheme", "greet"), [("socks5h", greet_socks), ("http", greet_http)])
async def test_a_room_is_made_and_joined_through_a_proxy(server, proxy, set_proxies, scheme, greet):
    async def relay(reader, writer):
        first = await greet(reader, writer)
        from_server, to_server = await asyncio.open_connection("127.0.0.1", server.port)
        to_server.write(first)
        await asyncio.gather(pipe(reader, to_server), pipe(from_server, writer))

    with closing(await asyncio.start_server(relay, "127.0.0.1", 0)) as listener:
        port = listener.sockets[0].getsockname()[1]
        set_proxies(http=f"{scheme}://127.0.0.1:{port}", https=proxy.url)
        room = await create_room("http://race.test")
        async with join(room.url, "Red"):
            assert (await server.get(f"/api/rooms/{room.code}")).json()["players"] == 1
    assert proxy.connections == 0


@pytest.mark.parametrize(
    ("url", "names", "chosen"),
    [
        ("ws://race.test/ws", {"https": "http://a.test:1"}, None),
        ("wss://race.test/ws", {"https": "a.test:1", "http": "b.test:1"}, "http://a.test:1"),
        ("ws://race.test/ws", {"ws": "http://a.test:1", "http": "b.test:1"}, "http://a.test:1"),
        ("https://race.test", {"socks": "http://a.test:1"}, "socks5h://a.test:1"),
        ("https://race.test", {"https": "socks://a.test/"}, "socks5h://a.test:1080"),
        ("ws://race.test:8080/ws", {"http": "a.test:1", "no": "race.test"}, None),
        ("ws://[::1]:8080/ws", {"http": "socks5://a.test:1"}, None),
    ],
)
def test_each_scheme_has_its_own_proxy(set_proxies, url, names, chosen):
    set_proxies(**names)
    assert proxy_for(url) == chosen


@pytest.mark.parametrize("bad", ["ftp://me:secret@a.test", "http://a.test:secret", "secret@a.test"])
def test_a_proxy_that_cannot_work_is_named_without_its_password(set_proxies, bad):
    set_proxies(http=bad)
    with pytest.raises(OSError, match="http_proxy should look like") as raised:
        proxy_for("ws://race.test/ws")
    assert "secret" not in str(raised.value)
