import pytest

from spider_protocol.models import Best
from spider_race import facts
from spider_race.formats.rounds import SCORING
from tests.formats.evening import Evening, result, withdrew

AHEAD = Best(5, 0, 1)


def knockout(players, **settings):
    return Evening(players, format="knockout", **settings)


def test_the_best_seeds_meet_last():
    assert knockout("12345678").outlook.pairs == (("1", "8"), ("4", "5"), ("2", "7"), ("3", "6"))


def test_those_with_a_bye_sit_the_round_out():
    evening = knockout("ABCDE")
    assert evening.outlook.racers == ("D", "E")
    assert list(evening.column("status").values()) == ["bye", "bye", "bye", "racing", "racing"]


@pytest.mark.parametrize(
    ("top_seed", "second_seed", "winner"),
    [
        (result("A"), result("B", best=AHEAD), "B"),
        (result("A"), result("B"), "A"),
        (result("A", "stuck", AHEAD, 5), result("B"), "A"),
        (result("A", "resigned", AHEAD, 5), result("B"), "B"),
        (result("A", "no_show", done_ms=5), result("B", "away"), "B"),
        (result("A", "resigned", AHEAD, 5), result("B", "resigned", done_ms=6), "B"),
        (result("A", "no_show", done_ms=5), result("B", "resigned", done_ms=5), "B"),
        (result("A", "no_show", done_ms=5), result("B", "no_show", done_ms=5), "A"),
    ],
)
def test_who_wins_a_match(top_seed, second_seed, winner):
    evening = knockout("AB")
    evening.race(top_seed, second_seed)
    assert evening.outlook.bracket[0].winner == winner


def test_the_higher_seed_wins_a_level_race_from_the_lower_half_of_the_bracket_too():
    evening = knockout("ABCD")
    evening.finish_in_order("DBAC")
    evening.race(result("D"), result("B"))
    assert evening.outlook.standings[0].id == "B"


def test_a_stage_is_raced_until_all_its_matches_are_decided():
    evening = knockout("ABCD", best_of=3)
    evening.finish_in_order("ABCD")
    evening.race(result("A"), result("B", "resigned", AHEAD, 1), result("C"), result("D"))
    assert evening.outlook.pairs == (("B", "C"),)
    assert evening.column("status")["A"] == "waiting"
    evening.finish_in_order("CB")
    assert evening.outlook.pairs == (("A", "C"),)
    assert [(m.wins, m.races) for m in evening.outlook.bracket[:2]] == [
        ((2, 0), (1, 2)),
        ((1, 2), (1, 2, 3)),
    ]


def test_those_who_go_out_together_share_a_place_and_a_bye_is_not_a_match_won():
    evening = knockout("ABCDE")
    for order in ("ED", "ABCE", "BA"):
        evening.finish_in_order(order)
    assert evening.column("place") == {"B": 1, "A": 2, "C": 3, "E": 3, "D": 5}
    assert evening.column("points") == {"B": 2, "A": 1, "C": 0, "E": 1, "D": 0}


def test_a_withdrawal_gives_a_walkover():
    evening = knockout("ABCD")
    evening.add(withdrew("A"))
    first = evening.outlook.bracket[0]
    assert (first.winner, first.decided_by) == ("D", "walkover")
    assert evening.outlook.racers == ("B", "C")


def test_a_race_whose_matches_were_all_walked_over_does_not_count_for_the_next_stage():
    evening = knockout("ABCD")
    evening.add(withdrew("C"), withdrew("D"))
    evening.finish_in_order("ABCD")
    assert evening.outlook.pairs == (("A", "B"),)


def test_a_champion_who_leaves_is_still_the_champion_but_not_if_disqualified():
    evening = knockout("AB")
    evening.finish_in_order("AB")
    evening.add(withdrew("A"))
    assert evening.column("place") == {"A": 1, "B": 2}
    evening.add(withdrew("A", True))
    assert evening.column("place") == {"B": 1, "A": 2}


def test_an_award_gives_a_player_their_open_match():
    evening = knockout("ABCD")
    evening.award("D")
    assert evening.outlook.bracket[0].decided_by == "award"
    assert evening.outlook.pairs == (("B", "C"),)


def test_an_award_overturns_a_match_of_the_latest_round_only():
    evening = knockout("ABCD")
    evening.finish_in_order("ABCD")
    evening.award("D")
    assert evening.outlook.pairs == (("D", "B"),)
    evening.finish_in_order("BD")
    assert evening.outlook.awardable == {"D"}
    evening.award("C", "D")
    assert evening.column("place") == {"D": 1, "B": 2, "A": 3, "C": 3}


def test_a_mistaken_award_can_be_overturned():
    evening = knockout("ABCD")
    evening.award("D", "A")
    assert evening.outlook.bracket[0].winner == "A"


def test_nothing_is_decided_before_the_first_deal():
    evening = knockout("AB", begun=False)
    assert not evening.outlook.awardable
    evening.add(withdrew("A"))
    assert not evening.outlook.finished
    assert evening.column("status") == {"A": "withdrawn", "B": "waiting"}


def test_voiding_a_round_takes_back_the_awards_since_but_not_the_withdrawals():
    evening = knockout("ABCD")
    evening.finish_in_order("ABCD")
    evening.award("D")
    evening.add(withdrew("C"))
    evening.void()
    assert evening.outlook.pairs == (("A", "D"),)


def test_one_who_is_removed_from_a_race_loses_the_match_until_they_are_reinstated():
    evening = knockout("AB")
    evening.add(withdrew("A"))
    evening.race(result("A", "removed", AHEAD, 5), result("B", "no_show"))
    assert evening.outlook.bracket[0].winner == "B"
    evening.add(facts.Reinstated("A", True, SCORING))
    assert evening.outlook.pairs == (("A", "B"),)


def test_reinstating_one_entrant_erases_no_race_of_two_others():
    evening = knockout("ABCDEFGH")
    evening.add(withdrew("H"))
    evening.finish_in_order("BCDEFG")
    evening.add(withdrew("A", disqualified=True, forfeits=True))
    evening.finish_in_order("BC")
    evening.add(facts.Reinstated("H", True, SCORING))
    assert evening.outlook.pairs == (("H", "D"),)
