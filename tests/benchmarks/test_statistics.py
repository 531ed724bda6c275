from math import isnan, nan
from random import Random

import pytest

from benchmarks import Failed
from benchmarks.driver.games import games_of_at_least, head_start, won_games
from benchmarks.report import Goal, comparison
from benchmarks.scenarios.churn import Sample, rise
from benchmarks.scenarios.plan import Plan, ratio
from benchmarks.stats import Spread, figure, percentile


@pytest.mark.parametrize(("percent", "expected"), [(0, 1), (50, 100), (99, 198), (100, 200)])
def test_a_percentile_is_the_sample_at_that_rank(percent, expected):
    assert percentile(range(200, 0, -1), percent) == expected


def test_with_few_samples_p99_is_the_slowest():
    assert percentile([1, 90, 2], 99) == 90


@pytest.mark.parametrize(
    ("value", "shown"),
    [(0, "0"), (32, "32"), (0.8049, "0.805"), (12.34, "12.3"), (12345.6, "12,346"), (nan, "n/a")],
)
def test_a_figure_has_three_significant_digits(value, shown):
    assert figure(value) == shown


def test_a_spread_is_the_median_and_range_of_the_runs_that_have_a_value():
    assert str(Spread.of([30, nan, 10, 11])) == "11 (10-30)"
    assert str(Spread.of([percentile([], 99)])) == "n/a"


def test_a_comparison_has_a_column_for_each_case():
    table = comparison({"Ours": [1, 2, 6], "Theirs": [5]}, {"Doubled": lambda n: 2 * n})
    assert table.splitlines()[::2] == ["|  | Ours | Theirs |", "| Doubled | 4 (2-12) | 10 |"]


@pytest.mark.parametrize(
    ("measured", "strict", "verdict"),
    [
        (1.9, True, "met"),
        (2, False, "met"),
        (2, True, "**missed**"),
        (2.001, False, "**missed**"),
        (nan, False, "not measured"),
    ],
)
def test_a_verdict_is_computed_from_the_figure(measured, strict, verdict):
    assert Goal("Cost", measured, 2, strict).verdict == verdict


def test_a_ratio_is_of_medians_and_needs_both_cases():
    runs = {"ours": [1, 2, 100], "theirs": [8]}
    assert ratio(runs, "ours", "theirs", float) == 0.25
    assert isnan(ratio(runs, "ours", "left out", float))


def test_cases_take_turns_and_get_the_same_draws():
    calls = []

    def case(name, chance):
        calls.append(name)
        return chance.random()

    runs = Plan(repeats=3).interleave({"a": case, "b": case})
    assert "".join(calls) == "abbaab"
    assert runs["a"] == runs["b"]
    assert len(set(runs["a"])) == 3


def test_a_leak_is_told_from_a_plateau_only_in_a_run_that_is_long_enough():
    samples = [Sample(s, 5 * s, rooms=min(s, 60), tasks=s, megabytes=0) for s in range(1, 601)]
    assert rise(samples, lambda sample: sample.rooms) == 1
    assert rise(samples, lambda sample: sample.tasks) > 2
    assert isnan(rise(samples[:100], lambda sample: sample.rooms))


def test_staggered_players_complete_runs_as_often_as_whole_games_do():
    chance, warm_up, measured = Random(0), 6, 20
    for game in won_games():
        timed = []
        for _ in range(2000):
            first = head_start(game, warm_up, measured, chance) + warm_up
            timed += game.steps[first : first + measured]
        assert len(timed) == 2000 * measured
        share = sum(step.completes_run for step in timed) / len(timed)
        assert share == pytest.approx(8 / len(game.steps), rel=0.15)


def test_a_run_longer_than_every_game_is_refused():
    with pytest.raises(Failed, match="fewer seconds"):
        games_of_at_least(1000)
