"""What holds of every game. Each walk begins part of the way through a won one, to reach runs."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from spider_protocol.changes import board_after
from spider_protocol.errors import Refused
from spider_race.engine import Game, Position, ack_of, board_of, deck, shuffle
from spider_race.engine.cards import RANKS
from tests.support.games import won_game

pytestmark = pytest.mark.parametrize("seed", range(24))


def walk(seed):
    """Yield the suits, and a game before and after each of its moves and deals."""
    chance = Random(seed)
    suits = (1, 2, 4)[seed % 3]
    if seed % 2:
        game, script = (
            Game(Position.opening(shuffle(str(seed), suits), chance.choice((50, 54)))),
            [],
        )
    else:
        case = won_game(suits)
        game = Game(Position.opening(case["cards"], 54))
        script = case["actions"][: chance.randrange(len(case["actions"]))]
    for step in range(len(script) + 60):
        options = [["move", *move] for move in game.position.legal_moves()]
        options += [["deal"]] * game.position.can_deal()
        if not options:
            return
        verb, *arguments = script[step] if step < len(script) else chance.choice(options)
        before, game = game, getattr(game, verb)(*arguments)
        yield suits, before, game


def accepted(game, move):
    try:
        game.move(*move)
    except Refused:
        return False
    return True


def test_cards_are_conserved(seed):
    for suits, _, game in walk(seed):
        position = game.position
        cards = [card for pile in position.piles for card in pile.down + pile.up]
        cards += [*position.stock, *(rank + suit for suit in position.completed for rank in RANKS)]
        assert Counter(cards) == Counter(deck(suits))
        assert position.down == sum(len(pile.down) for pile in position.piles)


def test_undo_restores_the_exact_position(seed):
    for _, before, after in walk(seed):
        assert after.undo().position == before.position
        assert after.undo().score == before.score - 2


def test_undos_retrace_a_whole_game(seed):
    steps = list(walk(seed))
    game = steps[-1][2]
    for _, before, _ in reversed(steps):
        game = game.undo()
        assert game.position == before.position
    assert not game.can_undo


def test_the_listed_moves_are_exactly_the_accepted_ones(seed):
    for _, _, game in list(walk(seed))[::9]:
        tried = product(range(10), range(15), range(10))
        assert {move for move in tried if accepted(game, move)} == set(game.position.legal_moves())


def test_acks_are_enough_to_follow_a_game(seed):
    for _, before, after in walk(seed):
        for old, new in ((before, after), (after, after.undo())):
            assert board_after(board_of(old), ack_of(new, old, None)) == board_of(new)
