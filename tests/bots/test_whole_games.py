"""What holds at every step of games played to the end."""

import pickle
from dataclasses import replace
from itertools import pairwise, takewhile
from random import Random

import pytest

from spider_race.bots import Memory, pause, think
from spider_race.bots.pacing import SECONDS
from spider_race.engine import Game, Pile, Position, board_of
from tests.bots.playing import LEVELS, act, follow, games_of, opening, steps_of


def with_other_unseen_cards(game, rng):
    position = game.position
    unseen = [card for pile in position.piles for card in pile.down] + list(position.stock)
    rng.shuffle(unseen)
    piles = [Pile(tuple(unseen.pop() for _ in pile.down), pile.up) for pile in position.piles]
    return Game(Position.of(piles, unseen, position.completed), moves=game.moves)


@pytest.mark.parametrize("level", LEVELS)
def test_choices_do_not_change_when_unseen_cards_do(level):
    rng = Random(0)
    steps = [step for step in steps_of(level) if step.before.position.down > 10][::7]
    assert len(steps) > 20
    for step in steps:
        twin = with_other_unseen_cards(step.before, rng)
        assert twin.position != step.before.position
        assert think(step.memory, board_of(twin))[0] == step.advice


@pytest.mark.parametrize("level", LEVELS)
def test_no_position_comes_twice(level):
    for game in games_of(level):
        positions = [game[0].before.position, *(step.after.position for step in game)]
        # The same piles in other columns would be no progress either.
        shapes = {(tuple(sorted(map(repr, p.piles))), p.stock) for p in positions}
        assert len(shapes) == len(positions)


def is_taken_back(step, later):
    """Tell whether the next use of a move's columns only puts its cards back as they were."""
    source, _, target = step.advice.move
    for other in takewhile(lambda other: other.advice.move, later):
        giver, _, taker = other.advice.move
        if {giver, taker} & {source, target}:
            was, now = step.before.position.piles, other.after.position.piles
            return giver == target and (now[taker], now[giver]) == (was[source], was[target])
    return False


@pytest.mark.parametrize("level", LEVELS)
def test_no_move_is_made_only_to_be_taken_back(level):
    for game in games_of(level):
        for done, step in enumerate(game, start=1):
            assert not (step.advice.move and is_taken_back(step, game[done:]))


@pytest.mark.parametrize("level", LEVELS)
def test_nobody_resigns_with_stock_left(level):
    assert not any(game[-1].after.position.stock for game in games_of(level))


@pytest.mark.parametrize("level", LEVELS)
def test_a_game_of_one_suit_is_won_inside_the_default_time_limit(level):
    games = (follow(opening(f"pace {n}", suits=1), Memory(level)) for n in range(20))
    won = next(game for game in games if game[-1].after.runs == 8)
    rng = Random(0)
    assert 3 * 60 < sum(pause(SECONDS[level], step.advice, rng) for step in won) < 20 * 60


def test_a_harder_level_is_quicker_and_no_level_is_a_metronome():
    advice, rng = steps_of("easy")[0].advice, Random(0)
    pauses = [[pause(SECONDS[level], advice, rng) for _ in range(200)] for level in LEVELS]
    assert all(sum(easier) > sum(harder) for easier, harder in pairwise(pauses))
    assert all(0.5 < min(level) < max(level) / 2 for level in pauses)


def test_asking_twice_gives_the_same_hint():
    for step in steps_of("hard")[::9]:
        first, memory = think(step.memory, board_of(step.before))
        assert think(memory, board_of(step.before)) == (first, memory)


def test_after_an_undo_the_hint_is_the_action_undone():
    for step in steps_of("hard")[::9]:
        _, memory = think(step.memory, board_of(step.before))
        assert think(memory, board_of(step.after.undo()))[0] == step.advice


@pytest.mark.parametrize("level", LEVELS)
def test_a_new_mind_takes_over_in_mid_game(level):
    for game in games_of(level)[::2]:
        rest = follow(game[len(game) // 3].before, Memory(level))
        assert not rest[-1].after.position.stock


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_hints_stay_legal_for_a_player_who_strays_and_undoes(suits):
    rng = Random(suits)
    game, memory, followed = opening("stray", suits), Memory("hard"), 0
    for _ in range(120):
        advice, memory = think(memory, board_of(game))
        hinted = advice and act(game, advice)
        own = list(game.position.legal_moves())
        whim = rng.random()
        if whim < 0.15 and game.can_undo:
            game = game.undo()
        elif whim < 0.4 and own:
            game = game.move(*rng.choice(own))
        elif hinted:
            game, followed = hinted, followed + 1
    assert followed > 30


def test_bots_with_different_seeds_play_one_deal_differently():
    games = [follow(opening("twins", suits=1), Memory("medium", seed)) for seed in (1, 2)]
    assert [step.advice for step in games[0]] != [step.advice for step in games[1]]


def test_a_mind_is_small_and_survives_pickling():
    memory = max((step.memory for step in steps_of("hard")), key=lambda memory: len(memory.plan))
    data = pickle.dumps(memory)
    assert pickle.loads(data) == memory != replace(memory, plan=())
    assert len(data) < 8000
