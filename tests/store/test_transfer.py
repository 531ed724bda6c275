import stat

import pytest

from spider_race.history import player_history
from spider_race.history.ledger import CLAIMED, NAMED
from spider_race.runtime.node.uptime import served_until
from spider_race.store import players
from spider_race.store.sql import Change
from tests.store.commands import assert_refused, command
from tests.store.rooms import adding, owned, raced
from tests.support.server.postgres import PASSWORD


@pytest.fixture
async def served(opened, path):
    """An open store with a player, a room in mid-race and the code of a swept one."""
    store = await opened(path)
    swept, live = await owned(store, "SWEPT"), await owned(store, "LIVE")
    await store.append([adding(swept, raced=True), adding(live, b"a", busy=True, raced=True)], 0)
    await store.release([swept], 0)
    await store.sweep(1, 1)
    await players.create(store, "id", "Red", players.NewKey("hash", "program", "", 5))
    entries = [NAMED("red", "Red", None), CLAIMED("red", "id"), *raced(1, "red")]
    await store.append([adding(live, head=2, busy=True, entries=entries)], 0)
    await store.append([adding(live, b"b", head=2, stream=1, busy=True, raced=True)], 70)
    return store


async def assert_carries_on(store):
    [mine] = (await player_history.stats(store, await players.identify(store, "hash"))).suits
    assert (mine.played, mine.wins) == (1, 1)
    assert await players.ended(store, {"id", "hash", "revoked"}) == {"revoked"}
    assert await store.orphans(0, limit=10) == ["LIVE"]
    lease = await store.claim("LIVE")
    assert (lease.head, lease.seen_at) == (3, 70)
    assert await store.append([adding(lease, b"c", stream=1)], 80) == set()
    assert await store.read("LIVE", 0) == [b"first", b"a"]
    assert await store.read("LIVE", 1) == [b"b", b"c"]
    assert await store.claim("SWEPT") is None
    assert not await store.create("SWEPT", 0, b"again", 0)


async def test_a_backup_is_one_private_file_that_carries_on(opened, served, path, tmp_path_factory):
    backup = tmp_path_factory.mktemp("backups") / "monday.db"
    assert (await command("backup", path, backup)).exit_code == 0
    assert list(backup.parent.iterdir()) == [backup]
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    await assert_carries_on(await opened(backup))


async def test_a_backup_overwrites_nothing(served, path):
    await assert_refused("exists already", "backup", path, path)
    assert await served.read("LIVE", 1) == [b"b"]


async def test_a_backup_needs_a_sqlite_database_and_a_folder(served, path, tmp_path):
    (tmp_path / "empty").touch()
    target = tmp_path / "backup.db"
    await assert_refused("no database at", "backup", tmp_path / "typo.db", target)
    await assert_refused("not a Spider Race database", "backup", tmp_path / "empty", target)
    await assert_refused("pg_dump", "backup", f"postgresql://spider:{PASSWORD}@db/rooms", target)
    await assert_refused("No such file", "backup", path, tmp_path / "missing/backup.db")
    assert not target.exists()


async def test_a_copy_carries_on_beside_the_rooms_already_there(opened, served, path, url):
    await served.close()
    target = await opened(url)
    await owned(target, "OTHER")
    result = await command("copy", path, url)
    assert result.output.startswith("Copied 1 room to postgresql://127.0.0.1")
    await assert_carries_on(target)
    assert await target.read("OTHER", 0) == [b"first"]


async def test_a_copy_knows_when_its_server_stopped(opened, served, path, url):
    noted = "INSERT INTO uptimes SELECT * FROM given"
    await served.change(Change("since bigint, until bigint", noted, [(10, 70)]))
    await served.close()
    await command("copy", path, url)
    assert await served_until(await opened(url), 100) == 70


async def test_a_clash_of_codes_copies_nothing(opened, served, path, url):
    await served.close()
    target = await opened(url)
    await owned(target, "SWEPT")
    await assert_refused("Nothing was copied", "copy", path, url)
    assert await target.claim("LIVE") is None


async def test_a_copy_needs_a_stopped_server_and_its_arguments_in_order(served, path, url):
    await assert_refused("Another server", "copy", path, url)
    await assert_refused("SQLite file first", "copy", url, path)
    await assert_refused("no database at", "copy", path.with_name("typo.db"), url)


@pytest.fixture
async def backup(served, path):
    await served.close()
    await command("backup", path, path.with_name("monday.db"))
    return path.with_name("monday.db")


@pytest.mark.parametrize("fate", ["garbage", "cut short", "emptied", "deleted"])
async def test_a_restore_replaces_a_ruined_database_and_its_log(opened, backup, path, fate):
    later = await opened(path)
    await later.delete("LIVE")
    await owned(later, "LATER")
    log = path.with_name("rooms.db-wal").read_bytes()
    await later.close()
    path.with_name("rooms.db-wal").write_bytes(log)
    ruins = {"garbage": b"garbage" * 999, "cut short": path.read_bytes()[:5000]}
    path.write_bytes(ruins.get(fate, b""))
    if fate == "deleted":
        path.unlink()
    assert (await command("restore", backup, path)).exit_code == 0
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert [kept.read_bytes() for kept in path.parent.glob("replaced-*/*-wal")] == [log]
    await assert_carries_on(await opened(path))


async def test_a_restore_that_is_refused_changes_nothing(opened, backup, path):
    half = path.with_name("half.db")
    half.write_bytes(backup.read_bytes()[: backup.stat().st_size // 2])
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    await assert_refused("malformed", "restore", half, path)
    await assert_refused("no database at", "restore", path.with_name("typo.db"), path)
    await assert_refused("Cannot restore", "restore", backup, path.parent)
    await assert_refused("pg_restore", "restore", backup, f"postgresql://spider:{PASSWORD}@db/x")
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before

    running = await opened(path)
    await assert_refused("Another server", "restore", backup, path)
    await assert_carries_on(running)
    path.unlink()
    await assert_refused("Another server", "restore", backup, path)
