import pytest

from spider_protocol.errors import Refused
from spider_race.web.guard import KEY_BURST, READ_BURST, UNUSED_ROOM_COUNTS, Access, Guard


def test_an_address_that_reads_too_fast_waits_and_others_do_not(world):
    guard = Guard(Access(), world.hub)
    for _ in range(READ_BURST):
        guard.reads.take("192.0.2.1")
    with pytest.raises(Refused, match="Too many requests"):
        guard.reads.take("192.0.2.1")
    guard.reads.take("192.0.2.2")
    world.wait(1)
    guard.reads.take("192.0.2.1")


def test_a_room_stops_counting_against_its_maker_once_it_is_idle(world):
    guard, room = Guard(Access(per_address=1), world.hub), world.room()
    guard.room_made("192.0.2.1", room.code)
    red = room.join("Red")
    world.wait(120)
    with pytest.raises(Refused, match="too many rooms"), guard.new_room("192.0.2.1"):
        pass
    red.drop()
    world.wait(62)
    with guard.new_room("192.0.2.1"):
        assert not world.hub.rooms


def test_a_room_that_nobody_joined_counts_for_a_day(world):
    guard = Guard(Access(per_address=1), world.hub)
    guard.room_made("192.0.2.1", world.room().code)
    world.loop.seconds += UNUSED_ROOM_COUNTS - 1
    with pytest.raises(Refused, match="too many rooms"), guard.new_room("192.0.2.1"):
        pass
    world.wait(2)
    with guard.new_room("192.0.2.1"):
        pass


def test_wrong_keys_shut_an_address_out_for_a_minute_whatever_the_settings(world):
    guard = Guard(Access(per_address=0, operator_key="right"), world.hub)
    assert not any(guard.is_operator("192.0.2.1", "wrong") for _ in range(KEY_BURST))
    with pytest.raises(Refused, match="wrong keys"):
        guard.is_operator("192.0.2.1", "right")
    assert guard.is_operator("192.0.2.2", "right")
    world.wait(61)
    assert guard.is_operator("192.0.2.1", "right")
