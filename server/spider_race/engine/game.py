"""One player's game: a position, the way back from it, and the score."""

from typing import Literal

from msgspec import Struct

from spider_protocol.errors import Code, Refused
from spider_race.engine.position import Position

UndoRule = Literal["free", "safe", "off"]

START_SCORE = 500
RUN_SCORE = 100


class CannotUndo(Refused):
    def __init__(self, message: str) -> None:
        super().__init__(Code.CANNOT_UNDO, message)


class Game(Struct, frozen=True, gc=False):
    """A game never changes: each action returns the next one, or raises a refusal."""

    position: Position
    undo_rule: UndoRule = "free"
    moves: int = 0
    """Actions so far, undos included."""
    previous: "Game | None" = None
    """What an undo goes back to. It is dropped where the rule forbids going back."""

    @property
    def runs(self) -> int:
        return len(self.position.completed)

    @property
    def score(self) -> int:
        return START_SCORE - self.moves + RUN_SCORE * len(self.position.completed)

    @property
    def can_undo(self) -> bool:
        return self.previous is not None

    def is_dead_end(self) -> bool:
        """Tell whether no move, deal or undo is left."""
        return not (self.can_undo or self.position.can_deal() or any(self.position.legal_moves()))

    def move(self, source: int, count: int, target: int) -> "Game":
        after = self.position.move(source, count, target)
        return self._advance(after, showed_a_card=after.down < self.position.down)

    def deal(self) -> "Game":
        return self._advance(self.position.deal(), showed_a_card=True)

    def undo(self) -> "Game":
        back = self.previous
        if back is not None:
            return Game(back.position, self.undo_rule, self.moves + 1, back.previous)
        if self.undo_rule == "off":
            raise CannotUndo("Undo is off in this race.")
        if self.undo_rule == "safe" and self.moves:
            raise CannotUndo("In this race, undo cannot go back past a turned card or a deal.")
        raise CannotUndo("There is nothing to undo.")

    def _advance(self, position: Position, *, showed_a_card: bool) -> "Game":
        rule = self.undo_rule
        reversible = rule == "free" or (rule == "safe" and not showed_a_card)
        return Game(position, rule, self.moves + 1, self if reversible else None)
