"""The log of every room, on SQLite for one server or on PostgreSQL for several."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from spider_race.store.base import LEASE, Append, Elsewhere, Lease, Store, StoreError
from spider_race.store.entries import Entry, entering
from spider_race.store.location import describe, is_postgres
from spider_race.store.sqlite import SqliteStore

if TYPE_CHECKING:
    from spider_race.store.postgres import PostgresStore

__all__ = [
    "LEASE",
    "Append",
    "Elsewhere",
    "Entry",
    "Lease",
    "Store",
    "StoreError",
    "describe",
    "entering",
    "is_postgres",
    "open_postgres",
    "open_store",
    "require_asyncpg",
]


async def open_store(database: str, *, advertise: str = "") -> Store:
    """Open a SQLite path or a ``postgresql://`` URL, creating or migrating its schema.

    ``advertise`` is the address that other nodes are given for the rooms that this one owns.
    """
    if is_postgres(database):
        return await open_postgres(database, advertise)
    if not database or database == ":memory:" or "://" in database:
        raise StoreError("The database must be the path of a SQLite file or a postgresql:// URL.")
    return SqliteStore(Path(database))  # This blocks, but before the server has anyone to serve.


async def open_postgres(url: str, advertise: str) -> "PostgresStore":
    require_asyncpg()
    from spider_race.store.postgres import PostgresStore

    return await PostgresStore.open(url, advertise)


def require_asyncpg() -> None:
    if find_spec("asyncpg") is None:
        raise StoreError("PostgreSQL needs the postgres extra: pip install 'spider-race[postgres]'")
