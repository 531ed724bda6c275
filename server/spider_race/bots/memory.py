"""What a bot, or a player's source of hints, remembers from one action to the next."""

from dataclasses import dataclass, replace
from random import Random

from spider_protocol.models import Board, Level
from spider_race.bots.advice import Advice, explain
from spider_race.bots.planning import make_plan
from spider_race.bots.table import Table, table_of


@dataclass(frozen=True, slots=True)
class Memory:
    """One player's memory of one deal. A new one can take over at any point."""

    level: Level
    seed: int = 0
    """Decides between equal moves, so that two bots on one deal play different games."""
    plan: tuple[tuple[Table, Advice], ...] = ()
    """Each action with the table that it is for, so a player who strays or undoes is noticed."""
    stock: int = 0
    """The size of the stock when the plan was made."""

    def recall(self, board: Board) -> Advice | None:
        """Return the action planned for this board, if there is one. This takes no search."""
        return dict(self.plan).get(table_of(board)) if board.stock == self.stock else None


def think(memory: Memory, board: Board) -> tuple[Advice | None, Memory]:
    """Return a good action, or None if nothing useful is left, and the memory to ask next time."""
    if advice := memory.recall(board):
        return advice, memory
    table = table_of(board)
    # The search takes the first of equal moves, so it is shown the columns in the seed's order.
    order = Random(memory.seed).sample(range(len(table)), len(table))
    moves = make_plan(tuple(table[n] for n in order), memory.level, stock=board.stock > 0)
    plan = [move and (order[move[0]], move[1], order[move[2]]) for move in moves]
    memory = replace(memory, plan=tuple(explain(table, plan)), stock=board.stock)
    return memory.recall(board), memory
