"""The machine that a run is made on, and how the driver and the servers share it."""

import os
import platform
import resource
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import psutil

# /tmp is often in memory, where a commit would cost nothing.
SCRATCH = Path("/var/tmp" if os.access("/var/tmp", os.W_OK) else tempfile.gettempdir())

_PACKAGES = ("spider-race", "aiohttp", "uvloop", "msgpack", "msgspec")
_FILES = 10_240


@dataclass(frozen=True)
class Cores:
    """Which cores each side runs on. With none named, the system chooses."""

    driver: tuple[int, ...] = ()
    servers: tuple[int, ...] = ()

    @classmethod
    def split(cls) -> "Cores":
        """Give the driver the last core and the servers the others, if the system allows."""
        cores = psutil.Process().cpu_affinity() if psutil.LINUX else []
        return cls((cores[-1],), tuple(cores[:-1])) if len(cores) > 1 else cls()

    def __str__(self) -> str:
        if not self.driver:
            return "not pinned"
        servers = ", ".join(map(str, self.servers))
        return f"servers on core {servers}; driver on core {self.driver[0]}"


@contextmanager
def pinned(cores: tuple[int, ...]) -> Iterator[None]:
    """Run on these cores for now. A process started meanwhile keeps them, in all its threads."""
    if not cores:
        yield
        return
    process = psutil.Process()
    before = process.cpu_affinity()
    process.cpu_affinity(list(cores))
    try:
        yield
    finally:
        process.cpu_affinity(before)


def allow_many_sockets() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):  # A run that needs them then says that it has too few.
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, _FILES), hard))


def describe() -> dict[str, str]:
    memory = psutil.virtual_memory().total / 2**30
    packages = ", ".join(f"{name} {version(name)}" for name in _PACKAGES)
    return {
        "Hardware": f"{_processor()}, {psutil.cpu_count()} logical cores, {memory:.0f} GB",
        "System": f"{platform.system()} {platform.release()}; databases on {_file_system()}",
        "Load average before": f"{psutil.getloadavg()[0]:.2f}",
        "Python": f"{platform.python_version()}; {packages}, SQLite {sqlite3.sqlite_version}",
    }


def _processor() -> str:
    with suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()


def _file_system() -> str:
    mounts = [m for m in psutil.disk_partitions(all=True) if SCRATCH.is_relative_to(m.mountpoint)]
    return max(mounts, key=lambda m: len(m.mountpoint)).fstype if mounts else "an unknown disk"
