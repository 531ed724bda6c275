"""When a bot leaves the table that it has, and for what. `benchmarks.leaving` measures it."""

from typing import Literal

from spider_protocol.limits import MAX_ACTIONS, MAX_DEALS
from spider_protocol.models import Board, Settings
from spider_race.bots.advice import Advice

Exit = Literal["next", "restart", "resign"]

TOO_SOON = 100
"""Actions within which a bot that has no run tries again, where it may, rather than resign."""


def way_out(advice: Advice | None, board: Board, rules: Settings, deal: int) -> Exit | None:
    """Return what to do in place of the advice, if anything. Deals count from 1."""
    if board.moves >= MAX_ACTIONS:
        return "resign"
    if advice:
        return None
    if rules.rush and deal < MAX_DEALS:
        return "next"
    may_retry = rules.undo == "free" and not board.runs and board.moves < TOO_SOON
    return "restart" if may_retry else "resign"
