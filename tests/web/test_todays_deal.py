"""What only a real process shows of today's deal. Its rules are in test_today.py."""

from datetime import datetime, time
from zoneinfo import ZoneInfo

import pytest

from spider_protocol import create_player
from tests.support.server import run_command
from tests.support.waiting import eventually


@pytest.mark.parametrize(
    ("flags", "zone"), [((), "Asia/Kathmandu"), (("--zone", "Europe/Paris"), "Europe/Paris")]
)
async def test_the_day_turns_in_the_machines_zone_unless_one_is_given(start_server, flags, zone):
    server = await start_server(*flags, env={"TZ": "Asia/Kathmandu"})
    closes_at = (await server.get("/api/today")).json()["closes_at"]
    assert datetime.fromtimestamp(closes_at / 1000, ZoneInfo(zone)).time() == time(0)


async def test_an_unknown_zone_is_refused(tmp_path):
    done = await run_command("serve", "--zone", "Mars/Olympus", "--database", tmp_path / "db")
    assert (done.returncode, "--zone" in done.stderr) == (2, True)


async def test_the_first_races_bots_and_no_retention_gives_a_second_attempt(start_server, connect):
    server = await start_server("--keep-unraced", "0.000001", "--keep-raced", "0.000001")
    key, unused = await create_player(server.url, "Ada"), await server.create_room()
    mine = {"Authorization": f"Bearer {key}"}
    room = (await server.post("/api/today/4", {}, mine)).json()["room"]
    wire = await connect(server)
    await wire.join(room, "Ada", player_key=key)
    await wire.send("begin")
    await wire.expect("attempt_started")
    await wire.send("resign", id=1)
    await wire.expect("done")

    async def has_bots():
        welcome = await (await connect(server)).join(room, "Ada", player_key=key)
        return [ghost["bot"] for ghost in welcome["ghosts"]] == ["easy", "medium", "hard"]

    async def has_swept():
        return (await server.get(f"/api/rooms/{unused.code}")).status == 404

    await eventually(has_bots)
    await server.restart()
    await eventually(has_swept)
    assert (await server.post("/api/today/4", {}, mine)).json()["room"] == room
    assert (await server.get("/api/today", mine)).json()["deals"][2]["mine"]["done"]
