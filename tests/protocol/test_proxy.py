"""The Python client behind a proxy. The server is called race.test, which only the proxy finds."""

import asyncio
import os
import traceback
from contextlib import closing, suppress

import pytest

from spider_protocol import Refused, create_room, fetch_games, join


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
async def test_a_room_is_made_and_joined_through_a_proxy(server, set_proxies, scheme, greet):
    async def relay(reader, writer):
        first = await greet(reader, writer)
        from_server, to_server = await asyncio.open_connection("127.0.0.1", server.port)
        to_server.write(first)
        await asyncio.gather(pipe(reader, to_server), pipe(from_server, writer))

    with closing(await asyncio.start_server(relay, "127.0.0.1", 0)) as listener:
        port = listener.sockets[0].getsockname()[1]
        set_proxies(http=f"{scheme}://127.0.0.1:{port}")
        room = await create_room("http://race.test")
        async with join(room.url, "Red"):
            assert (await server.get(f"/api/rooms/{room.code}")).json()["players"] == 1


@pytest.mark.parametrize("call", [create_room, lambda url: join(f"{url}/r/ROOM").__aenter__()])
async def test_a_proxy_that_cannot_work_is_named_without_its_password(set_proxies, call):
    set_proxies(http="ftp://me:secret@127.0.0.1")
    with pytest.raises(OSError, match="should look like") as raised:
        await call("http://race.test")
    assert "secret" not in "".join(traceback.format_exception(raised.value))


async def test_a_key_does_not_follow_a_redirect_to_another_server():
    heads = []

    def answering(status, *headers):
        async def answer(reader, writer):
            with closing(writer):
                heads.append(await reader.readuntil(b"\r\n\r\n"))
                writer.write("\r\n".join([f"HTTP/1.0 {status}", *headers, "", ""]).encode())

        return asyncio.start_server(answer, "127.0.0.1", 0)

    def url_of(listener):
        return f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"

    async with (
        await answering("403 No") as other,
        await answering("302 Moved", f"Location: {url_of(other)}") as first,
    ):
        with pytest.raises(Refused, match="403"):
            await fetch_games(url_of(first), "secret")
    assert [b"secret" in head for head in heads] == [True, False]
