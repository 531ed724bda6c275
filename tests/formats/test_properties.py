"""What holds for every field of 2 to 256 entrants, whatever happens in the races."""

from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from spider_protocol.models import Best
from tests.formats.evening import Evening, adjusted, result, withdrew

PRESENT = ("finished", "playing", "resigned", "stuck", "away")
ANY_STATE = (*PRESENT, "no_show")

sizes = st.integers(2, 256)
luck = st.integers().map(Random)
best_of = st.sampled_from([1, 3, 5])
knockouts = st.fixed_dictionaries({"format": st.just("knockout"), "best_of": best_of})
plain_series = st.fixed_dictionaries({"format": st.just("series"), "rounds": st.integers(1, 4)})
playoffs = st.builds(
    lambda series, cut, races: series | {"cut": cut, "best_of": races},
    plain_series,
    st.integers(1, 256),
    best_of,
)
unhurried = settings(deadline=None, max_examples=60)


def field(size):
    return [f"P{seed}" for seed in range(1, size + 1)]


def race(evening, rng, states=ANY_STATE):
    """Play the next round. The positions are few, so that many players end level."""
    results = []
    for player in evening.outlook.racers:
        best = Best(rng.randrange(2), rng.randrange(2), rng.randrange(2))
        results.append(result(player, rng.choice(states), best, rng.randrange(2)))
    evening.race(*results)


def play_out(evening, rng, between=lambda: None):
    for _ in range(4 + 8 * 5):
        race(evening, rng)
        between()
        if evening.outlook.finished:
            return evening.outlook
    pytest.fail("The tournament did not finish.")


@unhurried
@given(sizes, luck)
@example(256, Random(0))
def test_with_everyone_present_a_rounds_points_sum_to_the_number_of_pairs(size, rng):
    evening = Evening(field(size), format="series")
    for number in range(3):
        race(evening, rng, PRESENT)
        earned = [rounds[number] for rounds in evening.column("rounds").values()]
        assert sum(earned) == size * (size - 1) / 2


@pytest.mark.slow
@unhurried
@given(sizes, knockouts | playoffs, luck)
@example(256, {"format": "knockout", "best_of": 5}, Random(0))
def test_a_knockout_has_exactly_one_champion(size, rules, rng):
    outlook = play_out(Evening(field(size), **rules), rng)
    champions = [line.id for line in outlook.standings if line.place == 1]
    assert len(champions) == 1
    assert not outlook.bracket or champions == [outlook.bracket[-1].winner]


@pytest.mark.slow
def test_byes_are_only_in_the_first_round_and_go_to_the_top_seeds():
    for size in range(2, 257):
        bracket = play_out(Evening(field(size), format="knockout"), Random(size)).bracket
        byes = [match for match in bracket if None in match.players]
        slots = 2 ** (size - 1).bit_length()
        assert {match.stage for match in byes} <= {0}
        assert {match.winner for match in byes} == set(field(slots - size))
        assert sum(match.decided_by == "play" for match in bracket) == size - 1


@pytest.mark.slow
@unhurried
@given(sizes, knockouts | plain_series | playoffs, luck)
def test_voiding_a_round_restores_the_earlier_standings(size, rules, rng):
    evening = Evening(field(size), **rules)
    while not (before := evening.outlook).finished:
        race(evening, rng)
        assert evening.outlook != before
        if awardable := sorted(evening.outlook.awardable):
            evening.award(rng.choice(awardable))
        evening.void()
        assert evening.outlook == before
        race(evening, rng)


@unhurried
@given(sizes | st.integers(2, 9), knockouts | plain_series | playoffs, luck)
def test_no_rulings_can_stall_a_tournament_or_lose_an_entrant(size, rules, rng):
    evening = Evening(field(size), **rules)

    def rule():
        for player in rng.choices(field(size), k=rng.randrange(4)):
            idle = rng.random() < 0.5
            cheated = rng.random() < 0.5
            gone = withdrew(player, cheated, idle, cheated)
            if ruling := rng.choice([None, adjusted(player, -2.5, idle), gone]):
                evening.add(ruling)
            else:
                evening.award(player)
        if len(evening.book.rounds) > 1 and evening.races < 6 and rng.random() < 0.3:
            evening.void()
        outlook = evening.outlook
        assert bool(outlook.racers) != outlook.finished
        assert {line.id for line in outlook.standings if line.status == "racing"} == set(
            outlook.racers
        )

    standings = play_out(evening, rng, rule).standings
    assert sorted(line.id for line in standings) == sorted(field(size))
    places = [line.place for line in standings]
    due = [places.index(place) + 1 for place in places]
    assert places in (due, [max(2, place) for place in due])  # The title may be vacant.
    assert all(line.place > 1 for line in standings if line.status == "disqualified")
