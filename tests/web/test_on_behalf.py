"""Requests that the server makes in a player's rooms for them."""

import asyncio

from spider_protocol.requests import Watch
from spider_race.web.routes.on_behalf import OnBehalf


def test_requests_enter_their_rooms_two_at_a_time(world):
    codes, entering, most = [world.room().code for _ in range(20)], set(), []

    async def door(peer, join):
        entering.add(peer)
        most.append(len(entering))
        await asyncio.sleep(0.01)
        line = await world.hub.join(peer, join)
        entering.remove(peer)
        return line

    async def visit_all():
        on_behalf = OnBehalf(door, world.hub.turns)
        return await asyncio.gather(*(on_behalf.ask(code, None, Watch(())) for code in codes))

    assert world.run(visit_all()) == [True] * 20
    assert max(most) == 2
