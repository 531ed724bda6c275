"""A full room's summary says that it is open only while a newcomer would get a seat."""

import asyncio

from spider_protocol.limits import MAX_PLAYERS


async def test_a_full_room_is_open_only_while_a_seat_is_spare(server, connect):
    room = await server.create_room()
    host, *players = [await connect(server) for _ in range(MAX_PLAYERS + 1)]
    await host.join(room.code, key=room.host_key)
    await asyncio.gather(*(wire.join(room.code, "Player") for wire in players))

    async def is_open():
        return (await server.get(f"/api/rooms/{room.code}")).json()["open"]

    assert not await is_open()
    await host.send("start")
    await host.expect("race_started")
    gone = players[0]
    gone.drop()
    await host.expect(
        "members",
        where=lambda m: any(s["id"] == gone.id and not s["connected"] for s in m["members"]),
    )
    assert not await is_open()
    await host.send("end")
    await host.expect("race_ended")
    assert await is_open()
    assert (await (await connect(server)).join(room.code, "Newcomer"))["type"] == "welcome"
    assert not await is_open()
