"""A scheduled tournament keeps its times, whichever node is left to run it."""

import time
from contextlib import AsyncExitStack

from spider_protocol import requests
from tests.support.server.racing import all_of, has, metric
from tests.support.server.tournament import Tournament
from tests.support.waiting import eventually

DAY = 86_400


async def scheduled(node, clients, seconds, **settings):
    """Set a tournament of two to start so soon, and return it with the instant."""
    cup = await Tournament.open(node, clients, **settings)
    await cup.enrol(["Red", "North"])
    at = int((time.time() + seconds) * 1000)
    await cup.rule(requests.Schedule(at))
    return cup, at


async def test_it_starts_and_runs_to_its_end_after_its_owner_is_killed(nodes, enter):
    owner, other = nodes
    async with AsyncExitStack() as clients:
        cup, at = await scheduled(owner, clients, 5, rounds=2, round_break=1)
        red, north = [await enter(other, cup.room, token=k.token) for k in cup.links.values()]
    await owner.kill()

    for race in (1, 2):
        await all_of(
            *(p.until(lambda p=p, r=race: p.playing and p.room.race == r) for p in (red, north))
        )
        assert red.room.starts_at >= at
        await north.resign()
        await red.resign()
    await all_of(red.until(lambda: red.tournament.finished))
    answer = await other.get(f"/api/rooms/{cup.room.code}/standings.json?event=1")
    event = answer.json()["tournament"]
    assert [(round_["race"], round_["number"]) for round_ in event["rounds"]] == [(1, 1), (2, 2)]
    assert [line["rounds"] for line in event["standings"]] == [[0.5, 0.5]] * 2


async def test_one_that_sleeps_in_the_database_is_woken_with_nobody_there(nodes, enter):
    owner, other = nodes
    async with AsyncExitStack() as clients:
        await scheduled(owner, clients, DAY)
        cup, at = await scheduled(owner, clients, 5)
    await owner.stop()

    await eventually(lambda: has(other, "rooms", 1))
    assert time.time() * 1000 >= at, "It was loaded before it was due."
    red = await enter(other, cup.room, token=cup.links["Red"].token)
    await all_of(red.until(lambda: red.playing))
    assert await metric(other, "rooms") == 1, "Tomorrow's sleeps on."
