"""The day's crowd is written straight into the tables, so it must keep up with the schema."""

import time

from benchmarks import crowd
from spider_race.store import open_store


async def test_each_copy_of_an_attempt_has_its_room(tmp_path):
    store = await open_store(str(tmp_path / "rooms.db"))
    try:
        await crowd.fill(store, 3, midnight=time.time() + 600)
        whole = "SELECT count(*) FROM heats JOIN overviews USING (room) JOIN rooms ON code = room"
        assert (await store.query(whole))[0][0] == 3
    finally:
        await store.close()
