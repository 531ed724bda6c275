"""What is asked across races and rooms, as facts that a room hands to the store with its events.

They are derived from the room's log and can be derived again, so that no page of history needs a
replay. Each says how something stands, and storing it twice changes nothing. Instants are Unix
milliseconds, and a day is a date's ordinal in the room's zone.
"""

from enum import StrEnum

from msgspec import Struct


class Overview(Struct, frozen=True, kw_only=True):
    """What a list of rooms shows of this one."""

    title: str
    format: str
    clock: str
    repeat: bool
    zone: str
    phase: str
    race: int
    started_at: int | None
    """Of the running race."""
    deadline: int | None
    """When the running race's window closes, or the next one starts by itself."""


class Named(Struct, frozen=True):
    """A seat was taken or renamed. History shows each seat under its latest name."""

    seat: str
    name: str
    bot: str | None = None


class Claimed(Struct, frozen=True):
    """A seat and its results, past ones too, are this player's; or nobody's."""

    seat: str
    player: str | None


class Hosted(Struct, frozen=True):
    """A player may run the room, even without a seat; or may no longer."""

    player: str
    at: int
    is_host: bool = True


class Folded(Struct, frozen=True):
    """A seat's line in the room's table goes to another seat of the same person."""

    seat: str
    into: str


class Part(StrEnum):
    """What a seat has to do with the running race."""

    IDLE = "idle"
    TURN = "turn"
    """It may begin its attempt."""
    PLAYING = "playing"
    WAITING = "waiting"
    """It has played, and others may still."""
    LEFT = "left"


class Turn(Struct, frozen=True):
    """A seat's part changed."""

    seat: str
    part: Part
    at: int


class Result(Struct, frozen=True, kw_only=True):
    seat: str
    place: int
    state: str
    runs: int
    moves: int
    score: int
    best_runs: int
    best_down: int
    best_ms: int
    done_ms: int | None
    hints: int
    too_fast: bool = False
    usual_ms: int | None = None
    won: bool
    time: int | None
    """The finishing time, if it can be a best: that of a full game on a secret deal."""
    total: int | None = None
    """Likewise the runs of a rush."""


class Raced(Struct, frozen=True, kw_only=True):
    """A race ended."""

    race: int
    started_at: int
    ended_at: int
    suits: int
    undo: str
    counted: bool
    zone: str
    rank_by: str
    target_runs: int
    rush: int = 0
    """Its length in seconds, if it is one."""
    results: tuple[Result, ...]


class Attempt(Struct, frozen=True, kw_only=True):
    """An own-clock attempt stopped, or went on again. It is kept until its race ends."""

    seat: str
    race: int
    suits: int
    undo: str
    zone: str
    ended_at: int
    rank: int
    """Lower for the better attempt. Places would have to be written again after each."""
    state: str
    runs: int
    moves: int
    score: int
    hints: int
    best_ms: int
    time: int | None
    rush: int = 0
    total: int | None = None


class Voided(Struct, frozen=True):
    """An ended race counts no more."""

    race: int


class Score(Struct, frozen=True):
    seat: str
    points: float
    played: bool
    won: bool
    solved: bool = False
    honoured: bool = False
    """Best against usual."""
    hints: int = 0


class Scored(Struct, frozen=True):
    """What a race of a plain room, or an event of a tournament room, adds to the room's table.

    It replaces whatever was scored under that number, so a ruling can change or empty it.
    """

    number: int
    first_day: int
    """The day on which it began, which gives its month."""
    last_day: int
    """The last day on which it could be played, which the next must follow to keep a streak."""
    scores: tuple[Score, ...]


class Skipped(Struct, frozen=True):
    """A room that repeats had no deal on some days, so they break no streak."""

    after_day: int
    last_day: int


class HeatState(Struct, frozen=True, kw_only=True):
    """How the one attempt in a heat of today's deal stands."""

    seat: str
    phase: str
    began_at: int | None = None
    unplaced: str | None = None
    rank: int | None = None
    """None until the attempt is over."""
    state: str = ""
    runs: int = 0
    moves: int = 0
    score: int = 0
    best: tuple[int, int, int] = (0, 0, 0)
    """Runs, face-down cards and time."""
    marks: tuple[tuple[int, int, int], ...] = ()
    stocks: tuple[tuple[int, int], ...] = ()
    """With the marks, its ghost."""


Entry = (
    Overview
    | Named
    | Claimed
    | Hosted
    | Folded
    | Turn
    | Raced
    | Attempt
    | Voided
    | Scored
    | Skipped
    | HeatState
)
