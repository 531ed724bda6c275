"""``spider-race rooms redact`` on real servers: the bytes are searched for what should be gone."""

import asyncio
import json
import subprocess
from types import SimpleNamespace

from spider_protocol import create_player, notices, requests
from tests.support.needs import need_postgres
from tests.support.released import KEEP_ALL, restore
from tests.support.server import run_command
from tests.support.server.callers import KEY, rooms
from tests.support.server.racing import DEAL, all_of, assert_won_move_for_move, play_on, start_race

BEARER = {"Authorization": f"Bearer {KEY}"}
PATHS = ("", "/races/1", "/races", "/standings.json", "/standings.csv", "/table.json", "/table.csv")


async def served(node, code, player_key):
    """Return all that a node tells of a room over HTTP."""
    paths = [f"/api/rooms/{code}{path}" for path in PATHS]
    paths += [f"/r/{code}", "/api/players/me", "/api/players/me/export"]
    headers = {"Authorization": f"Bearer {player_key}"}
    answers = [await node.get(path, headers) for path in paths]
    assert {answer.status for answer in answers} == {200}
    return b"".join(answer.body for answer in answers)


async def redact(node, code, *option):
    done = await rooms(node, "redact", code, *option, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


async def verifies(node, code, race=1):
    return (
        await run_command("verify", f"{node.url}/api/rooms/{code}/races/{race}")
    ).returncode == 0


async def redact_in_mid_race(owner, asked, enter):
    room = await owner.create_room(title="Rude title", grace=600, **DEAL)
    key = await create_player(owner.url, "Rude name")
    red = await enter(owner, room, "Red", key=room.host_key)
    rude = await enter(asked, room, "Rude name", player_key=key)
    await red.send(requests.Say("Rude line"))
    await start_race(red, red, rude)
    await play_on(red, rude)
    await red.until(lambda: red.ended)
    for node in (owner, asked):  # This also fills their caches.
        assert b"Rude name" in await served(node, room.code, key)
    record = f"/api/rooms/{room.code}/races/1"
    headers = (await owner.get(record)).headers
    kept = {"If-None-Match": headers["ETag"]}
    assert (headers["Cache-Control"], (await owner.get(record, kept)).status) == ("no-cache", 304)

    await red.send(requests.Configure(DEAL))
    await start_race(red, red, rude)
    await play_on(red, rude, up_to=5)
    assert (await redact(asked, room.code, "--name", "Rude name"))["names"] == ["Player 2"]
    await play_on(red, rude, up_to=10)  # Sent before they are back, or to the deposed owner.
    await all_of(redact(owner, room.code, "--chat", "rude LINE"), play_on(red, rude, up_to=-5))
    assert (await redact(asked, room.code, "--title"))["title"]
    await play_on(red, rude)

    await assert_won_move_for_move(owner, room, red, rude, race=2)
    for client in (red, rude):
        await all_of(client.wait_for(notices.Welcome, lambda told: "Rude" not in repr(told)))
        assert "Rude" not in repr((client.room, client.members, client.ended))
    for node in (owner, asked):
        assert b"Rude" not in await served(node, room.code, key)
        assert (await node.get(record, kept)).status == 200
        assert "Rude" not in node.log
        assert KEY not in node.log
    assert f'key used", "action": "redact", "room": "{room.code}"' in asked.log
    assert await verifies(owner, room.code)


async def backup(server, file):
    (await run_command("backup", server.database, file)).check_returncode()
    return file.read_bytes()


async def test_text_leaves_a_server_and_its_backup_in_mid_race(start_server, enter, tmp_path):
    server = await start_server("--operator-key", KEY)
    await redact_in_mid_race(server, server, enter)
    later = await backup(server, tmp_path / "later.db")
    assert b"Player 2" in later
    assert b"Rude" not in later


async def test_text_leaves_every_node_and_a_dump_in_mid_race(start_nodes, enter, url):
    await redact_in_mid_race(*await start_nodes(2, "--operator-key", KEY), enter)
    dump = await asyncio.to_thread(
        subprocess.check_output, [need_postgres() / "pg_dump", url], text=True
    )
    assert b"Player 2".hex() in dump
    assert "Rude" not in dump
    assert b"Rude".hex() not in dump


async def test_a_sleeping_room_of_the_first_release_is_redacted(start_server, enter, tmp_path):
    released = await restore(tmp_path / "old.db")
    server = await start_server(*KEEP_ALL, "--operator-key", KEY, database=tmp_path / "old.db")
    code = released["half_series"]["code"]
    for name, room in released.items():
        if name != "half_series":  # They have the same names.
            assert (
                server.request("DELETE", f"/api/rooms/{room['code']}", None, BEARER).status == 204
            )
    gone = ["Zoë", "East", "Welcome: {all}"]
    before = await backup(server, tmp_path / "before.db")
    assert all(text.encode() in before for text in gone)

    await redact(server, code, "--name", "zoë")
    await redact(server, code, "--name", "East")
    await redact(server, code, "--chat", "Welcome")

    after = await backup(server, tmp_path / "after.db")
    assert not [text for text in gone if text.encode() in after]
    assert await verifies(server, code)
    spectator = await enter(server, SimpleNamespace(code=code))
    assert {
        "Player 5 was disqualified: Used a solver.",
        "Player 2's points were adjusted by +1.5: A fault of ours.",
        "An announcement was removed.",
    } < {line.text for line in spectator.tournament.log}


async def test_a_bad_request_is_refused_in_words(start_server):
    server = await start_server("--operator-key", KEY)
    room = await server.create_room(title="Kept")
    path = f"/api/operator/rooms/{room.code}/redact"
    for key, body, status in [
        (room.host_key, {"type": "title"}, 403),
        (KEY, {"type": "name"}, 400),
        (KEY, b"\xff", 400),
    ]:
        assert (await server.post(path, body, {"Authorization": f"Bearer {key}"})).status == status
    assert "Give one of" in (await rooms(server, "redact", room.code, "--title", "--chat=a")).stderr
    assert "Nobody" in (await rooms(server, "redact", room.code, "--name", "Sam")).stderr
    assert (await server.get(f"/api/rooms/{room.code}")).json()["title"] == "Kept"
