"""What can be seen of a game. No other code turns a position into something that is sent."""

from spider_protocol.models import Board, Column
from spider_race.engine.game import Game


def board_of(game: Game, since: Game | None = None) -> Board:
    """Return the whole board, or only the columns that differ from an earlier game's."""
    position = game.position
    if since is None:
        columns = [Column(n, len(pile.down), pile.up) for n, pile in enumerate(position.piles)]
    else:
        # An action makes new piles only where it changes them, so identity is enough.
        old = since.position.piles
        columns = [
            Column(n, len(pile.down), pile.up)
            for n, pile in enumerate(position.piles)
            if pile is not old[n]
        ]
    return Board(
        tuple(columns),
        len(position.stock),
        game.runs,
        game.moves,
        game.score,
        position.completed,
        game.can_undo,
    )
