"""Starting and stopping `spider-race serve`."""

import asyncio
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.support.server import run_command


async def complaint(*flags, env=None):
    """Return the one line with which the server declines to start."""
    run = await run_command("serve", *flags, env=env)
    assert run.returncode == 1
    (line,) = (run.stdout + run.stderr).splitlines()
    return line


async def test_it_says_where_it_listens_and_where_it_keeps_rooms(server):
    assert server.url in server.log
    assert str(server.database) in server.log
    told = (await server.get("/api/server")).json()
    assert told == {"loopback": True, "invite_origin": None, "contact": None, "today": True}


async def test_a_busy_port_gives_one_plain_line(server, tmp_path):
    line = await complaint("--port", server.port, "--database", tmp_path / "other.db")
    assert str(server.port) in line


@pytest.mark.parametrize("name", ["missing/rooms.db", "file/rooms.db", "folder", "file"])
async def test_a_database_that_cannot_be_used_gives_one_plain_line(tmp_path, name):
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").write_text("Somebody's notes.")
    assert str(tmp_path / name) in await complaint("--port", 0, "--database", tmp_path / name)
    assert (tmp_path / "file").read_text() == "Somebody's notes."


async def test_a_second_server_on_one_file_is_refused(server):
    assert "Another server" in await complaint("--port", 0, "--database", server.database)
    assert (await server.post("/api/rooms", {})).status == 201


async def test_a_database_from_a_newer_release_is_refused_untouched(own_server):
    await own_server.stop()
    with closing(sqlite3.connect(own_server.database)) as db:
        db.execute("PRAGMA user_version = 999")
    before = own_server.database.read_bytes()
    assert "newer release" in await complaint("--port", 0, "--database", own_server.database)
    assert own_server.database.read_bytes() == before


async def test_flags_may_come_from_the_environment(start_server, server, connect, tmp_path):
    place = {"HOST": "127.0.0.1", "PORT": server.port, "DATABASE": tmp_path / "other.db"}
    env = {f"SPIDER_RACE_{name}": str(value) for name, value in place.items()}
    assert str(server.port) in await complaint(env=env)

    env = {"SPIDER_RACE_PER_ADDRESS": "1", "SPIDER_RACE_MESSAGE_RATE": "1"}
    strict = await start_server(env=env)
    room, wire = await strict.create_room(), await connect(strict)
    assert (await strict.post("/api/rooms", {})).status == 429
    await wire.join(room.code)
    for _ in range(40):
        await wire.send("ping", sent=1)
    assert (await wire.expect("error"))["code"] == "rate_limited"


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT], ids=lambda how: how.name)
async def test_a_signal_stops_it_with_sockets_open(own_server, connect, how):
    await own_server.restart()  # As the plain command, whose interpreter has to end too.
    room = await own_server.create_room()
    red, deaf, unjoined = [await connect(own_server) for _ in range(3)]
    await red.join(room.code, "Red", key=room.host_key)
    await deaf.join(room.code, "Deaf")
    deaf.socket.transport.pause_reading()
    await red.send("add_bot", level="hard")
    await red.send("start")
    await red.expect("progress")
    _, half_sent = await asyncio.open_connection("127.0.0.1", own_server.port)
    half_sent.write(b"POST /api/rooms HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{")

    # Left to itself, aiohttp would wait two minutes for these, which is past this test's patience.
    assert await own_server.stop(how) == 0
    assert await red.closed() == await unjoined.closed() == 1012
    half_sent.close()
