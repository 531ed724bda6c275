"""Attaching py-spy to a server."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from pathlib import Path

from benchmarks import Failed


def find() -> str:
    program = shutil.which("py-spy", path=Path(sys.executable).parent) or shutil.which("py-spy")
    if program is None:
        raise Failed("Profiling needs py-spy: pip install py-spy")
    return program


@contextmanager
def recording(pid: int, seconds: float, output: Path) -> Iterator[None]:
    """Write collapsed stacks, which grep, speedscope and flame graph tools all read.

    Idle samples are kept, so shares are of wall time. A move is over so soon that py-spy's test
    for an active thread is out of date by the time that it has read the stack.
    """
    output.parent.mkdir(parents=True, exist_ok=True)
    command = [find(), "record", f"--pid={pid}", f"--duration={ceil(seconds)}", "--rate=250"]
    command += ["--idle", "--threads", "--format=raw", f"--output={output}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as profiler:
        yield
    if profiler.returncode:
        raise Failed("py-spy could not profile the server.")
