"""The kinds of fact, and the values that facts of more than one kind hold."""

from typing import Literal

from msgspec import Struct

Bot = Literal["easy", "medium", "hard", "match", "program"]

Via = tuple[str, ...]
"""The hashes of the player keys by which a secret was got. It ends if one of them is revoked."""


class Stored(Struct, frozen=True, array_like=True):
    """A fact, or a part of one."""


class RoomFact(Stored, frozen=True):
    """A fact of the room's own stream: seats, settings and results."""


class RaceFact(Stored, frozen=True):
    """A fact of one race. ``lane`` is a racer's index, and ``ms`` the time on their clock."""


class PastRacer(Struct, frozen=True):
    """A ghost that comes with a chosen deal."""

    name: str
    marks: tuple[tuple[int, int, int], ...]
    """Each best position: its time, runs and face-down cards."""
    score: int = 0
    bot: Bot | None = None
    stocks: tuple[tuple[int, int], ...] = ()
    """Each change in the cards left to deal: its time, and their number."""


class BestPosition(Stored, frozen=True):
    runs: int
    down: int
    ms: int


class Outcome(Stored, frozen=True):
    """How one racer did."""

    id: str
    name: str
    place: int
    state: str
    runs: int
    moves: int
    score: int
    best: BestPosition
    done_ms: int | None
    hints: int
    bot: str | None
    too_fast: bool = False
    moved_on: tuple[tuple[int, int], ...] = ()
    usual_ms: int | None = None
    entered_ms: int = 0
