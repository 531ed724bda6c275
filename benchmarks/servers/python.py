"""The two servers that run on this Python: Spider Race and the floor."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from benchmarks.machine import SCRATCH, Cores
from benchmarks.servers import postgres
from benchmarks.servers.process import Server, serving


@contextmanager
def new_sqlite() -> Iterator[str]:
    with tempfile.TemporaryDirectory(dir=SCRATCH) as folder:
        yield str(Path(folder) / "benchmark.db")


@contextmanager
def new_database(store: str, cores: Cores) -> Iterator[tuple[str, list[int]]]:
    """Give an empty database, and the ids of its own processes."""
    if store == "postgresql" and (programs := postgres.find()):
        with postgres.postgres(programs, cores) as server:
            yield server.url, [server.pid]
    else:
        with new_sqlite() as path:
            yield path, []


def spider_race_on(database: str, cores: Cores, *flags: str) -> AbstractContextManager[Server]:
    """Serve with every default but the limit on one address, since the driver has only one."""
    serve = [sys.executable, "-m", "spider_race", "serve", "--port=0", "--per-address=0"]
    return serving([*serve, "--database", database, *flags], cores)


@contextmanager
def spider_race(cores: Cores) -> Iterator[Server]:
    with new_sqlite() as database, spider_race_on(database, cores) as server:
        yield server


def floor(cores: Cores) -> AbstractContextManager[Server]:
    return serving([sys.executable, "-m", "benchmarks.servers.floor"], cores)
