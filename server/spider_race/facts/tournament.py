"""Facts of a tournament: its draw, schedule, rulings, log and finish."""

from typing import Any

from spider_race.facts.base import RoomFact, Stored
from spider_race.words import Key


class SeedingDrawn(RoomFact, frozen=True, tag="drawn"):
    order: tuple[str, ...]


class Scheduled(RoomFact, frozen=True, tag="scheduled"):
    at: int | None


class Held(RoomFact, frozen=True, tag="held"):
    held: bool


class Withdrawn(RoomFact, frozen=True, tag="withdrawn"):
    seat: str
    disqualified: bool
    between_rounds: bool
    forfeits: bool = False
    """Whether they also lose a title or a walkover, which no ruling of version 1 took away."""
    undrawn: bool = False
    """Whether a knockout is drawn without them."""


class Reinstated(RoomFact, frozen=True, tag="reinstated"):
    seat: str
    between_rounds: bool
    scoring: int = 1
    """As in `RaceClosed`."""


class Voided(RoomFact, frozen=True, tag="voided"):
    race: int


class MatchAwarded(RoomFact, frozen=True, tag="awarded"):
    seat: str
    rival: str = ""
    """Empty in older logs, where it follows from the bracket."""


class PointsAdjusted(RoomFact, frozen=True, tag="adjusted"):
    seat: str
    points: float
    between_rounds: bool


class Noted(RoomFact, frozen=True, tag="noted"):
    """A line in the public log, as a key of `words` and what goes in it."""

    at: int
    key: Key
    details: dict[str, Any]
    hushed_in: int = 0
    """The race until whose end its ``reason`` is kept back."""


class FinalStanding(Stored, frozen=True):
    id: str
    name: str
    place: int
    points: float
    seed: int
    rounds: tuple[float | None, ...]
    adjustment: float
    finishes: int
    runs: int
    ms: int
    tiebreak: str | None
    status: str
    absent: bool = False


class FinalMatch(Stored, frozen=True):
    stage: int
    slot: int
    players: tuple[str | None, str | None]
    wins: tuple[int, int]
    winner: str | None
    decided_by: str | None
    races: tuple[int, ...]


class EventFinished(RoomFact, frozen=True, tag="finished"):
    """The final standings. They hold until a ruling, after which this comes again."""

    at: int
    stage: str
    standings: tuple[FinalStanding, ...]
    bracket: tuple[FinalMatch, ...]
    awardable: tuple[str, ...]


class EventOpened(RoomFact, frozen=True, tag="event_opened"):
    """The room's next tournament begins, with these entrants."""

    number: int
    seeded: tuple[str, ...]
    undrawn: tuple[str, ...]
