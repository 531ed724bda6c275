"""A pace that no person could keep.

Actions that are sent again after a dropped connection arrive in a burst, so their spacing proves
nothing. But they cannot make the whole game shorter, and they cannot turn many cards: a card that
is turned offline stays unknown, and blocks its column until the server has named it.
"""

from spider_protocol.models import Best

BURST_MS, BURST_CARDS = 3_000, 15
"""More cards turned in this time than the ten columns could hold back."""

LEAST_ACTIONS, LEAST_MS_EACH = 15, 200
"""A finish, or a run of a rush, at more than five actions a second from the deal on."""


def is_burst(since: Best, now: Best) -> bool:
    return now.ms - since.ms <= BURST_MS and since.down - now.down >= BURST_CARDS


def is_sprint(actions: int, ms: int) -> bool:
    return actions >= LEAST_ACTIONS and ms < actions * LEAST_MS_EACH
