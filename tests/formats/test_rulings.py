"""What an organiser does to mend an evening."""

from spider_protocol import notices, requests
from tests.support.world.cup import Cup


def test_an_entrant_may_make_no_ruling(world):
    cup = Cup(world, "AB", format="series")
    rival = cup.id("B")
    for request in (
        requests.Start(),
        requests.Announce("Hello"),
        requests.Extend(60),
        requests.Enrol(("C",)),
        requests.Reissue(rival),
        requests.Draw(),
        requests.Schedule(None),
        requests.Hold(True),
        requests.Withdraw(rival),
        requests.Disqualify(rival, "None"),
        requests.Void("None"),
        requests.Award(rival, "None"),
        requests.Adjust(rival, -1, "None"),
    ):
        assert cup.players["A"].send(request) == "forbidden", request


def test_the_hosts_key_shares_the_role(world):
    cup = Cup(world, "AB", format="series")
    second = cup.room.host()
    second.send(requests.Announce("Ten minutes"))
    world.wait(1)
    assert "Ten minutes" in cup.players["A"].tournament.log[-1].text


def test_a_muted_entrant_cannot_speak_and_the_log_says_so(world):
    cup = Cup(world, "AB", format="series")
    assert cup.rule(requests.Mute(cup.id("A"), True)) == "A was muted."
    assert cup.players["A"].send(requests.Say("Hello")) == "forbidden"


def test_a_ruling_needs_its_reason(world):
    cup = Cup(world, "AB", format="series")
    cup.play("A", resigning="B")
    before = cup.state
    for request in (
        requests.Disqualify(cup.id("A"), " "),
        requests.Adjust(cup.id("A"), 1, ""),
        requests.Void(""),
    ):
        assert cup.host.send(request) == "bad_text"
    assert cup.room.join().tournament == before


def test_extending_the_clock_moves_the_end_and_is_in_the_record(world):
    cup = Cup(world, "AB", format="series")
    cup.start()
    ends_at = cup.host.room.ends_at
    assert "2 minutes" in cup.rule(requests.Extend(120))
    assert cup.host.room.ends_at == ends_at + 120_000
    cup.rule(requests.End())
    assert cup.room.get("races/1").json()["extended"] == 120


def test_the_withdrawn_keep_their_points_and_race_no_more(world):
    cup = Cup(world, "ABC", format="series")
    cup.play("A", "B", resigning="C")
    assert "Went home" in cup.rule(requests.Withdraw(cup.id("A"), "Went home"))
    cup.play("C", resigning="B")
    assert [name for name, *_ in cup.host.places] == ["C", "B"]
    assert cup.column("rounds")["A"] == (2, None)


def test_disqualifying_a_racer_stops_them_and_places_them_last(world):
    cup = Cup(world, "ABC", format="series")
    cup.play("A", "B", resigning="C")
    cup.start()
    assert "A solver" in cup.rule(requests.Disqualify(cup.id("A"), "A solver"))
    assert cup.players["A"].send(requests.Deal(1)) == "not_racing"
    assert cup.column("place") == {"B": 1, "C": 2, "A": 3}


def test_a_voided_round_is_played_again_on_a_new_deal(world):
    cup = Cup(world, "AB", format="series", rounds=2)
    cup.play("A", resigning="B")
    earlier = cup.state.standings
    cup.play("B", resigning="A")
    assert cup.state.finished
    assert "Power cut" in cup.rule(requests.Void("Power cut"))
    assert (cup.state.standings, cup.state.finished) == (earlier, False)

    assert cup.host.send(requests.Start()) is None
    cup.rule(requests.Void("And again"))
    assert cup.state.standings == earlier
    assert [(r.number, r.voided) for r in cup.state.rounds] == [(1, False), (2, True), (2, True)]
    second, third = [cup.room.get(f"races/{race}").json() for race in (2, 3)]
    assert second["cards"] != third["cards"]


def test_adjusted_points_can_change_who_makes_the_cut(world):
    cup = Cup(world, "ABC", format="series", rounds=1, cut=2)
    cup.play("A", "B", resigning="C")
    logged = cup.rule(requests.Adjust(cup.id("B"), -1.5, "Coached"))
    assert "-1.5" in logged
    assert "Coached" in logged
    assert cup.column("status") == {"A": "racing", "C": "racing", "B": "out"}


def test_a_disqualification_in_the_knockouts_first_race_is_a_walkover(world):
    cup = Cup(world, "ABC", format="series", rounds=1, cut=2)
    cup.play("A", "B", resigning="C")
    cup.start()
    cup.rule(requests.Disqualify(cup.id("A"), "A solver"))
    assert cup.host.room.phase == "results"
    assert cup.state.finished
    assert cup.column("place") == {"B": 1, "C": 2, "A": 3}


def test_an_award_overturns_a_match_and_voiding_its_round_takes_it_back(world):
    cup = Cup(world, "ABCD")
    cup.play("A", "B")
    assert "Bad line" in cup.rule(requests.Award(cup.id("D"), "Bad line"))
    assert cup.column("opponent")["B"] == cup.id("D")
    cup.rule(requests.Void("All had one"))
    assert set(cup.column("status").values()) == {"racing"}


def test_an_award_of_the_open_final_finishes_the_tournament(world):
    cup = Cup(world, "ABC")
    cup.play("B")
    cup.rule(requests.Award(cup.id("B"), "Agreed"))
    assert cup.state.finished
    assert cup.column("place") == {"B": 1, "C": 2, "A": 3}, "A had a bye, and never raced."
    assert cup.host.send(requests.Start())
    assert "over" in cup.host.last(notices.Error).message


def test_the_shape_of_a_tournament_is_fixed_once_its_knockout_has_begun(world):
    cup = Cup(world, "ABCD", format="series", rounds=1, cut=4)
    cup.play("A", "B", "C", resigning="D")
    for change in ({"rounds": 2}, {"cut": 2}, {"best_of": 3}, {"format": "race"}):
        assert cup.host.send(requests.Configure(change)) == "bad_setting"
