"""A race from start to results, on raw sockets."""

import msgpack
import pytest

from tests.support.games import message_for, won_game

GAME = won_game()


def with_state(player, state):
    return lambda m: any((p["id"], p["state"]) == (player.id, state) for p in m["players"])


@pytest.mark.parametrize(("layout", "down"), [(54, [5] * 4 + [4] * 6), (50, [4] * 10)])
async def test_all_are_dealt_the_same_board_whether_ready_or_not(seat, layout, down):
    table = await seat(layout=layout, cards=GAME["cards"])
    await table.red.send("ready", ready=True)
    await table.start()
    assert table.blue.seen[-1] == table.started
    board = table.started["board"]
    assert board["columns"] == [
        {"index": n, "down": down[n], "up": [GAME["cards"][10 * down[n] + n]]} for n in range(10)
    ]
    assert [board[key] for key in ("stock", "runs", "moves", "score")] == [104 - layout, 0, 0, 500]


async def test_a_host_need_not_play_and_gets_no_board(server, connect, seat):
    table = await seat(countdown=1)
    host = await connect(server)
    await host.join(table.room.code, key=table.room.host_key)
    await host.send("start")
    countdown = (await host.expect("room"))["room"]
    racing = (await host.expect("room", where=lambda m: m["room"]["phase"] == "racing"))["room"]
    assert countdown["phase"] == "countdown"
    assert racing["starts_at"] >= countdown["starts_at"] >= host.welcome["now"] + 1000
    started = await host.expect("race_started")
    assert (started["race"], started["board"]) == (1, None)


async def test_a_guest_may_neither_start_nor_end(seat):
    table = await seat()
    assert (await table.blue.ask("start"))["code"] == "forbidden"
    await table.start()
    assert (await table.blue.ask("end"))["code"] == "forbidden"


async def test_a_whole_game_can_be_followed_from_acks_alone(race, server, connect):
    table = await race()
    acks = await table.play(table.red, GAME["actions"])
    assert [ack["seq"] for ack in acks] == list(range(1, len(acks) + 1))
    again = await (await connect(server)).join(table.room.code, token=table.red.welcome["token"])
    assert acks[-1]["board"] == again["board"]
    assert (acks[-1]["board"]["runs"], acks[-1]["board"]["score"]) == (8, 1300 - len(acks))


@pytest.mark.parametrize(
    ("action", "code"),
    [
        (message_for(["deal"], seq=0), "bad_seq"),
        (message_for(["deal"], seq=2), "bad_seq"),
        (message_for(["deal"], seq=1, race=2), "wrong_race"),
        (message_for(["undo"], seq=1), "cannot_undo"),
        (message_for(["move", 3, 1, 3], seq=1), "illegal_move"),
        (message_for(["move", 3, 2, 4], seq=1), "illegal_move"),
        (message_for(["move", 3, 2**63, 4], seq=1), "illegal_move"),
        (message_for(["move", 3, 1, 10], seq=1), "bad_message"),
        (message_for(["move", 3, True, 4], seq=1), "bad_message"),
    ],
)
async def test_a_refused_action_changes_nothing_and_uses_no_seq(race, action, code):
    table = await race()
    error = await table.red.ask(action)
    assert (error["code"], error["seq"]) == (code, action["seq"])
    assert error["message"].endswith(".")
    assert await table.play(table.red, [["deal"]]) == await table.play(table.blue, [["deal"]])


async def test_the_stock_runs_out(race):
    table = await race()
    await table.play(table.red, [["deal"]] * 5)
    assert (await table.red.ask("deal", seq=6))["code"] == "cannot_deal"


@pytest.mark.parametrize("undo", ["safe", "off"])
async def test_only_free_undo_takes_back_a_deal(race, undo):
    table = await race(undo=undo)
    await table.play(table.red, [["deal"]])
    assert (await table.red.ask("undo", seq=2))["code"] == "cannot_undo"


async def test_pipelined_actions_get_one_answer_each_in_order(race):
    table = await race()
    sent = [
        (["deal"], 1, "ack"),
        (["move", 0, 1, 99], 2, "bad_message"),
        (["move", 0, 1, 0], 2, "illegal_move"),
        (["deal"], 3, "bad_seq"),
        (["undo"], 2, "ack"),
        (["undo"], 2, "bad_seq"),
        (["deal"], 3, "ack"),
    ]
    for action, seq, _ in sent:
        await table.red.send(message_for(action, seq))
    answers = [await table.red.expect("ack", "error") for _ in sent]
    assert [(a["seq"], a.get("code", "ack")) for a in answers] == [row[1:] for row in sent]


async def test_nothing_late_lands_in_the_next_race(race):
    table = await race()
    await table.play(table.red, [["deal"]])
    await table.end()
    assert (await table.red.ask("deal", seq=2, race=1))["code"] == "not_racing"
    await table.start()
    for late in ({"type": "deal", "seq": 1}, {"type": "resign"}, {"type": "end"}):
        assert (await table.red.ask(late | {"race": 1}))["code"] == "wrong_race"
    assert (await table.red.ask("deal", seq=1, race=2))["type"] == "ack"


@pytest.mark.parametrize("frame", [msgpack.packb({"type": "cheer"}), b"\xc1", b"", "text"])
async def test_a_frame_that_is_no_message_is_refused(race, frame):
    table = await race()
    await table.red.socket.send(frame)
    assert (await table.red.expect("error"))["code"] == "bad_message"
    assert (await table.red.ask("deal", seq=1))["type"] == "ack"


async def test_progress_lists_those_who_changed(race):
    table = await race()
    await table.play(table.red, [["deal"]])
    (red,) = (await table.blue.expect("progress"))["players"]
    expected = {"runs": 0, "down": 44, "moves": 1, "score": 499, "state": "playing"}
    assert red.items() >= {"id": table.red.id, **expected}.items()


async def test_the_race_ends_when_nobody_is_playing(race):
    table = await race()
    acks = await table.play(table.blue, GAME["actions"])
    await table.red.expect("progress", where=with_state(table.blue, "finished"))
    assert (await table.blue.ask("undo", seq=len(acks) + 1))["code"] == "not_racing"
    await table.red.send("resign")
    await table.blue.expect("progress", where=with_state(table.red, "resigned"))

    ended = await table.blue.expect("race_ended")
    fields = ("id", "name", "place", "state", "runs", "moves", "score")
    assert [[result[field] for field in fields] for result in ended["results"]] == [
        [table.blue.id, "Blue", 1, "finished", 8, len(acks), 1300 - len(acks)],
        [table.red.id, "Red", 2, "resigned", 0, 0, 500],
    ]
    assert ended["results"][1]["best"] == {"runs": 0, "down": 44, "ms": 0}
    assert (await table.blue.expect("room"))["room"]["phase"] == "results"


async def test_the_race_ends_at_its_time_limit(race):
    table = await race(time_limit=1)
    ended = await table.red.expect("race_ended")
    assert (ended["race"], ended["reason"], ended["ms"]) == (1, "time_limit", 1000)


async def test_the_race_ends_when_the_grace_runs_out(race):
    table = await race(grace=1)
    await table.play(table.red, GAME["actions"])
    ended = await table.blue.expect("race_ended")
    assert (ended["reason"], ended["ms"]) == ("grace", ended["results"][0]["best"]["ms"] + 1000)


async def test_a_ping_reads_the_servers_clock(seat):
    table = await seat()
    await table.red.send("ping", sent=7)
    pong = await table.red.expect("pong")
    assert pong["sent"] == 7
    assert pong["now"] >= table.red.welcome["now"]
