"""One person, alone or against the server's bots: no limits, and a pause."""

import asyncio

import pytest

from spider_protocol import notices, requests
from spider_race.bots import Advice
from tests.support.records import verified
from tests.support.world import request_for
from tests.support.world.cup import ACTIONS, GAME, Cup

MINUTE = 60


def against_a_bot(world, *, untimed=True, **settings):
    """The bot needs about a minute for its one run."""

    async def think(memory, board, **_):
        await asyncio.sleep(0)
        verb, *move = ACTIONS[board.moves]
        return Advice(tuple(move) if verb == "move" else None, ""), memory

    world.think = think
    room = world.room(cards=GAME["cards"], target_runs=1, **settings)
    ann = room.host("Ann")
    ann.send(requests.AddBot("hard"))
    ann.send(requests.Start(untimed))
    return room, ann


def dawdle(player, minutes):
    for action in ACTIONS[: minutes // 5]:
        player.send(request_for(action, player.seq + 1))
        player.world.wait(5 * MINUTE)


def assert_waits_ten_minutes(visitor):
    visitor.world.wait(9 * MINUTE)
    assert visitor.room.phase == "racing"
    visitor.world.wait(2 * MINUTE)
    assert visitor.room.phase == "results"


def bot_moves(world, room):
    return world.hub.rooms[room.code].room.track.race.lanes[1].game.moves


def test_neither_the_clock_nor_a_bots_finish_cuts_a_solo_race_off(world):
    room, ann = against_a_bot(world)
    dawdle(ann, 45)
    assert (ann.room.phase, ann.room.solo, ann.room.untimed) == ("racing", ann.id, True)
    ann.play(ACTIONS[ann.seq :])
    assert ann.places == [("Hard bot", 1, "finished"), ("Ann", 2, "finished")]
    assert ann.last(notices.RaceEnded).reason == "all_done"
    verified(world, room)


@pytest.mark.parametrize(("rules", "reason"), [({}, "grace"), ({"grace": 0}, "time_limit")])
def test_the_limits_hold_unless_the_start_asked_otherwise(world, rules, reason):
    _, ann = against_a_bot(world, untimed=False, **rules)
    dawdle(ann, 25)
    assert ann.last(notices.RaceEnded).reason == reason


def test_a_restart_in_the_countdown_brings_no_limit_back(world):
    room = world.room(countdown=30)
    ann = room.host("Ann")
    ann.send(requests.Start(untimed=True))
    world.restart()
    ann = room.rejoin(ann)
    world.wait(MINUTE)
    assert (ann.room.phase, ann.room.untimed) == ("racing", True)


@pytest.mark.parametrize("grace", [0, 180])
def test_one_who_keeps_moving_keeps_a_latecomer_waiting_for_ten_minutes(world, grace):
    room, ann = against_a_bot(world, grace=grace)
    dawdle(ann, 30)
    bob = room.join("Bob")
    assert (ann.room.solo, ann.room.untimed) == (None, False)
    assert ann.room.ends_at - world.now() == pytest.approx(600_000, abs=1500)
    assert ann.send(requests.Pause(True)) == "not_now"
    for _ in range(2):
        assert bob.room.phase == "racing"
        ann.play(ACTIONS[ann.seq : ann.seq + 1])
        world.wait(5 * MINUTE + 1)
    assert bob.room.phase == "results"
    verified(world, room)


def test_those_ten_minutes_hold_for_one_whose_phone_has_gone_to_sleep(world):
    room, ann = against_a_bot(world)
    dawdle(ann, 30)
    ann.drop()
    world.wait(2 * MINUTE)
    bob = room.join("Bob")
    assert_waits_ten_minutes(bob)


def test_a_visitor_whose_phone_naps_waits_no_longer_for_it(world):
    room, ann = against_a_bot(world)
    dawdle(ann, 30)
    bob = room.join("Bob")
    world.wait(7 * MINUTE)
    bob.drop()
    world.wait(4 * MINUTE)
    assert room.rejoin(bob).room.phase == "results"


@pytest.mark.parametrize("removed", [True, False])
def test_a_game_is_solo_again_when_its_visitor_has_gone(world, removed):
    room, ann = against_a_bot(world)
    dawdle(ann, 30)
    bob = room.join("Bob")
    if removed:
        ann.send(requests.Kick(bob.id))
    else:
        bob.drop()
        world.wait(5 * MINUTE - 1)
        assert (ann.room.solo, ann.room.untimed) == (None, False)
        world.wait(2)
    assert (ann.room.solo, ann.room.untimed) == (ann.id, True)
    world.restart()
    ann = room.rejoin(ann)
    world.wait(8 * MINUTE)
    ann.play(ACTIONS[ann.seq :])
    assert ann.places == [("Hard bot", 1, "finished"), ("Ann", 2, "finished")]
    verified(world, room)


def test_a_seat_that_nobody_has_used_since_the_room_woke_is_not_waited_for_as_long(world):
    room, ann = against_a_bot(world)
    dawdle(ann, 30)
    room.join("Bob").drop()
    world.wait(4 * MINUTE)
    world.restart()
    ann = room.rejoin(ann)
    world.wait(MINUTE + 1)
    assert (ann.room.solo, ann.room.untimed) == (ann.id, True)


def test_an_early_latecomer_leaves_the_whole_limit_and_a_spectator_brings_none(world):
    room = world.room()
    ann = room.host("Ann")
    ann.send(requests.Start(untimed=True))
    room.join("Cat", role="spectator")
    assert ann.room.untimed
    room.join("Bob")
    assert (ann.room.untimed, ann.room.ends_at) == (False, ann.room.starts_at + 1_200_000)


def test_the_bots_have_the_usual_limits_once_the_person_is_done(world):
    _, ann = against_a_bot(world)
    ann.play(ACTIONS)
    finished = ann.last(notices.Progress).players[0].done_ms
    assert ann.room.ends_at == ann.room.starts_at + finished + 180_000


def test_a_pause_stops_the_clock_and_the_bots(world):
    room, ann = against_a_bot(world, untimed=False, time_limit=300)
    world.wait(10)
    assert ann.send(requests.Pause(True)) is None
    stood, moves = ann.room.paused_ms, bot_moves(world, room)
    world.wait(60 * MINUTE)
    assert ann.send(requests.Deal(1)) == ann.send(requests.AskHint()) == "not_racing"
    assert 0 < moves == bot_moves(world, room)
    ann.send(requests.Pause(False))
    assert ann.room.paused_ms is None
    assert ann.room.ends_at - world.now() == pytest.approx(300_000 - stood, abs=50)
    world.wait(10)
    assert bot_moves(world, room) > moves


def test_a_game_that_is_left_pauses_itself_sleeps_and_survives_a_restart(world):
    room, ann = against_a_bot(world)
    ann.play(ACTIONS[:3])
    ann.drop()
    world.wait(22 * MINUTE)
    assert not world.hub.rooms
    assert world.hub.bots._playing == 0
    world.restart(after=24 * 60 * MINUTE)
    ann = room.rejoin(ann)
    assert ann.room.paused_ms == pytest.approx(20 * MINUTE * 1000, abs=500)
    ann.send(requests.Pause(False))
    world.wait(MINUTE)
    ann.play(ACTIONS[3:])
    assert ann.last(notices.RaceEnded).ms == pytest.approx(21 * MINUTE * 1000, abs=5000)


def test_a_long_pause_gives_way_to_someone_who_waits(world):
    room, ann = against_a_bot(world)
    ann.send(requests.Pause(True))
    assert not ann.room.awaited
    bob = room.join("Bob")
    assert bob.send(requests.Pause(False)) == "not_racing"
    world.wait(9 * MINUTE)
    assert (ann.room.phase, ann.room.awaited) == ("racing", True)
    world.wait(2 * MINUTE)
    assert bob.last(notices.RaceEnded).reason == "paused"
    verified(world, room)


def test_a_pause_that_grew_old_in_an_outage_has_a_minute_left(world):
    room, ann = against_a_bot(world)
    ann.send(requests.Pause(True))
    bob = room.join("Bob")
    world.restart(after=11 * MINUTE)
    bob = room.rejoin(bob)
    world.wait(MINUTE - 2)
    assert (bob.room.phase, bob.room.awaited) == ("racing", True)
    world.wait(3)
    assert bob.last(notices.RaceEnded).reason == "paused"
    verified(world, room)


def test_a_pause_that_grew_old_while_the_room_slept_keeps_no_newcomer_waiting(world):
    room, ann = against_a_bot(world)
    ann.send(requests.Pause(True))
    ann.drop()
    world.wait(11 * MINUTE)
    assert room.code not in world.hub.rooms
    assert room.join("Bob").room.phase == "results"


def test_a_clock_that_is_set_back_makes_a_pause_no_longer(world):
    room, ann = against_a_bot(world)
    ann.send(requests.Pause(True))
    bob = room.join("Bob")
    world.epoch -= 3_600_000
    assert_waits_ten_minutes(bob)


def test_a_game_that_was_left_keeps_nobody_waiting_for_longer_than_a_limit_would(world):
    room, ann = against_a_bot(world)
    ann.drop()
    bob = room.join("Bob")
    world.wait(20 * MINUTE + 1)
    assert bob.room.phase == "results"


def test_a_pause_costs_a_latecomer_no_best(world, monkeypatch):
    monkeypatch.setattr("spider_race.rooms.starting.shuffle", lambda *_: tuple(GAME["cards"]))
    room = world.room(rush=True)
    [ann] = room.race("Ann")
    ann.send(requests.Pause(True))
    bob = room.join("Bob")
    ann.play(ACTIONS)
    bob.play(ACTIONS)
    world.wait(10 * MINUTE)
    totals = world.run(world.store.query("SELECT seat, total FROM results"))
    assert dict(totals) == {ann.id: None, bob.id: 8}


def test_a_rush_keeps_its_length_and_a_latecomer_ends_its_pause(world):
    room = world.room(rush=True)
    ann = room.host("Ann")
    ann.send(requests.Start(untimed=True))
    assert not ann.room.untimed
    ann.send(requests.Pause(True))
    world.wait(5 * MINUTE)
    ann.send(requests.AddBot("easy"))
    assert (ann.room.solo, ann.room.paused_ms is None) == (ann.id, False)
    bob = room.join("Bob")
    assert (ann.room.solo, ann.room.paused_ms) == (None, None)
    assert ann.room.ends_at - world.now() == pytest.approx(600_000, abs=200)
    bob.send(requests.Leave())
    assert ann.send(requests.Pause(True)) == "not_now"


def test_where_another_person_is_or_could_be_racing_there_is_a_limit_and_no_pause(world):
    room = world.room()
    ann, _ = room.host("Ann"), room.join("Bob")
    ann.send(requests.Start(untimed=True))
    [challenger] = world.room(clock="own").race("Ann")
    challenger.send(requests.Begin())
    cup = Cup(world, "AB", here="A", format="series")
    cup.start()
    for player in (ann, challenger, cup.players["A"]):
        assert player.send(requests.Pause(True)) == "not_now"
        assert not player.room.untimed


def test_a_paused_game_sets_no_best_but_is_a_finish_like_any_other(world, monkeypatch):
    monkeypatch.setattr("spider_race.rooms.starting.shuffle", lambda *_: tuple(GAME["cards"]))
    room = world.room()
    ann = room.host("Ann")
    for pauses in (False, False, True, False):
        ann.send(requests.Start())
        ann.send(requests.Pause(pauses))
        ann.send(requests.Pause(False))
        ann.play(ACTIONS)
    assert ann.last(notices.RaceEnded).results[0].usual_ms is not None
    timed = world.run(world.store.query("SELECT race FROM results WHERE time > 0 ORDER BY race"))
    assert timed == [(1,), (2,), (4,)]

    ann.send(requests.Configure({"rush": True}))
    for pauses in (True, False):
        ann.send(requests.Start())
        ann.send(requests.Pause(pauses))
        ann.send(requests.Pause(False))
        ann.play(ACTIONS)
        ann.send(requests.End())
    assert world.run(world.store.query("SELECT race FROM results WHERE total > 0")) == [(6,)]
