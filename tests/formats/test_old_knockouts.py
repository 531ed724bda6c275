"""Knockouts stored under scoring 1. The brackets here are those that 80510bc showed."""

from spider_race import facts
from spider_race.formats.rounds import SCORING
from tests.formats.evening import Evening, finisher, withdrew


def without_the_last_seed():
    """Play the first stage of eight, in which A has a walkover."""
    evening = Evening("ABCDEFGH", format="knockout")
    evening.add(withdrew("H"))
    old_race(evening, "BCDEFG")
    return evening


def old_race(evening, players):
    evening.race(*(finisher(player, ms) for ms, player in enumerate(players, 1)), scoring=1)


def decided(evening):
    matches = evening.outlook.bracket
    return {"".join(m.players): (m.winner, m.decided_by) for m in matches if m.decided_by}


def test_a_race_that_closed_after_an_earlier_stage_had_opened_again_does_not_count():
    evening = without_the_last_seed()
    evening.add(facts.Reinstated("H", False))
    old_race(evening, "BC")
    assert "BC" not in decided(evening)


def test_a_race_that_reinstating_erased_stays_erased():
    evening = without_the_last_seed()
    old_race(evening, "BC")
    assert decided(evening)["BC"] == ("B", "play")
    evening.add(facts.Reinstated("H", True))
    assert "BC" not in decided(evening)


def test_an_award_that_reinstating_moved_stays_moved():
    evening = without_the_last_seed()
    evening.add(facts.MatchAwarded("A"))
    assert decided(evening)["AD"] == ("A", "award")
    evening.add(facts.Reinstated("H", True))
    assert decided(evening)["AH"] == ("A", "award")
    assert ("A", "D") in evening.outlook.pairs


def test_an_award_that_reinstating_erased_stays_erased():
    evening = without_the_last_seed()
    evening.add(facts.MatchAwarded("D"))
    assert decided(evening)["AD"] == ("D", "award")
    evening.add(facts.Reinstated("H", True), facts.MatchAwarded("A"))
    assert ("A", "D") in evening.outlook.pairs


def test_reinstating_now_erases_nothing_that_was_stored_then():
    evening = without_the_last_seed()
    old_race(evening, "BC")
    evening.add(facts.Reinstated("H", True, SCORING))
    evening.finish_in_order("HA")
    assert decided(evening)["BC"] == ("B", "play")
    assert evening.outlook.pairs == (("H", "D"),)
