"""The log of every room, on SQLite for one server or on PostgreSQL for several."""

from importlib.util import find_spec
from pathlib import Path

from spider_race.store.base import Append, Elsewhere, Lease, Store, StoreError
from spider_race.store.location import describe, is_postgres
from spider_race.store.sqlite import SqliteStore

__all__ = [
    "Append",
    "Elsewhere",
    "Lease",
    "Store",
    "StoreError",
    "describe",
    "is_postgres",
    "open_store",
    "require_asyncpg",
]


async def open_store(database: str, *, advertise: str = "") -> Store:
    """Open a SQLite path or a ``postgresql://`` URL, creating or migrating its schema.

    ``advertise`` is the address that other nodes are given for the rooms that this one owns.
    """
    if is_postgres(database):
        require_asyncpg()
        from spider_race.store.postgres import PostgresStore

        return await PostgresStore.open(database, advertise)
    if not database or database == ":memory:" or "://" in database:
        raise StoreError("The database must be the path of a SQLite file or a postgresql:// URL.")
    return await SqliteStore.open(Path(database))


def require_asyncpg() -> None:
    if find_spec("asyncpg") is None:
        raise StoreError("PostgreSQL needs the postgres extra: pip install 'spider-race[postgres]'")
