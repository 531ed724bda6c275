"""Joining a room and taking a seat back, on raw sockets."""

import pytest

from spider_protocol.limits import MAX_NAME


@pytest.fixture
async def room(server):
    return await server.create_room()


@pytest.fixture
async def wire(server, connect):
    return await connect(server)


async def test_a_welcome_before_any_race(room, wire):
    welcome = await wire.join(room.code, "Red", flair="ignored")
    assert (welcome["race"], welcome["seq"], welcome["board"]) == (0, 0, None)
    assert type(welcome["you"]) is type(welcome["token"]) is str


@pytest.mark.parametrize("written", ["  {} ", "http://127.0.0.1/r/{}#watch"])
async def test_a_code_may_be_in_any_case_with_spaces_or_in_its_url(room, wire, written):
    welcome = await wire.join(written.format(room.code.lower()), "Red")
    assert welcome["room"]["code"] == room.code


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"protocol": 1}, "unsupported_protocol"),
        ({"protocol": 3}, "unsupported_protocol"),
        ({"room": "AAAAAA"}, "no_such_room"),
        ({"room": "\0"}, "no_such_room"),
        ({"role": "dealer"}, "bad_message"),
        ({"key": "wrong"}, "forbidden"),
        ({"token": "wrong"}, "forbidden"),
        ({"name": None}, "bad_name"),
        ({"name": " \u202e\t"}, "bad_name"),
        ({"name": "x" * (MAX_NAME + 1)}, "bad_name"),
    ],
)
async def test_a_refused_join_says_why_and_may_be_tried_again(room, wire, change, code):
    join = {"type": "join", "protocol": 2, "room": room.code, "role": "player", "name": "Red"}
    error = await wire.ask(join | change)
    assert error["code"] == code
    assert error["message"].endswith(".")
    assert (await wire.ask(join))["type"] == "welcome"


async def test_a_caster_may_watch_but_not_play(room, wire):
    assert (await wire.join(room.code, "Red", key=room.caster_key))["code"] == "forbidden"
    assert (await wire.join(room.code, key=room.caster_key))["caster"]


async def test_a_key_or_a_token_is_for_one_room(server, seat, room, wire):
    other = await seat()
    for secret in ({"key": other.room.host_key}, {"token": other.red.welcome["token"]}):
        assert (await wire.join(room.code, "Red", **secret))["code"] == "forbidden"


async def test_join_comes_first_and_once(room, wire):
    assert (await wire.ask("start"))["code"] == "bad_message"
    early = await wire.ask("deal", seq=1)
    assert (early["code"], early["seq"]) == ("bad_message", 1)
    await wire.join(room.code, "Red")
    assert (await wire.join(room.code, "Blue"))["type"] == "error"


async def test_messages_may_be_pipelined_behind_the_join(room, wire):
    await wire.send("join", protocol=2, room=room.code, role="player", name="R", key=room.host_key)
    await wire.send("start")
    assert (await wire.receive())["type"] == "welcome"
    assert (await wire.expect("race_started"))["board"]


async def test_names_are_cleaned_and_told_apart(server, connect, room):
    for name in ["  Re\u202ed\n", "RED", "Cafe\u0301", "蜘蛛 🕷", "x" * MAX_NAME]:
        welcome = await (await connect(server)).join(room.code, name)
    names = [member["name"] for member in welcome["members"]]
    assert names == ["Red", "RED (2)", "Café", "蜘蛛 🕷", "x" * MAX_NAME]


async def test_a_token_brings_back_the_seat_the_board_and_the_hosts_rights(race, wire):
    table = await race()
    (ack,) = await table.play(table.red, [["deal"]])
    table.red.drop()
    welcome = await wire.join(table.room.code, token=table.red.welcome["token"])
    assert (welcome["you"], welcome["race"], welcome["seq"]) == (table.red.id, 1, 1)
    assert welcome["board"] == ack["board"]
    assert (await wire.ask("undo", seq=2))["type"] == "ack"
    await wire.send("end")
    assert (await wire.expect("race_ended"))["reason"] == "host"


async def test_the_others_see_who_is_offline(seat):
    table = await seat()
    table.blue.drop()
    gone = await table.red.expect(
        "members", where=lambda m: not all(member["connected"] for member in m["members"])
    )
    assert [m["id"] for m in gone["members"] if not m["connected"]] == [table.blue.id]


async def test_the_newest_socket_takes_the_seat_and_the_older_is_told(race, wire):
    table = await race()
    await wire.join(table.room.code, token=table.blue.welcome["token"])
    assert (await table.blue.expect("error"))["code"] == "replaced"
    assert await table.blue.closed() == 4001
    assert (await wire.ask("deal", seq=1))["type"] == "ack"


async def test_a_kicked_player_is_told_and_their_token_is_void(race, wire):
    table = await race()
    await table.red.send("kick", player=table.blue.id)
    assert (await table.blue.expect("error"))["code"] == "removed"
    assert await table.blue.closed() == 4002
    answer = await wire.join(table.room.code, token=table.blue.welcome["token"])
    assert answer["code"] == "forbidden"


async def test_a_late_player_sits_out_until_the_next_race(race, wire):
    table = await race()
    welcome = await wire.join(table.room.code, "Green")
    assert (welcome["race"], welcome["seq"], welcome["board"]) == (1, 0, None)
    assert (await wire.ask("deal", seq=1))["code"] == "not_racing"
    await table.end()
    await table.start()
    assert (await wire.expect("race_started"))["board"] == table.started["board"]
