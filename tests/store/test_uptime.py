"""A real server, killed in a round that then closes, on SQLite and on PostgreSQL."""

import asyncio
import time

import pytest

from spider_protocol import join, requests
from tests.store.released import clock_at
from tests.support.server import NO_LIMITS

HOUR = 3_600_000


async def test_a_round_gets_back_what_it_had_left_at_the_kill(start_server, database, tmp_path):
    noon = time.time() * 1000
    server = await start_server(*NO_LIMITS, database=database, env=clock_at(noon, tmp_path))
    room = await server.create_room(format="knockout", clock="own", window=3 * 3600)
    async with join(room.url, role="spectator", key=room.host_key) as host:
        await host.send(requests.Enrol(("Red", "Blue")))
        await host.send(requests.Start())
        await host.until(lambda: host.room.phase == "racing")

    # It serves again two hours on, while the room sleeps, and is then down until the next day.
    for hours in (2, 24):
        await server.kill()
        clock_at(noon + hours * HOUR, tmp_path)
        await server.start()
        await asyncio.sleep(1)
    async with join(room.url, role="spectator") as visitor:
        assert visitor.room.phase == "racing"
        assert (visitor.room.ends_at - noon) / HOUR == pytest.approx(25, abs=0.1)
