"""The rush: as many runs as one can, over deal after deal."""

from itertools import permutations

import pytest
from click.testing import CliRunner
from msgspec import json
from msgspec.structs import replace

from spider_protocol import Refused, notices, requests
from spider_protocol.limits import MAX_DEALS, MAX_MARKS
from spider_race.cli import main
from spider_race.engine import Game, Position, board_of, shuffle
from spider_race.history import player_history
from spider_race.races.verify import Fault, check
from tests.support.records import verified
from tests.support.world.cup import ACTIONS, GAME, Cup
from tests.support.world.people import new_player

ONE_RUN, TWO_RUNS = ACTIONS[:18], ACTIONS[:51]
NEXT, RESTART = [["next"]], [["restart"]]


@pytest.fixture
def won_deals(monkeypatch):
    """Make every deal the one that ``ACTIONS`` wins."""
    for module in ("races.deals", "rooms.starting", "races.verify.checks"):
        monkeypatch.setattr(f"spider_race.{module}.shuffle", lambda *_: tuple(GAME["cards"]))


def opening(seed):
    return board_of(Game(Position.opening(shuffle(seed, 1), 54))).columns


def counters(player, of=None):
    player.world.wait(1)
    return player.mirror.progress[(of or player).id]


def test_everyone_gets_the_same_deals_in_the_same_order(world):
    red, blue = world.room(rush=True, seed="tea").race("Red", "Blue")
    red.play([["deal"], *NEXT, *NEXT])
    blue.play(NEXT)
    assert (red.mirror.board.columns, red.mirror.board.stock) == (opening("tea#3"), 50)
    assert blue.mirror.board.columns == opening("tea#2")
    assert len(counters(blue, of=red).moved_on) == 2


def test_runs_add_up_but_a_board_has_only_its_own(world, won_deals):
    (red,) = world.room(rush=True).race("Red")
    red.play([*TWO_RUNS, *NEXT, *ONE_RUN])
    board, mine = red.mirror.board, counters(red)
    assert (board.runs, board.score) == (1, 500 - 70 + 100)
    assert (mine.runs, mine.best.runs, mine.score, len(mine.splits)) == (3, 3, 500 - 70 + 300, 3)
    assert [kept for _, kept in mine.moved_on] == [2]


def test_a_run_that_was_undone_is_not_kept(world, won_deals):
    (red,) = world.room(rush=True).race("Red")
    red.play([*ONE_RUN, ["undo"], *NEXT, *ONE_RUN])
    assert counters(red).runs == 1


def test_undo_and_restart_stay_within_a_deal(world):
    (red,) = world.room(rush=True, seed="tea").race("Red")
    red.play([["deal"], *NEXT])
    assert red.send(requests.Undo(3)) == "cannot_undo"
    red.play([["deal"], *RESTART])
    assert (red.mirror.board.columns, red.mirror.board.can_undo) == (opening("tea#2"), False)


def test_a_cleared_table_allows_nothing_but_the_next_deal(world, won_deals):
    (red,) = world.room(rush=True, target_runs=1).race("Red")
    red.play(ACTIONS)
    seq = len(ACTIONS) + 1
    assert (counters(red).state, red.mirror.board.can_undo) == ("playing", False)
    for action in (requests.Undo, requests.Restart, requests.Deal):
        assert red.send(action(seq))
    assert red.send(requests.Next(seq)) is None


def test_there_is_no_next_deal_outside_a_rush_or_after_the_last(world):
    (red,) = world.room().race("Red")
    assert red.send(requests.Next(1)) == "not_now"
    assert red.last(notices.Error).key == "not_a_rush"
    (blue,) = world.room(rush=True).race("Blue")
    blue.play(NEXT * (MAX_DEALS - 1))
    assert blue.send(requests.Next(MAX_DEALS)) == "not_now"
    assert blue.last(notices.Error).key == "last_deal"
    assert blue.send(requests.Deal(MAX_DEALS)) is None


@pytest.mark.parametrize(("undo", "answer"), [("free", None), ("safe", "cannot_undo")])
def test_any_race_with_free_undo_can_be_restarted(world, undo, answer):
    room = world.room(undo=undo, seed="tea", time_limit=9)
    (red,) = room.race("Red")
    red.play([["deal"]])
    assert red.send(requests.Restart(2)) == answer
    assert (red.mirror.board.columns == opening("tea")) == (undo == "free")
    world.wait(9)
    assert verified(world, room).format == (3 if undo == "free" else 1)


def test_a_rush_lasts_its_whole_time_and_places_go_by_totals(world, won_deals):
    room = world.room(rush=True, target_runs=1, grace=1, rank_by="score")
    red, blue, green, grey = room.race("Red", "Blue", "Green", "Grey")
    red.play(TWO_RUNS)
    blue.play([*ONE_RUN, *NEXT, *ONE_RUN, *NEXT, *ONE_RUN])
    green.send(requests.Resign())
    for player in (blue, grey):
        player.drop()
    red.send(requests.Resign())
    world.wait(590)
    assert red.room.phase == "racing"
    world.wait(10)
    places = [("Blue", 1), ("Red", 2), ("Green", 3), ("Grey", 3)]
    assert [(name, place) for name, place, _ in red.places] == places
    record = verified(world, room)
    assert (record.format, record.ended.ms, record.players[0].runs) == (3, 600_000, 3)
    assert record.players[0].actions[len(ONE_RUN)][1:] == ("next",)


def test_a_rush_ends_when_everyone_has_resigned(world):
    (red,) = world.room(rush=True).race("Red")
    red.send(requests.Resign())
    assert red.last(notices.RaceEnded).reason == "all_done"


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"runs": 1}, "a run count of 1"),
        ({"moved_on": ((1, 8),)}, "move on otherwise"),
        ({"state": "finished"}, "no rush ends in"),
    ],
)
def test_a_forged_rush_does_not_verify(world, won_deals, change, fault):
    room = world.room(rush=True, time_limit=9)
    room.race("Red")[0].play([*ONE_RUN, *NEXT, *ONE_RUN])
    world.wait(9)
    record = verified(world, room)
    with pytest.raises(Fault, match=fault):
        check(replace(record, players=(replace(record.players[0], **change),)))


def test_a_latecomer_plays_at_once_for_the_time_that_is_left(world):
    room = world.room(rush=True, seed="tea")
    (red,) = room.race("Red")
    red.play(NEXT)
    world.wait(300)
    late = room.join("Late")
    assert late.welcome.board.columns == opening("tea")
    assert (counters(red, of=late).state, "Late" in red.members) == ("playing", True)
    late.play([["deal"]])
    world.wait(300)
    assert {name for name, _, _ in red.places} == {"Red", "Late"}
    record = verified(world, room)
    assert record.ended.ms == 600_000
    assert {p.name: p.entered_ms // 1000 for p in record.players} == {"Red": 0, "Late": 300}


def test_a_latecomer_joins_a_rush_however_long_it_has_been_paused(world):
    room = world.room(rush=True)
    (red,) = room.race("Red")
    red.send(requests.Pause(True))
    world.wait(3600)
    assert room.join("Late").send(requests.Next(1)) is None
    assert red.send(requests.Next(1)) is None


def test_nobody_has_a_second_go_at_a_rush(world):
    room, key = world.room(rush=True), "a key"
    new_player(world, key)
    room.race("Red")
    blue = room.join("Blue", player_key=key)
    blue.play(NEXT)
    blue.send(requests.Leave())
    again = room.join("Blue", player_key=key)
    assert (len(again.welcome.progress), again.send(requests.Deal(2))) == (2, "not_racing")


def test_one_who_is_thrown_out_and_let_back_in_has_their_deal_again(world):
    room = world.room(rush=True, seed="tea")
    red, blue = room.race("Red", "Blue")
    blue.play(NEXT)
    red.send(requests.Kick(blue.id))
    red.send(requests.Reinstate(blue.id))
    blue = room.rejoin(blue)
    assert blue.welcome.board.columns == opening("tea#2")
    assert blue.send(requests.Next(2)) is None


def test_a_late_entrant_is_no_no_show_and_a_knockout_takes_nobody_else(world):
    cup = Cup(world, "ABC", here="AB", rush=True)
    assert cup.host.send(requests.Start()) is None
    world.wait(400)
    cup.arrive("C")
    assert cup.players["C"].send(requests.Deal(1)) is None
    with_a_bye = cup.players["A"]
    assert (with_a_bye.mirror.board, len(with_a_bye.mirror.progress)) == (None, 2)
    with pytest.raises(Refused, match="no more entrants"):
        cup.room.join("D")


def test_a_series_scores_its_rushes_and_takes_a_newcomer_in_mid_round(world, won_deals):
    cup = Cup(world, "AB", format="series", rounds=1, rush=True, time_limit=60)
    assert cup.host.send(requests.Start()) is None
    cup.players["B"].play(ONE_RUN)
    cup.room.join("C").play([*ONE_RUN, *NEXT, *ONE_RUN])
    world.wait(60)
    assert cup.column("place") == {"C": 1, "B": 2, "A": 3}
    assert cup.column("runs") == {"C": 2, "B": 1, "A": 0}


def test_while_anyone_may_join_a_rush_nobody_sees_its_only_racer(world):
    room = world.room(rush=True)
    (red,) = room.race("Red")
    assert room.join().send(requests.Watch((red.id,))) == "forbidden"


def test_on_own_clocks_each_has_the_whole_time_and_ghosts_say_their_deal(world, won_deals):
    room = world.room(rush=True, clock="own", window=3600)
    red = room.host("Red")
    red.send(requests.Start())
    red.send(requests.Begin())
    red.play([*ACTIONS, *NEXT, *ONE_RUN])
    world.wait(601)
    blue = room.join("Blue")
    blue.send(requests.Begin())
    [ghost] = blue.last(notices.AttemptStarted).ghosts
    assert (ghost.marks[-1][1], len(ghost.moved_on)) == (9, 1)
    assert [mark[3] for mark in ghost.marks] == sorted((m[3] for m in ghost.marks), reverse=True)
    world.wait(3600)
    assert red.places == [("Red", 1, "timed_out"), ("Blue", 2, "timed_out")]
    assert verified(world, room).players[0].too_fast


def test_a_ghost_does_not_grow_with_the_deals_left_behind(world, won_deals):
    room = world.room(rush=True, clock="own", time_limit=3600)
    red, blue = room.race("Red", "Blue")
    red.send(requests.Begin())
    red.play([*ACTIONS, *NEXT] * 4)
    blue.send(requests.Begin())
    [ghost], best = blue.last(notices.AttemptStarted).ghosts, counters(red).best
    assert ghost.marks[-1][:3] == (best.ms, 32, 0)
    assert len(ghost.marks) <= MAX_MARKS + 1


def test_a_chosen_rush_takes_ghosts_with_totals(world):
    past = {"name": "Past", "marks": [[1000, 12, 3]], "score": 1500, "moved_on": [[1 << 70, 8]]}
    (red,) = world.room(rush=True, seed="tea", ghosts=[past]).race("Red")
    assert red.last(notices.RaceStarted).ghosts[0].marks[-1][:3] == (1000, 12, 3)


def test_a_crash_loses_nothing_across_a_change_of_deal(world):
    room = world.room(rush=True)
    room.race("Red")
    late = room.join("Late")
    late.play([["deal"], *NEXT, ["deal"], *RESTART, ["deal"]])
    before = late.mirror.board, counters(late)
    world.restart(after=50)
    late = room.rejoin(late)
    assert (late.welcome.board, counters(late)) == before


@pytest.mark.parametrize(
    ("settings", "limit"),
    [({}, 600), ({"clock": "own"}, 600), ({"format": "series"}, 600), ({"time_limit": 1200}, 1200)],
)
def test_a_rush_lasts_ten_minutes_unless_the_host_says_otherwise(world, settings, limit):
    assert world.room(rush=True, **settings).host().room.settings.time_limit == limit


def test_a_rush_takes_no_cards_whichever_is_given_first(world):
    for first, second in permutations([{"rush": True}, {"cards": GAME["cards"]}]):
        host = world.room(**first).host()
        assert host.send(requests.Configure(second)) == "bad_setting"
        assert '"cards" cannot be given together with "rush"' in host.last(notices.Error).message


def test_my_games_has_the_best_rush_of_each_length_on_secret_deals(world, won_deals):
    me = new_player(world, "key")
    for settings, actions in [
        ({"time_limit": 30}, ONE_RUN),
        ({"time_limit": 30}, TWO_RUNS),
        ({"time_limit": 30, "seed": "tea"}, ACTIONS),
        ({"time_limit": 60}, ONE_RUN),
    ]:
        room = world.room(rush=True, **settings)
        player = room.join("Red", key=room.host_key, player_key="key")
        player.send(requests.Start())
        player.play(actions)
        world.wait(60)
    stats = world.run(player_history.stats(world.store, me))
    assert [(best.rush, best.total) for best in stats.rushes] == [(30, 2), (60, 1)]
    (one_suit,) = stats.suits
    assert (one_suit.played, one_suit.finished, one_suit.best) == (4, 4, None)


@pytest.mark.parametrize("clock", ["shared", "own"])
def test_my_games_has_the_total_that_placed_a_rush(world, won_deals, clock):
    me = new_player(world, "key")
    room = world.room(rush=True, clock=clock)
    player = room.join("Red", key=room.host_key, player_key="key")
    player.send(requests.Start())
    player.send(requests.Begin())
    player.play([*TWO_RUNS, *RESTART])
    player.send(requests.Resign())
    world.wait(1)
    rooms = world.run(player_history.active_rooms(world.store, me))
    ended = world.run(player_history.results(world.store, me, player_history.Bookmark(), 9))
    assert (rooms[0].attempt if clock == "own" else ended[0]).runs == 2


def test_verify_lists_the_total_that_placed_a_rush(world, won_deals):
    room = world.room(rush=True)
    (red,) = room.race("Red")
    red.play([*TWO_RUNS, *RESTART])
    red.send(requests.Resign())
    record = json.encode(verified(world, room))
    printed = CliRunner().invoke(main, ["verify", "-"], input=record).stdout
    assert "1 resigned 2 52" in " ".join(printed.split())
