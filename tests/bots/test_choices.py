"""Single positions with one right answer."""

import pytest

from spider_race.bots import Advice, Memory, think
from spider_race.engine import board_of
from tests.bots.playing import LEVELS, follow
from tests.engine.drawing import game_from

STOCK = "AD " * 10
KING_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
FILLS = "fills the empty column so that you can deal"


def hint(game, level="hard"):
    return think(Memory(level), board_of(game))[0]


def reasons(game, level="hard"):
    return [step.advice.reason for step in follow(game, Memory(level))]


@pytest.mark.parametrize("level", LEVELS)
def test_a_card_is_turned_before_a_deal(level):
    game = game_from("(2D) 5S | 6H", STOCK)
    assert hint(game, level) == Advice((0, 1, 1), "turns a card")


def test_a_card_goes_on_its_own_suit():
    assert hint(game_from("(2D) 5S | 6H | 6S | 6D", STOCK)).move == (0, 1, 2)


def test_the_search_sees_a_card_that_takes_several_moves_to_turn():
    game = game_from("(KD) 9S 4H 7C | TH | 5D | 8D")
    assert reasons(game) == ["prepares to turn a card"] * 2 + ["turns a card"]


@pytest.mark.parametrize("level", LEVELS)
def test_a_run_is_completed(level):
    assert hint(game_from(f"{KING_TO_TWO} | 9D AS"), level) == Advice((1, 1, 0), "completes a run")


def test_the_table_is_tidied_before_a_deal():
    game = game_from("9H 8S | 9S", STOCK)
    assert reasons(game)[:2] == ["builds in suit", "brings new cards to work with"]


@pytest.mark.parametrize("level", LEVELS)
def test_an_empty_column_that_blocks_the_deal_is_filled(level):
    first, second, *_ = follow(game_from("9S 4H | -", STOCK), Memory(level))
    assert first.advice == Advice((0, 1, 1), FILLS)
    assert second.advice.move is None


@pytest.mark.parametrize("level", LEVELS)
def test_a_suited_group_is_split_if_nothing_else_can_fill_the_columns(level):
    game = game_from(KING_TO_TWO + " | -" * 9, STOCK)
    steps = follow(game, Memory(level))
    assert [step.advice.reason for step in steps[:9]] == [FILLS] * 9
    assert steps[9].advice.move is None


def test_a_column_is_not_emptied_only_to_be_filled_with_the_same_card():
    assert hint(game_from("9S | 8S", STOCK)).move is None


@pytest.mark.parametrize("level", LEVELS)
def test_a_run_waits_if_it_would_leave_too_few_cards_to_deal_on(level):
    game = game_from(f"{KING_TO_TWO} | AS", STOCK)
    assert not follow(game, Memory(level))[-1].after.position.stock


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "game",
    [
        pytest.param(game_from("(2D) 5S | 9H"), id="no legal move"),
        pytest.param(game_from("(2D) 6S 5S | 6S"), id="only back and forth"),
        pytest.param(game_from("9S 4H" + " | -" * 9, STOCK), id="too few cards to deal on"),
        pytest.param(game_from("-" + " | -" * 9), id="won"),
    ],
)
def test_there_is_no_advice_when_nothing_useful_is_left(game, level):
    assert hint(game, level) is None
