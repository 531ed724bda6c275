"""``spider-race rooms``, and deleting a room."""

import json
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

from spider_race.cli import main
from spider_race.web.guard import KEY_BURST
from spider_race.web.routes.operator import PAGE
from tests.support.server import run_command
from tests.support.server.callers import KEY, rooms


@pytest.fixture
async def operated(start_server):
    server = await start_server(env={"SPIDER_RACE_OPERATOR_KEY": KEY})
    yield server
    assert KEY not in server.log


async def delete(server, room, key):
    headers = {"Authorization": f"Bearer {key}"}
    path = f"/api/rooms/{room.code}"
    return (await server.ask("DELETE", path, None, headers)).status


async def test_the_list_has_every_room_however_many_pages_that_takes(operated):
    made = {(await operated.create_room(title=f"No. {n}")).code: n for n in range(PAGE + 1)}
    listed = json.loads((await rooms(operated, "list", "--json")).stdout)["rooms"]
    assert {room["room"]: room["title"] for room in listed} == {
        code: f"No. {n}" for code, n in made.items()
    }
    assert len((await rooms(operated, "list")).stdout.splitlines()) == 1 + len(made)


async def test_a_room_is_shown_with_its_people_and_the_use_is_logged(operated, connect):
    room, red = await operated.create_room(title="Friday"), await connect(operated)
    await red.join(room.code, "Red")
    await red.send("say", text="Good luck")
    await red.expect("chat")
    shown = (await rooms(operated, "show", room.code.lower())).stdout
    assert all(text in shown for text in ("Friday", "Red", "Good luck"))
    assert f'key used", "action": "show", "room": "{room.code}"' in operated.log


async def test_a_host_deletes_their_own_room_and_no_other(operated):
    mine, theirs = await operated.create_room(), await operated.create_room()
    for key in ("", "é", mine.caster_key, theirs.host_key):
        assert await delete(operated, mine, key) == 403
    assert await delete(operated, mine, mine.host_key) == 204
    assert (await operated.get(f"/api/rooms/{mine.code}")).status == 404
    assert (await operated.get(f"/api/rooms/{theirs.code}")).status == 200
    assert await delete(operated, mine, mine.host_key) == 404


async def test_a_deleted_room_is_not_in_a_later_backup(operated, connect, tmp_path):
    room, red = await operated.create_room(title="Rude title"), await connect(operated)
    await red.join(room.code, "Rude name")
    assert (await rooms(operated, "delete", room.code)).returncode == 0
    await red.closed()
    (await run_command("backup", operated.database, tmp_path / "later.db")).check_returncode()
    assert b"Rude" not in (tmp_path / "later.db").read_bytes()


async def test_guessing_shuts_out_the_operators_key_but_not_a_hosts(operated):
    room = await operated.create_room()
    assert [await delete(operated, room, "guess") for _ in range(KEY_BURST)] == [403] * KEY_BURST
    refused = await rooms(operated, "list")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "Too many wrong keys" in refused.stderr
    assert await delete(operated, room, room.host_key) == 204


async def test_without_a_key_there_is_no_operator(own_server):
    room = await own_server.create_room()
    for path in ("/api/operator/rooms", f"/api/operator/rooms/{room.code}"):
        assert (await own_server.get(path, {"Authorization": "Bearer "})).status == 403
    await own_server.stop()
    [line] = (await rooms(own_server, "list")).stderr.splitlines()
    assert own_server.url in line


async def test_any_node_deletes_a_room_in_mid_race(start_nodes, connect):
    owner, other = await start_nodes(2, "--operator-key", KEY)
    room, red = await owner.create_room(), await connect(owner)
    await red.join(room.code, "Red", key=room.host_key)
    await red.send("start")
    await red.expect("race_started")
    done = await rooms(other, "delete", room.code, "--json")
    assert json.loads(done.stdout) == {"room": room.code, "deleted": True}
    await red.closed()
    for node in (owner, other):
        assert (await (await connect(node)).join(room.code))["code"] == "no_such_room"


@pytest.mark.parametrize(
    ("arguments", "sent"),
    [
        ("http://race.test", False),
        ("HTTP://192.0.2.1:8080", False),
        ("http://127.0.0.1@race.test", False),
        ("http://race.test --allow-http", True),
        ("https://race.test", True),
        ("http://localhost:8080", True),
    ],
)
def test_the_key_crosses_no_network_unencrypted_unless_told(monkeypatch, arguments, sent):
    network = Mock(side_effect=OSError("There is no network."))
    monkeypatch.setattr("spider_race.cli.rooms.ask", network)
    result = CliRunner().invoke(main, f"rooms list --operator-key {KEY} --server {arguments}")
    assert network.called == sent
    assert ("Use https://" in result.stderr) != sent
