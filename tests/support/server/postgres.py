"""A real PostgreSQL, started by the tests."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from tests.support.needs import need_postgres
from tests.support.server.ports import free_port

PASSWORD = "never-in-a-log"
_EMPTY = """
DO $$ BEGIN
    LOOP  -- Before version 14, pg_terminate_backend cannot wait.
        PERFORM pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE datname = current_database() AND pid <> pg_backend_pid();
        EXIT WHEN NOT FOUND;
        PERFORM pg_sleep(0.01), pg_stat_clear_snapshot();
    END LOOP;
END $$;
DROP SCHEMA IF EXISTS spider_race CASCADE
"""


class Postgres:
    def __init__(self, programs, folder):
        self.port = free_port()
        self._programs = programs
        self._folder = folder
        self._numbers, self._reused = itertools.count(), None
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        (folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(folder, self._user)
            shutil.chown(folder / "password", self._user)
        options = "--username=spider --pwfile=password --auth=scram-sha-256 --no-sync --locale=C"
        self.run("initdb", "--encoding=UTF8", *options.split())

    def run(self, program, *arguments):
        env = {"PGDATA": "data", "PGHOST": "127.0.0.1", "PGPORT": str(self.port), "LC_ALL": "C"}
        env |= {"PGUSER": "spider", "PGPASSWORD": PASSWORD, "PATH": os.defpath}
        command = [self._programs / program, *arguments]
        done = subprocess.run(
            command, cwd=self._folder, env=env, user=self._user, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr

    def start(self, *settings):
        # No test cuts the power, and waiting for a busy disk could outlast the store's patience.
        options = "-c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off"
        options += "".join(f" -c {setting}" for setting in settings)
        self.run("pg_ctl", "start", "--log=log", f"--options={options}")

    def stop(self, mode="fast"):
        self.run("pg_ctl", "stop", f"--mode={mode}")

    @contextmanager
    def stopped(self, mode="fast"):
        self.stop(mode)
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def frozen(self):
        main = psutil.Process(int((self._folder / "data/postmaster.pid").read_text().split()[0]))
        main.send_signal(signal.SIGSTOP)
        processes = [main, *main.children()]
        try:
            for process in processes:
                process.suspend()
            yield
        finally:
            for process in reversed(processes):
                process.resume()

    def new_database(self):
        name = f"test{next(self._numbers)}"
        self.run("createdb", name)
        return f"postgresql://spider:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def emptied_database(self):
        """Return the same one each time, since making and deleting one is 300 files."""
        self._reused = self._reused or self.new_database()
        name = self._reused.rpartition("/")[2]
        self.run("psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1", f"--command={_EMPTY}", name)
        return self._reused


@pytest.fixture(scope="session")
def postgres():
    programs = need_postgres()
    # Not pytest's own folder, which the postgres user may not enter.
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(programs, Path(folder))
        server.start()
        yield server
        server.stop("immediate")


@pytest.fixture
def url(postgres):
    """An empty database."""
    return postgres.emptied_database()
