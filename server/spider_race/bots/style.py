"""How each level judges a pile, and how far it looks."""

from dataclasses import dataclass, replace

from spider_protocol.models import Level
from spider_race.bots.table import KING, RANK, UNSEEN, Pile


@dataclass(frozen=True, slots=True)
class Style:
    """Weights are costs: a table costs the sum of its piles, and the cheaper the better."""

    unseen: float = 10
    """Each face-down card."""
    turn: float = 10
    """Taken off for turning a card, on top of ``unseen``."""
    group: float = 6
    """Each suited group, so that joining two is a gain."""
    gap: float = 4
    """A group that lies on anything but a card one higher."""
    blocker: float = 2
    """More for such a group if the card under it is no higher than its own first card."""
    king: float = 4
    """More for a king that lies on anything: only an empty column gets it off."""
    long: float = 0.1
    """Taken off for each group, times its length squared."""
    occupied: float = 6
    """A column that is not empty."""
    clutter: float = 30
    """The most that a column costs for being far from empty."""
    fade: float = 0.75
    """How much of ``clutter`` is still spared after each thing that has to be moved off."""
    run: float = 60
    """Taken off for a completed run."""
    step: float = 1
    """Each move of a plan."""

    patience: int = 150
    """Tables to look at without finding a better one, once a plan turns a card or makes a run."""
    persistence: int = 1000
    """The same while no plan does, so that a deal or resignation would follow."""

    def cost(self, pile: Pile) -> float:
        if not pile:
            return 0
        unseen = pile.count(UNSEEN)
        cost = self.occupied + self.unseen * unseen
        if unseen == len(pile):
            return cost - self.turn + self.clutter * (1 - self.fade**unseen)
        obstacles: float = unseen
        under, length = UNSEEN, 0
        for card in pile[unseen:]:
            if card + 1 == under:
                length += 1
            else:
                cost += self.group - self.long * length * length
                rank = card & RANK
                if rank + 1 == under & RANK:
                    obstacles += 0.5
                else:
                    obstacles += 1
                    if under or unseen:
                        cost += self.gap
                        if rank == KING:
                            cost += self.king
                        if under and rank >= under & RANK:
                            cost += self.blocker
                length = 1
            under = card
        spared: float = self.fade**obstacles
        return cost - self.long * length * length + self.clutter * (1 - spared)


_HARD = Style()

STYLES: dict[Level, Style] = {
    "easy": replace(_HARD, patience=1, persistence=3),
    "medium": replace(_HARD, patience=5, persistence=20),
    "hard": _HARD,
}
