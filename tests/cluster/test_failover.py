"""Rooms outlive their nodes, and the database's restarts."""

import asyncio
from contextlib import AsyncExitStack

import asyncpg
from websockets.exceptions import ConnectionClosed

from spider_protocol import requests
from tests.support.games import message_for
from tests.support.proxy import Proxy
from tests.support.server import NO_LIMITS, OWN_HASHES
from tests.support.server.racing import (
    ACTIONS,
    DEAL,
    all_of,
    answers,
    assert_won_move_for_move,
    frozen,
    has,
    play_on,
    start_race,
)
from tests.support.waiting import eventually


async def relayed_race(owner, other, enter):
    """Start a race of two on the owner, with both players connected to the other node."""
    room = await owner.create_room(**DEAL)
    await enter(owner, room)
    red, blue = await enter(other, room, "Red", key=room.host_key), await enter(other, room, "Blue")
    await start_race(red, red, blue)
    return room, red, blue


async def in_full_flow(red, blue):
    """Return the players' task once they are well into the game, with actions under way."""
    playing = asyncio.create_task(play_on(red, blue))
    await all_of(red.until(lambda: red.board.moves >= 20))
    return playing


async def test_a_race_carries_on_after_its_owner_is_killed(start_nodes, enter):
    owner, other = await start_nodes(2, env=OWN_HASHES)
    room, red, blue = await relayed_race(owner, other, enter)
    ends_at = red.room.ends_at
    playing = await in_full_flow(red, blue)
    owner.process.kill()
    await all_of(red.until(lambda: red.room.ends_at and red.room.ends_at > ends_at), playing)
    await assert_won_move_for_move(other, room, red, blue)


async def test_a_race_carries_on_while_its_owner_is_frozen(nodes, enter, connect):
    owner, other = nodes
    room, red, blue = await relayed_race(owner, other, enter)
    spectator = await connect(other)
    await spectator.join(room.code)
    playing = await in_full_flow(red, blue)
    with frozen(owner):
        assert await spectator.closed() == 1012
        await playing
    await eventually(lambda: has(owner, "rooms", 0))
    await assert_won_move_for_move(owner, room, red, blue)


async def test_a_deposed_owner_that_wakes_acknowledges_nothing(nodes, enter, connect):
    owner, other = nodes
    room = await owner.create_room(**DEAL)
    stale = await connect(owner)
    token = (await stale.join(room.code, "Red", key=room.host_key))["token"]
    await stale.send("start")
    await stale.expect("race_started")
    assert (await stale.ask(message_for(ACTIONS[0], 1)))["type"] == "ack"

    with frozen(owner):
        await stale.send("deal", seq=2)
        await eventually(lambda: has(other, "rooms", 1))
        red = await enter(other, room, token=token)
        await play_on(red, up_to=10)
    assert await stale.closed() in (1012, 1013), "1013 if it froze in a call that has timed out."
    assert [message["seq"] for message in stale.seen if message["type"] == "ack"] == [1]
    await play_on(red)
    await assert_won_move_for_move(owner, room, red)


async def test_a_deposed_owner_that_wakes_welcomes_nobody_to_its_stale_room(nodes, enter, connect):
    owner, other = nodes
    room, red, _ = await relayed_race(owner, other, enter)
    spectator = await connect(owner)
    with frozen(owner):
        await spectator.send("join", protocol=2, room=room.code, role="spectator")
        await play_on(red, up_to=3)
        await red.until(lambda: red.progress[red.you].moves == 3)  # A welcome has what was told.
    try:
        welcome = await spectator.expect("welcome")
    except ConnectionClosed as closed:
        assert closed.rcvd.code == 1008, "Its time to join may run out."  # noqa: PT017
    else:
        assert {p["id"]: p["moves"] for p in welcome["progress"]}[red.you] == 3


async def test_an_owner_cut_off_from_the_database_sends_its_spectators_away(
    start_server, start_nodes, postgres, url, connect
):
    [other] = await start_nodes(1)
    async with Proxy(postgres) as network:
        by_proxy = url.replace(f":{postgres.port}/", f":{network.port}/")
        owner = await start_server(*NO_LIMITS, database=by_proxy)
        room = await owner.create_room()
        spectator = await connect(owner)
        await spectator.join(room.code)
        network.cut()
        assert await spectator.closed() == 1013
        assert (await (await connect(owner)).join(room.code))["code"] == "unavailable"
        assert (await (await connect(other)).join(room.code))["type"] == "welcome"


async def test_a_race_and_a_scheduled_round_move_with_nobody_reconnecting(start_nodes, connect):
    [owner] = await start_nodes(1)
    race = await owner.create_room(time_limit=4)
    series = await owner.create_room(format="series", rounds=2, round_break=4, time_limit=1)
    for room, last_news in ((series, "race_ended"), (race, "race_started")):
        host, guest = await connect(owner), await connect(owner)
        await host.join(room.code, "Red", key=room.host_key)
        await guest.join(room.code, "Blue")
        await host.send("start")
        await host.expect(last_news)
    await owner.kill()

    [other] = await start_nodes(1)
    await eventually(lambda: answers(other, f"/api/rooms/{race.code}/races/1"))
    await eventually(lambda: answers(other, f"/api/rooms/{series.code}/races/2"))
    assert await has(other, "sockets", 0)


async def test_sigterm_gives_rooms_up_without_waiting_for_their_leases(start_nodes, enter, url):
    [node] = await start_nodes(1)
    await enter(node, await node.create_room(), "Red")
    async with AsyncExitStack() as stack:
        db = await asyncpg.connect(url)
        stack.callback(db.terminate)
        owned = "SELECT count(holder) FROM spider_race.rooms"
        assert await db.fetchval(owned) == 1
        assert await node.stop() == 0
        # A lease that merely runs out still names its owner.
        await eventually(lambda: db.fetchval(f"SELECT ({owned}) = 0"))


async def test_a_rolling_restart_goes_through_a_tournament(nodes, enter):
    north, south = nodes
    room = await north.create_room(format="series", rounds=2)
    red, blue = await enter(north, room, "Red", key=room.host_key), await enter(south, room, "Blue")
    for race in (1, 2):
        await red.send(requests.Configure({"cards": DEAL["cards"]}))
        await start_race(red, red, blue)
        for node, up_to in ((north, 40), (south, 80)):
            playing = asyncio.create_task(play_on(red, blue, up_to=up_to))
            await all_of(red.until(lambda up_to=up_to: red.board.moves >= up_to - 30))
            assert await node.stop() == 0
            await all_of(node.start(), playing)
        await play_on(red)
        await play_on(blue)
        await assert_won_move_for_move(south, room, red, blue, race=race)

    table = (await north.get(f"/api/rooms/{room.code}/standings.json")).json()
    assert table["finished"]
    assert [(row["name"], row["points"]) for row in table["standings"]] == [("Red", 2), ("Blue", 0)]


async def test_a_race_rides_out_a_crash_and_restart_of_postgresql(nodes, postgres, enter):
    owner, other = nodes
    room, red, blue = await relayed_race(owner, other, enter)
    playing = await in_full_flow(red, blue)
    with postgres.stopped("immediate"):
        for node in nodes:
            assert await answers(node, "/healthz", 503)
        await all_of(red.until(lambda: not red.online))
    await playing
    await assert_won_move_for_move(other, room, red, blue)
    assert await answers(owner, "/healthz")
