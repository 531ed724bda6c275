"""A SQLite database as a file: its schema, its migrations and its locks."""

import sqlite3
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import msgspec

from spider_race.store.base import StoreError
from spider_race.store.schema import SCHEMA_2, SCHEMA_3
from spider_race.store.sql import Change, Row

APPLICATION_ID = int.from_bytes(b"SpRc")

_VACUUM_UP_TO = 8 * 2**20
_OUR_BYTE = 2**30 + 512
"""The first after those that SQLite locks."""

MIGRATIONS = [
    """
    CREATE TABLE rooms (
        code    TEXT PRIMARY KEY,
        epoch   INTEGER NOT NULL DEFAULT 0,
        head    INTEGER NOT NULL,
        seen_at INTEGER NOT NULL,
        busy    INTEGER NOT NULL DEFAULT 0,
        raced   INTEGER NOT NULL DEFAULT 0,
        -- A raced room's row outlives its chunks, so that its code is never reused.
        deleted INTEGER NOT NULL DEFAULT 0
    ) WITHOUT ROWID;
    CREATE INDEX busy_rooms ON rooms (code) WHERE busy;

    CREATE TABLE chunks (
        room     TEXT NOT NULL,
        stream   INTEGER NOT NULL,
        position INTEGER NOT NULL,
        data     BLOB NOT NULL,
        PRIMARY KEY (room, stream, position)
    ) WITHOUT ROWID;

    -- The newest chunks in order of arrival, until they are filed under their rooms.
    CREATE TABLE inbox (
        room     TEXT NOT NULL,
        stream   INTEGER NOT NULL,
        position INTEGER NOT NULL,
        data     BLOB NOT NULL,
        at       INTEGER NOT NULL
    );
    """,
    """
    ALTER TABLE rooms ADD due_at INTEGER;
    ALTER TABLE rooms ADD revision INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX due_rooms ON rooms (due_at) WHERE due_at IS NOT NULL;
    """
    + SCHEMA_2.format(id="TEXT", clustered="WITHOUT ROWID"),
    SCHEMA_3.format(id="TEXT", clustered="WITHOUT ROWID"),
]
"""Script n takes the schema from version n to n + 1. A released script never changes."""

_FILE_INBOX = (
    "INSERT INTO chunks SELECT room, stream, position, data FROM inbox",
    """
    UPDATE rooms SET head = newest.position + 1, seen_at = max(seen_at, newest.at)
    FROM (SELECT room, max(position) AS position, at FROM inbox GROUP BY room) AS newest
    WHERE code = newest.room
    """,
    "DELETE FROM inbox",
)


RESTORE = (
    "Stop the server, and restore a backup with spider-race restore"
    " or salvage the file with the .recover command of sqlite3."
)


def is_damage(error: sqlite3.Error) -> bool:
    return _code(error) == sqlite3.SQLITE_CORRUPT


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def plain_errors(action: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        advice = f" {RESTORE}" if is_damage(error) else ""
        raise StoreError(f"Cannot {action}: {error}.{advice}") from error
    except OSError as error:
        raise StoreError(f"Cannot {action}: {error.strerror}.") from error


def connect(path: Path) -> sqlite3.Connection:
    """Connect, in autocommit mode, to a file that exists."""
    uri = f"{path.absolute().as_uri()}?mode=rw"
    return sqlite3.connect(
        uri, uri=True, isolation_level=None, check_same_thread=False, cached_statements=256
    )


def create_private(path: Path) -> None:
    """Create an empty file for its owner alone, since a log holds the cards of running races.

    SQLite gives the files that it keeps beside a database the same permissions.
    """
    path.touch(mode=0o600, exist_ok=False)


def schema_version(db: sqlite3.Connection, path: Path) -> int:
    """Return 0 for an empty database; refuse one that is not ours or is from a newer release."""
    application, version, tables = db.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application != APPLICATION_ID and (application or version or tables):
        raise StoreError(f"{path} is not a Spider Race database.")
    if version > len(MIGRATIONS):
        raise StoreError(f"{path} is from a newer release of Spider Race. Upgrade to open it.")
    return int(version)


@contextmanager
def sole_writer(path: Path) -> Iterator[sqlite3.Connection]:
    """Create or migrate the database, and keep other servers out while the block runs."""
    with ExitStack() as stack:
        with plain_errors(f"open the database {path}"):
            if sqlite3.sqlite_version_info < (3, 33):
                raise StoreError(f"SQLite 3.33 or later is needed, not {sqlite3.sqlite_version}.")
            path = path.resolve()
            with suppress(FileExistsError):
                create_private(path)
            # Each name would have a -wal of its own, and miss the commits in the other's.
            if path.is_file() and path.stat().st_nlink > 1:
                raise StoreError(
                    f"{path} has a hard link, which loses data."
                    " Keep only the name that a server last used."
                )
            # Closed last, since closing any descriptor of a file drops all our locks on it.
            file = stack.enter_context(path.open("r+b"))
            db = stack.enter_context(closing(connect(path)))
            schema_version(db, path)  # Before the lock, which would leave a file beside it.
            stack.enter_context(_name_locked(path))
            db.execute("PRAGMA journal_mode = WAL")
            version = schema_version(db, path)  # Until this read, SQLite unlocks the whole file.
            _lock_file(file.fileno(), path)
            db.execute("PRAGMA synchronous = FULL")
            # On macOS a plain fsync leaves the data in the drive's cache.
            db.execute("PRAGMA fullfsync = ON")
            db.execute("PRAGMA secure_delete = ON")
            db.execute("PRAGMA temp_store = MEMORY")
            _migrate(db, version)
            _empty_wal(db)  # The last server may have been killed between a deletion and `scrub`.
            with transaction(db):  # Files the inbox, so that `chunks` has all that is old.
                prove_writable(db)
        yield db


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    """Write in a transaction that first files the inbox into ``rooms`` and ``chunks``."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        for statement in _FILE_INBOX:
            db.execute(statement)
        yield db


def fetch(db: sqlite3.Connection, sql: str, *arguments: object) -> list[Row]:
    # To SQLite, ``$1`` is a parameter whose name is "1".
    return db.execute(sql, {str(n): value for n, value in enumerate(arguments, 1)}).fetchall()


def apply(db: sqlite3.Connection, changes: Iterable[Change]) -> None:
    for change in changes:
        # Without the casts, `(room, race) IN (...)` would read all of a room's rows.
        columns = ", ".join(
            f"CAST(json_extract(value, '$[{number}]') AS {kind}) AS {name}"
            for number, (name, kind) in enumerate(change.names_and_types())
        )
        given = f"WITH given AS (SELECT {columns} FROM json_each(?))"
        db.execute(f"{given} {change.sql}", (msgspec.json.encode(change.rows).decode(),))


def scrub(db: sqlite3.Connection) -> bool:
    """Clear deleted text out of the files. Return False if a reader is in the way.

    ``secure_delete`` zeroes a row, but not the log's older pages, nor a copy that was left in a
    page's unused part when rows were moved. Only a VACUUM clears those, and commits wait for it.
    """
    if not _empty_wal(db):
        return False
    sizes = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    if db.execute(sizes).fetchall()[0][0] <= _VACUUM_UP_TO:
        db.execute("VACUUM")
    return _empty_wal(db)


def _empty_wal(db: sqlite3.Connection) -> bool:
    (patience,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute("PRAGMA busy_timeout = 20")  # Commits wait meanwhile, and a backup may take long.
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        db.execute(f"PRAGMA busy_timeout = {patience}")


def prove_writable(db: sqlite3.Connection) -> None:
    """Commit a write that changes nothing."""
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def require_unused(path: Path) -> None:
    """Refuse a file that something has open. It may be damaged, gone, or no database at all."""
    if Path(f"{path}-lock").exists():  # One that root made would keep the server out.
        with _name_locked(path):
            pass
    if not (path.exists() and path.stat().st_size):  # SQLite would delete an empty file's log.
        return
    try:
        with closing(connect(path)) as db:
            # In WAL mode every connection holds a shared lock for as long as it lives.
            _lock(db, "PRAGMA locking_mode = EXCLUSIVE", path)
    except sqlite3.Error as error:
        if _code(error) not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise


def _lock_file(descriptor: int, path: Path) -> None:
    """Keep out a server that gets round the name's lock, but no backup or other reader."""
    if sys.platform != "win32":  # There an open file can be neither deleted nor renamed.
        import fcntl

        try:
            fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, _OUR_BYTE)
        except (BlockingIOError, PermissionError):
            raise _in_use(path) from None


@contextmanager
def _name_locked(path: Path) -> Iterator[None]:
    # The -wal and -shm go by name, so a server on a new file of that name would share them. An open
    # transaction on an empty database is a lock on every platform, and dies with the process.
    lock = path.with_name(f"{path.name}-lock")
    with suppress(FileExistsError):
        create_private(lock)
    with closing(connect(lock)) as db:
        _lock(db, "PRAGMA busy_timeout = 0; PRAGMA journal_mode = OFF", path)
        yield


def _lock(db: sqlite3.Connection, settings: str, path: Path) -> None:
    try:
        db.executescript(f"{settings}; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if _code(error) != sqlite3.SQLITE_BUSY:
            raise
        raise _in_use(path) from None


def _in_use(path: Path) -> StoreError:
    return StoreError(f"Another server or program is using the database {path}.")


def _migrate(db: sqlite3.Connection, current: int) -> None:
    for version, script in enumerate(MIGRATIONS[current:], start=current + 1):
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version}"
        db.executescript(f"BEGIN IMMEDIATE; {script}; {stamp}; COMMIT")
