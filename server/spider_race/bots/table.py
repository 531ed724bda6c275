"""The visible cards in a form that is quick to search.

A card is one byte, ``16 * suit + rank``, so a card continues another in suit exactly when it is
one less. A card that has not been seen is 0: it goes on nothing, and nothing goes on it. A pile is
the bytes of one column, bottom card first.
"""

from spider_protocol.models import Board

Pile = bytes
Table = tuple[Pile, ...]
Move = tuple[int, int, int]
"""Source, count and target."""

UNSEEN = 0
RANK = 15
"""Masks a card down to its rank."""
ACE = 1
KING = 13
RUN_LENGTH = 13

_CARDS = {
    rank + suit: 16 * s + r
    for s, suit in enumerate("SHDC")
    for r, rank in enumerate("A23456789TJQK", start=ACE)
}
_RUNS = tuple(bytes(range(16 * suit + KING, 16 * suit, -1)) for suit in range(4))


def table_of(board: Board) -> Table:
    return tuple(
        bytes(column.down) + bytes(_CARDS[card] for card in column.up) for column in board.columns
    )


def movable(pile: Pile) -> int:
    """Count the top cards that descend in one suit."""
    if not pile or pile[-1] == UNSEEN:
        return 0
    count = 1
    while count < len(pile) and pile[-count - 1] == pile[-count] + 1:
        count += 1
    return count


def stack(pile: Pile, group: Pile) -> Pile:
    """Put a group on a pile, and take away the run if it completes one."""
    pile += group
    return pile[:-RUN_LENGTH] if pile.endswith(_RUNS) else pile


def play(table: Table, move: Move) -> Table:
    """Return the table after a legal move. A card that it turns stays unseen."""
    source, count, target = move
    piles = list(table)
    piles[source] = table[source][:-count]
    piles[target] = stack(table[target], table[source][-count:])
    return tuple(piles)


def turns_a_card(table: Table, move: Move) -> bool:
    source, count, _ = move
    return len(table[source]) > count and table[source][-count - 1] == UNSEEN


def completes_a_run(table: Table, move: Move) -> bool:
    source, count, target = move
    return (table[target] + table[source][-count:]).endswith(_RUNS)
