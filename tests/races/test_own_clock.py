"""Races that each player runs when they like."""

import pytest

from spider_protocol import Refused, notices, requests
from spider_protocol.limits import MAX_MARKS
from tests.support.records import verified
from tests.support.world.cup import ACTIONS, GAME, Cup

HOUR = 3600


@pytest.fixture
def room(world):
    return world.room(clock="own", cards=GAME["cards"], target_runs=1, window=2 * HOUR)


@pytest.fixture
def host(room):
    host = room.host()
    assert host.send(requests.Start()) is None
    return host


def attempt(room, name, actions=(), think=0):
    player = room.join(name)
    assert player.send(requests.Begin(1)) is None
    room.world.wait(think)
    player.play(actions)
    return player


def test_the_race_opens_without_cards_and_each_is_dealt_after_their_own_countdown(world):
    room = world.room(clock="own", countdown=5)
    red, blue = room.race("Red", "Blue")
    assert (red.last(notices.RaceStarted).board, red.room.settings.time_limit) == (None, HOUR)
    assert red.send(requests.Deal(1)) == "not_racing"
    red.send(requests.Begin(1))
    world.wait(4.9)
    assert (red.last(notices.AttemptStarted), blue.state_of(red)) == (None, "waiting")
    assert room.rejoin(red).welcome.board is None
    red = room.rejoin(red)
    world.wait(0.2)
    assert red.last(notices.AttemptStarted).board.stock == 50
    assert (blue.last(notices.AttemptStarted), blue.state_of(red)) == (None, "playing")
    assert {name: m.may_begin for name, m in blue.members.items()} == {"Red": False, "Blue": True}


def test_places_go_by_each_players_own_clock_and_those_who_never_began_are_left_out(
    world, room, host
):
    attempt(room, "Slow", ACTIONS, think=300)
    room.join("Absent")
    world.wait(HOUR)
    attempt(room, "Quick", ACTIONS, think=100)
    assert host.room.phase == "racing"
    world.wait(HOUR)
    assert host.places == [("Quick", 1, "finished"), ("Slow", 2, "finished")]
    record = verified(world, room)
    assert (record.format, record.ended.reason) == (1, "window")
    assert [player.actions[0][0] // 1000 for player in record.players] == [100, 300]


def test_there_is_one_attempt_and_none_after_the_window(world, room, host):
    red = attempt(room, "Red")
    assert red.send(requests.Begin(1)) == "not_now"
    red.send(requests.Resign())
    assert red.send(requests.Begin(1)) == "not_now"
    blue = room.join("Blue")
    world.wait(2 * HOUR)
    assert blue.send(requests.Begin(1)) == "not_now"


def test_an_attempt_runs_across_the_close_and_stops_at_its_own_limit(world, room, host):
    world.wait(2 * HOUR - 60)
    red = attempt(room, "Red", ACTIONS[:3])
    red.drop()
    world.wait(120)
    assert (host.room.phase, room.join("Late").send(requests.Begin(1))) == ("racing", "not_now")
    world.wait(HOUR)
    assert host.places == [("Red", 1, "timed_out")]
    assert verified(world, room).format == 2


def test_downtime_is_not_attempt_time_but_the_window_passes(world, room, host):
    red = attempt(room, "Red", ACTIONS[:3], think=10)
    world.restart(after=3 * HOUR)
    red = room.rejoin(red)
    assert room.join("Late").send(requests.Begin(1)) == "not_now"
    red.play(ACTIONS[3:])
    [result] = red.last(notices.RaceEnded).results
    assert (result.state, result.best.ms // 10_000) == ("finished", 1)


def test_an_attempt_comes_with_the_ghosts_of_those_before(world, room, host):
    red = attempt(room, "Red", ACTIONS, think=50)
    blue = attempt(room, "Blue")
    [ghost] = blue.last(notices.AttemptStarted).ghosts
    [final] = [p for p in room.join().welcome.progress if p.id == red.id]
    assert (ghost.id, ghost.marks[0][:3]) == (red.id, (0, 0, 44))
    assert ghost.marks[-1] == (final.best.ms, 1, final.best.down, final.rank)
    assert room.rejoin(blue).welcome.ghosts == (ghost,)


def test_a_ghost_has_its_stock_over_time_and_forgets_only_its_briefest_looks(world, room, host):
    red = attempt(room, "Red", [["deal"]], think=10)
    world.wait(20)
    red.play([["undo"]])
    world.wait(30)
    red.play([["deal"], ["undo"]] * MAX_MARKS + [["deal"]])
    [ghost] = attempt(room, "Blue").last(notices.AttemptStarted).ghosts
    stocks = [(ms // 10_000, left) for ms, left in ghost.stocks]
    assert (stocks[:3], stocks[-1][1], len(stocks)) == ([(0, 50), (1, 40), (3, 50)], 40, MAX_MARKS)


def test_a_chosen_deal_can_bring_ghosts_who_earn_nothing(world):
    past = {"name": "Past", "marks": [[1000, 0, 43], [9000, 1, 30]]}
    [red] = world.room(seed="spider", target_runs=1, ghosts=[past]).race("Red")
    [ghost] = red.last(notices.RaceStarted).ghosts
    assert (ghost.name, [mark[0] for mark in ghost.marks]) == ("Past", [0, 1000, 9000])
    red.send(requests.Resign())
    assert red.places == [("Red", 1, "resigned")]


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"zone": "Mars/Olympus"}, "zone"),
        ({"zone": "../../etc/passwd"}, "zone"),
        ({"repeat": True}, "repeat.*clock"),
        ({"repeat": True, "clock": "own", "format": "series"}, "repeat.*format"),
        ({"window": 0}, "window"),
        ({"ghosts": [{"name": "Past", "marks": []}]}, "ghosts.*seed"),
        ({"seed": "s", "ghosts": [{"name": "Past", "marks": [[2, 0, 1], [1, 0, 0]]}]}, "ghosts"),
        ({"seed": "s", "ghosts": [{"name": "Past", "marks": [], "stocks": [[-1, 0]]}]}, "ghosts"),
        ({"seed": "s", "ghosts": [{"name": "Past", "marks": [], "stocks": [[0, 999]]}]}, "ghosts"),
    ],
)
def test_settings_that_do_not_fit_are_refused_by_name(world, settings, named):
    with pytest.raises(Refused, match=named):
        world.room(**settings)


def test_a_series_round_waits_for_every_entrant_or_the_close(world):
    cup = Cup(world, "ABC", format="series", clock="own", window=HOUR)
    cup.start()
    for name in "AB":
        cup.players[name].send(requests.Begin(1))
        cup.players[name].play(ACTIONS)
    assert cup.host.room.phase == "racing"
    world.wait(HOUR)
    assert cup.host.places[-1] == ("C", 3, "no_show")
    verified(world, cup.room)
    cup.start()
    newcomer = cup.room.join("D")
    for player in (*cup.players.values(), newcomer):
        assert cup.host.room.phase == "racing"
        player.send(requests.Begin(2))
        player.send(requests.Resign())
    assert (cup.host.last(notices.RaceEnded).reason, len(cup.host.places)) == ("all_done", 4)


def test_a_match_is_decided_once_the_second_clock_passes_the_first_finish(world):
    cup = Cup(world, "AB", clock="own")
    cup.start()
    cup.players["B"].send(requests.Begin(1))
    world.wait(200)
    cup.players["B"].play(ACTIONS)
    world.wait(HOUR)
    cup.players["A"].send(requests.Begin(1))
    world.wait(199)
    assert cup.host.room.phase == "racing"
    world.wait(5)
    assert (cup.champion, cup.host.last(notices.RaceEnded).reason) == ("B", "decided")
    verified(world, cup.room)
