import pytest

from spider_race.engine import Position, shuffle


@pytest.mark.parametrize(
    ("seed", "suits", "first_ten"),
    [
        ("spider", 1, "AS 7S KS 6S QS 5S 2S QS AS 6S"),
        ("spider", 4, "AD 7C KS 6H QS 5S 2H QD AC 6D"),
        ("café", 4, "AD 2H 2D 9D 4S 7C QS 4S 6S QC"),
    ],
)
def test_the_published_shuffle(seed, suits, first_ten):
    assert " ".join(shuffle(seed, suits)[:10]) == first_ten


@pytest.mark.parametrize(
    ("layout", "heights", "deals"), [(54, [6] * 4 + [5] * 6, 5), (50, [5] * 10, 6)]
)
def test_the_layouts(layout, heights, deals):
    position = Position.opening(shuffle("spider", 4), layout)
    assert [len(pile.down) + len(pile.up) for pile in position.piles] == heights
    assert all(len(pile.up) == 1 for pile in position.piles)
    for _ in range(deals):
        position = position.deal()
    assert not position.stock
