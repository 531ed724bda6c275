"""Facts of who has a seat in a room, and who is its host."""

from typing import Literal

from spider_race.facts.base import Bot, RoomFact, Via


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
