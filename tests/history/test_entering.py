"""How a commit gathers the ledger's entries."""

from spider_race.history import ledger
from spider_race.store.entries import entering


def scored(number, **points):
    rest = (1, 0, 0, 0, 0)
    scores = (ledger.SCORE(seat, number, "2026-12", 1, 1, n, *rest) for seat, n in points.items())
    return [ledger.SCORED(number), *scores]


def changes(entries):
    return entering([("ROOM", entries)])


def test_of_an_event_that_is_scored_again_and_again_only_the_last_is_stored():
    burst = [*scored(1, red=2, blue=1), *scored(1)] * 100
    assert changes(burst) == changes(scored(1))
    assert changes([*burst, *scored(1, blue=2)]) == changes(scored(1, blue=2))


def test_another_races_scores_are_stored_apart():
    first, second = scored(1, red=2), scored(2, red=1)
    assert changes([*first, *second, *second]) == [*changes(first), *changes(second)]
