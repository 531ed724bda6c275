"""What can be seen of a game. No other code turns a position into something that is sent."""

from collections.abc import Iterable
from itertools import compress, count
from operator import ne

from spider_protocol.models import Board, Column
from spider_race.engine.game import Game


def board_of(game: Game, since: Game | None = None) -> Board:
    """Return the whole board, or only the columns that differ from an earlier game's."""
    position = game.position
    piles = position.piles
    listed: Iterable[int] = (
        compress(count(), map(ne, piles, since.position.piles)) if since else range(len(piles))
    )
    return Board(
        tuple([Column(n, len(piles[n].down), piles[n].up) for n in listed]),
        len(position.stock),
        game.runs,
        game.moves,
        game.score,
        position.completed,
        game.can_undo,
    )
