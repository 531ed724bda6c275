"""Past a limit comes a clear refusal, and everyone else plays on."""

import asyncio
import re
import socket
from contextlib import suppress

import msgpack
import pytest
from websockets.exceptions import ConnectionClosed

from spider_protocol import Refused, join
from spider_protocol.limits import MAX_ACTIONS, MAX_CHAT, MAX_FRAME, MAX_PENDING, MAX_PLAYERS
from spider_race.web.guard import GUESS_BURST
from spider_race.web.routes.rooms import MAX_SETTINGS
from spider_race.web.routes.rosters import MAX_ROSTER
from tests.support.games import message_for
from tests.support.waiting import eventually
from tests.support.wire import Wire
from tests.support.world.site import on_the_fake_clock


def back_and_forth(count):
    return [["undo"] if number % 2 else ["deal"] for number in range(count)]


def ping_of_size(size):
    ping = {"type": "ping", "sent": 1, "padding": bytes(1000)}
    return msgpack.packb({**ping, "padding": bytes(1000 + size - len(msgpack.packb(ping)))})


async def race_alone(server, connect):
    room, red = await server.create_room(), await connect(server)
    await red.join(room.code, "Red", key=room.host_key)
    await red.send("start")
    await red.expect("race_started")
    return room, red


async def test_a_frame_over_the_limit_closes_with_1009(seat):
    red = (await seat()).red
    await red.send(ping_of_size(MAX_FRAME))
    await red.expect("pong")
    await red.send(ping_of_size(MAX_FRAME + 1))
    assert await red.closed() == 1009


@pytest.mark.parametrize(
    ("route", "start", "limit"),
    [("/api/rooms", b"{}", MAX_SETTINGS), ("/api/roster", b"Red\nBlue\n", MAX_ROSTER)],
)
async def test_a_body_over_the_limit_is_too_large(server, route, start, limit):
    padded = start + (b" " * 99 + b"\n") * (limit // 100 + 1)
    assert (await server.post(route, padded[:limit])).status < 300
    response = await server.post(route, padded[: limit + 1])
    assert (response.status, response.json()["code"]) == (413, "too_large")


async def test_a_chat_line_has_a_limit(seat):
    red = (await seat()).red
    await red.send("say", text="🕷" * MAX_CHAT)
    assert (await red.expect("chat"))["line"]["text"] == "🕷" * MAX_CHAT
    assert (await red.ask("say", text="🕷" * (MAX_CHAT + 1)))["code"] == "bad_text"


async def test_chat_has_a_rate_of_its_own(start_server, connect):
    _, red = await race_alone(await start_server(), connect)
    for _ in range(50):
        await red.send("say", text="Hello")
    error = await red.expect("error")
    assert (error["code"], error["request"]) == ("rate_limited", "say")
    await red.send("deal", seq=1)
    assert (await red.expect("ack", "error", where=lambda m: "seq" in m))["type"] == "ack"


async def test_a_race_allows_so_many_actions(race):
    table = await race()
    await table.play(table.red, back_and_forth(MAX_ACTIONS))
    assert (await table.red.ask("deal", seq=MAX_ACTIONS + 1))["code"] == "too_many_actions"


async def test_a_class_of_300_behind_one_address_gets_in(start_server, connect):
    server = await start_server()
    room = await server.create_room()
    wires = [await connect(server) for _ in range(300)]
    answers = await asyncio.gather(*(wire.join(room.code, "Player") for wire in wires))
    turned_away = [w for w, a in zip(wires, answers, strict=True) if a.get("code") == "room_full"]
    assert len(turned_away) == 300 - MAX_PLAYERS
    await asyncio.gather(*(wire.join(room.code) for wire in turned_away))
    assert all(wire.welcome for wire in wires)


async def test_a_full_resend_fits_the_default_rate(start_server, connect):
    _, red = await race_alone(await start_server(), connect)
    for seq, action in enumerate(back_and_forth(MAX_PENDING), start=1):
        await red.send(message_for(action, seq))
    await red.expect("ack", where=lambda ack: ack["seq"] == MAX_PENDING)


async def test_actions_over_the_rate_are_each_refused_and_may_be_sent_again(start_server, connect):
    _, red = await race_alone(await start_server("--message-rate", "2"), connect)
    actions = [message_for(action, seq) for seq, action in enumerate(back_and_forth(200), start=1)]
    for action in actions:
        await red.send(action)
    answers = [await red.expect("ack", "error") for _ in actions]
    assert [answer["seq"] for answer in answers] == list(range(1, 201))
    first = next(answer for answer in answers if answer["type"] == "error")
    assert first["code"] == "rate_limited"
    await asyncio.sleep(1)
    assert (await red.ask(actions[first["seq"] - 1]))["type"] == "ack"


@pytest.mark.parametrize("joined", [True, False])
async def test_a_flood_closes_the_socket(start_server, connect, joined):
    server = await start_server()
    room, red = await race_alone(server, connect)
    flooder = await connect(server)
    if joined:
        await flooder.join(room.code)
    with suppress(ConnectionClosed):
        for _ in range(5_000):
            await flooder.send("ping", sent=1)
    assert await flooder.closed() == 1008
    assert (await red.ask("deal", seq=1))["type"] == "ack"


@pytest.mark.parametrize(
    ("flag", "code"), [("--per-address", "rate_limited"), ("--max-sockets", "unavailable")]
)
async def test_a_socket_too_many_is_refused_until_one_closes(start_server, connect, flag, code):
    server = await start_server(flag, "2")
    room = await server.create_room()
    red, blue = await connect(server), await connect(server)
    await red.join(room.code, "Red")
    await blue.join(room.code, "Blue")

    third = await connect(server)
    assert (await third.expect("error"))["code"] == code
    assert await third.closed() == 1013
    with pytest.raises(Refused) as refused:
        async with join(room.url, "Green"):
            pass
    assert refused.value.code == code

    blue.drop()
    await red.expect("members", where=lambda m: not m["members"][-1]["connected"])
    async with join(room.url, "Green") as green:
        assert green.online


async def test_an_address_has_only_so_many_rooms(start_server):
    server = await start_server("--per-address", "3")
    responses = await asyncio.gather(*(server.post("/api/rooms", {}) for _ in range(6)))
    assert sorted(response.status for response in responses) == [201] * 3 + [429] * 3


async def test_a_server_has_only_so_many_rooms(start_server, connect):
    server = await start_server("--max-rooms", "1")
    await race_alone(server, connect)
    response = await server.post("/api/rooms", {})
    assert (response.status, response.json()["code"]) == (503, "unavailable")


async def test_guessing_codes_is_stopped_but_keeps_nobody_from_their_seat(start_server, connect):
    server = await start_server()
    room, red = await race_alone(server, connect)

    async def guess(times):
        wire = await connect(server)
        return [(await wire.join("AAAAAA"))["code"] for _ in range(times)]

    for _ in range(GUESS_BURST // 50):
        assert set(await guess(50)) == {"no_such_room"}
    assert "rate_limited" in await guess(90)
    assert 429 in [(await server.get("/api/rooms/AAAAAA")).status for _ in range(20)]
    welcome = await (await connect(server)).join(room.code, token=red.welcome["token"])
    assert welcome["you"] == red.id


async def test_a_reader_that_stalls_is_dropped_and_holds_nobody_up(own_server, connect):
    room, red = await race_alone(own_server, connect)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", own_server.port))
    stalled = await connect(own_server, sock=narrow)
    await stalled.join(room.code)
    stalled.socket.transport.pause_reading()

    async def is_dropped():
        metrics = (await own_server.get("/metrics")).body.decode()
        return re.search(r"^\w*stalled\w*_total 1", metrics, re.MULTILINE)

    # It keeps asking for boards, so that it is dropped for not reading, and not for silence.
    for seq, action in enumerate(back_and_forth(200), start=1):
        with suppress(ConnectionClosed):
            for _ in range(500):
                await stalled.send("watch", players=[red.id])
        assert (await red.ask(message_for(action, seq)))["type"] == "ack"
        if await is_dropped():
            break
    await eventually(is_dropped)
    await red.expect("audience", where=lambda m: m["watching"] == 0)


@on_the_fake_clock
async def test_a_socket_has_only_so_long_to_join(site):
    room = await site.create_room()
    red, silent, refused = [await Wire.open(site) for _ in range(3)]
    await red.join(room.code, "Red")
    await refused.join("AAAAAA")
    assert await silent.closed() == await refused.closed() == 1008
    await red.send("ping", sent=1)
    await red.expect("pong")


@on_the_fake_clock
async def test_a_dead_connection_is_found_by_the_servers_pings(site):
    room, red = await race_alone(site, Wire.open)
    blue = await Wire.open(site)
    await blue.join(room.code, "Blue")
    blue.socket.transport.pause_reading()
    gone = await red.expect("members", where=lambda m: not m["members"][-1]["connected"])
    assert gone["members"][-1]["id"] == blue.id
    assert (await red.ask("deal", seq=1))["type"] == "ack"
