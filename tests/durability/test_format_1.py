"""A database from the first release opens whole. Never mend a failure here by remaking it."""

import json
import shutil

import pytest

from spider_protocol import fetch_record, join, requests
from tests.support.games import DATA, play, won_game
from tests.support.server import run_command
from tests.support.snapshot import snapshot, without_additions

ROOMS = json.loads((DATA / "format-1.json").read_text("utf-8"))


@pytest.fixture
async def old(start_server, tmp_path):
    database = shutil.copy(DATA / "format-1.db", tmp_path)
    return await start_server("--keep-unraced", "36500", database=database)


def url_of(server, room):
    return f"{server.url}/r/{room['code']}"


@pytest.mark.parametrize("name", ROOMS)
async def test_each_room_is_as_it_was(old, connect, name):
    room = ROOMS[name]
    told = await snapshot(old, room["code"], room["token"])
    assert without_additions(told, room["told"]) == room["told"]
    assert (await (await connect(old)).join(room["code"], key=room["host_key"]))["host"]
    assert (await (await connect(old)).join(room["code"], key=room["caster_key"]))["caster"]


async def test_its_records_still_verify(tmp_path):
    records = [record for room in ROOMS.values() for record in room["told"]["records"]]
    assert len(records) == 5
    for record in records:
        (tmp_path / "race.json").write_text(json.dumps(record))
        run = await run_command("verify", tmp_path / "race.json")
        assert run.returncode == 0, run.stdout + run.stderr


async def test_the_running_race_can_be_finished(old):
    url, actions = url_of(old, ROOMS["races"]), won_game()["actions"]
    async with join(url, token=ROOMS["races"]["token"]) as red:
        await play(red, actions[red.board.moves :])
        await red.send(requests.End())
        await red.until(lambda: red.ended)
    winner = (await fetch_record(url, 3)).players[0]
    assert [list(action[1:]) for action in winner.actions] == actions


async def test_the_chosen_deal_is_still_dealt(old):
    async with join(url_of(old, ROOMS["lobby"]), token=ROOMS["lobby"]["token"]) as red:
        await red.send(requests.Start())
        await red.send(requests.End())
        await red.until(lambda: red.ended)
    assert (await fetch_record(url_of(old, ROOMS["lobby"]), 1)).seed == "café"


async def test_the_tournament_can_be_finished(old):
    room = ROOMS["tournament"]
    async with join(url_of(old, room), token=room["token"], key=room["host_key"]) as north:
        await north.send(requests.Start())
        await north.until(lambda: north.playing)
        await north.send(requests.End())
        await north.until(lambda: north.tournament.finished)
        assert [line.name for line in north.tournament.standings[:2]] == ["North", "South"]
