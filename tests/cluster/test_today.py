"""Today's deal on several nodes, and through a backup and a copy."""

import asyncio
from types import SimpleNamespace

from spider_protocol import create_player
from tests.support.server import NO_COUNTDOWN_TODAY, run_command

OPERATOR = "the-key-of-the-operator"


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


async def heat(node, key):
    return (await node.post("/api/today/2", {}, bearer(key))).json()["room"]


async def begin(enter, node, key, name):
    room = SimpleNamespace(code=await heat(node, key))
    racer = await enter(node, room, name, player_key=key)
    await racer.begin()
    return racer


async def test_nodes_in_different_zones_share_one_deal_and_one_list(start_nodes, enter):
    [east] = await start_nodes(
        1, "--zone", "Pacific/Kiritimati", "--operator-key", OPERATOR, planted=NO_COUNTDOWN_TODAY
    )
    [west] = await start_nodes(1, "--zone", "Etc/GMT+12", planted=NO_COUNTDOWN_TODAY)
    ada, bo = [await create_player(east.url, name) for name in ("Ada", "Bo")]
    rooms = await asyncio.gather(*(heat(n, key) for key in (ada, bo) for n in (east, west) * 2))
    assert [len(set(some)) for some in (rooms[:4], rooms[4:], rooms)] == [1, 1, 2]

    racers = await asyncio.gather(begin(enter, east, ada, "Ada"), begin(enter, west, bo, "Bo"))
    assert racers[0].board == racers[1].board
    for racer in racers:
        await racer.resign()
    for node in (east, west):
        page = (await node.get("/api/today/2/results", bearer(ada))).json()
        assert (page["played"], page["mine"]["result"]["place"]) == (2, 1)
        assert (await node.get("/api/today", bearer(bo))).json()["streak"] == 1
        [day] = (await node.get("/api/today/calendar", bearer(bo))).json()["days"]
        assert day["played"] == [2]
        assert (await node.get("/api/players/me/stats", bearer(bo))).status == 200

    operator = "--server", east.url, "--operator-key", OPERATOR
    assert rooms[0] in (await run_command("rooms", "today", "ada", *operator)).stdout
    assert (await run_command("rooms", "unlist", rooms[0], *operator)).returncode == 0
    page = (await west.get("/api/today/2/results")).json()
    assert [line["name"] for line in page["results"]] == ["Bo"]
    listed = (await east.get("/api/operator/rooms", bearer(OPERATOR))).json()["rooms"]
    assert {room["room"] for room in listed} == set(rooms)


async def test_the_deal_and_the_one_attempt_outlive_a_backup_and_a_copy(
    start_server, start_nodes, enter, url, tmp_path
):
    alone = await start_server(planted=NO_COUNTDOWN_TODAY)
    ada, bo = [await create_player(alone.url, name) for name in ("Ada", "Bo")]
    first = await begin(enter, alone, ada, "Ada")
    await first.resign()
    backup, restored = tmp_path / "backup.db", tmp_path / "restored.db"
    for command in (
        ("backup", alone.database, backup),
        ("restore", backup, restored),
        ("copy", restored, url),
    ):
        assert (await run_command(*command)).returncode == 0

    [node] = await start_nodes(1, planted=NO_COUNTDOWN_TODAY)
    assert await heat(node, ada) == first.room.code
    assert (await begin(enter, node, bo, "Bo")).board == first.board
    page = (await node.get("/api/today/2/results")).json()
    assert [line["name"] for line in page["results"]] == ["Ada"]
