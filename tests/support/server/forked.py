"""`spider-race` in a process that is forked from one which has imported it.

Imports are most of a server's start, and the tests start hundreds.
"""

import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import suppress

from spider_race.cli import main

_CONTEXT = multiprocessing.get_context("forkserver")
# Each child would otherwise import pytest, as the main module of its parent.
_CONTEXT.set_forkserver_preload(
    [__name__, "pytest", "spider_race.cli.serve", "spider_race.store.postgres", "uvloop"]
)


class Forked:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, arguments, env, log_file):
        self._process = _CONTEXT.Process(target=_run, args=(arguments, env, log_file), daemon=True)
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("spider-race", timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(arguments, env, log_file):
    with log_file.open("ab") as log:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(log.fileno(), stream.fileno())
            # A buffer would keep from the log whatever a server printed before it was killed.
            stream.reconfigure(line_buffering=True)
    os.environ.clear()
    os.environ.update(env)
    main(arguments, prog_name="spider-race")
