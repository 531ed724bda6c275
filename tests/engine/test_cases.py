"""The engine against games that other Spider programs played."""

import pytest

from spider_race.engine import Game, Position
from tests.support.games import all_games


@pytest.mark.parametrize("case", all_games(), ids=lambda case: case.get("name", case["source"]))
def test_the_engine_agrees_with(case):
    games = [Game(Position.opening(case["cards"], 54))]
    for verb, *arguments in case["actions"]:
        games.append(getattr(games[-1], verb)(*arguments))

    for expected in case["positions"]:
        position = games[expected["step"]].position
        assert sorted(map(list, position.legal_moves())) == sorted(expected["legal"])
        assert position.can_deal() == expected["can_deal"]
    assert games[-1].runs == case["runs"]
    assert [[*pile.down, *pile.up] for pile in games[-1].position.piles] == case["final_columns"]
