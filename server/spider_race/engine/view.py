"""What can be seen of a game. No other code turns a position into something that is sent."""

from spider_protocol.changes import AckSteps
from spider_protocol.models import Board, Column
from spider_race.engine.cards import Card
from spider_race.engine.game import RUN_SCORE, Game
from spider_race.engine.position import Pile


def board_of(game: Game) -> Board:
    position = game.position
    return Board(
        tuple([Column(n, len(pile.down), pile.up) for n, pile in enumerate(position.piles)]),
        len(position.stock),
        game.runs - game.kept,
        game.moves,
        game.score - RUN_SCORE * game.kept,
        position.completed,
        game.can_undo,
    )


def ack_of(game: Game, before: Game, move: tuple[int, int, int] | None) -> AckSteps:
    """Return what an action changed. ``move`` is the action, if it was one."""
    now, was = game.position, before.position
    can_undo = None if game.can_undo == before.can_undo else game.can_undo
    if move and now.completed == was.completed:
        steps = (move,) if now.down == was.down else (move, now.piles[move[0]].up[0])
        return AckSteps(game.moves, steps, None, None, can_undo)
    piles = enumerate(zip(now.piles, was.piles, strict=True))
    return AckSteps(
        game.moves,
        tuple(_step(index, pile, old) for index, (pile, old) in piles if _looks_other(pile, old)),
        None if len(now.stock) == len(was.stock) else len(now.stock),
        None if now.completed == was.completed else now.completed,
        can_undo,
    )


def _looks_other(pile: Pile, old: Pile) -> bool:
    return pile.up != old.up or len(pile.down) != len(old.down)


def _step(index: int, pile: Pile, old: Pile) -> tuple[int, int, int, tuple[Card, ...]]:
    keep = min(len(pile.up), len(old.up))
    if len(pile.down) != len(old.down) or pile.up[:keep] != old.up[:keep]:
        keep = 0
    return index, len(pile.down), keep, pile.up[keep:]
