"""The operator's manual against the settings, metrics and logs, and its commands as run."""

import asyncio
import os
import re
import stat
import subprocess
import sys
from pathlib import Path

import asyncpg
import pytest
from click.testing import CliRunner
from prometheus_client import REGISTRY

from spider_race.cli.serve import serve
from tests.support import markdown, released
from tests.support.needs import ROOT, need_postgres
from tests.support.server import environment

MANUAL = markdown.read("docs/deploy.md") + markdown.read("docs/operating.md")


def table(title):
    """Return the first two cells of each row that starts with code."""
    return re.findall(r"^\| (`.+?) \| (.+?) \|", markdown.section(MANUAL, title), re.MULTILINE)


def test_it_lists_every_setting_with_its_default():
    listed = dict(table("Settings"))
    assert list(listed) == [f"`{option.opts[0]}`" for option in serve.params]
    for option, shown in zip(serve.params, listed.values(), strict=True):
        if isinstance(option.default, str | int | float):
            assert shown == f"`{option.default}`"
        else:
            assert "`" not in shown


def test_it_lists_every_metric_with_its_type():
    reported = {
        f"`{family.name}{'_total' if family.type == 'counter' else ''}`": family.type
        for family in REGISTRY.collect()
        if family.name.startswith("spider_race") and not family.name.endswith("_created")
    }
    assert dict(table("Metrics")) == reported


def test_it_lists_every_log_event_with_its_level():
    source = "".join(file.read_text("utf-8") for file in (ROOT / "server").rglob("*.py"))
    calls = re.findall(r'\blog\.(\w+)\(\s*"(.+?)"', source)
    logged = {(f"`{event}`", level.replace("exception", "error")) for level, event in calls}
    listed = {(event, level) for events, level in table("Logs") for event in events.split(", ")}
    assert listed == logged


@pytest.mark.parametrize(
    ("flag", "value"),
    [
        ("--invite-origin", "race.test/rooms"),
        ("--allow-origin", "club.test"),
        ("--trusted-proxy", "caddy"),
        ("--operator-key", "short"),
        ("--contact", "javascript:alert(1)"),
        ("--contact", "//race.test"),
        ("--keep-raced", "nan"),
        ("--keep-unraced", "-1"),
    ],
)
def test_a_setting_that_could_not_work_is_named(flag, value, tmp_path):
    # A folder is no database, so not even a value that was let through starts a server.
    result = CliRunner().invoke(serve, [flag, value, "--port=0", f"--database={tmp_path}"])
    assert result.exit_code == 2
    assert f"Invalid value for '{flag}'" in result.stderr


@pytest.fixture
def follow(tmp_path):
    """Run the block of the manual that starts so, as written, and tell whether it succeeded."""

    async def run(start, *programs, **env):
        [block] = [block for block in markdown.blocks(MANUAL, "sh") if block.startswith(start)]
        path = os.pathsep.join(map(str, [Path(sys.executable).parent, *programs, os.defpath]))
        env = environment({"PATH": path, **env})
        shell = ["sh", "-c", block]
        done = await asyncio.to_thread(subprocess.run, shell, cwd=tmp_path, env=env, umask=0o022)
        return done.returncode == 0

    return run


async def has(server, *rooms):
    return [(await server.get(f"/api/rooms/{room.code}")).status == 200 for room in rooms]


async def test_its_sqlite_restore_loses_nothing_however_often_it_is_used(
    start_server, follow, tmp_path
):
    server = await start_server(database=tmp_path / "spider-race.db")
    early, later = await server.create_room(), []
    assert await follow("spider-race backup")
    assert not await follow("spider-race restore")
    for _ in range(2):
        later.append(await server.create_room())
        await server.kill()
        assert await follow("spider-race restore")
        await server.start()
        assert await has(server, early, later[-1]) == [True, False]

    kept = [await start_server(database=file) for file in tmp_path.glob("replaced-*/*.db")]
    assert sorted([await has(old, *later) for old in kept]) == [[False, True], [True, False]]


async def test_its_postgresql_dump_is_private_and_restores_without_the_secret(
    start_nodes, url, follow, tmp_path
):
    async def pg(start):
        return await follow(start, need_postgres(), SPIDER_RACE_DATABASE=url)

    async def secret():
        db = await asyncpg.connect(url)
        try:
            return await db.fetchval("SELECT secret FROM spider_race.links")
        finally:
            db.terminate()

    [node], dump = await start_nodes(1), tmp_path / "monday.dump"
    early, first = await node.create_room(), await secret()
    assert await pg("(umask")
    assert stat.S_IMODE(dump.stat().st_mode) == 0o600
    reading = [need_postgres() / "pg_restore", "--file=-", dump]
    text = await asyncio.to_thread(subprocess.check_output, reading, text=True)
    assert (early.code in text, first in text) == (True, False)

    for _ in range(2):
        late = await node.create_room()
        assert not await pg("(umask")
        await node.stop()
        assert await pg("pg_restore")
        await node.start()
        assert await has(node, early, late) == [True, False]
    assert await secret() not in (None, first)


async def test_its_postgresql_restore_of_an_older_dump_needs_an_empty_database(
    start_server, postgres, url, follow
):
    async def pg(start, database):
        return await follow(start, need_postgres(), SPIDER_RACE_DATABASE=database)

    await released.restore(url)
    assert await pg("(umask", url)
    node = await start_server(database=url)
    room = await node.create_room()
    await node.stop()
    assert not await pg("pg_restore", url)
    await node.start()
    assert await has(node, room) == [True]
    assert await pg("pg_restore", postgres.new_database())
