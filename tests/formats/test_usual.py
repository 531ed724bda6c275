"""Usual times, and the honour of being best against one's own."""

import pytest

from spider_protocol import notices, requests
from spider_protocol.models import Best, Result, Settings
from spider_race import facts
from spider_race.history import room_history
from spider_race.history.tables import Tables
from spider_race.rooms.usual import Usuals, best_against_usual
from tests.support.world.cup import ACTIONS, GAME


def race(host, seconds, then=None):
    """Have each player finish so long after the deal. Return how the race ended."""
    world = host.world
    host.send(requests.Configure({"cards": GAME["cards"]}))
    host.send(requests.Start())
    for player, time in sorted(seconds.items(), key=lambda item: item[1]):
        world.wait(time - (world.now() - host.room.starts_at) / 1000)
        player.play(ACTIONS)
    host.send(then or requests.End())
    return host.last(notices.RaceEnded)


def usuals(ended):
    return {r.name: r.usual_ms and round(r.usual_ms, -4) // 1000 for r in ended.results}


@pytest.fixture
def family(world):
    room = world.room(target_runs=1, grace=0)
    host, kid, gran = room.host(), room.join("Kid"), room.join("Gran")
    for seconds in (20, 30, 70):
        ended = race(host, {kid: seconds, gran: 100})
        assert usuals(ended) == {"Kid": None, "Gran": None}
    return room, host, kid, gran


def test_the_slower_player_can_be_best_against_usual_and_it_changes_no_points(world, family):
    room, _, kid, gran = family
    world.restart()
    host, kid, gran = room.host(), room.rejoin(kid), room.rejoin(gran)
    ended = race(host, {kid: 30, gran: 80})
    assert usuals(ended) == {"Kid": 30, "Gran": 100}
    assert (ended.winners, ended.best_against_usual) == ((kid.id,), (gran.id,))

    table = world.run(Tables(world.store).of(room.code, None, world.now()))
    lines = [(s.name, s.points, s.solved, s.best_against_usual) for s in table.standings]
    assert lines == [("Kid", 8, 4, 0), ("Gran", 4, 4, 1)]
    [past] = world.run(room_history.races(world.store, room.code, 99, 1))
    assert (past.results, past.best_against_usual) == (ended.results, (gran.id,))


def test_a_seat_has_its_usual_for_the_rules_in_force_before_the_race_ends(world, family):
    _, host, kid, _ = family

    def shown():
        world.wait(1)
        usual = kid.members["Gran"].usual_ms
        return usual and round(usual, -4)

    assert shown() == 100_000
    host.send(requests.Configure({"target_runs": 2}))
    assert shown() is None
    host.send(requests.Configure({"target_runs": 1, "clock": "own", "repeat": True}))
    host.send(requests.Start())
    host.send(requests.Configure({"target_runs": 2}))
    assert shown() == 100_000


def test_the_honour_needs_two_finishers_who_have_a_usual(family):
    room, host, kid, _ = family
    ended = race(host, {kid: 10, room.join("Guest"): 20})
    assert usuals(ended) == {"Kid": 30, "Guest": None, "Gran": 100}
    assert ended.best_against_usual == ()


def test_a_bot_has_no_usual_and_a_removed_finisher_gains_none(world):
    room = world.room(target_runs=1, grace=0)
    host, script = room.host(), room.join("A bot", program=True)
    cheat, _ = room.join("Cheat"), room.join("Slow")
    for _ in range(4):
        race(host, {script: 10, cheat: 20}, then=requests.Kick(cheat.id))
        host.send(requests.End())
        host.send(requests.Reinstate(cheat.id, ""))
        cheat = room.rejoin(cheat)
    assert usuals(host.last(notices.RaceEnded)) == {"A bot": None, "Slow": None, "Cheat": None}


def test_a_usual_is_the_median_of_the_last_ten_with_the_same_suits_and_goal():
    times = Usuals()
    for number in range(1, 13):
        times.apply(facts.Timed(number, 2, 8, {"ann": number * 1000}))
    assert times.of("ann", Settings(suits=2)) == 7500
    assert times.of("ann", Settings(suits=1)) is None
    assert times.of("ann", Settings(suits=2, target_runs=1)) is None


def test_merged_seats_pool_their_finishes_and_a_race_counts_once():
    times = Usuals()
    times.apply(facts.Timed(1, 1, 8, {"phone": 10}))
    times.apply(facts.Timed(2, 1, 8, {"phone": 1, "laptop": 20}))
    times.apply(facts.Timed(3, 1, 8, {"laptop": 60}))
    times.apply(facts.Folded("phone", "laptop"))
    assert (times.of("laptop", Settings()), times.of("phone", Settings())) == (20, None)


def test_those_who_are_level_share_the_honour():
    results = [
        Result(id_, id_, 1, "finished", 8, 99, 1201, Best(8, 0, ms), usual_ms=usual)
        for id_, ms, usual in [("a", 100, 300), ("b", 200, 600), ("c", 201, 600)]
    ]
    assert best_against_usual(results) == ("a", "b")
