"""Databases as the first release left them. tests/data/README.md describes them."""

import gzip
import json
import shutil

import asyncpg

from spider_race.store import is_postgres
from tests.support.games import DATA

_TOLD = json.loads(gzip.decompress((DATA / "schema-1.json.gz").read_bytes()))

KEEP_ALL = ("--keep-unraced", "0")


async def restore(database):
    """Put the released rooms in an empty database. Return them, with what was told of each."""
    if not is_postgres(str(database)):
        shutil.copy(DATA / "schema-1.db", database)
        return _TOLD["sqlite"]
    db = await asyncpg.connect(database)
    await db.execute(gzip.decompress((DATA / "schema-1.sql.gz").read_bytes()).decode())
    await db.close()
    return _TOLD["postgres"]
