"""Best-first search through the visible cards.

Most tables within reach only combine moves that have nothing to do with each other. So the search
goes on from a table only if one of the two piles that its last move made is new, or is part of a
cheaper table than ever before. That spends the effort on long lines of moves.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from spider_protocol.models import Level
from spider_race.bots import weights
from spider_race.bots.table import RANK, RUN_LENGTH, UNSEEN, Move, Pile, Table, movable, stack

MAX_TABLES = 6000
"""Tables that one search may look at. A count, not a time, so that a board has one answer."""

_PATIENCE = {"easy": (1, 3), "medium": (5, 20), "hard": (100, 500), "match": (100, 500)}
"""Tables to look at without finding a better one: once a plan turns a card or makes a run, and
while none does, so that a deal or a resignation would follow."""


class Found(NamedTuple):
    """The moves to the best tables that a search came across."""

    progress: list[Move] | None
    """Of those reached by turning a card or completing a run; None if there are none."""
    tidy: list[Move]
    """Of the others, the best to deal on once its empty columns are filled."""


class _Column:
    """A pile with all that the search asks about it, worked out once."""

    __slots__ = ("cheapest", "cost", "key", "lifts", "pile", "takes")

    def __init__(self, pile: Pile) -> None:
        self.pile = pile
        self.cost = weights.cost(pile)
        self.key = hash(pile)
        self.takes = (pile[-1] & RANK) - 1 if pile else None
        """The rank that goes on it: 0 on an ace, -1 on an unseen card, and None for any."""
        self.cheapest = inf
        """The cost of the cheapest table in which a move has made this pile."""
        self.lifts: list[tuple[int, Pile, _Column]] | None = None


class _Columns(dict[Pile, _Column]):
    """Every pile met in one search. A move changes only two, so most are met many times."""

    def __missing__(self, pile: Pile) -> _Column:
        column = self[pile] = _Column(pile)
        return column

    def moves(self, columns: list[_Column]) -> Iterator[tuple[int, Pile, int, _Column]]:
        """Yield each legal move as its source, group, target and what is left of the source."""
        takers: dict[int | None, list[int]] = {}
        for index, column in enumerate(columns):
            takers.setdefault(column.takes, []).append(index)
        # Empty columns are all alike, so one stands for them all.
        empty = takers[None][0] if None in takers else None
        for source, column in enumerate(columns):
            if column.lifts is None:
                pile = column.pile
                column.lifts = [
                    (pile[-count] & RANK, pile[-count:], self[pile[:-count]])
                    for count in range(movable(pile), 0, -1)
                ]
            for rank, group, rest in column.lifts:
                if rank in takers:
                    for target in takers[rank]:
                        yield source, group, target, rest
                if empty is not None and rest.pile:
                    yield source, group, empty, rest


_Trail = tuple["_Trail", int, int, int] | None
"""The moves to a table, last first."""


def search(table: Table, level: Level, *, stock: bool) -> Found:
    """Look at the most promising tables first, until better ones stop turning up."""
    known, (patience, persistence) = _Columns(), _PATIENCE[level]
    columns = [known[pile] for pile in table]
    # The sum ignores the order of the columns, which makes no difference before a deal.
    key = sum(column.key for column in columns)
    seen = {key}

    cost = lowest = 0.0
    trail: _Trail = None
    gained = False
    best_gain: tuple[float, _Trail] = (inf, None)
    best_tidy: tuple[float, _Trail] = (weights.FILL * table.count(b""), None)
    frontier: list[tuple[float, int, int, bool, _Trail, list[_Column], _Column, _Column]] = []
    improved_at = 0
    empty = known[b""]

    for looked_at in range(MAX_TABLES):
        empties = columns.count(empty)
        for source, group, target, rest in known.moves(columns):
            giver, taker = columns[source], columns[target]
            built = known[stack(taker.pile, group)]
            next_key = key - giver.key - taker.key + rest.key + built.key
            if next_key in seen:
                continue
            seen.add(next_key)
            next_cost = cost - giver.cost - taker.cost + rest.cost + built.cost + weights.STEP
            next_gained = gained or rest.takes == UNSEEN - 1
            if len(built.pile) < len(taker.pile) + len(group):
                if stock and _too_few_to_deal_on(columns):
                    continue
                next_cost -= weights.RUN
                next_gained = True
            next_trail = (trail, source, len(group), target)
            if next_cost < lowest:
                lowest, improved_at = next_cost, looked_at
            if next_gained:
                if next_cost < best_gain[0]:
                    best_gain = (next_cost, next_trail)
            else:
                filled = next_cost + weights.FILL * (empties + (rest is empty) - (taker is empty))
                if filled < best_tidy[0]:
                    best_tidy = (filled, next_trail)
            if next_cost < rest.cheapest or next_cost < built.cheapest:
                rest.cheapest = min(rest.cheapest, next_cost)
                built.cheapest = min(built.cheapest, next_cost)
                heappush(
                    frontier,
                    (next_cost, len(seen), next_key, next_gained, next_trail, columns, rest, built),
                )
        if not frontier or looked_at - improved_at >= (patience if best_gain[1] else persistence):
            break
        cost, _, key, gained, trail, columns, rest, built = heappop(frontier)
        assert trail is not None
        columns = columns.copy()
        columns[trail[1]], columns[trail[3]] = rest, built

    return Found(_unwind(best_gain[1]) or None, _unwind(best_tidy[1]))


def _too_few_to_deal_on(columns: list[_Column]) -> bool:
    """Tell whether taking a run away would leave some column empty for good: a dead end."""
    return sum(len(column.pile) for column in columns) - RUN_LENGTH < len(columns)


def _unwind(trail: _Trail) -> list[Move]:
    moves = []
    while trail is not None:
        trail, source, count, target = trail
        moves.append((source, count, target))
    return moves[::-1]
