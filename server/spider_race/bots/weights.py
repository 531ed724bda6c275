"""How a bot judges a table. It costs the sum of its piles, and the cheaper the better.

A pile's face-up cards are read as suited groups. The weights were fitted to two-suit games.
"""

from spider_race.bots.table import RANK, UNSEEN, Pile

MIXED = 9
"""A group on a card one higher of another suit. It takes the place of one that would join."""
LOOSE = 2
"""Any other group."""
HIGH = 0.3
"""More for a loose group, times the rank of its first card."""
BURY = 0.2
"""More for a loose group, times the face-up cards under it."""
LONG = 0.3
"""Taken off for each group, times its length squared."""
OCCUPIED = 11
"""A column that is not empty."""
CLUTTER = 14
"""The most that a column costs for being far from empty."""
FADE = 0.7
"""How much of `CLUTTER` is still spared after each thing that has to be moved off."""
TURN = 8
"""Taken off for turning a card."""
RUN = 50
"""Taken off for a completed run."""
STEP = 1
"""Each move of a plan."""
FILL = 24
"""What the search expects that filling an empty column for a deal will cost."""

_MIXED_OBSTACLE = 0.75
"""A mixed group is less in the way than a loose one or a face-down card, which count 1."""


def cost(pile: Pile) -> float:
    if not pile:
        return 0
    unseen = pile.count(UNSEEN)
    cost: float = OCCUPIED - TURN if unseen == len(pile) else OCCUPIED
    obstacles: float = unseen
    under, length = UNSEEN, 0
    for depth, card in enumerate(pile[unseen:]):
        if card + 1 == under:
            length += 1
        else:
            cost -= LONG * length * length
            length = 1
            if (card & RANK) + 1 == under & RANK:
                cost += MIXED
                obstacles += _MIXED_OBSTACLE
            else:
                cost += LOOSE + HIGH * (card & RANK) + BURY * depth
                obstacles += 1
        under = card
    spared: float = FADE**obstacles
    return cost - LONG * length * length + CLUTTER * (1 - spared)
