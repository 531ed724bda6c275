"""A room that opens a new race each midnight."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from spider_protocol import notices, requests
from tests.support.records import verified
from tests.support.world.cup import ACTIONS, GAME

HOUR = 3600


def instant(text, zone):
    return int(datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp()) * 1000


def skip_to(world, at):
    """Have no server until then, which takes the fake clock no ticks."""
    world.restart(after=(at - world.now()) / 1000)


def open_daily(world, text, zone, **settings):
    skip_to(world, instant(text, zone))
    room = world.room(clock="own", repeat=True, zone=zone, **settings)
    [red] = room.race("Red")
    return room, red


@pytest.mark.parametrize(
    ("zone", "eve", "hours"),
    [
        ("Europe/Berlin", "2027-03-27", 23),
        ("Europe/Berlin", "2027-10-30", 25),
        ("Asia/Kolkata", "2027-06-01", 24),
        ("Australia/Lord_Howe", "2027-10-02", 23.5),
        ("Atlantic/Azores", "2027-03-27", 23),  # Its clocks skip midnight itself.
    ],
)
def test_each_day_closes_at_midnight_in_the_rooms_zone(world, zone, eve, hours):
    room, red = open_daily(world, f"{eve} 09:00", zone)
    first = red.room.ends_at
    assert first == instant(f"{eve} 00:00", zone) + 24 * HOUR * 1000
    skip_to(world, first - 2000)
    red = room.rejoin(red)
    world.wait(3)
    assert (red.room.race, red.room.phase) == (2, "racing")
    assert red.room.ends_at - first == hours * HOUR * 1000


def test_the_first_day_is_at_least_twelve_hours_long(world):
    _, red = open_daily(world, "2027-06-01 12:01", "UTC")
    assert red.room.ends_at == instant("2027-06-03", "UTC")


@pytest.mark.parametrize("back", ["2027-06-02 15:00", "2027-06-06 15:00"])
def test_after_a_downtime_there_is_one_new_race_which_closes_that_night(world, back):
    room, red = open_daily(world, "2027-06-01 09:00", "UTC")
    skip_to(world, instant(back, "UTC"))
    world.wait(2)
    assert len(world.store.rooms[room.code].streams[2]) > 0, "Nobody has to come for it."
    state = room.rejoin(red).room
    assert (state.race, state.ends_at) == (2, instant(back, "UTC") + 9 * HOUR * 1000)


def test_a_room_rests_after_seven_empty_races_until_a_player_comes(world):
    room = world.room(clock="own", repeat=True, window=10)
    [red] = room.race("Red")
    red.send(requests.Begin(1))
    red.send(requests.Resign())
    world.wait(200)
    assert (red.room.race, red.room.phase) == (8, "results")
    assert room.join().room.phase == "results"
    assert room.rejoin(red).room.race == 9
    world.wait(200)
    assert room.join().room.race == 15


def test_the_host_changes_tomorrows_rules_or_stops_the_repeat_at_any_time(world):
    room = world.room(clock="own", repeat=True, window=10)
    [red] = room.race("Red")
    assert red.send(requests.Configure({"suits": 2})) is None
    assert (red.room.settings.suits, red.room.next_settings.suits) == (1, 2)
    world.wait(10)
    assert (red.room.settings.suits, red.room.next_settings) == (2, None)
    red.send(requests.Configure({"repeat": False}))
    world.wait(20)
    assert (red.room.phase, red.last(notices.RaceEnded).race) == ("results", 2)


def test_the_next_deal_opens_on_the_stroke_and_an_attempt_ends_there(world):
    room, red = open_daily(world, "2027-06-01 09:00", "UTC", cards=GAME["cards"], countdown=5)
    skip_to(world, instant("2027-06-01 23:59", "UTC"))
    red, blue, late = room.rejoin(red), room.join("Blue"), room.join("Late")
    for player in (blue, red):
        player.send(requests.Begin(1))
    world.wait(6)
    red.play(ACTIONS[:10])
    blue.drop()
    world.wait(50)
    late.send(requests.Begin(1))
    assert red.room.race == 1
    world.wait((instant("2027-06-02", "UTC") - world.now()) / 1000 + 0.05)

    assert (red.room.race, red.members["Late"].may_begin) == (2, True)
    assert [place[:2] for place in red.places] == [("Red", 1), ("Blue", 2)]
    assert red.send(requests.Deal(11, race=1)) == "wrong_race"
    record = verified(world, room)
    assert (record.ended.reason, record.ended.ms // 1000) == ("window", 54)
