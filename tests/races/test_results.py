"""Who wins, and who does not, when people behave awkwardly."""

import pytest

from spider_protocol import notices, requests
from tests.support.games import won_game

GAME = won_game()
ACTIONS = GAME["actions"]


@pytest.fixture
def room(world):
    return world.room(cards=GAME["cards"], target_runs=1)


def ending(visitor):
    return visitor.last(notices.RaceEnded)


def wins(visitor):
    return {name: member.wins for name, member in visitor.members.items()}


@pytest.mark.parametrize("actions", [10, len(ACTIONS)], ids=["ahead", "finished"])
def test_a_racer_who_is_kicked_places_last(room, actions):
    red, blue = room.race("Red", "Blue")
    blue.play(ACTIONS[:actions])
    red.play(ACTIONS[:1])
    red.send(requests.Kick(blue.id))
    red.send(requests.Resign())
    assert red.places == [("Red", 1, "resigned"), ("Blue", 2, "removed")]
    assert wins(red) == {"Red": 1}


def test_a_win_needs_a_rival_or_a_finish(room):
    [red] = room.race("Red")
    red.play(ACTIONS[:1])
    red.send(requests.Resign())
    assert (wins(red), ending(red).no_win) == ({"Red": 0}, "alone")
    red.send(requests.Configure({"cards": GAME["cards"]}))
    red.send(requests.Start())
    red.play(ACTIONS)
    assert (wins(red), ending(red).winners) == ({"Red": 1}, (red.id,))


def test_a_leader_who_left_is_said_to_earn_no_win(room):
    red, blue = room.race("Red", "Blue")
    blue.play(ACTIONS[:10])
    blue.send(requests.Leave())
    red.send(requests.Resign())
    assert (ending(red).winners, ending(red).no_win) == ((), "left")


def test_an_end_by_a_racing_host_counts_once_first_place_is_settled(room):
    red, _ = room.race("Red", "Blue")
    assert not red.room.settled
    red.play(ACTIONS)
    assert red.room.settled
    red.send(requests.End())
    assert ending(red).counted
    assert wins(red)["Red"] == 1


def test_a_first_finish_settles_nothing_while_a_rival_can_outscore_it(world):
    red, _ = world.room(cards=GAME["cards"], target_runs=1, rank_by="score").race("Red", "Blue")
    red.play(ACTIONS)
    red.send(requests.End())
    assert (ending(red).counted, ending(red).no_win) == (False, "host_ended")


def test_a_racer_with_no_action_after_two_minutes_is_away_until_they_act(world, room):
    red, blue = room.race("Red", "Blue")
    red.play(ACTIONS[:1])
    world.wait(119)
    assert red.state_of(blue) == "playing"
    world.wait(2)
    assert (red.state_of(blue), red.state_of(red)) == ("away", "playing")
    assert blue.send(requests.Deal(1)) is None
    assert red.state_of(blue) == "playing"


def test_nobody_waits_for_an_idle_racer(world, room):
    red, _ = room.race("Red", "Blue")
    red.play(ACTIONS)
    world.wait(121)
    assert red.places == [("Red", 1, "finished"), ("Blue", 2, "away")]


def test_players_who_have_all_been_ready_for_a_minute_may_start(world, room):
    room.host("Idle")
    red, blue = room.join("Red"), room.join("Blue")
    red.send(requests.Ready(True))
    world.wait(100)
    assert red.send(requests.Start()) == "forbidden"
    blue.send(requests.Ready(True))
    world.wait(59)
    assert red.send(requests.Start()) == "forbidden"
    world.wait(2)
    assert set(red.room.starters) == {red.id, blue.id}
    assert blue.send(requests.Start()) is None


def test_a_late_end_does_not_call_off_the_next_countdown(room):
    [red] = room.race("Red")
    red.send(requests.Resign())
    red.send(requests.Configure({"countdown": 5}))
    red.send(requests.Start())
    assert red.send(requests.End(1, "racing")) == "wrong_race"
    assert red.room.phase == "countdown"
    assert red.send(requests.End(1, "countdown")) is None
    assert red.room.phase == "results"


def test_ranks_order_the_racers_as_their_places_will(room):
    red, blue, green = room.race("Red", "Blue", "Green")
    green.play(ACTIONS[:10])
    blue.play(ACTIONS[:3])
    red.send(requests.End())
    ranks = {player.id: player.rank for player in red.mirror.progress.values()}
    assert sorted(ranks, key=ranks.get) == [result.id for result in ending(red).results]
    assert len(set(ranks.values())) == 3
