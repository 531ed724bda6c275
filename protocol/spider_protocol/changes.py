"""The three messages that carry changes, and the way from each to a whole."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from spider_protocol.models import Best, Board, Column, PlayerProgress
from spider_protocol.patches import patch_between, patched

RANK_STEP = 1 << 36
SUM_MODULUS = 128
_DECK, _RUN, _RUN_SCORE = 104, 13, 100


class Drifted(Exception):
    """A change does not fit what the client holds. It must join again."""


class _Change(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    pass


class AckSteps(_Change, frozen=True, gc=False, tag="ack"):
    """Answers an action that was accepted and is now stored."""

    seq: int
    """The action's ``seq``, which is the board's ``moves`` after it."""
    do: tuple[Any, ...]
    """The [steps](#follow-your-board) that bring the columns up to date, in order."""
    stock: int | None = None
    """As in a board, if it changed."""
    completed: str | None = None
    """As in a board, if it changed."""
    can_undo: bool | None = None
    """As in a board, if it changed."""


class ProgressRows(_Change, frozen=True, tag="progress"):
    """To all: at once for a change of ``runs`` or ``state``, else within a second."""

    do: tuple[Any, ...]
    """The [rows](#rows) that bring the racers' counters up to date, in order."""
    sum: int | None = None
    """Now and then: every racer's ``moves`` and ``down`` after these rows, added up, modulo 128."""


class TournamentPatch(_Change, frozen=True, tag="tournament"):
    """To all: the tournament changed. It also answers ``ask_past``."""

    since: int
    """The edition that the patch is for."""
    edition: int
    """The edition that it gives."""
    patch: Any
    """A [patch](#patches) for the tournament."""


Change = AckSteps | ProgressRows | TournamentPatch


def board_after(board: Board | None, ack: AckSteps) -> Board:
    if board is None or ack.seq != board.moves + 1:
        raise Drifted("an ack is missing")
    columns, source = list(board.columns), len(board.columns)
    for step in ack.do:
        if isinstance(step, str):
            columns[source] = Column(source, columns[source].down - 1, (step,))
        elif len(step) == 3:
            source, count, target = step
            giver, taker = columns[source], columns[target]
            columns[source] = replace(giver, up=giver.up[:-count])
            columns[target] = replace(taker, up=taker.up + giver.up[-count:])
        else:
            index, down, keep, cards = step
            columns[index] = Column(index, down, (*columns[index].up[:keep], *cards))
    stock = board.stock if ack.stock is None else ack.stock
    completed = board.completed if ack.completed is None else ack.completed
    can_undo = board.can_undo if ack.can_undo is None else ack.can_undo
    runs = len(completed)
    if sum(column.down + len(column.up) for column in columns) + stock + _RUN * runs != _DECK:
        raise Drifted("the cards do not add up")
    score = board.score - 1 + _RUN_SCORE * (runs - board.runs)
    return Board(tuple(columns), stock, runs, ack.seq, score, completed, can_undo)


def rows_between(lane: int, old: PlayerProgress | None, new: PlayerProgress) -> list[Any]:
    """Return the rows that take a lane from one set of counters to the next.

    The short forms are only guesses at what changed. One is used if it gives exactly ``new``, so no
    rule of the race depends on them.
    """
    if old and (actions := new.moves - old.moves) > 0:
        if new.best == old.best:
            if _after_actions(old, actions) == new:
                return [lane] * actions
        else:
            ms = new.best.ms - old.best.ms
            row = [lane, ms]
            if (new.down, new.runs) != (old.down - 1, old.runs):
                row += [new.down, (new.rank - old.rank - ms) // RANK_STEP, new.runs]
            if _after_best(old, actions, *row[1:]) == new:
                return [*[lane] * (actions - 1), row]
    return [] if old == new else [[lane, patch_between(old, new)]]


def lanes_after(
    lanes: Sequence[PlayerProgress], progress: ProgressRows
) -> dict[int, PlayerProgress]:
    """Return the lanes that changed."""
    after: dict[int, PlayerProgress] = dict(enumerate(lanes))
    changed = {}
    for row in progress.do:
        lane, *rest = (row,) if isinstance(row, int) else row
        if rest and not isinstance(rest[0], int):
            old = None if lane == len(after) else after[lane]
            after[lane] = patched(old, rest[0], PlayerProgress)
        else:
            old = after[lane]
            after[lane] = _after_best(old, 1, *rest) if rest else _after_actions(old, 1)
        changed[lane] = after[lane]
    if progress.sum not in (None, sum(p.moves + p.down for p in after.values()) % SUM_MODULUS):
        raise Drifted("the counters do not add up")
    return changed


def _after_actions(old: PlayerProgress, actions: int) -> PlayerProgress:
    return replace(old, moves=old.moves + actions, score=old.score - actions)


def _after_best(old: PlayerProgress, actions: int, ms: int, *given: int) -> PlayerProgress:
    down, steps, runs = given or (old.down - 1, -1, old.runs)
    best = Best(runs, down, old.best.ms + ms)
    return replace(
        old,
        runs=runs,
        down=down,
        moves=old.moves + actions,
        score=old.score - actions + _RUN_SCORE * (runs - old.runs),
        best=best,
        splits=old.splits + (best.ms,) * (runs - len(old.splits)),
        rank=old.rank + ms + steps * RANK_STEP,
    )
