"""One player's game: a position, the way back from it, and the score."""

from typing import Literal

from msgspec import Struct

from spider_protocol.errors import Code
from spider_race.engine.position import Position
from spider_race.engine.steps import DealStep, MoveStep, Step
from spider_race.words import Key, Refusal

UndoRule = Literal["free", "safe", "off"]

START_SCORE = 500
RUN_SCORE = 100


class CannotUndo(Refusal):
    def __init__(self, key: Key) -> None:
        super().__init__(Code.CANNOT_UNDO, key)


class Game(Struct, frozen=True, gc=False):
    """A game never changes: each action returns the next one, or raises a refusal."""

    position: Position
    undo_rule: UndoRule = "free"
    moves: int = 0
    """Actions so far, undos included."""
    last_step: Step | None = None
    """What an undo takes back. It is dropped where the rule forbids going back."""

    @property
    def runs(self) -> int:
        return len(self.position.completed)

    @property
    def score(self) -> int:
        return START_SCORE - self.moves + RUN_SCORE * len(self.position.completed)

    @property
    def can_undo(self) -> bool:
        return self.last_step is not None

    def is_dead_end(self) -> bool:
        """Tell whether no move, deal or undo is left."""
        return not (self.can_undo or self.position.can_deal() or any(self.position.legal_moves()))

    def move(self, source: int, count: int, target: int) -> "Game":
        before = self.position
        after = before.move(source, count, target)
        giver, taker, runs = before.piles[source], before.piles[target], len(before.completed)
        step = MoveStep(
            self.last_step, source, count, target, len(giver.down), len(taker.down), runs
        )
        return self._advance(after, step, showed_a_card=after.down < before.down)

    def deal(self) -> "Game":
        step = DealStep(self.last_step, self.position)
        return self._advance(self.position.deal(), step, showed_a_card=True)

    def undo(self) -> "Game":
        if step := self.last_step:
            before = step.taken_back(self.position)
            return Game(before, self.undo_rule, self.moves + 1, step.earlier)
        if self.undo_rule == "off":
            raise CannotUndo("undo_off")
        if self.undo_rule == "safe" and self.moves:
            raise CannotUndo("undo_safe")
        raise CannotUndo("nothing_to_undo")

    def _advance(self, position: Position, step: Step, *, showed_a_card: bool) -> "Game":
        rule = self.undo_rule
        reversible = rule == "free" or (rule == "safe" and not showed_a_card)
        return Game(position, rule, self.moves + 1, step if reversible else None)
