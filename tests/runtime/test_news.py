"""How soon, and in how many writes, a room's audience hears of things."""

import pytest

from spider_protocol import notices, requests
from spider_protocol.codec import encode
from tests.support.games import won_game
from tests.support.world import request_for


def moves_seen(visitor, player):
    listed = [p for notice in visitor.all(notices.Progress) for p in notice.players]
    return max((p.moves for p in listed if p.id == player.id), default=0)


@pytest.mark.parametrize("gap", [0, 0.1, 0.45, 0.5, 0.9, 3])
def test_counters_reach_everyone_within_a_second(world, gap):
    room = world.room()
    red, blue = room.race("Red", "Blue")
    watcher = room.join()
    red.play([["deal"]])
    world.wait(gap)
    red.play([["undo"]])
    world.wait(0.97)
    assert moves_seen(blue, red) == moves_seen(watcher, red) == 2


def test_a_run_goes_out_at_once(world):
    game = won_game()
    red, blue = world.room(cards=game["cards"]).race("Red", "Blue")
    for action in game["actions"][:-1]:
        red.play([action])
        if runs := red.last(notices.Ack).board.runs:
            assert blue.last(notices.Progress).players[0].runs == runs
    assert runs


def test_counters_share_a_write_with_an_ack(world):
    players = world.room().race(*"ABCDEFGH")
    world.wait(2)
    earlier = players[0].writes
    for turn in range(20):
        for player in players:
            player.play([["undo"] if turn % 2 else ["deal"]])
        world.wait(0.2)
    assert moves_seen(players[0], players[7]) >= 17
    assert players[0].writes - earlier <= 21


def test_a_watched_board_follows_within_250_ms(world):
    room = world.room()
    (red,), watcher = room.race("Red"), room.join()
    watcher.send(requests.Watch((red.id,)))
    red.play([["deal"]] * 3)
    world.wait(0.22)
    shown = [notice.board.moves for notice in watcher.all(notices.BoardShown)]
    assert shown == [0, 1, 3]


def test_a_crowd_coming_and_going_costs_a_player_a_write_every_few_seconds(world):
    room = world.room()
    red = room.host("Red")
    earlier = red.writes
    for _ in range(200):
        room.join().drop()
    room.join()
    world.wait(4)
    assert red.writes - earlier <= 5
    assert red.last(notices.Audience).watching == 1


def test_a_host_without_a_seat_is_not_counted_as_watching(world):
    room = world.room()
    organiser = room.join(key=room.host_key)
    assert (organiser.welcome.role, organiser.welcome.watching) == ("spectator", 0)
    spectator = room.join()
    organiser.drop()
    world.wait(4)
    assert spectator.last(notices.Audience).watching == 1


def test_one_who_was_removed_is_not_counted_as_watching_while_they_wait(world):
    room = world.room()
    red, blue = room.host("Red"), room.join("Blue")
    red.send(requests.Kick(blue.id))
    waiting = room.join(seat=blue.welcome.token)
    assert (waiting.welcome.role, waiting.welcome.watching) == ("spectator", 0)
    red.send(requests.Reinstate(blue.id))
    waiting.drop()
    assert room.join().welcome.watching == 1


def test_a_newcomer_hears_that_a_change_which_only_they_saw_was_taken_back(world):
    room = world.room()
    red = room.host("Red")
    red.send(requests.Ready(True))
    watcher = room.join()
    red.send(requests.Ready(False))
    world.wait(1)
    assert watcher.welcome.members[0].ready
    assert not watcher.members["Red"].ready


def test_those_who_come_between_two_beats_have_all_counters_within_a_second_of_the_move(world):
    room = world.room()
    red, blue = room.race("Red", "Blue")
    red.play([["deal"]] * 3)
    blue, watcher = room.rejoin(blue), room.join()
    world.wait(0.93)
    assert red.mirror.progress == blue.mirror.progress == watcher.mirror.progress
    assert red.mirror.progress[red.id].moves == 3


@pytest.mark.parametrize("past", [True, False])
def test_those_who_enter_between_two_patches_come_to_hold_the_same_tournament(world, past):
    room = world.room(format="series")
    entrants = [room.join(name, past=past) for name in "ABC"]
    entrants[-1].send(requests.AskPast())
    world.wait(1)
    held = {entrant.tournament for entrant in entrants}
    assert [[line.name for line in state.standings] for state in held] == [["A", "B", "C"]]


def test_one_who_returns_just_after_leaving_a_deal_is_welcomed_with_counters_that_fit_it(world):
    room = world.room(rush=True)
    red, _ = room.race("Red", "Blue")
    red.play([["deal"], ["next"]])
    welcome = room.rejoin(red).welcome
    assert (welcome.progress[0].moves, len(welcome.progress[0].moved_on)) == (welcome.seq, 1)


@pytest.mark.parametrize("past", [True, False])
def test_each_entrant_is_in_the_standings_of_their_own_welcome(world, past):
    room = world.room(format="series")
    welcomes = [room.join(name, past=past).welcome for name in "ABC"]
    listed = [[line.name for line in welcome.tournament.standings] for welcome in welcomes]
    assert listed == [["A"], ["A", "B"], ["A", "B", "C"]]


def test_a_welcome_has_the_tournament_that_its_rules_speak_of(world):
    room = world.room()
    host = room.host("Red")
    for format_ in ("series", "race"):
        assert host.send(requests.Configure({"format": format_})) is None
        welcome = room.join().welcome
        assert welcome.room.settings.format == format_
        assert (welcome.tournament is None) == (format_ == "race")


@pytest.mark.parametrize("rivals", [[], ["Blue"]])
def test_one_who_comes_in_the_commit_of_a_finish_is_welcomed_with_it(world, rivals):
    game = won_game()
    room = world.room(cards=game["cards"])
    red, *_ = room.race("Red", *rivals)
    *most, last = game["actions"]
    red.play(most)
    world.loop.call_soon(red.line.receive, encode(request_for(last, len(most) + 1)))
    welcome = room.join().welcome
    assert (welcome.progress[0].state, welcome.progress[0].moves) == ("finished", len(most) + 1)
    assert (welcome.ended is None) == (welcome.room.phase == "racing") == bool(rivals)


def test_a_latecomer_to_a_rush_is_welcomed_with_their_lane_and_may_play(world):
    room = world.room(rush=True, format="series")
    room.race("Red", "Blue")
    late = room.join("Late")
    welcome = late.welcome
    assert [racer.id for racer in welcome.progress] == list(welcome.names)
    assert welcome.progress[-1].id == late.id
    assert late.id in [line.id for line in welcome.tournament.standings]
    assert late.mirror.playing


def test_a_newcomer_hears_of_their_own_coming_as_the_others_do(world):
    red = world.room().join("Red")
    assert [member.id for member in red.last(notices.MembersChanged).members] == [red.id]
