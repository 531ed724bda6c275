import asyncio
import random
import resource
import sqlite3
import stat
import sys
from contextlib import closing, contextmanager

import pytest

from spider_race.store import StoreError, describe, open_store
from spider_race.store.sqlite import file
from tests.store.rooms import adding, owned
from tests.support.waiting import eventually


def run_sql(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(sql).fetchall()


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@contextmanager
def full_disk():
    """No file may grow. Python ignores SIGXFSZ, so writes just fail."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


async def assert_refused_untouched(path, reason):
    before = files_in(path.parent)
    with pytest.raises(StoreError, match=reason):
        await open_store(str(path))
    assert files_in(path.parent) == before


async def test_a_database_from_a_newer_release_is_refused(opened, path):
    await (await opened(path)).close()
    run_sql(path, f"PRAGMA user_version = {len(file.MIGRATIONS) + 1}")
    await assert_refused_untouched(path, "newer release")


async def test_the_database_of_another_program_is_refused(path):
    run_sql(path, "CREATE TABLE recipes (name)")
    await assert_refused_untouched(path, "not a Spider Race database")


async def test_a_file_of_another_kind_is_refused(path):
    path.write_text("A shopping list.\n" * 100)
    await assert_refused_untouched(path, "not a database")


@pytest.mark.parametrize("name", ["missing/rooms.db", "."])
async def test_a_path_that_cannot_be_a_database_is_named_in_one_line(tmp_path, name):
    with pytest.raises(StoreError, match=rf"\ACannot open the database {tmp_path}.*\Z"):
        await open_store(str(tmp_path / name))


@pytest.mark.parametrize("database", ["", ":memory:", "mysql://spider:secret@127.0.0.1/db"])
async def test_other_kinds_of_database_are_refused(database):
    with pytest.raises(StoreError, match="path of a SQLite file or a postgresql:// URL"):
        await open_store(database)


async def test_any_file_name_will_do(opened, tmp_path):
    path = tmp_path / "é 100% #1?.db"
    await owned(await opened(path))
    assert run_sql(path, "SELECT code FROM rooms") == [("ROOM",)]
    assert describe(str(path)) == str(path)


async def test_the_files_are_private(opened, path):
    await owned(await opened(path))
    assert {stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()} == {0o600}


def test_a_commit_waits_for_the_disk(path):
    with file.sole_writer(path) as db:
        modes = db.execute("SELECT * FROM pragma_journal_mode, pragma_synchronous").fetchone()
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)
    assert modes == ("wal", 2)  # 2 is FULL.


async def test_an_older_database_is_migrated_whole_or_not_at_all(opened, path, monkeypatch):
    store = await opened(path)
    await owned(store)
    await store.close()
    released, step = file.MIGRATIONS, "ALTER TABLE rooms ADD note DEFAULT 'new'"

    monkeypatch.setattr(file, "MIGRATIONS", [*released, f"{step}; SELECT nonsense"])
    await assert_refused_untouched(path, "nonsense")
    monkeypatch.setattr(file, "MIGRATIONS", [*released, step])
    for _ in range(2):
        await (await opened(path)).close()
    assert run_sql(path, "SELECT code, note FROM rooms") == [("ROOM", "new")]


HOLDER = """
import asyncio, sys
from spider_race.store import Append, open_store

async def main():
    store = await open_store(sys.argv[1])
    await store.create("ROOM", 0, b"first", 0)
    lease = await store.claim("ROOM")
    await store.append([Append("ROOM", lease.epoch, 1, [(0, b"a")], True, True)], 10)
    await store.append([Append("ROOM", lease.epoch, 2, [(0, b"b")], True, True)], 20)
    await store.create("GONE", 0, b"first", 0)
    await store.delete("GONE")
    await store.clear("GONE")  # The lock must outlast the VACUUM that follows.
    print("stored", flush=True)
    sys.stdin.read()

asyncio.run(main())
"""


async def test_a_second_server_is_refused_by_any_name_until_the_first_is_killed(opened, path):
    link = path.with_name("link.db")
    link.symlink_to(path)
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    first = await asyncio.create_subprocess_exec(sys.executable, "-c", HOLDER, path, **pipes)
    try:
        assert await first.stdout.readline() == b"stored\n"
        with pytest.raises(StoreError, match="Another server"):
            await opened(link)
        path.with_name("rooms.db-lock").unlink()
        with pytest.raises(StoreError, match="Another server"):
            await opened(path)

        hard = path.with_name("hard.db")
        hard.hardlink_to(path)
        with pytest.raises(StoreError, match="hard link"):
            await opened(hard)
        path.unlink()
        with pytest.raises(StoreError, match="Another server"):
            await opened(hard)
        hard.rename(path)
    finally:
        first.kill()
        await first.wait()

    store = await opened(path)
    assert await store.orphans(0, limit=10) == ["ROOM"]
    lease = await store.claim("ROOM")
    assert (lease.head, lease.seen_at) == (3, 20)
    assert await store.read("ROOM", 0) == [b"first", b"a", b"b"]


READER = """
import sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.execute("BEGIN")
print(db.execute("SELECT code FROM rooms").fetchone()[0], flush=True)
sys.stdin.read()
"""


async def test_a_server_restarts_while_a_backup_or_a_shell_is_reading(opened, path):
    store = await opened(path)
    await owned(store)
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    reader = await asyncio.create_subprocess_exec(sys.executable, "-c", READER, path, **pipes)
    try:
        assert await reader.stdout.readline() == b"ROOM\n"
        await store.close()
        store = await opened(path)
        assert await store.append([adding(await store.claim("ROOM"), b"next")], 0) == set()
    finally:
        reader.kill()
        await reader.wait()
    assert await store.read("ROOM", 0) == [b"first", b"next"]


async def test_a_second_server_is_refused_a_new_file_under_the_firsts_name(opened, path):
    await owned(await opened(path))
    path.unlink()
    with pytest.raises(StoreError, match="Another server"):
        await opened(path)


@pytest.mark.parametrize("busy", [False, True], ids=["one statement", "a transaction"])
async def test_a_full_disk_stores_nothing_and_work_resumes_when_there_is_room(opened, path, busy):
    store = await opened(path)
    lease = await owned(store)
    with full_disk():
        with pytest.raises(StoreError, match="Cannot write"):
            await store.append([adding(lease, b"lost", busy=busy)], 0)
        with pytest.raises(StoreError, match="Cannot write"):
            await store.ping()
        assert await store.read("ROOM", 0) == [b"first"]
    await store.ping()
    assert await store.append([adding(lease, b"kept", busy=busy)], 0) == set()
    await store.close()
    assert await (await opened(path)).read("ROOM", 0) == [b"first", b"kept"]


async def test_a_long_read_holds_up_no_commit(opened, path):
    store = await opened(path)
    lease = await owned(store)
    with closing(sqlite3.connect(path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM chunks").fetchall()
        assert await store.append([adding(lease, b"next", busy=True)], 0) == set()


async def test_claiming_and_sleeping_write_nothing(opened, path):
    store = await opened(path)
    lease = await owned(store)
    await store.append([adding(lease, b"x", due_at=10)], 0)
    await store.renew([lease], 0)
    with full_disk():
        assert await store.renew([await store.claim("ROOM")], 5) == set()
        assert await store.orphans(5, limit=10) == []
        await store.ping()


@pytest.mark.parametrize("how", ["deleted", "rewritten"])
async def test_text_that_is_taken_out_is_in_no_file(opened, path, how):
    store, rng = await opened(path), random.Random(0)
    leases = [await owned(store, room) for room in ("LEFT", "ROOM", "TOP")]
    for head in range(1, 400):
        texts = [b"kept", b"unspeakable", b"kept"]
        appends = [
            adding(lease, text + b"." * rng.choice([5, 50, 5000]), head=head, stream=head % 3)
            for lease, text in zip(leases, texts, strict=True)
        ]
        await store.append(appends, 0)
        if head % 20 == 0:
            await store.change()
    assert b"unspeakable" in b"".join(files_in(path.parent).values())
    if how == "deleted":
        await store.delete("ROOM")
        await store.clear("ROOM")
    else:
        await store.rewrite(leases[1], lambda chunk: chunk.replace(b"unspeakable", b""))
    everything = b"".join(files_in(path.parent).values())
    assert (everything.count(b"unspeakable"), b"kept" in everything) == (0, True)


async def test_a_reader_only_puts_off_the_clearing_of_the_log(opened, path):
    store = await opened(path)
    await store.append([adding(await owned(store), b"unspeakable")], 0)
    with closing(sqlite3.connect(path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM chunks").fetchall()
        assert await store.delete("ROOM")
        await store.clear("ROOM")

    async def is_gone():
        await store.renew([], 0)
        return b"unspeakable" not in b"".join(files_in(path.parent).values())

    await eventually(is_gone)


@pytest.mark.parametrize("table", ["inbox", "rooms", "chunks"])
async def test_a_damaged_page_fails_the_check_with_the_way_back(opened, path, table):
    store = await opened(path)
    await store.append([adding(await owned(store), b"x")], 0)
    await store.ping()
    run_sql(path, "PRAGMA wal_checkpoint(TRUNCATE)")
    [(page,)] = run_sql(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    with pytest.raises(StoreError, match=r"rooms\.db is damaged.*restore a backup"):
        await store.ping()


@pytest.mark.parametrize("name", ["rooms.db", "rooms.db-wal"])
async def test_nothing_is_acknowledged_into_a_deleted_file(opened, path, name):
    store = await opened(path)
    lease = await owned(store)
    path.with_name(name).unlink()
    for call in (store.append([adding(lease, b"lost")], 0), store.ping()):
        with pytest.raises(StoreError, match=f"{name} was deleted.*restore a backup"):
            await call
