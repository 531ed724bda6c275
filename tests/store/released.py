"""Databases as earlier releases left them. tests/data/README.md describes them."""

import gzip
import json
import shutil
import time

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


def clock_at(instant, folder):
    """Return the environment for a server whose clock now reads these Unix milliseconds."""
    shift = instant / 1000 - time.time()
    code = f"import time; real = time.time; time.time = lambda: real() + {shift}"
    (folder / "sitecustomize.py").write_text(code)
    return {"PYTHONPATH": str(folder)}


def _unpacked(name):
    return gzip.decompress((DATA / name).read_bytes()).decode()
