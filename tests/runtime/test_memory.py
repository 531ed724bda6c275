"""Rooms leaving memory and coming back: idleness, crashes and failed commits."""

import asyncio
import gc
import weakref

import pytest

from spider_protocol import notices, requests
from spider_protocol.errors import Close, Refused
from tests.support.world.people import new_player


def race_time(visitor):
    return visitor.welcome.now - visitor.room.starts_at


def test_an_idle_room_leaves_memory_and_loads_on_demand(world):
    room = world.room()
    red = room.host("Red")
    tasks = len(asyncio.all_tasks(world.loop))
    red.send(requests.AddBot("easy"))
    red.send(requests.Say("back soon"))
    red.drop()
    world.wait(62)
    assert (world.hub.rooms, len(asyncio.all_tasks(world.loop))) == ({}, tasks)
    red = room.rejoin(red)
    assert (red.welcome.host, red.welcome.chat[0].text) == (True, "back soon")
    assert red.members["Easy bot"].connected


def test_a_race_that_nobody_comes_back_to_still_ends_after_a_crash(world):
    room = world.room(time_limit=100)
    room.race("Red")
    world.restart(after=1000)
    world.wait(200)
    assert not world.hub.rooms
    assert room.join().welcome.ended.reason == "time_limit"


def test_time_without_a_server_is_not_race_time(world):
    room = world.room()
    (red,) = room.race("Red")
    world.wait(30)
    world.restart(after=3600)
    assert race_time(room.rejoin(red)) == pytest.approx(30_000, abs=1000)


def test_after_a_crash_in_the_countdown_players_have_time_to_come_back(world):
    room = world.room(countdown=1)
    red, blue = room.race("Red", "Blue")
    world.restart(after=60)
    red = room.rejoin(red)
    world.wait(3)
    room.rejoin(blue)
    world.wait(3)
    assert red.last(notices.RaceStarted).players == (red.id, blue.id)


def test_a_failed_commit_acknowledges_nothing_and_stops_the_clock(world):
    room = world.room()
    red, blue = room.race("Red", "Blue")
    world.store.failing = "before"
    assert red.send(requests.Deal(1)) == "unavailable"
    assert (red.all(notices.Ack), blue.closed) == ([], Close.TRY_LATER)
    world.wait(300)
    with pytest.raises(Refused, match="cannot save"):
        room.rejoin(red)
    world.store.failing = None
    red = room.rejoin(red)
    assert (red.seq, red.send(requests.Deal(1))) == (0, None)
    assert race_time(red) < 1000


def test_a_deposed_owner_acknowledges_nothing(world):
    room = world.room()
    (red,) = room.race("Red")
    world.run(world.store.claim(room.code))
    red.send(requests.Deal(1))
    assert (red.all(notices.Ack), red.closed) == ([], Close.RESTARTING)


def test_a_fault_in_one_room_loses_nothing_and_spares_the_others(world, monkeypatch, caplog):
    room = world.room()
    (red,), (other,) = room.race("Red"), world.room().race("Other")
    red.play([["deal"]])
    with monkeypatch.context() as patch:
        patch.setattr("spider_race.runtime.room.live.ack_of", None)
        assert red.send(requests.Deal(2)) == "unavailable"
    assert caplog.messages == ["room failed"]
    caplog.clear()
    assert (room.rejoin(red).seq, other.send(requests.Deal(1))) == (1, None)


@pytest.mark.parametrize("with_bot", [False, True])
def test_an_unloaded_room_is_freed_without_waiting_for_a_collection(world, with_bot):
    room = world.room()
    red = room.host("Red")
    if with_bot:
        assert red.send(requests.AddBot("easy")) is None
    live = weakref.ref(world.hub.rooms[room.code])
    red.drop()
    red.line = None
    gc.disable()
    try:
        world.wait(70)
        assert live() is None
    finally:
        gc.enable()


def test_a_deleted_room_is_freed_once_its_sockets_have_gone(world):
    room = world.room(format="series")
    new_player(world, "key")
    visitors = [*room.race("Red", "Blue"), room.join(), room.join(player_key="key")]
    live = weakref.ref(world.hub.rooms[room.code])
    gc.disable()
    try:
        world.run(world.hub.delete(room.code))
        for visitor in visitors:
            visitor.drop()
            visitor.line = None
        world.wait(5)
        assert live() is None
    finally:
        gc.enable()
