"""Starting a server, and reading what it uses from outside."""

import os
import re
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks import ROOT, Failed
from benchmarks.machine import Cores, pinned

_READY_WITHIN = 60
_STOP_WITHIN = 10


class Meter:
    """Reads the CPU time and memory of a process, with all its threads and descendants."""

    def __init__(self, pid: int) -> None:
        self._root = psutil.Process(pid)
        self._family = [self._root]
        self.find_children()

    def find_children(self) -> None:
        """This takes milliseconds, so it is not done while latency is being measured."""
        self._family = [self._root, *self._root.children(recursive=True)]

    def cpu(self) -> float:
        """Return seconds so far, in user code and in the kernel."""
        total = 0.0
        for process in self._family:
            with suppress(psutil.NoSuchProcess):  # Its parent's `children_*` then has its time.
                times = process.cpu_times()
                total += times.user + times.system + times.children_user + times.children_system
        return total

    def memory(self) -> int:
        """Return resident bytes."""
        total = 0
        for process in self._family:
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total


@dataclass(frozen=True)
class Server:
    url: str
    pid: int


@contextmanager
def serving(command: Sequence[str | Path], cores: Cores) -> Iterator[Server]:
    """Run a server that prints its URL when it is ready."""
    with running(command, cores, ready=r"http://127\.0\.0\.1:\d+(?=\s)") as (pid, url):
        yield Server(url, pid)


@contextmanager
def running(
    command: Sequence[str | Path],
    cores: Cores,
    *,
    ready: str,
    user: str | None = None,
    folder: Path = ROOT,
) -> Iterator[tuple[int, str]]:
    """Give a process's id, and the text that matched ``ready`` in its output."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("SPIDER_RACE_")}
    env |= {"NODE_ENV": "production", "PYTHONUNBUFFERED": "1"}
    # Not a pipe, which would fill up and stall the server while the driver is busy.
    with tempfile.NamedTemporaryFile() as output:
        log = Path(output.name)
        with pinned(cores.servers):
            process = subprocess.Popen(
                command, stdout=output, stderr=output, cwd=folder, env=env, user=user
            )
        try:
            yield process.pid, _wait_for(ready, process, log)
        except Failed as failure:
            last_lines = log.read_text(errors="replace").splitlines()[-10:]
            failure.add_note("\n".join([f"Process {process.pid} last said:", *last_lines]))
            raise
        finally:
            _stop(process)


def run(command: Sequence[str | Path], *, user: str | None = None, folder: Path = ROOT) -> str:
    """Run a command to its end, and return its output."""
    try:
        done = subprocess.run(command, cwd=folder, user=user, capture_output=True, text=True)
    except OSError as error:
        raise Failed(f"Cannot run {command[0]}: {error.strerror}.") from None
    if done.returncode:
        failure = Failed(f"This command failed: {' '.join(map(str, command))}")
        failure.add_note(done.stderr.strip())
        raise failure
    return done.stdout.strip()


def _wait_for(pattern: str, process: subprocess.Popen[bytes], log: Path) -> str:
    deadline = time.monotonic() + _READY_WITHIN
    while process.poll() is None and time.monotonic() < deadline:
        if found := re.search(pattern, log.read_text(errors="replace")):
            return found[0]
        time.sleep(0.02)
    raise Failed("A server did not start.")


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.send_signal(signal.SIGTERM)
    try:
        process.wait(_STOP_WITHIN)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
