"""The facts that a room is made of.

Stored events must open in every later release. They are arrays, so a field may only be added at
the end, with a default; any other change needs a new tag, or a new version in `chunks`. They hold
no English and none of the protocol's types, so that neither can change what is stored.
"""

from typing import Any, Literal

from msgspec import Struct

from spider_race.facts.rules import Rules
from spider_race.words import Key

# A race's stream has the race's number, so loading a room reads no past race.
ROOM_STREAM = 0
CHAT_STREAM = -1

Bot = Literal["easy", "medium", "hard", "match", "program"]

Via = tuple[str, ...]
"""The hashes of the player keys by which a secret was got. It ends if one of them is revoked."""


class _Fact(Struct, frozen=True, array_like=True):
    pass


class RoomFact(_Fact, frozen=True):
    """An event of the room's own stream: seats, settings and results."""


class RaceFact(_Fact, frozen=True):
    """An event of one race. ``lane`` is a racer's index, and ``ms`` the time on their clock."""


class PastRacer(Struct, frozen=True):
    """A ghost that comes with a chosen deal."""

    name: str
    marks: tuple[tuple[int, int, int], ...]
    """Each best position: its time, runs and face-down cards."""
    score: int = 0
    bot: Bot | None = None
    stocks: tuple[tuple[int, int], ...] = ()
    """Each change in the cards left to deal: its time, and their number."""


class ChosenDeal(Struct, frozen=True):
    seed: str | None = None
    cards: tuple[str, ...] | None = None
    ghosts: tuple[PastRacer, ...] = ()


class Starter(_Fact, frozen=True):
    id: str
    name: str
    bot: str | None
    present: bool


class BestPosition(_Fact, frozen=True):
    runs: int
    down: int
    ms: int


class Outcome(_Fact, frozen=True):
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


class FinalStanding(_Fact, frozen=True):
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


class FinalMatch(_Fact, frozen=True):
    stage: int
    slot: int
    players: tuple[str | None, str | None]
    wins: tuple[int, int]
    winner: str | None
    decided_by: str | None
    races: tuple[int, ...]


# The room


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


class Said(_Fact, frozen=True, tag="said"):
    at: int
    sender: str
    name: str
    role: str
    text: str
    hushed_in: int = 0
    """The race whose racers may not read it while they play."""
    from_gallery: bool = False
    """Its writer had seen no card of that race, so it is kept from the racers alone."""


# Its seats


class Seated(RoomFact, frozen=True, tag="seated"):
    seat: str
    name: str
    token_hash: bytes
    host: bool = False
    bot: Bot | None = None
    ours: bool = False
    """A bot that the server itself plays."""
    enrolled: bool = False
    """Entered by a roster, whose order is the seeding."""


class Unseated(RoomFact, frozen=True, tag="unseated"):
    seat: str
    how: Literal["left", "removed"] | None = None
    """None if the seat was only needed for someone else."""


class Promoted(RoomFact, frozen=True, tag="promoted"):
    seat: str


class Reissued(RoomFact, frozen=True, tag="reissued"):
    seat: str
    token_hash: bytes
    renewed: bool = False
    """Whoever has the seat keeps it and their rights, as an organiser does their own."""
    via: Via = ()


class Renamed(RoomFact, frozen=True, tag="renamed"):
    seat: str
    name: str
    bot: Bot | None
    by_host: bool


class Claimed(RoomFact, frozen=True, tag="claimed"):
    """A seat belongs to whoever holds a player key, or to nobody."""

    seat: str
    owner: str | None
    old_token: bytes = b""
    """Not empty in a claim from before devices, which left the seat's token working."""


class Folded(RoomFact, frozen=True, tag="folded"):
    """Two players were merged, and the seat of one gives way to the other's."""

    seat: str
    into: str


class HostClaimed(RoomFact, frozen=True, tag="host_claimed"):
    """The holder of a player key has shown the host's key, and need not again."""

    owner: str


class HostRevoked(RoomFact, frozen=True, tag="host_revoked"):
    holder: str
    """A player, or a seat that is nobody's."""


class Readied(RoomFact, frozen=True, tag="readied"):
    seat: str
    ready: bool
    at: int = 0


class Muted(RoomFact, frozen=True, tag="muted"):
    seat: str
    """A seat's id, or a spectator's."""
    muted: bool


# Its phases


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


# A tournament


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


# A race


class RaceDealt(RaceFact, frozen=True, tag="dealt"):
    at: int
    rules: Rules
    cards: tuple[str, ...]
    seed: str | None
    salt: str
    chosen: bool
    starters: tuple[Starter, ...]
    pairs: tuple[tuple[str, str], ...] = ()
    """The knockout matches that this race is for."""
    closes_at: int = 0
    """On an own clock, the instant after which nobody may begin."""
    ghosts: tuple[PastRacer, ...] = ()
    solo: str | None = None
    """The one person in a race that keeps nobody waiting."""
    untimed: bool = False
    """Whether the limits wait for them."""


class Entered(RaceFact, frozen=True, tag="entered"):
    """A newcomer to an own-clock race or a rush gets the next lane."""

    starter: Starter
    ms: int = 0


class Began(RaceFact, frozen=True, tag="began"):
    lane: int
    start: int
    """The race time at which their countdown ends and their clock starts."""


class AttemptDealt(RaceFact, frozen=True, tag="attempt"):
    lane: int


class WindowClosed(RaceFact, frozen=True, tag="window_closed"):
    pass


class Moved(RaceFact, frozen=True, tag="m"):
    lane: int
    ms: int
    source: int
    count: int
    target: int


class StockDealt(RaceFact, frozen=True, tag="d"):
    lane: int
    ms: int


class Undid(RaceFact, frozen=True, tag="u"):
    lane: int
    ms: int


class Restarted(RaceFact, frozen=True, tag="r"):
    lane: int
    ms: int


class MovedOn(RaceFact, frozen=True, tag="n"):
    """To the next deal of a rush."""

    lane: int
    ms: int


class DroppedOut(RaceFact, frozen=True, tag="out"):
    lane: int
    ms: int
    state: str


class Readmitted(RaceFact, frozen=True, tag="readmitted"):
    """A racer's removal was taken back."""

    lane: int
    seconds: int = 0
    """Added to the grace period that their finish began."""


class Relabelled(RaceFact, frozen=True, tag="relabelled"):
    lane: int
    name: str
    bot: str | None


class Appeared(RaceFact, frozen=True, tag="appeared"):
    """An entrant who was absent at the deal has connected."""

    lane: int


class CasterLooked(RaceFact, frozen=True, tag="caster_looked"):
    pass


class Hinted(RaceFact, frozen=True, tag="hinted"):
    lane: int
    moves: int = -1
    """The board that it was for: asking again about that one is not another hint."""


class Extended(RaceFact, frozen=True, tag="extended"):
    seconds: int


class Resumed(RaceFact, frozen=True, tag="resumed"):
    """After a time without a server, race time 0 is taken to have been at ``origin``."""

    origin: int


class Paused(RaceFact, frozen=True, tag="paused"):
    ms: int
    at: int
    """The instant from which the pause's age is counted."""


class Unpaused(RaceFact, frozen=True, tag="unpaused"):
    origin: int


class Awaited(RaceFact, frozen=True, tag="awaited"):
    """Another player has come to a solo race, or all who came to wait for it have gone."""

    awaited: bool


class Ended(RaceFact, frozen=True, tag="ended"):
    ms: int
    reason: str
    counted: bool
    results: tuple[Outcome, ...]
    winners: tuple[str, ...]
    no_win: str | None
    record_format: int
    """The earliest record format whose rules give these results."""
    cut_short: tuple[str, ...] = ()
    """Those who were still playing when the race was stopped without being counted."""


Acted = Moved | StockDealt | Undid | Restarted | MovedOn

Fact = (
    Created
    | HeatOpened
    | KeysReplaced
    | Configured
    | Locked
    | ChatClosed
    | Said
    | Seated
    | Unseated
    | Promoted
    | Reissued
    | Renamed
    | Claimed
    | Folded
    | HostClaimed
    | HostRevoked
    | Readied
    | Muted
    | CountdownSet
    | RaceOpened
    | RaceClosed
    | Timed
    | SeedingDrawn
    | Scheduled
    | Held
    | Withdrawn
    | Reinstated
    | Voided
    | MatchAwarded
    | PointsAdjusted
    | Noted
    | EventFinished
    | EventOpened
    | RaceDealt
    | Entered
    | Began
    | AttemptDealt
    | WindowClosed
    | Acted
    | DroppedOut
    | Readmitted
    | Relabelled
    | Appeared
    | CasterLooked
    | Hinted
    | Extended
    | Resumed
    | Paused
    | Unpaused
    | Awaited
    | Ended
)
