"""What becomes of a race, a log and a table when someone goes and then returns."""

import pytest

from spider_protocol import notices, requests
from spider_race.formats import log
from spider_race.rooms.moderating import MAX_ROOM_BOTS
from tests.support.records import verified
from tests.support.world.cup import ACTIONS, GAME, Cup
from tests.support.world.people import new_player, points


def test_a_removal_from_a_plain_room_is_taken_back_with_the_result(world):
    room = world.room(clock="own", cards=GAME["cards"], target_runs=1)
    host, blue = room.race("Red", "Blue")
    blue.send(requests.Begin(1))
    blue.play(ACTIONS)
    host.send(requests.Kick(blue.id))
    assert host.send(requests.Reinstate(blue.id)) is None
    assert room.rejoin(blue).send(requests.Begin(1)) == "not_now"
    host.send(requests.End())
    assert host.places == [("Blue", 1, "finished")]


def test_a_removal_can_be_lifted_once_the_tournament_is_over(world):
    cup = Cup(world, "AB")
    cup.play("A")
    cup.host.send(requests.Kick(cup.links["B"].id))
    assert "reinstate" in cup.column("may")["B"]
    assert cup.host.send(requests.Reinstate(cup.links["B"].id)) is None
    cup.arrive("B")
    assert (cup.state.finished, cup.state.log[-1].text) == (True, "B was reinstated.")


def test_one_who_left_before_their_attempt_still_has_it_when_reinstated(world):
    cup = Cup(world, "AB", format="series", clock="own")
    cup.start()
    cup.players["A"].send(requests.Leave())
    cup.host.send(requests.Reinstate(cup.links["A"].id))
    cup.arrive("A")
    assert cup.players["A"].send(requests.Begin(1)) is None
    assert cup.players["A"].last(notices.AttemptStarted)


def test_one_who_came_while_they_were_out_is_no_no_show(world):
    cup = Cup(world, "ABC", here="BC", format="series")
    cup.start()
    cup.disqualify("A")
    cup.arrive("A")
    cup.host.send(requests.Reinstate(cup.links["A"].id))
    world.wait(1)
    assert cup.players["A"].send(requests.Deal(1)) is None
    cup.host.send(requests.End())
    assert {player.state for player in verified(world, cup.room).players} == {"playing"}


def test_leaving_again_and_again_cannot_fill_the_organisers_log(world, monkeypatch):
    monkeypatch.setattr(log, "MAX_LOG", 20)
    monkeypatch.setattr(log, "_PLAYERS_SHARE", 10)
    cup = Cup(world, "AB", format="series")
    cup.play("A", "B")
    new_player(world, "key")
    for _ in range(20):
        cup.room.join("Pest", player_key="key").send(requests.Leave())
    assert cup.host.send(requests.Lock(True)) is None


def test_a_program_earns_no_points_by_coming_back_without_its_label(world):
    room = world.room(clock="own")
    [host] = room.race("Red")
    new_player(world, "key")
    program = room.join("Mine", player_key="key", program=True)
    for player in (host, program):
        player.send(requests.Begin(1))
    program.send(requests.Leave())
    room.join("Mine", player_key="key")
    host.send(requests.End())
    assert points(room) == {"Red": 1}


@pytest.mark.parametrize("how", [requests.Resign, requests.Leave])
def test_a_host_who_stops_the_race_while_ahead_gains_nothing_even_without_a_seat(world, how):
    room = world.room(cards=GAME["cards"])
    host, blue = room.race("Red", "Blue")
    host.play(ACTIONS[:10])
    host.send(how())
    room.host().send(requests.End())
    assert not blue.last(notices.RaceEnded).counted
    assert points(room) == {"Red": 1, "Blue": 1}


def test_reinstating_seats_no_more_bots_than_a_room_may_have(world):
    host = world.room().host("Red")
    host.send(requests.AddBot("easy"))
    world.wait(1)
    first = host.members["Easy bot"].id
    host.send(requests.Kick(first))
    for _ in range(MAX_ROOM_BOTS):
        assert host.send(requests.AddBot("easy")) is None
    assert host.send(requests.Reinstate(first)) == "room_full"


def seconds_left(world, visitor):
    return round((visitor.room.ends_at - world.now()) / 1000)


def test_the_grace_period_runs_only_from_a_finish_that_stands(world):
    room = world.room(cards=GAME["cards"], target_runs=1, grace=60, time_limit=1000)
    host, blue, green = room.race("Red", "Blue", "Green")
    ends_at = host.room.ends_at
    blue.play(ACTIONS)
    host.send(requests.Kick(blue.id))
    assert host.room.ends_at == ends_at
    world.wait(70)
    green.play(ACTIONS)
    assert (host.room.phase, seconds_left(world, host)) == ("racing", 60)


def test_a_finisher_who_is_let_back_starts_the_grace_period_afresh(world):
    room = world.room(cards=GAME["cards"], target_runs=1, grace=60, time_limit=1000)
    host, blue = room.race("Red", "Blue")
    blue.play(ACTIONS)
    host.send(requests.Kick(blue.id))
    world.wait(100)
    host.play(ACTIONS[:3])
    host.send(requests.Reinstate(blue.id))
    assert seconds_left(world, host) in (60, 61)
    world.wait(62)
    assert verified(world, room).ended.reason == "grace"


def test_calling_off_again_and_again_cannot_grow_a_full_log(world, monkeypatch):
    monkeypatch.setattr(log, "MAX_LOG", 5)
    cup = Cup(world, "AB", countdown=10)
    for _ in range(10):
        assert (cup.host.send(requests.Start()), cup.host.send(requests.End())) == (None, None)
    assert len(cup.state.log) == 5


def test_one_who_leaves_and_comes_back_has_their_wins(world):
    room = world.room(cards=GAME["cards"], target_runs=1)
    host = room.host()
    new_player(world, "key")
    blue = room.join("Blue", player_key="key")
    host.send(requests.Start())
    blue.play(ACTIONS)
    blue.send(requests.Leave())
    assert room.join("Blue", player_key="key").members["Blue"].wins == 1
