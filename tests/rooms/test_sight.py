"""Who sees and hears what, where that turns on more than one race or socket."""

import pytest

from spider_protocol import notices, requests


def boards(visitor):
    return [shown.board.moves for shown in visitor.all(notices.BoardShown)]


def test_a_watch_from_the_lobby_carries_on_from_race_to_race(world):
    room = world.room()
    red, fan = room.host("Red"), room.join()
    assert fan.send(requests.Watch((red.id,))) is None
    for _ in range(2):
        red.send(requests.Start())
        red.play([["deal"]])
        red.send(requests.End())
    assert boards(fan) == [0, 1, 0, 1]


@pytest.mark.parametrize(("watch", "role"), [("live", "rival"), ("progress", "fan")])
def test_a_watch_ends_at_a_deal_that_forbids_it(world, watch, role):
    room = world.room(watch=watch)
    red, rival = room.race("Red", "Blue")
    watcher = rival if role == "rival" else room.join()
    red.send(requests.End())
    watcher.send(requests.Watch((red.id,)))
    red.send(requests.Start())
    red.play([["deal"]])
    world.wait(1)
    assert boards(watcher) == [0]


def test_a_second_seat_does_not_make_a_racing_host_impartial(world):
    room = world.room(watch="progress")
    _, blue = room.race("Red", "Blue")
    again = room.host("Red")
    again.send(requests.Say("A king is under column 3"))
    assert not blue.all(notices.Chat)
    again.send(requests.End())
    assert not blue.last(notices.RaceEnded).counted


def test_an_organiser_who_has_raced_cannot_announce_to_those_still_playing(world):
    red, blue = world.room(format="series").race("Red", "Blue")
    red.send(requests.Resign())
    assert red.send(requests.Announce("A king is under column 3")) == "not_now"
    blue.send(requests.Resign())
    assert red.send(requests.Announce("Well played")) is None
