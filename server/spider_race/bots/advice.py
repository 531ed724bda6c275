"""An action, and a few true words on why to make it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spider_race.bots.table import Move, Table, completes_a_run, movable, play, turns_a_card

COMPLETES = "completes a run"
TURNS = "turns a card"
FILLS = "fills the empty column so that you can deal"
BUILDS = "builds in suit"
EMPTIES = "empties a column"
TOWARD_RUN = "prepares to complete a run"
TOWARD_TURN = "prepares to turn a card"
TIDIES = "tidies up before the deal"
DEALS = "brings new cards to work with"


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move | None
    """Source, count and target; None for a deal."""
    reason: str


def explain(table: Table, plan: Sequence[Move | None]) -> Iterator[tuple[Table, Advice]]:
    """Yield each action of a plan with its reason, and the table on which it is to be made."""
    tables = [table]
    for move in plan[:-1]:
        assert move is not None, "A deal ends a plan."
        tables.append(play(tables[-1], move))
    for done, move in enumerate(plan):
        reason = DEALS if move is None else _reason(move, tables[done:], plan[done:])
        yield tables[done], Advice(move, reason)


def _reason(move: Move, tables: Sequence[Table], plan: Sequence[Move | None]) -> str:
    """Say what the first move of a plan does, or else what the plan is for."""
    source, count, target = move
    giver, taker = tables[0][source], tables[0][target]
    if completes_a_run(tables[0], move):
        return COMPLETES
    if turns_a_card(tables[0], move):
        return TURNS
    if movable(taker + giver[-count:]) > movable(giver):
        return BUILDS
    if count == len(giver):
        return EMPTIES
    if plan[-1] is not None:
        return TOWARD_RUN if completes_a_run(tables[-1], plan[-1]) else TOWARD_TURN
    if not taker and all(table[target] for table in tables[1:]):
        return FILLS
    return TIDIES
