"""Who wins a tournament's matches and points, when people behave awkwardly."""

import pytest

from spider_protocol import requests
from tests.support.world.cup import ACTIONS, Cup
from tests.support.world.people import points


def test_resigning_concedes_to_a_rival_who_comes_in_time(world):
    cup = Cup(world, "AB", here="A")
    cup.start()
    cup.players["A"].send(requests.Resign())
    world.wait(100)
    assert cup.host.room.phase == "racing"
    cup.arrive("B")
    assert cup.champion == "B"


def test_one_who_resigned_still_beats_a_rival_who_never_came(world):
    cup = Cup(world, "AB", here="B")
    cup.start()
    cup.players["B"].send(requests.Resign())
    world.wait(121)
    assert cup.champion == "B"


def test_one_who_is_disqualified_while_ahead_takes_no_points_from_the_others(world):
    cup = Cup(world, "ABC", format="series")
    cup.play("A")
    cup.players["B"].play(ACTIONS[:3])
    cup.disqualify("A")
    cup.host.send(requests.End())
    assert cup.column("points") == {"B": 2, "C": 1, "A": 0}


def test_a_disqualified_champion_loses_the_final_too(world):
    cup = Cup(world, "ABCD")
    cup.play("A", "B")
    cup.play("A")
    cup.disqualify("A")
    assert cup.champion == "B"
    assert cup.column("place") == {"B": 1, "C": 2, "D": 2, "A": 4}


@pytest.mark.parametrize("final_played", [False, True])
def test_with_both_finalists_disqualified_nobody_is_first(world, final_played):
    cup = Cup(world, "ABCD")
    cup.play("A", "B")
    if final_played:
        cup.play("A")
    cup.disqualify("A")
    cup.disqualify("B")
    assert (cup.state.finished, cup.champion) == (True, None)
    assert cup.column("place") == {"C": 2, "D": 2, "A": 3, "B": 3}


def test_a_match_of_two_disqualified_sends_nobody_on(world):
    cup = Cup(world, "ABCD")
    cup.start()
    cup.disqualify("A")
    cup.disqualify("D")
    cup.players["B"].play(ACTIONS)
    assert [match.winner is None for match in cup.state.bracket] == [True, False, False]
    assert (cup.state.finished, cup.champion) == (True, "B")


def test_the_rulings_that_are_offered_are_those_that_are_accepted(world):
    cup = Cup(world, "ABCD")
    cup.play("A", "B")
    cup.disqualify("C")
    for name, offered in cup.column("may").items():
        player = cup.links[name].id
        if "award" not in offered:
            assert cup.host.send(requests.Award(player, "A reason")) == "not_now"
        assert "adjust" not in offered
    assert [name for name, may in cup.column("may").items() if "award" in may] == ["A", "B", "D"]


def test_a_finished_tournament_is_not_scored_again_by_later_code(world, monkeypatch):
    cup = Cup(world, "AB", format="series", rounds=1)
    cup.play("B", "A")
    told = cup.state.standings
    monkeypatch.setattr("spider_race.formats.points.merit", lambda line: (line.seed,))
    world.restart()
    assert cup.room.host().tournament.standings == told


def test_one_who_comes_back_after_a_removal_does_not_share_their_old_name(world):
    cup = Cup(world, "ABC", format="series")
    cup.start()
    cup.host.send(requests.Kick(cup.links["A"].id))
    cup.room.join("A")
    assert sorted(cup.column("status")) == ["A", "A (2)", "B", "C"]


def test_leaving_and_the_latest_announcement_are_shown(world):
    cup = Cup(world, "ABC", format="series", rounds=1)
    cup.host.send(requests.Announce("Back at nine."))
    cup.start()
    assert cup.state.last_round
    cup.players["A"].send(requests.Leave())
    entry = cup.state.log[-1]
    assert (entry.text, entry.key, entry.args["name"]) == ("A left.", "log_left", "A")
    assert cup.state.announcement == "Back at nine."


def test_a_racing_organisers_reason_waits_for_the_end_of_the_round(world):
    cup = Cup(world, "ABC", format="series")
    organiser = cup.room.host("Organiser")
    cup.start()
    organiser.send(requests.Resign())
    organiser.send(requests.Adjust(cup.links["A"].id, 1, "The king is under the four"))
    world.wait(1)
    assert b"king is" not in b"".join(cup.players["B"].frames)
    assert cup.state.log[-1].text == "A's points were adjusted by +1."
    organiser.send(requests.End())
    assert cup.state.log[-2].text.endswith("+1: The king is under the four")


def withdraw(cup, name):
    assert cup.host.send(requests.Withdraw(cup.links[name].id)) is None


def test_one_who_is_withdrawn_before_the_first_round_is_not_drawn_and_places_last(world):
    cup = Cup(world, "ABCD", here="BCD")
    withdraw(cup, "A")
    assert cup.column("status") == {"A": "withdrawn", "B": "bye", "C": "racing", "D": "racing"}
    cup.play("C")
    cup.play("C")
    assert cup.column("place") == {"C": 1, "B": 2, "D": 3, "A": 4}
    assert points(cup.room) == {"C": 4, "B": 3, "D": 2, "A": 0}


def test_one_who_was_not_drawn_comes_back_only_while_no_race_rests_on_the_draw(world):
    cup = Cup(world, "ABC")
    withdraw(cup, "A")
    cup.start()
    back = requests.Reinstate(cup.links["A"].id)
    assert cup.host.send(back) == "not_now"
    cup.host.send(requests.Void("A has come"))
    assert cup.host.send(back) is None
    assert cup.column("status") == {"A": "bye", "B": "racing", "C": "racing"}


def test_a_top_seed_who_never_comes_is_not_second_for_their_bye(world):
    cup = Cup(world, "ABC", here="BC")
    cup.play("B")
    assert cup.column("place") == {"A": 1, "B": 1, "C": 3}
    cup.play("B")
    assert cup.column("place") == {"B": 1, "C": 2, "A": 3}
    assert cup.column("absent") == {"B": False, "C": False, "A": True}


def test_one_who_never_raced_in_a_series_is_below_all_who_did_and_misses_the_cut(world):
    cup = Cup(world, "ABC", here="BC", format="series", rounds=1, cut=4)
    cup.play("B", "C")
    cup.host.send(requests.Adjust(cup.links["C"].id, -5, "A reason"))
    assert list(cup.column("status").items()) == [("B", "racing"), ("C", "racing"), ("A", "out")]


def test_two_who_are_taken_out_of_one_round_earn_nothing_for_being_level(world):
    cup = Cup(world, "ABC", format="series")
    cup.start()
    withdraw(cup, "A")
    cup.disqualify("B")
    cup.players["C"].play(ACTIONS)
    assert cup.column("points") == {"C": 2, "A": 0, "B": 0}


def test_going_keeps_a_finished_race_and_leaving_resigns_an_unfinished_one(world):
    cup = Cup(world, "ABCD", format="series")
    cup.play("A")
    for name in "BC":
        cup.players[name].play(ACTIONS[:10])
    withdraw(cup, "A")
    withdraw(cup, "B")
    cup.players["C"].send(requests.Leave())
    cup.host.send(requests.End())
    assert cup.column("points") == {"A": 3, "C": 2, "D": 1, "B": 0}


def test_an_announcement_can_be_taken_down_and_no_older_one_returns(world):
    cup = Cup(world, "AB")
    for text in ("Back at eight.", "Back at nine.", None):
        assert cup.host.send(requests.Announce(text)) is None
    assert cup.state.log[-1].text == "The announcement was taken down."
    world.restart()
    assert cup.room.host().tournament.announcement is None
