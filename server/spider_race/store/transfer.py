"""Whole databases: backing one up, and moving one from SQLite to PostgreSQL."""

import os
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from spider_race.store import require_asyncpg
from spider_race.store.base import StoreError
from spider_race.store.sqlite_file import (
    connect,
    create_private,
    plain_errors,
    schema_version,
    sole_writer,
    transaction,
)


def back_up(source: Path, target: Path) -> None:
    """Write a snapshot of a SQLite database, which a server may be using, to a new file."""
    with plain_errors(f"back up {source} to {target}"):
        _require_database(source)
        if target.exists():
            raise StoreError(f"{target} exists already. Name a new file.")
        # Under another name until it is whole, so that no half of a backup passes for one.
        with TemporaryDirectory(dir=target.parent) as folder, closing(connect(source)) as db:
            draft = Path(folder, "draft").absolute()
            create_private(draft)
            db.execute("VACUUM INTO ?", (str(draft),))
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.rename(target)


async def copy_to_postgres(source: Path, url: str) -> int:
    """Add all of a stopped server's rooms to PostgreSQL, or none of them. Return their number."""
    require_asyncpg()
    from asyncpg import UniqueViolationError

    from spider_race.store.postgres_session import migrated

    with plain_errors(f"read {source}"):
        _require_database(source)
        with sole_writer(source) as db, transaction(db):
            rooms = db.execute("SELECT code, head, seen_at, busy, raced, deleted FROM rooms")
            chunks = db.execute("SELECT room, stream, position, data FROM chunks")
            async with migrated(url) as target, target.transaction():
                try:
                    await target.copy_records_to_table(
                        "rooms",
                        columns=["code", "head", "seen_at", "busy", "raced", "deleted"],
                        records=((*row[:3], *map(bool, row[3:])) for row in rooms),
                    )
                except UniqueViolationError:
                    raise StoreError(
                        "PostgreSQL already has a room with one of these codes. Nothing was copied."
                    ) from None
                await target.copy_records_to_table("chunks", records=chunks)
            return int(db.execute("SELECT count(*) FROM rooms WHERE NOT deleted").fetchone()[0])


def _require_database(path: Path) -> None:
    if not path.is_file():
        raise StoreError(f"There is no database at {path}.")
    with closing(connect(path)) as db:
        if not schema_version(db, path):
            raise StoreError(f"{path} is not a Spider Race database.")
