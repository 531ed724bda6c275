"""An action, and a few true words on why to make it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spider_race.bots.table import Move, Table, completes_a_run, movable, play, turns_a_card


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
        yield tables[done], Advice(move, _reason(tables[done:], plan[done:]))


def _reason(tables: Sequence[Table], plan: Sequence[Move | None]) -> str:
    """Say what the first move of a plan does, or else what the plan is for."""
    if (move := plan[0]) is None:
        return "brings new cards to work with"
    source, count, target = move
    giver, taker = tables[0][source], tables[0][target]
    if completes_a_run(tables[0], move):
        return "completes a run"
    if turns_a_card(tables[0], move):
        return "turns a card"
    if movable(taker + giver[-count:]) > movable(giver):
        return "builds in suit"
    if count == len(giver):
        return "empties a column"
    if last := plan[-1]:
        is_for_a_run = completes_a_run(tables[-1], last)
        return "prepares to complete a run" if is_for_a_run else "prepares to turn a card"
    if not taker and all(table[target] for table in tables[1:]):
        return "fills the empty column so that you can deal"
    return "tidies up before the deal"
