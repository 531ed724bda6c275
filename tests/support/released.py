"""Databases as earlier releases left them. tests/data/README.md describes them."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing

import asyncpg

from spider_race.store import is_postgres
from tests.support.games import DATA

KEEP_ALL = ("--keep-unraced", "0")


async def restore(database, schema=1):
    """Put a release's rooms in an empty database. Return what that release told of them."""
    told = json.loads(_unpacked(f"schema-{schema}.json.gz"))
    if not is_postgres(str(database)):
        shutil.copy(DATA / f"schema-{schema}.db", database)
        return told["sqlite"]
    db = await asyncpg.connect(database)
    await db.execute(_unpacked(f"schema-{schema}.sql.gz"))
    await db.close()
    return told["postgres"]


async def alter(database, statement):
    """Change a restored database before any server has opened it."""
    if is_postgres(str(database)):
        db = await asyncpg.connect(database, server_settings={"search_path": "spider_race"})
        await db.execute(statement)
        await db.close()
    else:
        with closing(sqlite3.connect(database)) as db, db:
            db.execute(statement)


def _unpacked(name):
    return gzip.decompress((DATA / name).read_bytes()).decode()
