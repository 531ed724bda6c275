"""A fault of the server's own costs its room a reconnect, and nothing more."""

import pytest

from spider_protocol import Close, notices, requests
from spider_race.rooms import schedule
from spider_race.runtime import Unavailable


def test_play_goes_on_after_a_commit_fails_in_a_way_that_nobody_expected(world, caplog):
    room = world.room()
    [red] = room.race("Red")

    async def broken(appends, now):
        del world.store.append
        raise RuntimeError("planted")

    world.store.append = broken
    red.send(requests.Deal(1))
    assert (red.closed, red.all(notices.Ack)) == (Close.TRY_LATER, [])
    assert "planted" in caplog.text
    caplog.clear()

    red = room.rejoin(red)
    red.send(requests.Deal(1))
    assert red.last(notices.Ack).seq == 1


def test_leaving_is_not_confirmed_unless_it_was_stored(world):
    red, _ = world.room().race("Red", "Blue")
    world.store.failing = "before"
    red.send(requests.Leave())
    assert red.closed == Close.TRY_LATER


def test_a_room_that_fails_as_it_starts_refuses_the_join(world, monkeypatch, caplog):
    room, faults = world.room(), [RuntimeError("planted")] * 3
    honest = schedule.due

    def failing(*given):
        if faults:
            raise faults.pop()
        return honest(*given)

    monkeypatch.setattr(schedule, "due", failing)
    with pytest.raises(Unavailable):
        room.join("Red")
    assert caplog.messages == ["room failed"]
    world.wait(4)
    assert room.join("Red").welcome.role == "player"
    caplog.clear()
