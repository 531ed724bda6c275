"""What the server needs of a database.

A room is a set of numbered streams, each a sequence of opaque chunks. Whoever holds the room's
lease may append to them; anyone may read them. Instants are the caller's Unix milliseconds, but
leases run on the database's own clock.
"""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

LEASE = 5.0
"""Seconds for which a claim or a renewal keeps other nodes from a room."""


class StoreError(Exception):
    """The database cannot be used just now. The message is one plain line, without secrets."""


class Lease(Struct, frozen=True):
    """The right to append to a room."""

    room: str
    epoch: int
    """Goes up with every claim, so that an earlier owner's writes are refused."""
    head: int
    """Chunks stored so far, in all of the room's streams."""
    seen_at: int
    """For a busy room, when its last owner last appended, renewed or released.

    That is when the race's clock stopped. It is by that owner's time, as the race's origin is, even
    if an earlier owner's was ahead.
    """


class Elsewhere(Struct, frozen=True):
    """Another node holds the room's lease."""

    address: str


class Append(Struct, frozen=True):
    """One room's part of a group commit."""

    room: str
    epoch: int
    head: int
    """What the owner takes the room's head to be. It goes up by one for each chunk."""
    chunks: Sequence[tuple[int, bytes]]
    """Each with its stream's number."""
    busy: bool
    """The room has a deadline to keep, so it needs an owner even when nobody is connected."""
    raced: bool
    """The room has had a race, so its code is never reused."""


class Store(Protocol):
    """Every method raises `StoreError` when the database fails, and works again once it is back."""

    async def create(self, room: str, stream: int, chunk: bytes, now: int) -> bool:
        """Store a new room, with no owner and one chunk. Return False if the code is taken."""

    async def claim(self, room: str) -> Lease | Elsewhere | None:
        """Take the room unless another node holds it. Return None if there is no such room."""

    async def read(self, room: str, stream: int, last: int | None = None) -> list[bytes]:
        """Return a stream's chunks, or only its last few, oldest first."""

    async def append(self, appends: Sequence[Append], now: int) -> set[str]:
        """Commit durably. Return the rooms left out because their epoch or head has moved on.

        A room appears at most once. After a `StoreError` the commit may or may not have happened:
        claiming a room again settles which.
        """

    async def renew(self, leases: Sequence[Lease], now: int) -> set[str]:
        """Extend leases, as their owner does every second. Return the rooms that were lost."""

    async def release(self, leases: Sequence[Lease], now: int) -> None:
        """Give rooms up, so that any node may claim them at once."""

    async def orphans(self) -> list[str]:
        """Return the busy rooms that no live node owns."""

    async def sweep(self, unraced_before: int, raced_before: int | None) -> int:
        """Delete rooms that are not owned or busy and were last used before then; count them."""

    async def ping(self) -> None:
        """Check that the database answers."""

    async def close(self) -> None: ...
