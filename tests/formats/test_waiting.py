"""Waits that take minutes, on the real hub with a fake clock."""

import pytest

from spider_protocol import notices, requests


def enrolled(world, **settings):
    """Open a tournament of Red and North, and return it with its organiser and their tokens."""
    room = world.room(**settings)
    host = room.host()
    host.send(requests.Enrol(("Red", "North")))
    return room, host, [link.token for link in host.last(notices.Links).links]


def test_a_match_against_a_no_show_is_won_after_two_minutes(world):
    room, host, (_, north) = enrolled(world, format="knockout")
    room.join(token=north)
    host.send(requests.Start())
    world.wait(119)
    assert host.room.phase == "racing"
    world.wait(2)
    assert host.places == [("North", 1, "away"), ("Red", 2, "no_show")]
    assert host.last(notices.TournamentChanged).tournament.standings[0].name == "North"


def test_one_who_comes_in_the_first_two_minutes_is_dealt_in(world):
    room, host, (red, north) = enrolled(world, format="series")
    room.join(token=north)
    host.send(requests.Start())
    world.wait(119)
    latecomer = room.join(token=red)
    world.wait(60)
    assert latecomer.send(requests.Deal(1)) is None


def test_a_start_time_survives_a_restart(world):
    room, host, tokens = enrolled(world, format="series")
    at = world.now() + 3_600_000
    host.send(requests.Schedule(at))
    world.restart(after=600)
    world.wait(3_030)
    red = room.join(token=tokens[0])
    assert red.room.starts_at == pytest.approx(at, rel=0, abs=50)
    assert red.send(requests.Deal(1)) is None


def test_the_seeding_is_drawn_a_minute_before_a_set_start(world):
    room = world.room(format="knockout")
    red, _ = room.host("Red"), room.join("North")
    red.send(requests.Schedule(world.now() + 600_000))
    world.wait(539)
    assert not red.last(notices.TournamentChanged).tournament.drawn
    world.wait(2)
    assert red.last(notices.TournamentChanged).tournament.drawn
    assert red.room.phase == "lobby"


def test_a_start_with_too_few_entrants_is_called_off_in_the_log(world):
    host = world.room(format="series").host()
    host.send(requests.Schedule(world.now() + 60_000))
    world.wait(61)
    state = host.last(notices.TournamentChanged).tournament
    assert state.next_at is None
    assert "at least two entrants" in state.log[-1].text
