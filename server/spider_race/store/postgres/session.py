"""Connections to PostgreSQL that fail plainly and never hang, and the schema behind them."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager

import asyncpg

from spider_race.store.base import StoreError
from spider_race.store.location import describe
from spider_race.store.postgres.url import Target
from spider_race.store.schema import SCHEMA_2, SCHEMA_3
from spider_race.store.sql import Change, Row

TIMEOUT = 4.0
"""Seconds for a call, including its wait for a connection."""

MIGRATIONS = [
    """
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
    """
    -- Whatever a node of schema 1 writes, and its health check, names one of these two columns. So
    -- one that is still running can acknowledge nothing, and says that it is unwell.
    ALTER TABLE rooms RENAME head TO length;
    ALTER TABLE rooms DROP owner;

    CREATE SEQUENCE nodes AS integer CYCLE;
    ALTER TABLE rooms ADD node integer, ADD due_at bigint, ADD revision bigint NOT NULL DEFAULT 0;
    CREATE INDEX due_rooms ON rooms (due_at) WHERE due_at IS NOT NULL;
    """
    + SCHEMA_2.format(id='text COLLATE "C"', clustered=""),
    """
    -- These two shut out a node of schema 2 that is still running, as above, and free its rooms.
    ALTER TABLE rooms RENAME length TO size;
    ALTER TABLE rooms DROP node, ADD holder integer;

    -- A dump has only a view's query, so none holds the nodes' secret. A restore makes a new one.
    ALTER TABLE cluster DROP secret;
    CREATE MATERIALIZED VIEW links AS
        SELECT gen_random_uuid()::text || gen_random_uuid()::text AS secret;
    """
    + SCHEMA_3.format(id='text COLLATE "C"', clustered=""),
]
"""Script n takes the schema from version n to n + 1. A released script never changes."""

LOCKS = int.from_bytes(b"SpRc")
"""The advisory lock for migrating; paired with a node's number, the sign that it is alive."""

_BEGIN_UNTIMED = """
    BEGIN; SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = '10s'
"""

# Set once connected, since PgBouncer refuses most settings as part of a connection's start.
_SETTINGS = """
    SET search_path = spider_race;
    SET synchronous_commit = on;
    -- Fencing relies on an UPDATE looking again at a row that it had to wait for.
    SET default_transaction_isolation = 'read committed';
    SET jit = off;
    -- The planner takes every room and player to be as small as most are, and would read all the
    -- rows of a large one to find a page. These keep it to an index's order and to ours.
    SET enable_bitmapscan = off;
    SET join_collapse_limit = 1;
"""


@contextmanager
def plain_errors(url: str) -> Iterator[None]:
    # No chaining, and first lines only: the details may quote the URL or a row.
    try:
        yield
    except TimeoutError:
        raise StoreError(f"The database {describe(url)} did not answer in time.") from None
    except ssl.SSLCertVerificationError as error:
        raise StoreError(
            f"Cannot trust the certificate of {describe(url)}: {error.verify_message.rstrip('.')}."
            " Check the host's name, or give its authority's certificate as sslrootcert."
        ) from None
    except (
        OSError,
        asyncpg.PostgresError,
        asyncpg.InterfaceError,
        asyncpg.InternalClientError,
    ) as error:
        reason = str(error).partition("\n")[0].rstrip(".") or type(error).__name__
        raise StoreError(f"Cannot use the database {describe(url)}: {reason}.") from None


@contextmanager
def _naming_the_pool(url: str) -> Iterator[None]:
    """A pooler that is full lets a client in, and then keeps its first statement waiting."""
    try:
        yield
    except TimeoutError:
        raise StoreError(
            f"{describe(url)} took a connection and then did not answer."
            " If it is a pooler, its pool needs six for each node."
        ) from None


async def _dial(url: str, *, patient: bool, statements: int = 100) -> asyncpg.Connection:
    try:
        target = Target.of(url)
        return await asyncpg.connect(
            target.url,
            ssl=target.tls,
            timeout=max(TIMEOUT, target.connect_timeout if patient else 0),
            statement_cache_size=statements,
            server_settings={"application_name": "spider-race"},
        )
    except OSError:  # A certificate that fails verification is a ValueError too.
        raise
    except (ValueError, OverflowError, IndexError):
        raise StoreError(
            "The PostgreSQL URL is malformed. Is its password percent-encoded?"
        ) from None


async def _connect(url: str, setup: str, *, patient: bool = False) -> asyncpg.Connection:
    db = await _dial(url, patient=patient)
    try:
        with _naming_the_pool(url):
            await db.execute(_SETTINGS + setup, timeout=TIMEOUT)
    except BaseException:
        db.terminate()
        raise
    return db


async def _require_own_sessions(url: str) -> None:
    """Refuse a pooler that passes sessions round, before anything is set or prepared on one.

    None says so, but two of its clients then meet on one backend, or one is moved to another.
    """
    clients, backends = [], set()
    with ExitStack() as stack:
        for _ in range(2):
            clients.append(db := await _dial(url, patient=True, statements=0))
            stack.callback(db.terminate)
        # Each twice in a row, or a pool of two that takes turns would pass.
        for db in (clients[0], clients[0], clients[1], clients[1]) * 3:
            with _naming_the_pool(url):
                backends.add((db, await db.fetchval("SELECT pg_backend_pid()", timeout=TIMEOUT)))
    if not len(backends) == len({pid for _, pid in backends}) == 2:
        raise StoreError(
            f"{describe(url)} is a pooler in transaction mode, so give the database's direct URL"
            " or a pooler in session mode."
        )


@asynccontextmanager
async def migrated(url: str) -> AsyncIterator[asyncpg.Connection]:
    """Bring the schema up to date, and lend a connection with no time limit."""
    with plain_errors(url):
        await _require_own_sessions(url)
        # The server ends the session of a node that freezes while it holds the lock below.
        db = await _connect(url, "SET idle_in_transaction_session_timeout = '10s'", patient=True)
        try:
            async with db.transaction():
                await db.execute("SELECT pg_advisory_xact_lock($1)", LOCKS)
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
    # Even IF NOT EXISTS would need the right to create, which an administrator may have withheld.
    if not await db.fetchval("SELECT true FROM pg_namespace WHERE nspname = 'spider_race'"):
        await db.execute("CREATE SCHEMA spider_race")
    for version, script in enumerate(MIGRATIONS[current:], start=current + 1):
        await db.execute(script)
        await db.execute("UPDATE cluster SET version = $1", version)


def columns(rows: Iterable[Row], width: int) -> list[tuple[object, ...]]:
    """Turn rows into the parallel arrays that ``unnest`` takes."""
    return list(zip(*rows, strict=True)) or [()] * width


async def apply(db: asyncpg.Connection, changes: Iterable[Change]) -> None:
    for change in changes:
        names, types = zip(*change.names_and_types(), strict=True)
        arrays = ", ".join(f"${number}::{kind}[]" for number, kind in enumerate(types, 1))
        given = f"WITH given ({', '.join(names)}) AS (SELECT * FROM unnest({arrays}))"
        await db.execute(f"{given} {change.sql}", *columns(change.rows, len(names)))


class Sessions:
    """A few of a node's connections, which are opened again when needed.

    asyncpg's own pool waits for the server to confirm a cancelled query, which a frozen server
    never does. Here a connection is simply dropped when anything goes wrong on it.
    """

    def __init__(self, url: str, node: int, size: int) -> None:
        self._url, self._node, self._size = url, node, size
        self._turns = asyncio.Semaphore(size)
        self._idle: list[asyncpg.Connection] = []
        self._closed = False

    async def open(self) -> None:
        """Take them all now, so that a pool that is too small fails the start and not a race."""
        with plain_errors(self._url):
            for _ in range(self._size):
                self._idle.append(await self._connect())

    async def fetch(self, sql: str, *arguments: object) -> list[asyncpg.Record]:
        """Run one statement, which commits by itself."""
        async with self._session() as db:
            return await db.fetch(sql, *arguments)

    @asynccontextmanager
    async def transaction(self, *, timed: bool = True) -> AsyncIterator[asyncpg.Connection]:
        async with self._session(timed=timed) as db:
            # No rollback is asked for: dropping the connection does that, and cannot hang.
            await db.execute("BEGIN" if timed else _BEGIN_UNTIMED)
            yield db
            await db.execute("COMMIT")

    @asynccontextmanager
    async def _session(self, *, timed: bool = True) -> AsyncIterator[asyncpg.Connection]:
        with plain_errors(self._url):
            async with asyncio.timeout(TIMEOUT if timed else None), self._turns:
                db = await self._take()
                try:
                    yield db
                except BaseException:
                    db.terminate()
                    raise
                self._idle.append(db)
                if self._closed:
                    self.close()

    async def _take(self) -> asyncpg.Connection:
        if self._closed:
            raise StoreError("The database is closed.")
        while self._idle:
            if not (db := self._idle.pop()).is_closed():
                return db
        return await self._connect()

    async def _connect(self) -> asyncpg.Connection:
        # The server gives up when we do, so that abandoned statements do not pile up, and a node
        # that freezes in a transaction holds its rows for less than a lease.
        setup = f"""
            SET statement_timeout = '{TIMEOUT}s';
            SET idle_in_transaction_session_timeout = '{TIMEOUT}s';
            SELECT pg_advisory_lock_shared({LOCKS}, {self._node});
        """
        return await _connect(self._url, setup)

    def close(self) -> None:
        self._closed = True
        while self._idle:
            self._idle.pop().terminate()
