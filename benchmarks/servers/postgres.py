"""A PostgreSQL of the run's own, with its default durability."""

import os
import secrets
import shutil
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.machine import SCRATCH, Cores
from benchmarks.servers.process import Server, run, running


def find() -> Path | None:
    """Return the folder of the server's programs, which Debian keeps off PATH."""
    packaged = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    initdb = shutil.which("initdb") or max(packaged, default=None)
    return Path(initdb).resolve().parent if initdb else None


def version(programs: Path) -> str:
    return run([programs / "postgres", "--version"]).split()[2]


@contextmanager
def postgres(programs: Path, cores: Cores) -> Iterator[Server]:
    user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
    password = secrets.token_hex()
    with tempfile.TemporaryDirectory(dir=SCRATCH) as name:
        folder = Path(name)
        (folder / "password").write_text(password)
        if user:
            shutil.chown(folder, user)
            shutil.chown(folder / "password", user)
        access = ["--username=spider", "--pwfile=password", "--auth=scram-sha-256"]
        initdb = [str(programs / "initdb"), "--encoding=UTF8", "--locale=C", *access, "data"]
        run(initdb, user=user, folder=folder)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        listen = ["-h", "127.0.0.1", "-p", str(port), "-k", ""]
        command = [str(programs / "postgres"), "-D", "data", *listen]
        with running(command, cores, ready="ready to accept", user=user, folder=folder) as (pid, _):
            yield Server(f"postgresql://spider:{password}@127.0.0.1:{port}/postgres", pid)
