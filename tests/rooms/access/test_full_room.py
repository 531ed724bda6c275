"""Whose seat a full plain room gives to a newcomer, and which names stay taken."""

from msgspec.structs import replace

from spider_protocol import requests
from spider_protocol.limits import MAX_PLAYERS
from spider_race import facts
from spider_race.rooms import closing


def race(host, *racers):
    """Run a race of those who are connected, who then go."""
    host.send(requests.Start())
    host.send(requests.End())
    for racer in racers:
        racer.drop()


def fill(room, taken):
    return [room.join(f"Visitor {n}") for n in range(MAX_PLAYERS - taken)]


def name_of(visitor):
    return visitor.mirror.members[visitor.id].name


def pushed_out(room, host, newcomers):
    gone = []
    room.world.wait(1)
    for n in range(newcomers):
        before = host.members
        room.join(f"Newcomer {n}")
        room.world.wait(1)
        gone += before.keys() - host.members.keys()
    return gone


def test_seats_that_never_raced_go_first_and_then_those_idle_longest(world):
    room = world.room()
    host, ann, bob = room.host(), room.join("Ann"), room.join("Bob")
    race(host, bob)
    race(host, ann)
    visitors = fill(room, taken=2)
    world.restart()
    for visitor in visitors[2:]:
        room.rejoin(visitor)
    assert pushed_out(room, room.host(), 4) == ["Visitor 0", "Visitor 1", "Bob", "Ann"]


def test_where_the_log_does_not_say_who_raced_the_latest_to_arrive_goes_first(world, monkeypatch):
    scored = closing._of_race

    def without_racers(*arguments):
        ended, closed = scored(*arguments)
        assert isinstance(closed, facts.RaceClosed)
        return [ended, replace(closed, racers=None)]

    monkeypatch.setattr(closing, "_of_race", without_racers)
    room = world.room()
    host, ann = room.host(), room.join("Ann")
    room.join("Passer-by").drop()
    race(host, ann)
    fill(room, taken=2)
    assert pushed_out(room, host, 2) == ["Passer-by", "Ann"]


def test_a_name_in_the_table_is_never_given_to_anyone_else(world):
    room = world.room()
    host, ann = room.host(), room.join("Ann")
    race(host, ann)
    room.join("Bob").drop()
    fill(room, taken=2)
    assert pushed_out(room, host, 2) == ["Bob", "Ann"]
    for name in ("Visitor 0", "Visitor 1"):
        host.send(requests.Kick(host.members[name].id))
    newcomers = room.join("ann"), room.join("Bob")
    assert [name_of(each) for each in newcomers] == ["ann (2)", "Bob"]


def test_one_who_leaves_in_mid_race_keeps_their_name(world):
    room = world.room()
    _, blue = room.race("Red", "Blue")
    blue.send(requests.Leave())
    newcomer = room.join("Blue")
    assert name_of(newcomer) == "Blue (2)"
