"""The store that the nodes of a cluster share.

Every call is one statement that commits by itself. So no row lock ever waits on a node, and a node
that freezes holds nothing but leases, which run out on the database's clock.
"""

from collections.abc import Sequence
from typing import Self
from uuid import uuid4

from spider_race.store.base import LEASE, Append, Elsewhere, Lease
from spider_race.store.postgres_session import Sessions, migrated

_SWEEP_ROOMS = 20
"""Rooms deleted by one statement, which has to finish in the time that any other has."""

_CREATE = """
    WITH created AS (
        INSERT INTO rooms (code, head, seen_at) VALUES ($1, 1, $4)
        ON CONFLICT DO NOTHING RETURNING code
    )
    INSERT INTO chunks SELECT code, $2, 0, $3 FROM created RETURNING true
"""

_CLAIM = """
    UPDATE rooms
    SET epoch = epoch + 1, owner = $2, address = $3, expires = now() + make_interval(secs => $4)
    WHERE code = $1 AND NOT deleted AND (owner = $2 OR expires < now())
    RETURNING epoch, head, seen_at
"""

_HOLDER = "SELECT address, expires >= now() FROM rooms WHERE code = $1 AND NOT deleted"

_READ = "SELECT data FROM chunks WHERE room = $1 AND stream = $2 ORDER BY position DESC LIMIT $3"

# The insert is fed from the update because only an update locks the room's row and checks it again
# after waiting. A mere test of the epoch would pass on a snapshot from before a takeover.
_APPEND = """
    WITH fenced AS (
        UPDATE rooms
        SET head = rooms.head + a.chunks, busy = a.busy, raced = rooms.raced OR a.raced,
            seen_at = $2
        FROM unnest($3::text[], $4::bigint[], $5::bigint[], $6::bigint[], $7::bool[], $8::bool[])
            AS a (room, epoch, head, chunks, busy, raced)
        WHERE code = a.room AND owner = $1 AND rooms.epoch = a.epoch AND rooms.head = a.head
        RETURNING code
    ), stored AS (
        INSERT INTO chunks
        SELECT c.* FROM unnest($9::text[], $10::bigint[], $11::bigint[], $12::bytea[])
            AS c (room, stream, position, data)
        JOIN fenced ON code = c.room
    )
    SELECT code FROM fenced
"""

_RENEW = """
    UPDATE rooms SET expires = now() + make_interval(secs => $5), seen_at = $2
    FROM unnest($3::text[], $4::bigint[]) AS lease (room, epoch)
    WHERE code = lease.room AND owner = $1 AND rooms.epoch = lease.epoch
    RETURNING code
"""

_RELEASE = """
    UPDATE rooms SET owner = NULL, address = NULL, expires = DEFAULT, seen_at = $2
    FROM unnest($3::text[], $4::bigint[]) AS lease (room, epoch)
    WHERE code = lease.room AND owner = $1 AND rooms.epoch = lease.epoch
"""

_SWEEP = """
    WITH expired AS (
        SELECT code, raced FROM rooms
        WHERE NOT busy AND NOT deleted AND expires < now()
            AND seen_at < CASE WHEN raced THEN $2::bigint ELSE $1::bigint END
        LIMIT $3 FOR UPDATE SKIP LOCKED
    ), emptied AS (
        DELETE FROM chunks USING expired WHERE room = code
    ), forgotten AS (
        DELETE FROM rooms USING expired WHERE rooms.code = expired.code AND NOT expired.raced
    ), retired AS (
        UPDATE rooms SET deleted = true, owner = NULL, address = NULL
        FROM expired WHERE rooms.code = expired.code AND expired.raced
    )
    SELECT code FROM expired
"""


class PostgresStore:
    """A `Store` as one node sees it."""

    def __init__(self, url: str, advertise: str, secret: str) -> None:
        self.secret = secret
        """Known to every node, and to nobody who cannot read the database."""
        self._address = advertise
        self._node = uuid4()
        # Statements that lock many rooms take turns, or they could deadlock with each other.
        self._commits = Sessions(url, size=1)
        # A node that waited for these behind a crowd's reads would miss its leases and look dead.
        self._checks = Sessions(url, size=1)
        self._others = Sessions(url, size=4)

    @classmethod
    async def open(cls, url: str, advertise: str) -> Self:
        async with migrated(url) as db:
            return cls(url, advertise, await db.fetchval("SELECT secret FROM cluster"))

    async def create(self, room: str, stream: int, chunk: bytes, now: int) -> bool:
        return bool(await self._others.fetch(_CREATE, room, stream, chunk, now))

    async def claim(self, room: str) -> Lease | Elsewhere | None:
        while True:
            if taken := await self._others.fetch(_CLAIM, room, self._node, self._address, LEASE):
                return Lease(room, *taken[0])
            if not (found := await self._others.fetch(_HOLDER, room)):
                return None
            address, still_held = found[0]
            if still_held:
                return Elsewhere(address)

    async def read(self, room: str, stream: int, last: int | None = None) -> list[bytes]:
        if stream.bit_length() > 63:
            return []
        return [data for (data,) in reversed(await self._others.fetch(_READ, room, stream, last))]

    async def append(self, appends: Sequence[Append], now: int) -> set[str]:
        rooms = [(a.room, a.epoch, a.head, len(a.chunks), a.busy, a.raced) for a in appends]
        chunks = [
            (append.room, stream, position, data)
            for append in appends
            for position, (stream, data) in enumerate(append.chunks, append.head)
        ]
        columns = *_columns(rooms, 6), *_columns(chunks, 4)
        stored = await self._commits.fetch(_APPEND, self._node, now, *columns)
        return {append.room for append in appends}.difference(room for (room,) in stored)

    async def renew(self, leases: Sequence[Lease], now: int) -> set[str]:
        if not leases:
            return set()
        columns = _columns([(lease.room, lease.epoch) for lease in leases], 2)
        renewed = await self._commits.fetch(_RENEW, self._node, now, *columns, LEASE)
        return {lease.room for lease in leases}.difference(room for (room,) in renewed)

    async def release(self, leases: Sequence[Lease], now: int) -> None:
        if leases:
            columns = _columns([(lease.room, lease.epoch) for lease in leases], 2)
            await self._commits.fetch(_RELEASE, self._node, now, *columns)

    async def orphans(self) -> list[str]:
        rows = await self._checks.fetch("SELECT code FROM rooms WHERE busy AND expires < now()")
        return [room for (room,) in rows]

    async def sweep(self, unraced_before: int, raced_before: int | None) -> int:
        deleted = 0
        while rooms := await self._others.fetch(_SWEEP, unraced_before, raced_before, _SWEEP_ROOMS):
            deleted += len(rooms)
        return deleted

    async def ping(self) -> None:
        # An UPDATE of nothing costs no write, yet fails on a standby that only answers reads.
        await self._checks.fetch("UPDATE rooms SET head = head WHERE false")

    async def close(self) -> None:
        for sessions in (self._commits, self._checks, self._others):
            sessions.close()


def _columns(rows: Sequence[tuple[object, ...]], width: int) -> list[tuple[object, ...]]:
    """Turn rows into the parallel arrays that ``unnest`` takes."""
    return list(zip(*rows, strict=True)) or [()] * width
