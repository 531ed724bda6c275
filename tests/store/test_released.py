"""What the first release stored opens whole. Never mend a failure here by remaking the files."""

import asyncio
import csv
import io
from contextlib import AsyncExitStack

import msgspec
import pytest

from spider_protocol import fetch_races, fetch_record, fetch_table, join, requests
from spider_race import facts
from spider_race.facts import chunks
from spider_race.history import backfill
from spider_race.store import StoreError
from tests.support.games import play, won_game
from tests.support.released import KEEP_ALL, restore
from tests.support.server import run_command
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


TABLES = {
    # Race 2's kicked leader earns nothing, race 3 is not counted, and race 4's bot gives nothing.
    "plain": [("Blue", 8, 3, 0), ("Red", 7, 3, 1), ("Green", 5.5, 3, 1), ("Grey", 1.5, 1, 0)],
    "finished_series": [
        ("North", 5, 1, 1),
        ("East", 4, 1, 0),
        ("West", 3, 1, 0),
        ("South", 2, 1, 0),
        ("Zoë", 0, 0, 0),
    ],
    "finished_knockout": [
        ("North", 4, 1, 1),
        ("South", 2.5, 1, 0),
        ("West", 2.5, 1, 0),
        ("East", 0, 0, 0),
    ],
}


async def assert_has_history(server, rooms):
    for name in rooms.keys() - {"overdue"}:
        url = f"{server.url}/r/{rooms[name]['code']}"
        races = [msgspec.to_builtins(race) async for race in fetch_races(url)]
        records = rooms[name]["told"]["records"][::-1]
        assert [(r["race"], r["started_at"]) for r in races] == [
            (r["race"], r["started_at"]) for r in records
        ]
        for race, record in zip(races, records, strict=True):
            then = {
                p["id"]: {k: v for k, v in p.items() if k != "actions"} for p in record["players"]
            }
            assert without_additions({r["id"]: r for r in race["results"]}, then) == then
        table = [(s.name, s.points, s.played, s.wins) for s in (await fetch_table(url)).standings]
        expected = TABLES.get(name, [])
        if expected and rooms[name]["told"]["standings"]["standings"][1]["place"] == 1:
            # On PostgreSQL, the series' two leaders happened to tie to the millisecond.
            expected = [("East", 4.5, 1, 1), ("North", 4.5, 1, 1), *expected[2:]]
        assert table == expected, name


async def test_each_room_has_its_history_and_its_table(old, rooms):
    await assert_has_history(old, rooms)
    assert '"event": "history filled", "rooms": 9, "left": 0' in old.log
    url = f"{old.url}/r/{rooms['half_series']['code']}"
    assert [race.counted async for race in fetch_races(url)] == [True, False, True, False]


async def test_an_upgrade_that_was_cut_short_carries_on(
    start_server, opened, database, rooms, monkeypatch
):
    store = await opened(database)
    commits = [store.backfill] * 2

    async def fail_at_the_third(entries):
        if not commits:
            raise StoreError("Killed.")
        await commits.pop()(entries)

    monkeypatch.setattr(backfill, "_ROOMS_AT_ONCE", 3)
    monkeypatch.setattr(store, "backfill", fail_at_the_third)
    with pytest.raises(StoreError, match="Killed"):
        await backfill.fill_ledger(store)
    await store.close()
    server = await start_server(*KEEP_ALL, database=database)
    assert '"rooms": 3, "left": 0' in server.log
    await assert_has_history(server, rooms)


async def test_nodes_that_upgrade_together_count_everything_once(start_server, opened, url):
    rooms = await restore(url)
    stores = await asyncio.gather(*(opened(url) for _ in range(3)))
    await asyncio.gather(*map(backfill.fill_ledger, stores))
    for name, finishes in (("finished_series", 1), ("half_series", 0)):
        stored = chunks.decode(await stores[0].read(rooms[name]["code"], facts.ROOM_STREAM))
        assert sum(isinstance(event, facts.EventFinished) for event in stored) == finishes
    await assert_has_history(await start_server(*KEEP_ALL, database=url), rooms)


async def test_a_copy_of_a_released_file_brings_its_history(start_server, path, url):
    rooms = await restore(path)
    server = await start_server(*KEEP_ALL, database=url)
    (await run_command("copy", path, url)).check_returncode()
    await assert_has_history(server, rooms)
    await assert_as_told(server, "half_series", rooms["half_series"])
