"""Which rooms a real server removes."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.waiting import eventually

DAY = 86_400_000


@pytest.mark.parametrize(
    ("flags", "kept"),
    [
        ((), {"raced", "recent"}),
        (("--keep-unraced", "0", "--keep-raced", "7.5"), {"unraced", "recent"}),
    ],
    ids=["by default", "as set"],
)
async def test_rooms_unused_for_eight_days_are_kept_or_removed(own_server, connect, flags, kept):
    rooms = {name: await own_server.create_room() for name in ("raced", "unraced", "recent")}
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
