"""From a search to a plan.

Every plan ends in something that no move can take back: a turned card, a run or a deal. A game
has only so many of those, and no plan passes a table twice, so following plans cannot loop.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate

from spider_protocol.models import Level
from spider_race.bots.search import search
from spider_race.bots.table import Move, Table, completes_a_run, movable, play, turns_a_card
from spider_race.bots.weights import cost


def make_plan(table: Table, level: Level, *, stock: bool) -> Sequence[Move | None]:
    """Return the next actions, with None for a deal. There are none if nothing useful is left."""
    found = search(table, level, stock=stock)
    if found.progress:
        return _without_detours(table, _needed_for_last(_until_progress(table, found.progress)))
    if not stock or sum(map(len, table)) < len(table):
        return []
    return [*_without_detours(table, _with_fillings(table, found.tidy)), None]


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


def _without_detours(table: Table, moves: list[Move]) -> list[Move]:
    """Drop each move that is only taken back before either of its columns is used."""
    tables = list(accumulate(moves, play, initial=table))
    for out, (home, count, away) in enumerate(moves):
        uses = (n for n in range(out + 1, len(moves)) if {home, away} & {moves[n][0], moves[n][2]})
        if (back := next(uses, None)) is None:
            continue
        source, returned, twin = moves[back]
        # A column that looks the same, such as another empty one, is as good as the one it left.
        if (source, returned) == (away, count) and tables[back][twin] == tables[back][home]:
            swap = {home: twin, twin: home}
            later = [(swap.get(s, s), n, swap.get(t, t)) for s, n, t in moves[back + 1 :]]
            return _without_detours(table, moves[:out] + moves[out + 1 : back] + later)
    return moves


def _with_fillings(table: Table, moves: list[Move]) -> list[Move]:
    """Add a move into each column that the moves leave empty, since that would block the deal."""
    table = reduce(play, moves, table)
    while b"" in table:
        moves = [*moves, _cheapest_filling(table)]
        table = play(table, moves[-1])
    return moves


def _cheapest_filling(table: Table) -> Move:
    def harm(move: Move) -> float:
        pile, count = table[move[0]], move[1]
        return cost(pile[:-count]) + cost(pile[-count:]) - cost(pile)

    target = table.index(b"")
    moves = [
        (source, count, target)
        for source, pile in enumerate(table)
        for count in range(1, min(movable(pile), len(pile) - 1) + 1)
    ]
    return min(moves, key=harm)
