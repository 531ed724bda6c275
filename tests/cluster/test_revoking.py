"""What one node revokes, the others honour."""

from spider_protocol import create_player, fetch_table, requests
from tests.support.server.callers import ME, Device


async def test_a_key_that_one_node_ends_loses_its_sockets_on_both(nodes, connect):
    north, south = nodes
    room, key = await north.create_room(), await create_player(north.url)
    seat, tab = await connect(north), await connect(south)
    await seat.join(room.code, "Red", player_key=key)
    await tab.join(room.code, player_key=key)
    bearer = {"Authorization": f"Bearer {key}"}
    await south.ask("PUT", f"{ME}/key", None, bearer)
    for wire in (seat, tab):
        assert ((await wire.expect("error"))["key"], await wire.closed()) == ("signed_out", 4002)


async def test_a_merge_and_a_new_name_reach_a_room_on_another_node(nodes, enter):
    north, south = nodes
    room = await north.create_room()
    host = await enter(north, room, "Host", key=room.host_key)
    laptop, phone = Device(south), Device(south)
    for device in (laptop, phone):
        await enter(north, room, "Ada", player_key=await device.become("Ada"))
    await host.send(requests.Start())
    await host.until(lambda: host.playing)
    await host.resign()
    await host.send(requests.End())
    await host.until(lambda: host.ended)
    await phone.open(await laptop.link(), merge=True)
    renamed = await phone.ask("PATCH", ME, {"name": "Ida", "seats": True})
    assert renamed.json() == {"name": "Ida", "not_in": []}
    await host.until(lambda: [member.name for member in host.members.values()] == ["Host", "Ida"])
    assert "Ada (2)" not in [line.name for line in (await fetch_table(room.url)).standings]
