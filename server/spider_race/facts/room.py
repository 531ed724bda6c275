"""Facts of a room: its settings, its chat, and where its races begin and end."""

from msgspec import Struct

from spider_race.facts.base import Outcome, PastRacer, RoomFact, Stored, Via
from spider_race.facts.rules import Rules


class ChosenDeal(Struct, frozen=True):
    seed: str | None = None
    cards: tuple[str, ...] | None = None
    ghosts: tuple[PastRacer, ...] = ()


class Created(RoomFact, frozen=True, tag="created"):
    host_hash: bytes
    caster_hash: bytes
    owner: str | None = None
    """The player who made it, or empty. None if the room is older than owners."""


class HeatOpened(RoomFact, frozen=True, tag="heat"):
    """The room is for one attempt at a day's deal. This follows `Created`."""

    day: int
    closes_at: int
    seed: str


class KeysReplaced(RoomFact, frozen=True, tag="keys"):
    host_hash: bytes
    caster_hash: bytes
    via: Via = ()


class Configured(RoomFact, frozen=True, tag="configured"):
    rules: Rules
    deal: ChosenDeal | None


class Locked(RoomFact, frozen=True, tag="locked"):
    locked: bool


class ChatClosed(RoomFact, frozen=True, tag="chat_closed"):
    closed: bool
    to_all: bool = False


class Said(Stored, frozen=True, tag="said"):
    at: int
    sender: str
    name: str
    role: str
    text: str
    hushed_in: int = 0
    """The race whose racers may not read it while they play."""
    from_gallery: bool = False
    """Its writer had seen no card of that race, so it is kept from the racers alone."""


class CountdownSet(RoomFact, frozen=True, tag="countdown"):
    until: int | None
    untimed: bool = False


class RaceOpened(RoomFact, frozen=True, tag="opened"):
    race: int
    suits: int


class RaceClosed(RoomFact, frozen=True, tag="closed"):
    race: int
    winners: tuple[str, ...]
    """Those whose tally of wins goes up."""
    results: tuple[Outcome, ...] = ()
    """Only in a tournament, whose standings need them without the race's stream."""
    match_ranks: tuple[int, ...] = ()
    """For each result: of two opponents, the one with the lower number took the race."""
    played: bool = True
    """False if nobody began it; in a room that repeats, if no person did."""
    scoring: int = 1
    """Which rules a tournament scores it by."""
    racers: tuple[str, ...] | None = None
    """Those who have a result. None stands for everyone who had a seat."""


class Timed(RoomFact, frozen=True, tag="timed"):
    """The finishes of a race that go toward usual times, by seat."""

    race: int
    suits: int
    target_runs: int
    times: dict[str, int]
