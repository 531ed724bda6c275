"""The way back from a position, as a chain of the actions that an undo can take back.

Keeping every earlier position would be simpler, but would be most of what a player costs in memory.
"""

from msgspec import Struct

from spider_race.engine.cards import RUN
from spider_race.engine.position import Pile, Position


class DealStep(Struct, frozen=True, gc=False):
    """A game has so few deals that the whole position before each is kept."""

    earlier: "Step | None"
    before: Position

    def taken_back(self, after: Position) -> Position:
        return self.before


class MoveStep(Struct, frozen=True, gc=False):
    """A move, with the counts from before it that tell what it turned up and completed."""

    earlier: "Step | None"
    source: int
    count: int
    target: int
    source_down: int
    target_down: int
    runs: int

    def taken_back(self, after: Position) -> Position:
        piles = list(after.piles)
        giver = piles[self.source].covered(self.source_down)
        taker = piles[self.target].covered(self.target_down)
        run = after.completed[self.runs :]
        stacked = taker.up + RUN[run] if run else taker.up
        piles[self.source] = Pile(giver.down, giver.up + stacked[-self.count :])
        piles[self.target] = Pile(taker.down, stacked[: -self.count])
        return Position.of(piles, after.stock, after.completed[: self.runs])


Step = DealStep | MoveStep
