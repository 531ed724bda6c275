"""Taking rulings back, and running a tournament again."""

import weakref

import pytest

from spider_protocol import notices, requests
from spider_race.history.archive import read_event, read_lobby
from tests.support.world.cup import ACTIONS, GAME, Cup


def reinstate(cup, name):
    return cup.host.send(requests.Reinstate(cup.links[name].id, "A slip"))


@pytest.mark.parametrize("how", ["disqualify", "withdraw", "kick", "leave"])
def test_reinstating_restores_an_entrant_with_their_points_and_their_link(world, how):
    cup = Cup(world, "ABC", format="series")
    cup.play("A", "B", "C")
    before, player = cup.column("points"), cup.links["A"].id
    if how == "leave":
        cup.players["A"].send(requests.Leave())
    else:
        kinds = {"disqualify": requests.Disqualify, "withdraw": requests.Withdraw}
        cup.host.send(kinds[how](player, "A reason") if how in kinds else requests.Kick(player))
    assert "reinstate" in cup.column("may")["A"]
    assert reinstate(cup, "A") is None
    assert cup.state.log[-1].text == "A was reinstated: A slip"
    world.restart()
    cup.host = cup.room.host()
    cup.arrive("A")
    assert (cup.column("points"), cup.column("status")["A"]) == (before, "racing")
    assert reinstate(cup, "A") == "not_now"


def test_one_who_is_reinstated_during_the_race_plays_on(world):
    cup = Cup(world, "ABC", format="series")
    cup.start()
    cup.players["A"].play(ACTIONS[:5])
    cup.disqualify("A")
    reinstate(cup, "A")
    cup.players["A"].play(ACTIONS[5:])
    cup.host.send(requests.End())
    assert cup.host.places[0] == ("A", 1, "finished")


def test_in_a_knockout_the_match_opens_again_until_a_later_race_depends_on_it(world):
    cup = Cup(world, "ABCD")
    cup.start()
    cup.disqualify("A")
    cup.players["B"].play(ACTIONS)
    assert reinstate(cup, "A") is None
    assert cup.column("status") == {"A": "racing", "B": "waiting", "D": "racing", "C": "out"}
    cup.disqualify("A")
    cup.start()
    assert reinstate(cup, "A") == "not_now"
    cup.players["B"].play(ACTIONS)
    assert reinstate(cup, "A") == "not_now"
    assert "later race" in cup.host.last(notices.Error).message
    cup.host.send(requests.Void("To let A back"))
    assert reinstate(cup, "A") is None


def test_a_reinstated_champion_has_the_title_again(world):
    cup = Cup(world, "AB")
    cup.play("B")
    cup.disqualify("B")
    reinstate(cup, "B")
    assert (cup.champion, cup.column("place")) == ("B", {"B": 1, "A": 2})


@pytest.mark.parametrize(("knockout_played", "status"), [(False, "racing"), (True, "done")])
def test_reinstating_redraws_a_cut_only_before_its_knockout(world, knockout_played, status):
    cup = Cup(world, "ABC", format="series", rounds=1, cut=2)
    cup.play("A", "B", "C")
    cup.disqualify("A")
    if knockout_played:
        cup.play("C")
    assert reinstate(cup, "A") is None
    assert cup.column("status")["A"] == status
    assert (cup.links["A"].id in cup.state.bracket[0].players) is not knockout_played


def test_a_series_can_end_after_the_round_just_played_and_be_taken_up_again(world):
    cup = Cup(world, "AB", format="series", rounds=5)
    cup.play("A", "B")
    assert cup.host.send(requests.Configure({"rounds": 1})) is None
    assert (cup.state.finished, cup.state.planned_rounds) == (True, 5)
    assert cup.host.send(requests.Configure({"rounds": 2})) is None
    assert (cup.state.finished, cup.state.planned_rounds) == (False, None)


@pytest.mark.parametrize(("clock", "days"), [("own", 2), ("shared", 0)])
def test_only_a_window_can_be_extended_by_days(world, clock, days):
    cup = Cup(world, "AB", format="series", clock=clock)
    cup.start()
    ends_at = cup.host.room.ends_at
    assert cup.host.send(requests.Extend(2 * 86_400)) == (None if days else "bad_message")
    assert cup.host.room.ends_at - ends_at == days * 86_400_000
    assert (cup.state.log[-1].text == "Round 1 was given 2 days more.") is bool(days)


def test_a_rename_shows_in_the_standings_the_race_and_the_log(world):
    cup = Cup(world, "AB", format="series", rounds=1)
    cup.start()
    assert cup.players["A"].send(requests.Rename(cup.links["A"].id, "Mine")) == "forbidden"
    cup.host.send(requests.Rename(cup.links["A"].id, "Anew"))
    assert cup.state.log[-1].text == "A was renamed Anew."
    cup.host.send(requests.End())
    assert [name for name, *_ in cup.host.places] == ["Anew", "B"]
    cup.host.send(requests.Rename(cup.links["B"].id, "anew"))
    assert list(cup.column("place")) == ["Anew", "anew (2)"]


def test_the_next_event_has_the_same_seats_and_a_clean_slate(world):
    cup = Cup(world, "ABC", format="series", rounds=3)
    assert cup.host.send(requests.RunAgain()) == "not_now"
    cup.play("A", "B", "C")
    cup.disqualify("C")
    cup.host.send(requests.Configure({"rounds": 1}))
    first = cup.state.standings
    assert cup.host.send(requests.RunAgain((cup.links["B"].id, "nobody"))) is None
    world.restart()
    cup.host = cup.room.host()
    assert (cup.host.room.phase, cup.host.room.settings.rounds, cup.state.event) == ("lobby", 3, 2)
    assert cup.column("points") == {"B": 0, "A": 0, "C": 0}
    assert list(cup.column("seed")) == ["B", "A", "C"]
    assert cup.host.send(requests.Configure({"format": "race"})) == "bad_setting"
    assert cup.host.send(requests.Configure({"format": "knockout"})) is None
    for name in "ABC":
        cup.arrive(name)
    cup.play("C")
    assert (cup.host.room.race, cup.state.rounds[0].number) == (2, 1)
    earlier = world.run(read_event(world.store, cup.room.code, 1)).tournament.view
    assert (earlier.finished, earlier.standings) == (True, first)


def test_those_who_await_a_draw_are_listed_as_the_event_before_opened(world):
    cup = Cup(world, "", format="series", rounds=1)
    cup.players = {name: cup.room.join(name) for name in "ABC"}
    cup.play("A", "B", "C")
    last = cup.column("id")["C"]
    for seeding in ((last,), ()):
        assert cup.host.send(requests.RunAgain(seeding)) is None
        assert list(cup.column("seed")) == ["C", "A", "B"]
        cup.play("A", "B", "C")


def test_a_page_offers_the_rulings_that_the_room_does_while_a_race_runs(world):
    cup = Cup(world, "ABC")
    cup.host.send(requests.Withdraw(cup.links["C"].id))
    cup.start()
    assert cup.column("may")["C"] == ("disqualify",)
    for_pages = world.run(read_lobby(world.store, cup.room.code, 0))
    assert for_pages.tournament.view.standings == cup.state.standings


def test_a_room_holds_nothing_of_its_earlier_events(world):
    cup = Cup(world, "AB")
    cup.play("A")
    first = weakref.ref(world.hub.rooms[cup.room.code].room.tournament)
    cup.host.send(requests.RunAgain())
    assert first() is None


def test_an_adjustment_of_nothing_is_refused(world):
    cup = Cup(world, "AB", format="series")
    assert cup.host.send(requests.Adjust(cup.links["A"].id, 0, "A reason")) == "bad_setting"


def test_an_organiser_who_renews_their_own_link_stays_in_with_their_rights(world):
    room = world.room(format="series")
    organiser = room.host("Organiser")
    organiser.send(requests.Reissue(organiser.id))
    [link] = organiser.last(notices.Links).links
    assert organiser.closed is None
    assert room.join(token=link.token).welcome.host


def test_a_program_can_label_a_rosters_seat(world):
    cup = Cup(world, "AB", here="", format="series")
    program = cup.room.join(token=cup.links["A"].token, program=True)
    assert program.members["A (bot)"].bot == "program"
    assert cup.room.join("Mine", program=True).members["Mine (bot)"].bot == "program"


def too_fast(world, pauses):
    """Play a whole game, with these seconds before the actions of these numbers."""
    [red] = world.room(cards=GAME["cards"]).race("Red")
    for number, action in enumerate(ACTIONS):
        world.wait(pauses(number))
        red.play([action])
    return red.last(notices.RaceEnded).results[0].too_fast


def test_a_pace_that_no_person_could_keep_is_marked(world):
    assert too_fast(world, lambda _: 0)
    assert too_fast(world, lambda number: 0 if number else 100), "Waiting first hides nothing."


def test_quick_play_with_a_burst_after_a_dropped_connection_is_not(world):
    assert not too_fast(world, lambda number: 0 if 20 < number < 35 else 8 if number == 20 else 0.5)
