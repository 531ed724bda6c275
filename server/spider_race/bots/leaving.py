"""When a bot leaves the table that it has, and for what."""

from typing import Literal

from spider_protocol.limits import MAX_ACTIONS, MAX_DEALS
from spider_protocol.models import Board, Settings
from spider_race.bots.advice import Advice

Exit = Literal["next", "restart", "resign"]

TOO_SOON = 100
"""Actions within which a bot that has no run tries again, where it may, rather than resign."""
WORTH_DEALING = {1: 0, 2: 0, 4: 10}
"""By suits, the cards to have turned before the stock is touched, or a rush is better spent on
the next deal. `benchmarks.leaving` measures it."""


def way_out(advice: Advice | None, board: Board, rules: Settings, deal: int) -> Exit | None:
    """Return what to do in place of the advice, if anything. Deals count from 1."""
    if board.moves >= MAX_ACTIONS:
        return "resign"
    if rules.rush and deal < MAX_DEALS and (advice is None or _is_cold(advice, board, rules)):
        return "next"
    if advice:
        return None
    may_retry = rules.undo == "free" and not board.runs and board.moves < TOO_SOON
    return "restart" if may_retry else "resign"


def _is_cold(advice: Advice, board: Board, rules: Settings) -> bool:
    turned = rules.layout - sum(1 + column.down for column in board.columns)
    is_first_deal = advice.move is None and board.stock == 104 - rules.layout
    return is_first_deal and turned < WORTH_DEALING[rules.suits]
