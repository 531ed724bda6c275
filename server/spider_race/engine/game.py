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
ALL_RUNS = 8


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
    rush: bool = False
    kept: int = 0
    """Runs from the deals of a rush that were left behind."""

    @property
    def runs(self) -> int:
        return self.kept + len(self.position.completed)

    @property
    def score(self) -> int:
        return START_SCORE - self.moves + RUN_SCORE * self.runs

    @property
    def can_undo(self) -> bool:
        return self.last_step is not None

    def is_dead_end(self) -> bool:
        """Tell whether no move, deal or undo is left. A rush can always go on."""
        position = self.position
        return not (
            self.can_undo or self.rush or position.can_deal() or any(position.legal_moves())
        )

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
            return self._at(step.taken_back(self.position), step.earlier)
        self._require_cards()
        if self.undo_rule == "off":
            raise CannotUndo("undo_off")
        if self.undo_rule == "safe" and self.moves:
            raise CannotUndo("undo_safe")
        raise CannotUndo("nothing_to_undo")

    def restart(self, opening: Position) -> "Game":
        if self.undo_rule != "free":
            raise CannotUndo("restart_needs_undo")
        self._require_cards()
        return self._at(opening, None)

    def move_on(self, opening: Position) -> "Game":
        """Leave this deal of a rush for another."""
        return Game(opening, self.undo_rule, self.moves + 1, None, self.rush, self.runs)

    def _require_cards(self) -> None:
        if self._is_cleared(self.position):
            raise CannotUndo("table_cleared")

    def _is_cleared(self, position: Position) -> bool:
        return self.rush and len(position.completed) == ALL_RUNS

    def _advance(self, position: Position, step: Step, *, showed_a_card: bool) -> "Game":
        rule = self.undo_rule
        reversible = rule == "free" or (rule == "safe" and not showed_a_card)
        return self._at(position, step if reversible and not self._is_cleared(position) else None)

    def _at(self, position: Position, step: Step | None) -> "Game":
        return Game(position, self.undo_rule, self.moves + 1, step, self.rush, self.kept)
