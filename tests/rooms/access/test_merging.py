"""Players who are merged have one seat in a room, and it is the one that they would want."""

import pytest

from spider_protocol import requests
from spider_protocol.errors import Close
from spider_race import facts
from spider_race.store import players
from tests.support.world.cup import Cup
from tests.support.world.people import (
    as_stored,
    back,
    daily,
    go_to,
    holder,
    new_player,
    parts,
    table,
    take_part,
)


def sit_as_ada(room, *keys):
    for key in keys:
        new_player(room.world, key)
    return [room.join("Ada", player_key=key) for key in keys]


def merge(room, first, *others):
    world = room.world
    for other in others:
        world.run(players.merge(world.store, holder(world, other), into=holder(world, first)))
    world.wait(2)
    return back(room, first)


def test_merged_players_have_one_line_one_streak_and_the_attempt_that_began_first(world):
    room = daily(world, "2027-06-01 09:00")
    laptop, phone = new_player(world, "laptop"), new_player(world, "phone")
    seats = [room.join("Ada", player_key=key) for key in ("laptop", "phone")]
    for day, key in enumerate(("laptop", "phone", "laptop"), 2):
        take_part(room, key)
        go_to(world, f"2027-06-0{day} 09:00")
    first = take_part(room, "phone", [["deal"]])
    take_part(room, "laptop", [])
    world.run(players.merge(world.store, phone, into=laptop))
    world.wait(2)
    assert first.closed == Close.RESTARTING

    ada = back(room, "laptop")
    assert (ada.id, ada.welcome.seq, list(ada.members)) == (seats[1].id, 1, ["Ada"])
    assert parts(world, world.run(world.hub.keyring.identify("phone"))) == ["playing"]
    assert [(line.name, line.played) for line in table(room).standings] == [("Ada", 3)]
    go_to(world, "2027-06-05 09:00")
    assert [(line.streak, line.points) for line in table(room).standings] == [(4, 4)]


def test_the_seat_that_is_being_played_is_kept_in_a_live_race(world):
    room = world.room()
    host, (_, _, played) = room.host("Red"), sit_as_ada(room, "app", "tablet", "phone")
    host.send(requests.Start())
    played.send(requests.Deal(1))
    ada = merge(room, "app", "tablet", "phone")
    assert (ada.id, ada.welcome.seq, list(ada.members)) == (played.id, 1, ["Red", "Ada"])
    assert ada.send(requests.Deal(2)) is None


@pytest.mark.parametrize("racing", [False, True])
def test_a_tournament_keeps_the_seat_that_has_the_points(world, racing):
    cup = Cup(world, "AB", format="series", rounds=3)
    forgotten, cup.players["Ada"] = sit_as_ada(cup.room, "app", "phone")
    forgotten.drop()
    cup.play("Ada", "A", "B")
    cup.host.send(requests.End())
    if racing:
        cup.start()
    ada = merge(cup.room, "app", "phone")
    leader = cup.state.standings[0]
    assert leader.id == ada.id == cup.players["Ada"].id
    assert leader.status != "withdrawn"
    assert sorted(cup.column("id")) == ["A", "Ada", "Ada (2)", "B"]


def test_a_page_of_my_games_does_not_end_between_two_results_of_one_race(world, monkeypatch):
    monkeypatch.setattr("spider_race.web.routes.players.PAGE", 3)
    cup = Cup(world, "A", format="series", rounds=2)
    cup.players["Ada"], cup.players["Twin"] = sit_as_ada(cup.room, "app", "phone")
    for _ in range(2):
        cup.play(resigning=["Ada", "Twin", "A"])
    merge(cup.room, "app", "phone")
    races, path = [], "/api/players/me"
    while path:
        page = world.ask("GET", path, "app").json()
        races += [result["race"] for result in page["results"]]
        path = page["next_results"]
    assert races == [2, 2, 1, 1]


def test_a_mute_is_not_shed_by_merging(world):
    room = world.room()
    host, (_, rude) = room.host(), sit_as_ada(room, "laptop", "phone")
    host.send(requests.Mute(rude.id, True))
    assert merge(room, "laptop", "phone").send(requests.Say("Again")) == "forbidden"


def test_two_seats_that_an_earlier_release_gave_to_one_id_become_one(world):
    """After a merge both devices had one key, and each claimed its seat again with that."""
    room = daily(world, "2027-06-01 09:00")
    _, second = sit_as_ada(room, "laptop", "phone")
    take_part(room, "phone", [["deal"]])
    world.run(players.merge(world.store, holder(world, "phone"), into=holder(world, "laptop")))
    as_stored(room, facts.Claimed(second.id, "id-laptop", b"old"))
    ada = back(room, "laptop")
    assert (ada.id, list(ada.members)) == (second.id, ["Ada"])
    assert parts(world, holder(world, "laptop")) == ["playing"]
