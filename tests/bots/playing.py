"""Whole games played on a memory's advice, against the real rules."""

from functools import cache
from typing import NamedTuple

from spider_race.bots import Advice, Memory, think
from spider_race.engine import Game, Position, board_of, shuffle

LEVELS = ("easy", "medium", "hard")
LONGEST_GAME = 1000


class Step(NamedTuple):
    before: Game
    memory: Memory
    """As it was when it was asked."""
    advice: Advice
    after: Game


def opening(seed, suits, layout=54):
    return Game(Position.opening(shuffle(seed, suits), layout))


def act(game, advice):
    """Make the action. The engine raises if it is illegal."""
    return game.move(*advice.move) if advice.move else game.deal()


def follow(game, memory):
    """Follow advice until there is none."""
    steps = []
    for _ in range(LONGEST_GAME):
        advice, next_mind = think(memory, board_of(game))
        if advice is None:
            return steps
        steps.append(Step(game, memory, advice, act(game, advice)))
        game, memory = steps[-1].after, next_mind
    raise AssertionError("The advice never ends.")


@cache
def games_of(level):
    """Return one game for each number of suits and each layout."""
    return [
        follow(opening(f"{level} test {layout}", suits, layout), Memory(level, seed=layout))
        for suits in (1, 2, 4)
        for layout in (54, 50)
    ]


def steps_of(level):
    return [step for game in games_of(level) for step in game]
