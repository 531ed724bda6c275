"""Whole databases: backing one up, restoring one, and moving one from SQLite to PostgreSQL."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from spider_race.store import require_asyncpg
from spider_race.store.base import StoreError
from spider_race.store.schema import OF_A_ROOM
from spider_race.store.sql import Row
from spider_race.store.sqlite.file import (
    connect,
    create_private,
    plain_errors,
    require_unused,
    schema_version,
    sole_writer,
    transaction,
)

_TABLES = "rooms", *OF_A_ROOM, "players", "devices", "lineage", "uptimes", "days"


def back_up(source: Path, target: Path) -> None:
    """Write a snapshot of a SQLite database, which a server may be using, to a new file."""
    with plain_errors(f"back up {source} to {target}"):
        if target.exists():
            raise StoreError(f"{target} exists already. Name a new file.")
        with _snapshot(source, target.parent) as draft:
            draft.rename(target)


def restore_from(backup: Path, target: Path) -> Path | None:
    """Put a backup in a database's place. Return the new folder that has what was there."""
    with plain_errors(f"restore {backup} to {target}"):
        target, kept = target.resolve(), None
        with _snapshot(backup, target.parent) as draft:
            require_unused(target)
            if sys.platform != "win32" and os.geteuid() == 0:  # The server may not run as root.
                owner = (target if target.exists() else target.parent).stat()
                os.chown(draft, owner.st_uid, owner.st_gid)
            # SQLite would apply a log that was left behind to the restored file.
            files = [Path(f"{target}{end}") for end in ("", "-wal", "-shm", "-journal")]
            for file in filter(Path.exists, files):
                kept = kept or Path(mkdtemp(prefix="replaced-", dir=target.parent))
                file.rename(kept / file.name)
            draft.rename(target)
        return kept


@contextmanager
def _snapshot(source: Path, beside: Path) -> Iterator[Path]:
    """Copy a database under a temporary name, so that no half of one passes for a whole."""
    require_database(source)
    with TemporaryDirectory(dir=beside) as folder:
        draft = Path(folder, "draft").absolute()
        create_private(draft)
        with closing(connect(source)) as db:
            db.execute("VACUUM INTO ?", (str(draft),))
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        yield draft


async def copy_to_postgres(source: Path, url: str) -> int:
    """Add all of a stopped server's rooms and players to PostgreSQL, or none. Count the rooms."""
    require_asyncpg()
    from asyncpg import UniqueViolationError

    from spider_race.store.postgres.session import migrated

    with plain_errors(f"read {source}"):
        require_database(source)
        with sole_writer(source) as db, transaction(db):
            async with migrated(url) as target, target.transaction():
                try:
                    for table in _TABLES:
                        columns, rows = _contents(db, table)
                        await target.copy_records_to_table(table, columns=columns, records=rows)
                except UniqueViolationError:
                    raise StoreError(
                        "PostgreSQL already has one of these rooms or players, or its own deals of"
                        " the day. Nothing was copied."
                    ) from None
            return int(db.execute("SELECT count(*) FROM rooms WHERE NOT deleted").fetchone()[0])


def _contents(db: sqlite3.Connection, table: str) -> tuple[list[str], Iterator[Row]]:
    """Return a table's columns and rows as PostgreSQL has them."""
    columns = db.execute("SELECT name, lower(type) FROM pragma_table_info(?)", (table,)).fetchall()
    flags = [kind == "boolean" or name in ("busy", "raced", "deleted") for name, kind in columns]
    rows = (
        [bool(value) if flag else value for value, flag in zip(row, flags, strict=True)]
        for row in db.execute(f"SELECT * FROM {table}")
    )
    return ["size" if name == "head" else name for name, _ in columns], rows


def require_database(path: Path) -> None:
    if not path.is_file():
        raise StoreError(f"There is no database at {path}.")
    with plain_errors(f"read {path}"), closing(connect(path)) as db:
        if not schema_version(db, path):
            raise StoreError(f"{path} is not a Spider Race database.")
