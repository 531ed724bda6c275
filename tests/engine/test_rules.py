import pytest

from spider_race.engine import CannotDeal, CannotUndo, IllegalMove
from tests.engine.drawing import drawn, game_from

KING_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
TEN_CARDS = "5H " * 10


def test_a_card_goes_on_one_rank_higher_of_any_suit():
    game = game_from("9S | TD").move(source=0, count=1, target=1)
    assert (drawn(game, 0), drawn(game, 1)) == ("-", "TD 9S")


def test_a_suited_group_moves_together():
    assert drawn(game_from("9S 8S 7S | TD").move(0, 3, 1), 1) == "TD 9S 8S 7S"


@pytest.mark.parametrize(
    ("columns", "move", "why"),
    [
        ("9S 8H 7S | TD", (0, 3, 1), "one suit"),
        ("9S 7S | TD", (0, 2, 1), "one suit"),
        ("8S | TD", (0, 1, 1), "one rank higher"),
        ("KS | AS", (0, 1, 1), "king"),
        ("(TS) 9S | JS", (0, 2, 1), "face-up"),
        ("- | JS", (0, 1, 1), "face-up"),
        ("9S | TS", (0, 0, 1), "face-up"),
        ("9S | TS", (0, 1, 0), "already"),
        ("9S | TS", (-10, 1, 1), "no such column"),
    ],
)
def test_an_illegal_move_says_why(columns, move, why):
    with pytest.raises(IllegalMove, match=why):
        game_from(columns).move(*move)


def test_anything_goes_into_an_empty_column():
    assert drawn(game_from("2H KS QS | -").move(0, 2, 1), 1) == "KS QS"


def test_an_uncovered_card_turns_up():
    assert drawn(game_from("(2S 4H) 9S | TS").move(0, 1, 1), 0) == "(2S) 4H"


def test_a_run_leaves_and_turns_the_card_under_it():
    game = game_from(f"(7D) {KING_TO_TWO} | AS").move(1, 1, 0)
    assert (drawn(game, 0), game.runs, game.score) == ("7D", 1, 599)


def test_a_run_of_mixed_suits_stays():
    assert game_from(f"{KING_TO_TWO} | AH").move(1, 1, 0).runs == 0


def test_a_deal_can_complete_several_runs():
    game = game_from(f"{KING_TO_TWO} | {KING_TO_TWO}", stock="AS AS" + " 5H" * 8).deal()
    assert (game.position.completed, game.score) == ("SS", 699)


def test_a_short_last_deal_covers_the_left_columns():
    game = game_from("9S", stock="2H 3H 4H 5H").deal()
    assert [drawn(game, n) for n in (0, 3, 4)] == ["9S 2H", "KC 5H", "KC"]


def test_an_empty_column_blocks_the_deal():
    with pytest.raises(CannotDeal, match="empty column"):
        game_from("- | 3S 2S", stock=TEN_CARDS).deal()


def test_too_few_cards_to_fill_the_columns_is_called_a_dead_end():
    with pytest.raises(CannotDeal, match="dead end"):
        game_from("-", stock=TEN_CARDS).deal()


def test_undo_takes_back_a_run_and_its_hundred_but_refunds_nothing():
    before = game_from(f"(7D) {KING_TO_TWO} | AS")
    after = before.move(1, 1, 0).undo()
    assert (after.position, after.score, after.moves) == (before.position, 498, 2)


def test_safe_undo_stops_at_a_turned_card_and_at_a_deal():
    game = game_from("(2S) 9S | TS | 4H 8D", stock=TEN_CARDS, undo="safe")
    turned = game.move(0, 1, 1)
    assert turned.move(2, 1, 1).undo().position == turned.position
    for shown in (turned, turned.move(2, 1, 1).undo(), game.deal()):
        with pytest.raises(CannotUndo, match="turned card or a deal"):
            shown.undo()


def test_undo_can_be_off():
    with pytest.raises(CannotUndo, match="off"):
        game_from("9S | TS", undo="off").move(0, 1, 1).undo()


def test_a_game_is_stuck_only_with_no_move_deal_or_undo():
    assert game_from("AS").is_dead_end()
    assert not game_from("AS", stock=TEN_CARDS).is_dead_end()
    assert not game_from("AS", stock=TEN_CARDS).deal().is_dead_end()
    assert game_from("AS", stock=TEN_CARDS, undo="safe").deal().is_dead_end()
