"""A room's settings as its log keeps them."""

from typing import Literal

from msgspec import Struct


class Rules(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Only those that differ from the defaults here are stored, so these never change.

    An older release thus opens every room that does without a new setting or choice, and refuses
    one that uses it. Numbers have no ranges, since a range may narrow.
    """

    suits: Literal[1, 2, 4] = 1
    layout: Literal[54, 50] = 54
    undo: Literal["free", "safe", "off"] = "free"
    watch: Literal["live", "progress"] = "live"
    rank_by: Literal["time", "score"] = "time"
    target_runs: int = 8
    time_limit: int = 1200
    grace: int = 180
    countdown: int = 5
    hints: bool = True
    title: str = ""
    format: Literal["race", "series", "knockout"] = "race"
    rounds: int = 3
    cut: int = 0
    best_of: Literal[1, 3, 5] = 1
    round_suits: tuple[Literal[1, 2, 4], ...] = ()
    round_break: int = 0
    entry: Literal["link", "roster"] = "link"
    clock: Literal["shared", "own"] = "shared"
    window: int = 86_400
    repeat: bool = False
    zone: str = "UTC"
    rush: bool = False
