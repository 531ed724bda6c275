"""Real servers, killed in a round that then closes."""

import asyncio
import time

import pytest

from spider_protocol import join, requests
from tests.support.server import NO_LIMITS

HOUR = 3_600_000


async def open_round(server, seconds):
    """Open a final, and return its room and deadline."""
    room = await server.create_room(format="knockout", clock="own", window=seconds)
    async with join(room.url, role="spectator", key=room.host_key) as host:
        await host.send(requests.Enrol(("Red", "Blue")))
        await host.send(requests.Start())
        await host.until(lambda: host.room.phase == "racing")
        return room, host.room.ends_at


async def test_a_round_gets_back_what_it_had_left_at_the_kill(start_server, database):
    noon = time.time() * 1000
    server = await start_server(*NO_LIMITS, database=database)
    room, _ = await open_round(server, 3 * 3600)

    # It serves again two hours on, while the room sleeps, and is then down until the next day.
    for hours in (2, 24):
        await server.kill()
        server.set_clock(noon + hours * HOUR)
        await server.start()
        await asyncio.sleep(1)
    async with join(room.url, role="spectator") as visitor:
        assert visitor.room.phase == "racing"
        assert (visitor.room.ends_at - noon) / HOUR == pytest.approx(25, abs=0.1)


async def two_nodes_near_the_deadline(start_server, url, ms):
    """Open a round, and start two nodes so long before it closes. It sleeps on both."""
    first = await start_server(*NO_LIMITS, database=url)
    room, deadline = await open_round(first, 3 * 3600)
    await first.stop()
    first.set_clock(now := deadline - ms)
    _, second = await asyncio.gather(first.start(), start_server(*NO_LIMITS, database=url, now=now))
    return first, second, f"{second.url}/r/{room.code}", deadline


async def test_a_deadline_stands_while_any_node_serves(start_server, url):
    first, _, link, _ = await two_nodes_near_the_deadline(start_server, url, 10_000)
    await first.kill()
    await asyncio.sleep(10)  # A visit would wake the room.
    async with join(link, role="spectator") as visitor:
        await visitor.until(lambda: visitor.tournament.finished)
        assert "log_reopened" not in [entry.key for entry in visitor.tournament.log]


async def test_a_round_is_opened_again_once_when_all_nodes_were_down(start_server, url):
    *nodes, link, deadline = await two_nodes_near_the_deadline(start_server, url, HOUR)
    await asyncio.sleep(1)
    await asyncio.gather(*(node.kill() for node in nodes))
    for node in nodes:
        node.set_clock(deadline + 20 * HOUR)
    await asyncio.gather(*(node.start() for node in nodes))
    async with join(link, role="spectator") as visitor:
        assert [entry.key for entry in visitor.tournament.log].count("log_reopened") == 1
        assert (visitor.room.ends_at - deadline) / HOUR == pytest.approx(21, abs=0.1)
