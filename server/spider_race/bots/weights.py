"""How each level judges a pile, and how far it looks."""

from dataclasses import dataclass

from spider_protocol.models import Level
from spider_race.bots.table import RANK, UNSEEN, Pile

_MIXED_OBSTACLE = 0.75
"""A mixed group is less in the way than a loose one or a face-down card, which count 1."""


@dataclass(frozen=True, slots=True)
class Weights:
    """Weights are costs: a table costs the sum of its piles, and the cheaper the better.

    A pile's face-up cards are read as suited groups. The weights were fitted to two-suit games.
    """

    patience: int
    """Tables to look at without finding a better one, once a plan turns a card or makes a run."""
    persistence: int
    """The same while no plan does, so that a deal or resignation would follow."""

    mixed: float = 9
    """A group on a card one higher of another suit. It takes the place of one that would join."""
    loose: float = 2
    """Any other group."""
    high: float = 0.3
    """More for a loose group, times the rank of its first card."""
    bury: float = 0.2
    """More for a loose group, times the face-up cards under it."""
    long: float = 0.3
    """Taken off for each group, times its length squared."""
    occupied: float = 11
    """A column that is not empty."""
    clutter: float = 14
    """The most that a column costs for being far from empty."""
    fade: float = 0.7
    """How much of ``clutter`` is still spared after each thing that has to be moved off."""
    turn: float = 8
    """Taken off for turning a card."""
    run: float = 50
    """Taken off for a completed run."""
    step: float = 1
    """Each move of a plan."""
    fill: float = 24
    """What the search expects that filling an empty column for a deal will cost."""

    def cost(self, pile: Pile) -> float:
        if not pile:
            return 0
        unseen = pile.count(UNSEEN)
        cost = self.occupied - self.turn if unseen == len(pile) else self.occupied
        obstacles: float = unseen
        under, length = UNSEEN, 0
        for depth, card in enumerate(pile[unseen:]):
            if card + 1 == under:
                length += 1
            else:
                cost -= self.long * length * length
                length = 1
                if (card & RANK) + 1 == under & RANK:
                    cost += self.mixed
                    obstacles += _MIXED_OBSTACLE
                else:
                    cost += self.loose + self.high * (card & RANK) + self.bury * depth
                    obstacles += 1
            under = card
        spared: float = self.fade**obstacles
        return cost - self.long * length * length + self.clutter * (1 - spared)


WEIGHTS: dict[Level, Weights] = {
    "easy": Weights(patience=1, persistence=3),
    "medium": Weights(patience=5, persistence=20),
    "hard": Weights(patience=100, persistence=500),
}
WEIGHTS["match"] = WEIGHTS["hard"]
