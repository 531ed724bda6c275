"""`spider-race serve` as a real process."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import time
from http.client import HTTPConnection
from textwrap import dedent

from tests.support.http import Origin, Response
from tests.support.server import altered
from tests.support.server.forked import Forked
from tests.support.server.ports import free_port
from tests.support.waiting import PATIENCE

COMMAND = (sys.executable, "-m", "spider_race")
NO_LIMITS = ("--message-rate", "0", "--per-address", "0")
OWN_HASHES = {"PYTHONHASHSEED": "random"}
"""An ``env`` for nodes that must agree though each hashes strings its own way. Forks hash alike."""

# To plant, for waits that no setting reaches. Tests on the fake clock check the real ones.
NO_COUNTDOWN_TODAY = """
from functools import partial
import spider_race.rooms.heats as heats
heats.Settings = partial(heats.Settings, countdown=0)
"""
BRISK_BOTS = """
import spider_race.bots.playing as playing
usual = playing.pause
playing.pause = lambda *arguments: usual(*arguments) / 10
"""


def environment(extra=None):
    """Return this process's environment, less any settings for a server of the developer's."""
    kept = {key: value for key, value in os.environ.items() if not key.startswith("SPIDER_RACE_")}
    # Compiling the source again would be a third of each process's start.
    kept.pop("PYTHONDONTWRITEBYTECODE", None)
    return {**kept, "PYTHONUNBUFFERED": "1", **(extra or {})}


async def run_command(*arguments, env=None):
    """Run `spider-race` to its end, and return the `subprocess.CompletedProcess`."""
    return await asyncio.to_thread(
        subprocess.run,
        [*COMMAND, *map(str, arguments)],
        env=environment(env),
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )


class Server(Origin):
    """A server on loopback that keeps its port and database from one start to the next.

    A test may alter it:

    - ``constants`` gives values by dotted path, to shorten a wait that no setting reaches.
    - ``planted`` is Python to run before the server is imported, such as a fault.
    - ``now`` is what its clock reads, in Unix milliseconds.
    """

    def __init__(
        self, folder, *flags, database=None, env=None, constants=None, planted="", now=None
    ):
        self.database = database or folder / "spider.db"
        self.flags = flags
        self.port = free_port()
        self.process = None
        self.tracebacks_expected = False
        self.env = env
        self._altered = {"constants": constants or {}, "planted": dedent(planted), "ahead": 0}
        self._log_file = folder / "server.log"
        self._log_file.touch()
        if now is not None:
            self.set_clock(now)

    @property
    def log(self):
        """All that it has printed, on either stream, in all its runs."""
        return self._log_file.read_text("utf-8", "replace")

    def set_clock(self, now):
        """From its next start, have it keep a time by which this instant is ``now``."""
        self._altered["ahead"] = now / 1000 - time.time()

    def launch(self):
        """Start the process and block until it has printed its URL."""
        earlier = len(self.log)
        arguments = ["serve", "--port", self.port, "--database", self.database, *self.flags]
        self.process = self._spawn(list(map(str, arguments)), environment(self.env))
        deadline = time.monotonic() + PATIENCE
        while self.url not in self.log[earlier:]:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.end(signal.SIGKILL)
                raise RuntimeError(f"The server did not start:\n{self.log[earlier:]}")
            time.sleep(0.02)

    def _spawn(self, arguments, env):
        if any(self._altered.values()):
            command = (sys.executable, "-P", altered.__file__, json.dumps(self._altered))
        elif self.env or self.process:
            # Imports read the environment, and a restart must hash its strings anew, as in life.
            command = COMMAND
        else:
            return Forked(arguments, env, self._log_file)
        with self._log_file.open("ab") as log:
            return subprocess.Popen(
                [*command, *arguments], env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    def end(self, how):
        """Send a signal, block until the process is gone, and return its exit status."""
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def dispose(self):
        """End the process, and fail if it ever printed a traceback."""
        if self.process:
            self.end(signal.SIGKILL)
        assert self.tracebacks_expected or "Traceback" not in self.log, self.log

    async def start(self):
        await asyncio.to_thread(self.launch)

    async def stop(self, how=signal.SIGTERM):
        return await asyncio.to_thread(self.end, how)

    async def kill(self):
        await self.stop(signal.SIGKILL)

    async def restart(self, how=signal.SIGKILL):
        await self.stop(how)
        await self.start()

    async def ask(self, method, path, body=None, headers=None):
        return await asyncio.to_thread(self.request, method, path, body, headers)

    def request(self, method, path, body=None, headers=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return Response(response.status, response.headers, response.read())
        finally:
            connection.close()
