"""The rules of Spider Solitaire. Pure: no I/O, no clock, no randomness."""

from spider_race.engine.cards import Card, commitment, deck, is_deck, shuffle
from spider_race.engine.game import ALL_RUNS, CannotUndo, Game
from spider_race.engine.position import CannotDeal, IllegalMove, Pile, Position
from spider_race.engine.view import ack_of, board_of

__all__ = [
    "ALL_RUNS",
    "CannotDeal",
    "CannotUndo",
    "Card",
    "Game",
    "IllegalMove",
    "Pile",
    "Position",
    "ack_of",
    "board_of",
    "commitment",
    "deck",
    "is_deck",
    "shuffle",
]
