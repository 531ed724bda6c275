"""Which rooms a real server removes."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from spider_race.facts import ROOM_STREAM
from spider_race.facts.chunks import encode
from spider_race.rooms.decisions import create
from tests.support.released import restore
from tests.support.waiting import eventually

DAY = 86_400_000
SET_UP = {"cup": {"format": "series"}, "named": {"title": "Friday"}, "chosen": {"seed": "Friday"}}
PREPARED = {*SET_UP, "gathered"}


@pytest.mark.parametrize(
    ("flags", "kept"),
    [
        ((), {"raced", "recent", *PREPARED}),
        (
            ("--keep-unraced", "0", "--keep-raced", "7.5"),
            {"unraced", "recent", "sat in", *PREPARED},
        ),
        (("--keep-raced", "7.5"), {"recent"}),
    ],
    ids=["by default", "as set", "all"],
)
async def test_rooms_unused_for_eight_days_are_kept_or_removed(own_server, connect, flags, kept):
    names = ("raced", "unraced", "recent", "sat in", *PREPARED)
    rooms = {name: await own_server.create_room(**SET_UP.get(name, {})) for name in names}
    for name in ("sat in", "gathered", "gathered"):
        await (await connect(own_server)).join(rooms[name].code, "Blue")
    host = await connect(own_server)
    await host.join(rooms["raced"].code, "Red", key=rooms["raced"].host_key)
    await host.send("start")
    await host.expect("race_started")
    await host.send("end")
    await host.expect("race_ended")
    await own_server.stop()

    with closing(sqlite3.connect(own_server.database)) as db, db:
        for name, room in rooms.items():
            age = (6 if name == "recent" else 8) * DAY
            db.execute("UPDATE rooms SET seen_at = seen_at - ? WHERE code = ?", (age, room.code))
            db.execute("UPDATE inbox SET at = at - ? WHERE room = ?", (age, room.code))
    own_server.flags = flags
    await own_server.start()
    await eventually(lambda: "old rooms removed" in own_server.log)
    for name, room in rooms.items():
        status = (await own_server.get(f"/api/rooms/{room.code}")).status
        assert status == (200 if name in kept else 404), name


async def test_a_roster_that_the_last_release_stored_outlasts_a_year(
    start_server, opened, database
):
    stored = await restore(database, schema=2)
    store = await opened(database)
    await store.create("ACDEFG", ROOM_STREAM, encode(create({}, Random())[-1]), 0)
    await store.close()
    server = await start_server(database=database, now=stored["stopped_at"] + 365 * DAY)
    await eventually(lambda: "old rooms removed" in server.log)
    assert (await server.get("/api/rooms/ACDEFG")).status == 404
    enrolled = await server.get(f"/api/rooms/{stored['rooms']['enrolled']['code']}")
    assert enrolled.json()["players"] > 1
