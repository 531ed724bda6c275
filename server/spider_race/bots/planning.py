"""From a search to a plan.

Every plan ends in something that no move can take back: a turned card, a run or a deal. A game
has only so many of those, and no plan passes a table twice, so following plans cannot loop.
"""

from collections.abc import Sequence
from itertools import accumulate

from spider_race.bots.search import search
from spider_race.bots.style import Style
from spider_race.bots.table import Move, Table, completes_a_run, movable, play, turns_a_card


def make_plan(table: Table, style: Style, *, stock: bool) -> Sequence[Move | None]:
    """Return the next actions, with None for a deal. There are none if nothing useful is left."""
    found = search(table, style, stock=stock)
    if found.progress:
        return _needed_for_last(_until_progress(table, found.progress))
    if not stock or sum(map(len, table)) < len(table):
        return []
    moves = found.tidy
    tables = list(accumulate(moves, play, initial=table))
    while b"" in tables[-1]:
        move = _cheapest_filling(tables[-1], style)
        moves.append(move)
        tables.append(play(tables[-1], move))
    return [*moves, None]


def _until_progress(table: Table, moves: list[Move]) -> list[Move]:
    """Stop at the first turned card or run: what is seen then may change the rest."""
    for done, move in enumerate(moves, start=1):
        if turns_a_card(table, move) or completes_a_run(table, move):
            return moves[:done]
        table = play(table, move)
    return moves


def _needed_for_last(moves: list[Move]) -> list[Move]:
    """Drop the moves that the last does not depend on. They can wait until more is known."""
    needed: list[Move] = []
    columns: set[int] = set()
    for source, count, target in reversed(moves):
        if not needed or source in columns or target in columns:
            needed.append((source, count, target))
            columns |= {source, target}
    return needed[::-1]


def _cheapest_filling(table: Table, style: Style) -> Move:
    def harm(move: Move) -> float:
        pile, count = table[move[0]], move[1]
        return style.cost(pile[:-count]) + style.cost(pile[-count:]) - style.cost(pile)

    target = table.index(b"")
    moves = [
        (source, count, target)
        for source, pile in enumerate(table)
        for count in range(1, min(movable(pile), len(pile) - 1) + 1)
    ]
    return min(moves, key=harm)
