"""What a live room writes to the ledger."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from spider_protocol import requests
from spider_race.facts import chunks
from spider_race.history import player_history, room_history
from tests.support.games import won_game
from tests.support.records import record_of
from tests.support.world.cup import Cup
from tests.support.world.people import (
    daily,
    go_to,
    holder,
    new_player,
    parts,
    points,
    table,
    take_part,
)

GAME = won_game()
HOUR = 3600


def races(venue):
    return venue.world.run(room_history.races(venue.world.store, venue.code, 999, 99))


def finish_in_order(host, *finishers):
    assert host.send(requests.Configure({"cards": GAME["cards"]})) is None
    assert host.send(requests.Start()) is None
    for player in finishers:
        player.play(GAME["actions"])
    host.send(requests.End())


def test_people_earn_points_against_people_and_the_removed_earn_none(world):
    room = world.room(target_runs=1)
    host, script = room.host(), room.join("Script", bot="easy")
    red, blue, _, grey = map(room.join, ("Red", "Blue", "Green", "Grey"))
    finish_in_order(host, script, red)
    assert points(room) == {"Red": 4, "Blue": 2, "Green": 2, "Grey": 2}

    host.send(requests.Configure({"cards": GAME["cards"]}))
    host.send(requests.Start())
    grey.play(GAME["actions"][:20])
    host.send(requests.Kick(grey.id))
    blue.play(GAME["actions"])
    host.send(requests.End())
    assert points(room) == {"Red": 6.5, "Blue": 6, "Green": 4.5, "Grey": 2}
    assert [(line.played, line.wins) for line in table(room).standings] == [
        (2, 0),
        (2, 1),
        (2, 0),
        (1, 0),
    ]


def test_a_commit_that_is_lost_or_unanswered_counts_once(world):
    room = world.room(time_limit=10)
    room.race("Red", "Blue")
    for failing in ("before", "after", None):
        world.store.failing = failing
        world.wait(30)
    assert (points(room), len(races(room))) == ({"Blue": 1.5, "Red": 1.5}, 1)


def test_an_event_is_scored_when_it_finishes_and_again_after_each_ruling(world):
    room = world.room(format="series", rounds=1, target_runs=1)
    host, red, blue = room.host(), room.join("Red"), room.join("Blue")
    finish_in_order(host, red, blue)
    assert points(room) == {"Red": 2, "Blue": 1}
    host.send(requests.Disqualify(red.id, "A solver."))
    assert points(room) == {"Blue": 2, "Red": 0}
    host.send(requests.Reinstate(red.id, "A mistake."))
    assert points(room) == {"Red": 2, "Blue": 1}
    host.send(requests.Void("A bad deal."))
    assert (points(room), races(room)[0].counted) == ({}, False)

    world.restart()
    host, red, blue = room.host(), room.rejoin(red), room.rejoin(blue)
    finish_in_order(host, blue, red)
    host.send(requests.RunAgain())
    red.drop()
    finish_in_order(host, blue)
    assert points(room) == {"Blue": 4, "Red": 1}


@pytest.mark.parametrize(
    ("settings", "is_best"), [({}, True), ({"target_runs": 1}, False), ({"chosen": True}, False)]
)
def test_only_a_full_game_on_a_secret_deal_is_a_best(world, monkeypatch, settings, is_best):
    monkeypatch.setattr("spider_race.rooms.starting.shuffle", lambda *_: tuple(GAME["cards"]))
    me = new_player(world, "key")
    room = world.room(**({"seed": "known"} if "chosen" in settings else settings))
    red = room.join("Red", key=room.host_key, player_key="key")
    blue = room.join("Blue")
    red.send(requests.Start())
    assert parts(world, me) == ["playing"]
    red.play(GAME["actions"])
    assert parts(world, me) == ["waiting"]
    blue.send(requests.Resign())
    [stats] = world.run(player_history.stats(world.store, me)).suits
    assert (parts(world, me), stats.wins, bool(stats.best)) == ([], 1, is_best)


def test_a_daily_room_keeps_turns_streaks_and_months_in_its_zone(world):
    zone = ZoneInfo("Asia/Kolkata")
    world.restart(after=datetime(2027, 1, 29, 20, tzinfo=zone).timestamp() - world.now() / 1000)
    me, room = new_player(world, "key"), world.room(clock="own", repeat=True, zone=zone.key)
    room.join("Red", player_key="key").drop()
    host = room.host()
    host.send(requests.Start())
    host.drop()

    # The first race takes in the 30th as well. Nobody plays on the 2nd.
    for hours, streaks in ((0, []), (38, [2]), (24, [3]), (48, [1])):
        for _ in range(hours // 2):
            world.restart(after=2 * HOUR)
            world.wait(3)
        assert parts(world, me) == ["turn"]
        red = room.join("Red", player_key="key")
        assert red.send(requests.Begin(red.room.race)) is None
        red.send(requests.Resign())
        red.drop()
        assert parts(world, me) == ["waiting"]
        assert [line.streak for line in table(room).standings] == streaks
    assert [race.race for race in races(room)] == [3, 2, 1]
    assert (points(room, "2027-01"), points(room, "2027-02")) == ({"Red": 2}, {"Red": 1})


def test_a_race_of_programs_alone_is_in_the_history(world):
    room = world.room(target_runs=1)
    finish_in_order(room.host(), room.join("Script", program=True))
    assert ([race.race for race in races(room)], points(room)) == ([1], {})


def test_one_who_is_withdrawn_before_they_come_earns_nothing(world):
    cup = Cup(world, "ABC", here="AB", format="series", rounds=1)
    cup.start()
    cup.host.send(requests.Withdraw(cup.links["C"].id))
    for name in "AB":
        cup.players[name].play(GAME["actions"])
    assert points(cup.room) == {"A": 3, "B": 2, "C": 0}


def test_an_award_that_reopens_an_event_takes_it_out_of_the_table(world):
    cup = Cup(world, "ABCD")
    cup.play("A", "B")
    cup.host.send(requests.Withdraw(cup.links["A"].id))
    assert points(cup.room)
    assert cup.host.send(requests.Award(cup.links["D"].id, "A was not there")) is None
    assert (cup.state.finished, points(cup.room)) == (False, {})


def streaks(room):
    return {line.name: line.streak for line in table(room).standings}


def test_closing_a_day_on_an_open_attempt_takes_only_the_win_away(world):
    room = daily(world, "2027-06-01 09:00", cards=GAME["cards"])
    host = take_part(room, "Red", GAME["actions"][:10], key=room.host_key)
    host.send(requests.Resign())
    take_part(room, "Green")
    take_part(room, "Blue", GAME["actions"][:1])
    host.send(requests.End())
    assert (races(room)[0].winners, points(room)) == ((), {"Red": 2, "Green": 1, "Blue": 1})
    go_to(world, "2027-06-02 09:00")
    assert streaks(room) == {"Red": 1, "Green": 1, "Blue": 1}


def test_a_first_day_that_is_closed_early_does_not_use_up_the_next(world):
    room = daily(world, "2027-06-01 20:00")
    take_part(room, "Red", key=room.host_key).send(requests.End())
    go_to(world, "2027-06-02 09:00")
    take_part(room, "Red")
    assert streaks(room) == {"Red": 2}


def test_a_date_with_no_deal_breaks_no_streak_but_a_missed_deal_does(world):
    room = daily(world, "2027-06-01 09:00")
    for day, names in (("02", "Red Blue"), ("05", "Red Blue"), ("06", "Red")):
        for name in names.split():
            take_part(room, name)
        go_to(world, f"2027-06-{day} 09:00")
        if day == "05":
            assert streaks(room) == {"Red": 2, "Blue": 2}
    assert streaks(room) == {"Red": 3, "Blue": 0}
    go_to(world, "2027-06-09 09:00")  # Nobody played the deal of the 6th.
    take_part(room, "Red")
    assert streaks(room) == {"Red": 1, "Blue": 0}


def test_days_on_which_a_room_did_not_repeat_break_no_streak(world):
    room = daily(world, "2027-06-01 09:00")
    take_part(room, "Red")
    room.host().send(requests.Configure({"repeat": False}))
    go_to(world, "2027-06-02 00:01")
    go_to(world, "2027-06-05 09:00")
    host = room.host()
    host.send(requests.Configure({"repeat": True}))
    host.send(requests.Start())
    take_part(room, "Red")
    assert streaks(room) == {"Red": 2}


def test_a_deal_keeps_its_date_in_the_rooms_zone_wherever_it_is_shown(world, monkeypatch):
    monkeypatch.setattr("spider_race.rooms.starting.shuffle", lambda *_: tuple(GAME["cards"]))
    room = daily(world, "2027-06-01 01:00", "Asia/Tokyo")
    red, blue = take_part(room, "Red", GAME["actions"]), take_part(room, "Blue")
    room.host().send(requests.Configure({"zone": "Pacific/Honolulu"}))
    go_to(world, "2027-06-02 09:00", "Asia/Tokyo")
    store, me = world.store, holder(world, "Red")
    stats = world.run(player_history.stats(store, me))
    shown = [
        *races(room),
        *world.run(player_history.results(store, me, player_history.Bookmark(), 9)),
        *world.run(room_history.head_to_head(store, room.code, red.id, blue.id)).latest,
        *stats.times,
        stats.suits[0].best,
        record_of(room.code, 1, chunks.decode(store.rooms[room.code].streams[1])),
    ]
    assert [each.day for each in shown] == ["2027-06-01"] * 6


def test_an_attempt_has_its_standing_and_can_be_a_best_before_the_race_ends(world, monkeypatch):
    monkeypatch.setattr("spider_race.rooms.starting.shuffle", lambda *_: tuple(GAME["cards"]))
    room = world.room(clock="own")
    host = room.host()
    host.send(requests.Start())

    def mine(read, name):
        return world.run(read(world.store, holder(world, name)))

    def standing(name):
        [active] = mine(player_history.active_rooms, name)
        return active.attempt and (active.attempt.place, active.attempt.racers)

    take_part(room, "Red")
    blue = take_part(room, "Blue", GAME["actions"][:5])
    assert (standing("Red"), standing("Blue")) == ((1, 1), None)
    host.send(requests.Kick(blue.id))
    assert standing("Red") == (1, 2)
    host.send(requests.Reinstate(blue.id))
    assert (standing("Red"), standing("Blue")) == ((1, 1), None)
    room.join("Blue", player_key="Blue").play(GAME["actions"][5:])
    assert (standing("Red"), standing("Blue")) == ((2, 2), (1, 2))
    [before] = mine(player_history.stats, "Blue").suits
    assert (before.best.open, races(room)) == (True, [])

    host.send(requests.End())
    [after] = mine(player_history.stats, "Blue").suits
    assert (after.best.open, after.best.time, after.wins) == (False, before.best.time, 1)
    assert world.run(world.store.query("SELECT * FROM attempts")) == []
