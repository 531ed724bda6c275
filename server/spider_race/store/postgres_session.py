"""Connections to PostgreSQL that fail plainly and never hang, and the schema behind them."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import asyncpg

from spider_race.store.base import StoreError
from spider_race.store.location import describe

TIMEOUT = 4.0
"""Seconds for a call, including its wait for a connection."""

MIGRATIONS = [
    """
    CREATE SCHEMA spider_race;

    CREATE TABLE cluster (version integer NOT NULL, secret text NOT NULL);
    INSERT INTO cluster VALUES (0, gen_random_uuid()::text || gen_random_uuid()::text);

    -- Every commit updates these rows. Spare room, and no index on a column that changes often,
    -- keep each new version of a row on the same page.
    CREATE TABLE rooms (
        code    text COLLATE "C" PRIMARY KEY,
        epoch   bigint NOT NULL DEFAULT 0,
        head    bigint NOT NULL,
        seen_at bigint NOT NULL,
        busy    boolean NOT NULL DEFAULT false,
        raced   boolean NOT NULL DEFAULT false,
        -- A raced room's row outlives its chunks, so that its code is never reused.
        deleted boolean NOT NULL DEFAULT false,
        owner   uuid,
        address text,
        expires timestamptz NOT NULL DEFAULT 'epoch'
    ) WITH (fillfactor = 50);
    CREATE INDEX busy_rooms ON rooms (code) WHERE busy;

    CREATE TABLE chunks (
        room     text COLLATE "C" NOT NULL,
        stream   bigint NOT NULL,
        position bigint NOT NULL,
        data     bytea NOT NULL,
        PRIMARY KEY (room, stream, position)
    );
    """,
]
"""Script n takes the schema from version n to n + 1. A released script never changes."""

_MIGRATION_LOCK = int.from_bytes(b"SpRc")

_SETTINGS = {
    "application_name": "spider-race",
    "search_path": "spider_race",
    "synchronous_commit": "on",
    # Fencing relies on an UPDATE looking again at a row that it had to wait for.
    "default_transaction_isolation": "read committed",
    "jit": "off",
}


@contextmanager
def plain_errors(url: str) -> Iterator[None]:
    # No chaining, and first lines only: the details may quote the URL or a row.
    try:
        yield
    except TimeoutError:
        raise StoreError(f"The database {describe(url)} did not answer in time.") from None
    except (
        OSError,
        asyncpg.PostgresError,
        asyncpg.InterfaceError,
        asyncpg.InternalClientError,
    ) as error:
        reason = str(error).partition("\n")[0].rstrip(".") or type(error).__name__
        raise StoreError(f"Cannot use the database {describe(url)}: {reason}.") from None


async def _connect(url: str, **settings: str) -> asyncpg.Connection:
    try:
        return await asyncpg.connect(url, timeout=TIMEOUT, server_settings=_SETTINGS | settings)
    except OSError:  # A certificate that fails verification is a ValueError too.
        raise
    except (ValueError, OverflowError, IndexError):
        raise StoreError(
            "The PostgreSQL URL is malformed. Is its password percent-encoded?"
        ) from None


@asynccontextmanager
async def migrated(url: str) -> AsyncIterator[asyncpg.Connection]:
    """Bring the schema up to date, and lend a connection with no time limit."""
    with plain_errors(url):
        # The server ends the session of a node that freezes while it holds the lock below.
        db = await _connect(url, idle_in_transaction_session_timeout="10s")
        try:
            async with db.transaction():
                await db.execute("SELECT pg_advisory_xact_lock($1)", _MIGRATION_LOCK)
                await _migrate(db, url)
            yield db
        finally:
            db.terminate()


async def _migrate(db: asyncpg.Connection, url: str) -> None:
    # Not to_regclass(): it may answer from a cache that is older than the lock.
    exists = await db.fetchval(
        "SELECT true FROM pg_tables WHERE schemaname = 'spider_race' AND tablename = 'cluster'"
    )
    current = await db.fetchval("SELECT version FROM spider_race.cluster") if exists else 0
    if current > len(MIGRATIONS):
        raise StoreError(
            f"{describe(url)} is from a newer release of Spider Race. Upgrade to open it."
        )
    for version, script in enumerate(MIGRATIONS[current:], start=current + 1):
        await db.execute(script)
        await db.execute("UPDATE cluster SET version = $1", version)


class Sessions:
    """Runs single statements on a few connections, which are opened when needed.

    asyncpg's own pool waits for the server to confirm a cancelled query, which a frozen server
    never does. Here a connection is simply dropped when anything goes wrong on it.
    """

    def __init__(self, url: str, size: int) -> None:
        self._url = url
        self._turns = asyncio.Semaphore(size)
        self._idle: list[asyncpg.Connection] = []
        self._closed = False

    async def fetch(self, sql: str, *arguments: object) -> list[asyncpg.Record]:
        with plain_errors(self._url):
            async with asyncio.timeout(TIMEOUT), self._turns:
                db = await self._take()
                try:
                    rows = await db.fetch(sql, *arguments)
                except BaseException:
                    db.terminate()
                    raise
                self._idle.append(db)
                if self._closed:
                    self.close()
                return rows

    async def _take(self) -> asyncpg.Connection:
        if self._closed:
            raise StoreError("The database is closed.")
        while self._idle:
            if not (db := self._idle.pop()).is_closed():
                return db
        # The server gives up when we do, so that abandoned statements do not pile up.
        return await _connect(self._url, statement_timeout=f"{TIMEOUT}s")

    def close(self) -> None:
        self._closed = True
        while self._idle:
            self._idle.pop().terminate()
