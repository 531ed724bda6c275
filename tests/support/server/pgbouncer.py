"""A real PgBouncer, with no startup parameter ignored."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from tests.support.needs import need
from tests.support.server.ports import free_port
from tests.support.server.postgres import PASSWORD
from tests.support.waiting import PATIENCE

SETTINGS = """
[databases]
* = host=127.0.0.1 port={behind}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
{more}
"""


@pytest.fixture
def bounced(request, postgres, url):
    """The empty database of `url`, by way of PgBouncer. A parameter adds to its settings."""
    more = getattr(request, "param", "pool_mode = session")
    program, port = need("pgbouncer", "/usr/sbin/pgbouncer"), free_port()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "users").write_text(f'"spider" "{PASSWORD}"\n')
        (folder / "ini").write_text(SETTINGS.format(behind=postgres.port, port=port, more=more))
        user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        with (folder / "log").open("w") as log:
            process = subprocess.Popen([program, "ini"], cwd=folder, user=user, stderr=log)
        try:
            deadline = time.monotonic() + PATIENCE
            while "process up" not in (said := (folder / "log").read_text()):
                assert process.poll() is None, said
                assert time.monotonic() < deadline, said
                time.sleep(0.02)
            yield url.replace(f":{postgres.port}/", f":{port}/")
        finally:
            process.kill()
            process.wait()
