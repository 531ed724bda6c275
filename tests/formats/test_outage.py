"""A round whose window closed while there was no server."""

import pytest

from spider_protocol import notices, requests
from tests.support.world.cup import ACTIONS, Cup

WINDOW = 1000


def open_round(world):
    """Open a final that nobody is connected to, and return it with its deadline."""
    cup = Cup(world, "AB", here="", clock="own", window=WINDOW)
    cup.start()
    cup.host.drop()
    return cup, cup.host.room.ends_at


def seconds_left(cup):
    return (cup.room.join().room.ends_at - cup.world.now()) / 1000


@pytest.mark.parametrize("served", [10, 700], ids=["in memory", "asleep"])
def test_it_opens_again_for_the_time_that_was_lost(world, served):
    cup, _ = open_round(world)
    world.wait(served)
    world.restart(after=5 * WINDOW)
    world.wait(5)
    assert seconds_left(cup) == pytest.approx(WINDOW - served - 5, abs=3)
    assert cup.room.join().tournament.log[-1].key == "log_reopened"
    [(deadline,)] = world.run(world.store.query("SELECT deadline FROM overviews"))
    assert deadline == cup.room.join().room.ends_at

    cup.arrive("B")
    assert cup.players["B"].send(requests.Begin(1)) is None
    cup.players["B"].play(ACTIONS)
    world.wait(WINDOW)
    assert cup.players["B"].last(notices.RaceEnded).winners == (cup.links["B"].id,)


@pytest.mark.parametrize("served", [10, 700], ids=["in memory", "asleep"])
@pytest.mark.parametrize("how", ["frozen", "suspended"])
def test_a_server_that_stood_still_was_down_too(world, served, how):
    cup, _ = open_round(world)
    world.wait(served)
    if how == "frozen":
        world.loop.seconds += 5 * WINDOW
    else:
        world.epoch += 5 * WINDOW * 1000
    world.wait(5)
    assert seconds_left(cup) == pytest.approx(WINDOW - served - 5, abs=3)


def test_a_moments_stall_at_the_deadline_is_no_outage(world):
    cup, deadline = open_round(world)
    visitor = cup.room.join()
    world.wait((deadline - world.now()) / 1000 - 0.2)
    world.loop.seconds += 1.5
    world.wait(1)
    assert visitor.last(notices.RaceEnded).reason == "window"


def test_a_second_outage_loses_nothing_either(world):
    cup, _ = open_round(world)
    for _ in range(2):
        world.wait(300)
        world.restart(after=5 * WINDOW)
    world.wait(2)
    assert seconds_left(cup) == pytest.approx(400, abs=10)


def test_an_attempt_that_was_under_way_goes_on_and_the_rival_may_still_begin(world):
    cup, _ = open_round(world)
    cup.arrive("A")
    cup.players["A"].send(requests.Begin(1))
    world.wait(100)
    world.restart(after=5 * WINDOW)
    assert seconds_left(cup) == pytest.approx(WINDOW - 100, abs=3)
    cup.arrive("B")
    assert cup.players["B"].send(requests.Begin(1)) is None


def test_a_deadline_stands_if_the_server_was_back_before_it(world):
    cup, deadline = open_round(world)
    world.restart(after=WINDOW / 2)
    world.wait((deadline - world.now()) / 1000 + 2)
    assert cup.room.join().welcome.ended.reason == "window"


def test_only_an_open_round_makes_an_idle_server_write(world):
    world.room(clock="own", repeat=True).race("Red")[0].drop()
    world.wait(10)
    assert world.run(world.store.query("SELECT * FROM uptimes")) == []
