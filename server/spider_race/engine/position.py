"""A position and the rules that lead from one to the next. Positions never change."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Self

from msgspec import Struct

from spider_protocol.errors import Code
from spider_race.engine.cards import GROUPS, RANK, RUN, RUN_LENGTH, Card
from spider_race.words import Key, Refusal

COLUMNS = 10


class IllegalMove(Refusal):
    def __init__(self, key: Key) -> None:
        super().__init__(Code.ILLEGAL_MOVE, key)


class CannotDeal(Refusal):
    def __init__(self, key: Key) -> None:
        super().__init__(Code.CANNOT_DEAL, key)


# gc=False: these hold only strings and each other, so the collector need not follow them.
class Pile(Struct, frozen=True, gc=False):
    """One column, bottom card first."""

    down: tuple[Card, ...]
    up: tuple[Card, ...]

    def groups(self) -> Iterator[tuple[Card, ...]]:
        """Yield what can be moved off the top, shortest first."""
        tops = (self.up[-count:] for count in range(1, len(self.up) + 1))
        return takewhile(GROUPS.__contains__, tops)

    def accepts(self, card: Card) -> bool:
        return not self.up or RANK[self.up[-1]] == RANK[card] + 1

    def without(self, count: int) -> "Pile":
        """Take cards off the top, and turn up the one that they covered."""
        if count == len(self.up) and self.down:
            return Pile(self.down[:-1], self.down[-1:])
        return Pile(self.down, self.up[:-count])

    def adding(self, cards: tuple[Card, ...]) -> tuple["Pile", str]:
        """Put cards on top. Also return the suit of the run that left, if they completed one."""
        pile = Pile(self.down, self.up + cards)
        suit = cards[-1][1]
        if pile.up[-RUN_LENGTH:] == RUN[suit]:
            return pile.without(RUN_LENGTH), suit
        return pile, ""

    def covered(self, down: int) -> "Pile":
        """Turn cards back over, so that this many are face down."""
        cards = self.down + self.up
        return Pile(cards[:down], cards[down:])


class Position(Struct, frozen=True, gc=False):
    """Where every card is, hidden ones included."""

    piles: tuple[Pile, ...]
    stock: tuple[Card, ...]
    """Next card first."""
    completed: str
    """The suit of each completed run."""
    down: int
    """Face-down cards in the columns. Places ask for it after every action, so it is kept."""

    @classmethod
    def of(cls, piles: Sequence[Pile], stock: Sequence[Card] = (), completed: str = "") -> Self:
        return cls(tuple(piles), tuple(stock), completed, sum(len(pile.down) for pile in piles))

    @classmethod
    def opening(cls, cards: Sequence[Card], layout: int) -> Self:
        """Lay out the first ``layout`` cards; the rest are the stock."""
        columns = (tuple(cards[index:layout:COLUMNS]) for index in range(COLUMNS))
        return cls.of([Pile(column[:-1], column[-1:]) for column in columns], cards[layout:])

    def move(self, source: int, count: int, target: int) -> "Position":
        """Return the position after a move, or raise `IllegalMove`."""
        group = self._group_to_move(source, count, target)
        piles = list(self.piles)
        giver, taker = piles[source], piles[target]
        piles[source] = given = giver.without(count)
        taken, run = taker.adding(group)
        piles[target] = taken
        turned = len(giver.down) - len(given.down) + len(taker.down) - len(taken.down)
        return Position(tuple(piles), self.stock, self.completed + run, self.down - turned)

    def deal(self) -> "Position":
        """Return the position after a deal, or raise `CannotDeal`."""
        if not self.can_deal():
            raise CannotDeal(self._why_no_deal())
        piles, completed = list(self.piles), self.completed
        for index, card in enumerate(self.stock[:COLUMNS]):
            piles[index], run = piles[index].adding((card,))
            completed += run
        return Position.of(piles, self.stock[COLUMNS:], completed)

    def can_deal(self) -> bool:
        return bool(self.stock) and all(pile.up for pile in self.piles)

    def legal_moves(self) -> Iterator[tuple[int, int, int]]:
        """Yield every legal move as (source, count, target)."""
        for source, giver in enumerate(self.piles):
            for group in giver.groups():
                for target, taker in enumerate(self.piles):
                    if target != source and taker.accepts(group[0]):
                        yield source, len(group), target

    def _group_to_move(self, source: int, count: int, target: int) -> tuple[Card, ...]:
        if not (0 <= source < len(self.piles) and 0 <= target < len(self.piles)):
            raise IllegalMove("no_such_column")
        if source == target:
            raise IllegalMove("same_column")
        giver = self.piles[source]
        if not 1 <= count <= len(giver.up):
            raise IllegalMove("too_few_cards")
        group = giver.up[-count:]
        if group not in GROUPS:
            raise IllegalMove("mixed_group")
        if not self.piles[target].accepts(group[0]):
            if RANK[group[0]] == RUN_LENGTH:
                raise IllegalMove("king_needs_space")
            raise IllegalMove("wrong_rank")
        return group

    def _why_no_deal(self) -> Key:
        if not self.stock:
            return "stock_empty"
        if self.down + sum(len(pile.up) for pile in self.piles) < COLUMNS:
            return "dead_end"
        return "column_empty"
