from spider_protocol.models import Best
from spider_race import facts
from tests.formats.evening import Evening, adjusted, finisher, result, withdrew


def series(players, **settings):
    return Evening(players, format="series", **settings)


def test_a_point_for_each_player_below_and_a_half_for_each_level():
    evening = series("ABCD")
    evening.race(finisher("D", 5), finisher("B", 9), finisher("C", 9), result("A"))
    assert evening.column("points") == {"D": 3, "B": 1.5, "C": 1.5, "A": 0}
    assert evening.column("place") == {"D": 1, "B": 2, "C": 2, "A": 4}


def test_no_shows_earn_nothing_and_those_who_came_earn_a_point_for_each():
    evening = series("ABC")
    evening.race(result("A", "no_show"), result("B", "no_show"), result("C"))
    assert evening.column("points") == {"C": 2, "A": 0, "B": 0}


def test_a_late_entrant_earns_nothing_for_missed_rounds():
    evening = series("AB")
    evening.finish_in_order("AB")
    evening.add(facts.Seated("C", "C", b""))
    assert evening.outlook.racers == ("A", "B", "C")
    evening.finish_in_order("CBA")
    assert evening.column("rounds") == {"C": (None, 2), "A": (1, 0), "B": (0, 1)}


def test_a_tie_goes_first_by_races_finished():
    evening = series("AB")
    evening.race(result("A", best=Best(7, 0, 1)), result("B"))
    evening.race(finisher("B", 9), result("A", best=Best(7, 0, 1)))
    assert list(evening.column("tiebreak").items()) == [("B", "finishes"), ("A", "finishes")]


def test_then_by_total_runs():
    evening = series("AB")
    evening.race(result("A", best=Best(1, 0, 1)), result("B"))
    evening.race(result("B", best=Best(2, 0, 1)), result("A"))
    assert list(evening.column("tiebreak").items()) == [("B", "runs"), ("A", "runs")]


def test_then_by_least_time_in_the_races_finished():
    evening = series("ABC")
    evening.race(finisher("A", 10), finisher("B", 11), result("C"))
    evening.race(finisher("B", 10), finisher("A", 20), result("C"))
    assert list(evening.column("tiebreak").items()) == [("B", "time"), ("A", "time"), ("C", None)]


def test_an_adjustment_counts_in_the_total_and_is_shown_apart():
    evening = series("AB")
    evening.finish_in_order("AB")
    evening.add(adjusted("A", -1), adjusted("A", -0.5))
    assert list(evening.column("points").items()) == [("B", 0), ("A", -0.5)]
    assert evening.column("adjustment")["A"] == -1.5


def test_the_withdrawn_keep_their_points_and_the_disqualified_place_last():
    evening = series("ABCD")
    evening.finish_in_order("ABCD")
    evening.add(withdrew("A", True), withdrew("B"), withdrew("A"))
    assert evening.column("place") == {"B": 1, "C": 2, "D": 3, "A": 4}
    assert evening.outlook.racers == ("C", "D")


def test_a_series_finishes_when_nobody_is_left_but_never_before_the_first_deal():
    evening = series("AB")
    evening.finish_in_order("BA")
    evening.add(withdrew("A"), withdrew("B"))
    assert evening.outlook.finished
    evening = series("AB", begun=False)
    evening.add(withdrew("A"), withdrew("B"))
    assert not evening.outlook.finished


def test_before_the_first_round_the_standings_are_the_seeding():
    evening = series("ABC")
    evening.add(adjusted("C", 5))
    assert list(evening.column("seed").items()) == [("A", 1), ("B", 2), ("C", 3)]


def test_the_leaders_meet_in_a_bracket_seeded_by_the_series():
    evening = series("ABCDEF", rounds=1, cut=4)
    evening.finish_in_order("FEDCBA")
    assert evening.outlook.pairs == (("F", "C"), ("E", "D"))
    assert evening.column("status")["B"] == "out"
    evening.finish_in_order("CDEF")
    evening.finish_in_order("CD")
    assert evening.outlook.finished
    assert evening.column("place") == {"C": 1, "D": 2, "F": 3, "E": 3, "B": 5, "A": 6}
    assert evening.column("points")["F"] == 5


def test_a_tie_across_the_cut_goes_by_seeding():
    evening = series("ABCD", rounds=1, cut=2)
    evening.race(finisher("D", 1), result("C"), result("B"), result("A", "no_show"))
    assert evening.outlook.pairs == (("D", "B"),)
    assert evening.column("tiebreak") == {"D": None, "B": "seeding", "C": "seeding", "A": None}


def test_the_cut_takes_fewer_if_fewer_remain():
    evening = series("ABC", rounds=1, cut=8)
    evening.add(withdrew("A"))
    evening.finish_in_order("ABC")
    assert evening.outlook.pairs == (("B", "C"),)


def test_a_ruling_before_the_knockout_lets_the_next_player_in():
    evening = series("ABC", rounds=1, cut=2)
    evening.finish_in_order("ABC")
    evening.add(withdrew("A", True, between_rounds=True))
    assert evening.outlook.pairs == (("B", "C"),)


def test_a_ruling_never_redraws_a_bracket_that_is_being_played():
    evening = series("ABCDE", rounds=1, cut=4)
    evening.finish_in_order("ABCDE")
    evening.add(adjusted("E", 100))
    evening.finish_in_order("ABCD")
    evening.add(adjusted("E", 100, between_rounds=True))
    assert evening.outlook.pairs == (("A", "B"),)
    assert evening.column("place")["E"] == 5


def test_a_round_keeps_the_rules_that_it_was_scored_by():
    evening = series("ABCD")
    out = Best(1, 0, 1)
    evening.race(result("A"), result("B", "removed", out), result("C", "removed", out), scoring=1)
    assert evening.column("points") == {"A": 2, "B": 0.5, "C": 0.5, "D": 0}
    assert not any(evening.column("absent").values())
