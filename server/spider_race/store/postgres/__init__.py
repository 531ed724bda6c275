"""The store that the nodes of a cluster share.

The usual commit is one statement, so no row lock waits on a node. The server ends a transaction
that stands idle, so a node that freezes is left with nothing but leases, which run out on the
database's clock. Each of a node's sessions holds an advisory lock, so the others see at once when
it has died.
"""

from collections.abc import Mapping, Sequence
from typing import Self

from spider_race.store.base import BATCH, LEASE, Append, Elsewhere, Lease, Store
from spider_race.store.entries import Entry, entering
from spider_race.store.postgres.session import LOCKS, Sessions, apply, columns, migrated
from spider_race.store.sql import Change, Row, slices

# A node with no session is dead. But a restart of the database ends live nodes' sessions too, so
# leases from before one are left to run out.
_UNOWNED = f"""(
    holder IS NULL OR expires < now() OR (
        expires > pg_postmaster_start_time() + make_interval(secs => {LEASE})
        AND holder::oid NOT IN (
            SELECT objid FROM pg_locks
            WHERE locktype = 'advisory' AND classid = {LOCKS} AND objsubid = 2
                AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
        )
    )
)"""

_CREATE = """
    WITH created AS (
        INSERT INTO rooms (code, size, seen_at) VALUES ($1, 1, $4)
        ON CONFLICT DO NOTHING RETURNING code
    )
    INSERT INTO chunks SELECT code, $2, 0, $3 FROM created RETURNING true
"""

_CLAIM = f"""
    UPDATE rooms
    SET epoch = epoch + 1, holder = $2, address = $3, expires = now() + make_interval(secs => $4)
    WHERE code = $1 AND NOT deleted AND ($5 OR holder = $2 OR {_UNOWNED})
    RETURNING epoch, size, seen_at
"""

_HOLDER = f"SELECT address, NOT {_UNOWNED} FROM rooms WHERE code = $1 AND NOT deleted"

# The insert is fed from the update because only an update locks the room's row and checks it again
# after waiting. A mere test of the epoch would pass on a snapshot from before a takeover.
_APPEND = """
    WITH fenced AS (
        UPDATE rooms
        SET size = size + a.chunks, busy = a.busy, raced = rooms.raced OR a.raced,
            due_at = a.due_at, seen_at = $2
        FROM unnest(
            $3::text[], $4::bigint[], $5::bigint[], $6::bigint[], $7::bool[], $8::bool[],
            $9::bigint[]
        ) AS a (room, epoch, head, chunks, busy, raced, due_at)
        WHERE code = a.room AND holder = $1 AND rooms.epoch = a.epoch AND size = a.head
        RETURNING code
    ), stored AS (
        INSERT INTO chunks
        SELECT c.* FROM unnest($10::text[], $11::bigint[], $12::bigint[], $13::bytea[])
            AS c (room, stream, position, data)
        JOIN fenced ON code = c.room
    )
    SELECT code FROM fenced
"""

_RENEW = """
    UPDATE rooms SET expires = now() + make_interval(secs => $5), seen_at = $2
    FROM unnest($3::text[], $4::bigint[]) AS lease (room, epoch)
    WHERE code = lease.room AND holder = $1 AND rooms.epoch = lease.epoch
    RETURNING code
"""

_RELEASE = """
    UPDATE rooms SET holder = NULL, address = NULL, expires = DEFAULT, seen_at = $2
    FROM unnest($3::text[], $4::bigint[]) AS lease (room, epoch)
    WHERE code = lease.room AND holder = $1 AND rooms.epoch = lease.epoch
"""

_ORPHANS = f"""
    SELECT code FROM rooms WHERE busy AND {_UNOWNED}
    UNION ALL
    (SELECT code FROM rooms WHERE due_at <= $1 AND NOT busy AND {_UNOWNED} ORDER BY due_at LIMIT $2)
"""

_REVISE = """
    UPDATE rooms SET revision = revision + 1 WHERE code = $1 AND holder = $2 AND epoch = $3
    RETURNING true
"""

_REWRITE = (
    "room text, stream bigint, place bigint, data bytea",
    """
    UPDATE chunks SET data = given.data FROM given
    WHERE chunks.room = given.room AND chunks.stream = given.stream AND position = place
    """,
)

_RETIRE = """
    WITH retired AS (
        UPDATE rooms SET deleted = true, busy = false, due_at = NULL, holder = NULL, address = NULL
        WHERE code IN ({}) AND NOT deleted RETURNING code
    )
    INSERT INTO chores SELECT code, '' FROM retired RETURNING room
"""

_EXPIRED = """
    SELECT code FROM rooms
    WHERE NOT busy AND NOT deleted AND due_at IS NULL AND expires < now()
        AND seen_at < CASE WHEN raced OR code = ANY($4) THEN $2::bigint ELSE $1::bigint END
    LIMIT $3 FOR UPDATE SKIP LOCKED
"""


class PostgresStore(Store):
    """A `Store` as one node sees it."""

    shared = True
    _STREAM = """
        SELECT position, data FROM chunks
        WHERE room = (SELECT code FROM rooms WHERE code = $1 AND NOT deleted) AND stream = $2
            AND position > $3
        ORDER BY position
    """

    def __init__(self, url: str, advertise: str, secret: str, node: int) -> None:
        self.secret = secret
        """Known to every node, and to nobody who cannot read the database."""
        self._address, self._node = advertise, node
        # Statements that lock many rooms take turns, or they could deadlock with each other.
        self._commits = Sessions(url, node, size=1)
        # A node that waited for these behind a crowd's reads would miss its leases and look dead.
        self._checks = Sessions(url, node, size=1)
        self._urgent = Sessions(url, node, size=2)
        self._others = Sessions(url, node, size=2)
        self._all = self._commits, self._checks, self._urgent, self._others

    @classmethod
    async def open(cls, url: str, advertise: str) -> Self:
        async with migrated(url) as db:
            [(secret, node)] = await db.fetch("SELECT secret, nextval('nodes') FROM links")
        store = cls(url, advertise, secret, node)
        try:
            for sessions in store._all:
                await sessions.open()
        except BaseException:
            await store.close()
            raise
        return store

    async def create(self, room: str, stream: int, chunk: bytes, now: int) -> bool:
        return bool(await self._others.fetch(_CREATE, room, stream, chunk, now))

    async def claim(self, room: str, *, force: bool = False) -> Lease | Elsewhere | None:
        claim = room, self._node, self._address, LEASE, force
        while True:
            if taken := await self._urgent.fetch(_CLAIM, *claim):
                return Lease(room, *taken[0])
            if not (found := await self._urgent.fetch(_HOLDER, room)):
                return None
            address, still_held = found[0]
            if still_held:
                return Elsewhere(address)

    async def append(self, appends: Sequence[Append], now: int) -> set[str]:
        rooms = [
            (a.room, a.epoch, a.head, len(a.chunks), a.busy, a.raced, a.due_at) for a in appends
        ]
        chunks = [
            (append.room, stream, position, data)
            for append in appends
            for position, (stream, data) in enumerate(append.chunks, append.head)
        ]
        arguments = self._node, now, *columns(rooms, 7), *columns(chunks, 4)
        if entries := {append.room: append.entries for append in appends if append.entries}:
            async with self._commits.transaction() as db:
                stored = await db.fetch(_APPEND, *arguments)
                await apply(db, entering((room, entries.get(room, ())) for (room,) in stored))
        else:
            stored = await self._commits.fetch(_APPEND, *arguments)
        return {append.room for append in appends}.difference(room for (room,) in stored)

    async def renew(self, leases: Sequence[Lease], now: int) -> set[str]:
        if not leases:
            return set()
        renewed = await self._commits.fetch(_RENEW, self._node, now, *_listed(leases), LEASE)
        return {lease.room for lease in leases}.difference(room for (room,) in renewed)

    async def release(self, leases: Sequence[Lease], now: int) -> None:
        for some in slices(leases, BATCH):
            await self._commits.fetch(_RELEASE, self._node, now, *_listed(some))

    async def orphans(self, now: int, limit: int) -> list[str]:
        return [room for (room,) in await self._checks.fetch(_ORPHANS, now, limit)]

    async def delete(self, room: str) -> bool:
        # This waits for a commit under way, so nothing is added to the room afterwards.
        return bool(await self._others.fetch(_RETIRE.format("$1"), room))

    async def backfill(self, entries: Mapping[str, Sequence[Entry]]) -> None:
        take = "DELETE FROM backlog WHERE room = ANY($1) RETURNING room"
        # With no time limit, since a room may have any number of races.
        async with self._others.transaction(timed=False) as db:
            taken = await db.fetch(take, list(entries))
            await apply(db, entering((room, entries[room]) for (room,) in taken))

    async def query(self, sql: str, *arguments: object, urgent: bool = False) -> Sequence[Row]:
        sessions = self._urgent if urgent else self._others
        return [tuple(row) for row in await sessions.fetch(sql, *arguments)]

    async def change(self, *changes: Change) -> None:
        async with self._others.transaction() as db:
            await apply(db, changes)

    async def ping(self) -> None:
        # An UPDATE of nothing costs no write, yet fails on a standby that only answers reads.
        await self._checks.fetch("UPDATE rooms SET size = size WHERE false")

    async def close(self) -> None:
        for sessions in self._all:
            sessions.close()

    async def _replace(self, lease: Lease, chunks: Sequence[Row], also: Sequence[Change]) -> bool:
        async with self._others.transaction() as db:
            # The room's row is locked before its chunks, or this could deadlock with its deletion.
            if held := await db.fetch(_REVISE, lease.room, self._node, lease.epoch):
                await apply(db, [Change(*_REWRITE, chunks), *also])
        return bool(held)

    async def _expire(
        self, unraced_before: int, raced_before: int | None, prepared: Sequence[str]
    ) -> list[str]:
        arguments = unraced_before, raced_before, BATCH, prepared
        return [room for (room,) in await self._others.fetch(_RETIRE.format(_EXPIRED), *arguments)]


def _listed(leases: Sequence[Lease]) -> list[tuple[object, ...]]:
    return columns([(lease.room, lease.epoch) for lease in leases], 2)
