"""The facts that a room is made of, and how they are stored.

Stored events must open in every later release. They are arrays, so a field may only be added at
the end, with a default; any other change needs a new tag, or a new `VERSION` and an upgrade in
`decode`.
"""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec import Struct

from spider_protocol.models import ChatLine, Level, Result, Settings

VERSION = 1

# A race's stream has the race's number, so loading a room reads no past race.
ROOM_STREAM = 0
CHAT_STREAM = -1


class RoomEvent(Struct, frozen=True, array_like=True):
    """An event of the room's own stream: seats, settings and results."""


class RaceEvent(Struct, frozen=True, array_like=True):
    """An event of one race. ``ms`` is race time, and ``lane`` a racer's index in `Dealt`."""


class ChosenDeal(Struct, frozen=True):
    seed: str | None = None
    cards: tuple[str, ...] | None = None


class Created(RoomEvent, frozen=True, tag="created"):
    host_hash: bytes
    caster_hash: bytes


class Configured(RoomEvent, frozen=True, tag="configured"):
    settings: Settings
    deal: ChosenDeal | None


class Locked(RoomEvent, frozen=True, tag="locked"):
    locked: bool


class Seated(RoomEvent, frozen=True, tag="seated"):
    player: str
    name: str
    token_hash: bytes
    host: bool = False
    bot: Level | None = None
    resident: bool = False
    """A bot that the server itself plays."""
    enrolled: bool = False
    """Entered by a roster, whose order is the seeding."""


class Unseated(RoomEvent, frozen=True, tag="unseated"):
    player: str


class Promoted(RoomEvent, frozen=True, tag="promoted"):
    player: str


class Reissued(RoomEvent, frozen=True, tag="reissued"):
    player: str
    token_hash: bytes


class Readied(RoomEvent, frozen=True, tag="readied"):
    player: str
    ready: bool


class Muted(RoomEvent, frozen=True, tag="muted"):
    player: str
    muted: bool


class CountdownSet(RoomEvent, frozen=True, tag="countdown"):
    until: int | None


class RaceOpened(RoomEvent, frozen=True, tag="opened"):
    race: int
    suits: int


class RaceClosed(RoomEvent, frozen=True, tag="closed"):
    race: int
    winners: tuple[str, ...]
    """Those whose tally of wins goes up."""
    results: tuple[Result, ...] = ()
    """Only in a tournament, whose standings need them without the race's stream."""


class Drawn(RoomEvent, frozen=True, tag="drawn"):
    order: tuple[str, ...]


class Scheduled(RoomEvent, frozen=True, tag="scheduled"):
    at: int | None


class Held(RoomEvent, frozen=True, tag="held"):
    held: bool


class Withdrawn(RoomEvent, frozen=True, tag="withdrawn"):
    player: str
    disqualified: bool
    between_rounds: bool


class Voided(RoomEvent, frozen=True, tag="voided"):
    race: int


class MatchAwarded(RoomEvent, frozen=True, tag="awarded"):
    player: str


class PointsAdjusted(RoomEvent, frozen=True, tag="adjusted"):
    player: str
    points: float
    between_rounds: bool


class Noted(RoomEvent, frozen=True, tag="noted"):
    """A line in a tournament's public log."""

    at: int
    text: str


class Said(Struct, frozen=True, array_like=True, tag="said"):
    line: ChatLine
    hushed_in: int = 0
    """The race whose racers may not read it while they play."""


class Starter(Struct, frozen=True, array_like=True):
    id: str
    name: str
    bot: str | None
    present: bool


class Dealt(RaceEvent, frozen=True, tag="dealt"):
    at: int
    settings: Settings
    cards: tuple[str, ...]
    seed: str | None
    salt: str
    chosen: bool
    starters: tuple[Starter, ...]
    pairs: tuple[tuple[str, str], ...] = ()
    """The knockout matches that this race is for."""


class Moved(RaceEvent, frozen=True, tag="m"):
    lane: int
    ms: int
    source: int
    count: int
    target: int


class Drew(RaceEvent, frozen=True, tag="d"):
    """A racer dealt from the stock."""

    lane: int
    ms: int


class Undid(RaceEvent, frozen=True, tag="u"):
    lane: int
    ms: int


class DroppedOut(RaceEvent, frozen=True, tag="out"):
    lane: int
    ms: int
    state: str


class Appeared(RaceEvent, frozen=True, tag="appeared"):
    """An entrant who was absent at the deal has connected."""

    lane: int


class Hinted(RaceEvent, frozen=True, tag="hinted"):
    lane: int


class Extended(RaceEvent, frozen=True, tag="extended"):
    seconds: int


class Resumed(RaceEvent, frozen=True, tag="resumed"):
    """After a time without a server, race time 0 is taken to have been at ``origin``."""

    origin: int


class Ended(RaceEvent, frozen=True, tag="ended"):
    ms: int
    reason: str
    counted: bool
    results: tuple[Result, ...]


Acted = Moved | Drew | Undid
Event = (
    Created
    | Configured
    | Locked
    | Seated
    | Unseated
    | Promoted
    | Reissued
    | Readied
    | Muted
    | CountdownSet
    | RaceOpened
    | RaceClosed
    | Drawn
    | Scheduled
    | Held
    | Withdrawn
    | Voided
    | MatchAwarded
    | PointsAdjusted
    | Noted
    | Said
    | Dealt
    | Acted
    | DroppedOut
    | Appeared
    | Hinted
    | Extended
    | Resumed
    | Ended
)

_ENCODER = msgspec.msgpack.Encoder()
_ENVELOPE = msgspec.msgpack.Decoder(tuple[int, msgspec.Raw])
_EVENTS = msgspec.msgpack.Decoder(list[Event])


class UnreadableEvents(Exception):
    """A chunk is damaged, or was written by a newer release."""


def encode(events: Sequence[Event]) -> bytes:
    """Return one chunk of a stream."""
    return _ENCODER.encode((VERSION, events))


def decode(chunks: Iterable[bytes]) -> list[Event]:
    events: list[Event] = []
    try:
        for chunk in chunks:
            version, body = _ENVELOPE.decode(chunk)
            if version != VERSION:
                raise UnreadableEvents(f"events of version {version}")
            events += _EVENTS.decode(body)
    except msgspec.DecodeError as error:
        raise UnreadableEvents(str(error)) from None
    return events
