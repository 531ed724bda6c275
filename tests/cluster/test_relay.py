"""Any node serves any room."""

import json
from types import SimpleNamespace

import pytest
from websockets.exceptions import InvalidMessage

from spider_protocol import requests
from tests.support.server import OWN_HASHES, run_command
from tests.support.server.ports import free_port
from tests.support.server.racing import (
    DEAL,
    all_of,
    answers,
    assert_won_move_for_move,
    frozen,
    has,
    metric,
    play_on,
    start_race,
)
from tests.support.waiting import eventually


def link_address(node):
    logged = [json.loads(line) for line in node.log.splitlines() if line.startswith("{")]
    return [entry["node"] for entry in logged if entry["event"] == "node listening"][-1]


async def test_players_on_nodes_that_started_together_race_each_other(start_nodes, enter):
    north, south, east = await start_nodes(3, "--log-level", "debug", env=OWN_HASHES)
    room = await east.create_room(**DEAL, watch="live")
    red = await enter(north, room, "Red")
    blue = await enter(south, room, "Blue", key=room.host_key)
    green, spectator = await enter(east, room, "Green"), await enter(east, room)
    await start_race(blue, red, blue, green)
    await spectator.watch(blue.you)
    await play_on(red, blue, green, up_to=20)
    await all_of(spectator.until(lambda: spectator.boards.get(blue.you) == blue.board))
    await play_on(red, blue, green)

    for node in (north, south, east):
        await assert_won_move_for_move(node, room, red, blue, green)
    assert [await metric(node, "rooms") for node in (south, east)] == [0, 0]
    assert [await metric(node, "relayed_sockets") for node in (north, south, east)] == [0, 1, 2]
    logged = north.log + south.log + east.log
    assert room.code in logged
    for secret in (room.host_key, room.caster_key, red.token, blue.token, green.token, "Green"):
        assert secret not in logged


async def test_a_broadcast_crosses_once_for_all_of_a_nodes_spectators(nodes, enter, connect):
    owner, other = nodes
    room = await owner.create_room()
    host = await enter(owner, room, "Red", key=room.host_key)
    crowd = [await connect(other) for _ in range(100)]
    await all_of(*(wire.join(room.code) for wire in crowd))
    assert await metric(owner, "links") == 1

    before, text = await metric(owner, "link_sent_bytes_total"), "🕷" * 500
    await host.send(requests.Say(text))
    heard = await all_of(*(wire.expect("chat") for wire in crowd))
    assert [text in str(chat) for chat in heard] == [True] * 100
    assert await metric(owner, "link_sent_bytes_total") - before < 10 * len(text.encode())


async def test_refusals_and_closes_reach_a_relayed_socket_as_they_are(nodes, enter, connect):
    owner, other = nodes
    room = await owner.create_room()
    await enter(owner, room)
    wire = await connect(other)
    assert (await wire.join(room.code, "Red", key="wrong"))["code"] == "forbidden"
    token = (await wire.join(room.code, "Red"))["token"]
    assert (await wire.ask("deal", seq=1))["code"] == "not_racing"
    assert (await wire.ask(b"\xc1"))["code"] == "bad_message"

    await enter(owner, room, token=token)
    assert (await wire.expect("error"))["code"] == "replaced"
    assert await wire.closed() == 4001
    assert await metric(other, "relayed_sockets") == 0


@pytest.mark.parametrize("gone", ["socket", "node"])
async def test_a_relayed_player_who_is_gone_is_seen_to_be(nodes, enter, connect, gone):
    owner, other = nodes
    room = await owner.create_room()
    red, blue = await enter(owner, room, "Red"), await connect(other)
    await blue.join(room.code, "Blue")
    await all_of(red.until(lambda: blue.id in red.members))
    if gone == "socket":
        blue.drop()
    else:
        await other.kill()
    await all_of(red.until(lambda: not red.members[blue.id].connected))


async def test_a_frozen_relay_holds_nobody_up_and_its_players_return_when_it_wakes(nodes, enter):
    owner, other = nodes
    room = await owner.create_room(**DEAL, grace=0)
    red, blue = await enter(owner, room, "Red", key=room.host_key), await enter(other, room, "Blue")
    await start_race(red, red, blue)
    with frozen(other):
        await play_on(red)
        await eventually(lambda: has(owner, "links", 0))
    await play_on(blue)
    await assert_won_move_for_move(other, room, red, blue)


async def test_a_node_is_reached_at_the_address_that_it_advertises(start_nodes, enter, url):
    address = f"localhost:{free_port()}"
    [owner], [other] = await start_nodes(1, "--advertise", address), await start_nodes(1)
    assert link_address(owner) == address
    assert link_address(other).startswith("127.0.0.1:")
    room = await owner.create_room()
    await enter(owner, room, "Red")
    assert len((await enter(other, room, "Blue")).members) == 2

    for wrong, reason in [(address, "already in use"), ("localhost:http", "not an address")]:
        done = await run_command("serve", "--port", 0, "--database", url, "--advertise", wrong)
        [line] = done.stderr.splitlines()
        assert done.returncode == 1
        assert reason in line


async def test_a_program_that_is_not_a_node_gets_no_link(start_nodes, connect):
    port = free_port()
    [node] = await start_nodes(1, "--advertise", f":{port}")
    with pytest.raises((OSError, InvalidMessage)):
        await connect(SimpleNamespace(port=port))
    await eventually(lambda: "link refused" in node.log)
    assert await answers(node, "/healthz")
