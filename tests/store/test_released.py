"""What the first release stored opens whole. Never mend a failure here by remaking the files."""

import csv
import io
from contextlib import AsyncExitStack

import pytest

from spider_protocol import fetch_record, join, requests
from tests.store.released import KEEP_ALL, restore
from tests.support.games import play, won_game
from tests.support.snapshot import snapshot, without_additions
from tests.support.waiting import eventually


@pytest.fixture
async def rooms(database):
    return await restore(database)


@pytest.fixture
async def old(start_server, database, rooms):
    return await start_server(*KEEP_ALL, database=database)


@pytest.fixture
async def enter(old, rooms):
    """Take the first seat of a released room, as its host."""
    async with AsyncExitStack() as stack:

        def enter_room(name):
            room = rooms[name]
            url = f"{old.url}/r/{room['code']}"
            return stack.enter_async_context(join(url, token=room["token"], key=room["host_key"]))

        yield enter_room


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


async def assert_as_told(server, name, room):
    api = f"/api/rooms/{room['code']}"
    then = {"told": room["told"], "summary": room["summary"], "csv": rows(room["csv"])}
    now = {
        "told": await snapshot(server, room["code"], room["token"]),
        "summary": (await server.get(api)).json(),
        "csv": rows((await server.get(f"{api}/standings.csv")).body.decode("utf-8-sig")),
    }
    if (tournament := room["told"]["welcome"]["tournament"]) and tournament["stage"] == "knockout":
        # That release's sheet gave first place to everyone who was still in.
        for row, line in zip(then["csv"], tournament["standings"], strict=True):
            if line["status"] in ("racing", "bye", "waiting"):
                row["place"] = ""
    assert without_additions(now, then) == then, name


async def test_each_room_is_as_it_was_and_stays_so_after_a_restart(old, rooms):
    for _ in range(2):
        for name in rooms.keys() - {"overdue"}:
            await assert_as_told(old, name, rooms[name])
        await old.stop()
        await old.start()


async def test_each_room_goes_on_from_where_it_was(old, rooms, enter):
    red, actions = await enter("running"), won_game()["actions"]
    await play(red, actions[red.board.moves :])
    await red.send(requests.End())
    await red.until(lambda: red.ended)
    record = await fetch_record(f"{old.url}/r/{red.room.code}", 1)
    assert [list(action[1:]) for action in record.players[0].actions] == actions

    for name in ("half_series", "half_knockout"):
        north = await enter(name)
        while not north.tournament.finished:
            race = north.room.race + 1
            await north.send(requests.Start())
            await north.until(lambda n=north, r=race: n.room.race == r)
            await north.send(requests.End())
            await north.until(lambda n=north, r=race: n.tournament.rounds[-1].race == r)
        before = rooms[name]["told"]["welcome"]["tournament"]["log"]
        assert [line.text for line in north.tournament.log[: len(before)]] == [
            line["text"] for line in before
        ]
        assert north.tournament.standings[-1].status == "disqualified"

    north = await enter("finished_series")
    await north.send(requests.Void("The last round again."))
    await north.until(lambda: not north.tournament.finished)
    assert north.tournament.round == 2


async def test_a_round_that_fell_due_meanwhile_starts_with_nobody_connected(old, rooms):
    async def has_started():
        return (await old.get(f"/api/rooms/{rooms['overdue']['code']}")).json()["race"] == 1

    await eventually(has_started)
