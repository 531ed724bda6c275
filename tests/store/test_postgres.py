import asyncio
import sys
import traceback

import asyncpg
import pytest

from spider_race.history.backfill import fill_ledger
from spider_race.history.ledger import NAMED
from spider_race.store import Elsewhere, Lease, StoreError, describe, open_store
from spider_race.store.postgres import session
from tests.store.rooms import adding, owned
from tests.support.released import restore
from tests.support.server.postgres import PASSWORD, free_port
from tests.support.waiting import PATIENCE, eventually


@pytest.fixture
async def north(opened, url):
    return await opened(url, "north:1")


@pytest.fixture
async def south(opened, url):
    return await opened(url, "south:1")


@pytest.fixture
async def admin(url):
    db = await asyncpg.connect(url, server_settings={"search_path": "spider_race"})
    yield db
    db.terminate()


async def expire_leases(admin):
    await admin.execute("UPDATE rooms SET expires = now()")


async def test_a_held_room_is_found_at_its_owners_address_until_it_is_released(north, south):
    lease = await owned(north)
    assert await south.claim("ROOM") == Elsewhere("north:1")
    await north.release([lease], 0)
    assert isinstance(await south.claim("ROOM"), Lease)
    assert await north.claim("ROOM") == Elsewhere("south:1")


async def test_of_many_nodes_that_claim_a_room_one_gets_it(opened, url):
    nodes = [await opened(url, f"node:{number}") for number in range(6)]
    for room in "ABCDE":
        await nodes[0].create(room, 0, b"first", 0)
        claims = await asyncio.gather(*(node.claim(room) for node in nodes))
        [winner] = [number for number, claim in enumerate(claims) if isinstance(claim, Lease)]
        assert claims.count(Elsewhere(f"node:{winner}")) == 5


async def test_a_lease_runs_out_by_the_databases_clock_and_shuts_out_its_owner(north, south):
    lease = await owned(north)
    await north.append([adding(lease, b"go", busy=True)], 0)
    await north.renew([lease], 10**15)
    assert await eventually(lambda: south.orphans(0, limit=10)) == ["ROOM"]
    assert (await south.claim("ROOM")).head == 2
    assert await north.append([adding(lease, b"late", head=2)], 0) == {"ROOM"}
    assert await north.renew([lease], 0) == {"ROOM"}
    assert await south.read("ROOM", 0) == [b"first", b"go"]


@pytest.mark.parametrize("route", ["url", "bounced"])
async def test_a_dead_nodes_rooms_are_free_without_waiting_for_its_leases(
    request, opened, admin, route
):
    url = request.getfixturevalue(route)
    north, south = await opened(url, "north:1"), await opened(url, "south:1")
    lease = await owned(north)
    await north.append([adding(lease, b"go", busy=True, entries=[NAMED("p1", "Red", None)])], 0)
    await admin.execute("UPDATE rooms SET expires = now() + '1 day'")
    assert await south.claim("ROOM") == Elsewhere("north:1")
    assert await south.orphans(0, limit=10) == []
    await north.close()
    assert await eventually(lambda: south.orphans(0, limit=10)) == ["ROOM"]
    assert (await south.claim("ROOM")).head == 2


async def test_an_owner_keeps_a_lapsed_room_that_nobody_took(north, south, admin):
    lease = await owned(north)
    await expire_leases(admin)
    assert await north.renew([lease], 0) == set()
    assert await south.claim("ROOM") == Elsewhere("north:1")


async def test_an_append_that_began_before_a_takeover_committed_is_refused(north, south, admin):
    lease = await owned(north)
    async with admin.transaction():
        await admin.execute("UPDATE rooms SET epoch = epoch + 1")
        late = asyncio.create_task(north.append([adding(lease, b"late")], 0))
        waiting = "SELECT true FROM pg_locks WHERE NOT granted"
        await eventually(lambda: late.done() or admin.fetchval(waiting))
    assert await late == {"ROOM"}
    assert await south.read("ROOM", 0) == [b"first"]


async def test_a_rewrite_and_a_deletion_that_meet_both_end(north, south, admin):
    async def are_waiting(count):
        return await admin.fetchval("SELECT count(*) FROM pg_locks WHERE NOT granted") == count

    lease = await owned(north)
    async with admin.transaction():
        await admin.execute("SELECT FROM chunks FOR UPDATE")
        rewriting = asyncio.create_task(north.rewrite(lease, bytes.upper, races=False))
        await eventually(lambda: are_waiting(1))
        deleting = asyncio.create_task(south.delete("ROOM"))
        await eventually(lambda: are_waiting(2))
    assert await asyncio.gather(rewriting, deleting) == [True, True]


async def test_a_queue_of_slow_reads_holds_up_neither_leases_nor_the_health_check(
    north, admin, monkeypatch
):
    monkeypatch.setattr(session, "TIMEOUT", 2 * PATIENCE)
    lease = await owned(north)
    async with admin.transaction(), asyncio.timeout(PATIENCE):
        await admin.execute("LOCK TABLE chunks")
        reads = asyncio.gather(*(north.read("ROOM", 0) for _ in range(20)))
        await eventually(lambda: admin.fetchval("SELECT true FROM pg_locks WHERE NOT granted"))
        assert await north.renew([lease], 0) == set()
        assert await north.orphans(0, limit=10) == []
        await north.ping()
    assert await reads == [[b"first"]] * 20


async def test_nodes_that_start_together_migrate_once_and_share_a_secret(opened, postgres, url):
    nodes = await asyncio.gather(*(opened(url) for _ in range(8)))
    assert len({node.secret for node in nodes}) == 1
    assert (await opened(postgres.new_database())).secret != nodes[0].secret


async def test_an_older_database_is_migrated_whole_or_not_at_all(
    opened, url, north, admin, monkeypatch
):
    await owned(north)
    released, step = session.MIGRATIONS, "ALTER TABLE rooms ADD note text DEFAULT 'new'"
    monkeypatch.setattr(session, "MIGRATIONS", [*released, step, "SELECT nonsense"])
    with pytest.raises(StoreError, match="nonsense"):
        await opened(url)
    monkeypatch.setattr(session, "MIGRATIONS", [*released, step])
    await asyncio.gather(opened(url), opened(url))
    assert await admin.fetchval("SELECT note FROM rooms") == "new"


async def test_a_database_from_a_newer_release_is_refused(opened, url, north, admin):
    newer = await admin.fetchval("UPDATE cluster SET version = version + 1 RETURNING version")
    with pytest.raises(StoreError, match="newer release"):
        await opened(url)
    assert await admin.fetchval("SELECT version FROM cluster") == newer


@pytest.mark.parametrize("mode", ["fast", "immediate"])
async def test_work_resumes_after_a_restart(postgres, north, mode):
    lease = await owned(north)
    await north.append([adding(lease, b"before")], 0)
    with postgres.stopped(mode):
        with pytest.raises(StoreError):
            await north.append([adding(lease, b"lost", head=2)], 0)
        with pytest.raises(StoreError):
            await north.ping()
    await north.ping()
    assert await north.append([adding(lease, b"after", head=2)], 0) == set()
    assert await north.read("ROOM", 0) == [b"first", b"before", b"after"]


async def test_a_frozen_database_is_an_error_and_not_a_hang(postgres, north):
    lease = await owned(north)
    await north.renew([lease], 0)
    with postgres.frozen():
        calls = north.append([adding(lease, b"maybe")], 0), north.renew([lease], 0), north.ping()
        for outcome in await asyncio.gather(*calls, return_exceptions=True):
            assert "did not answer in time" in str(outcome)
    lease = await north.claim("ROOM")
    assert await north.append([adding(lease, b"next")], 0) == set()


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("spider:", "nobody:", "password authentication failed"),
        ("/test", "/missing", "does not exist"),
        ("@127.0.0.1", "", "malformed"),
        (PASSWORD, f"{PASSWORD}/x", "malformed"),
    ],
)
async def test_a_wrong_url_gets_one_line_without_the_password(url, old, new, reason):
    with pytest.raises(StoreError, match=rf"\A.*{reason}.*\Z") as caught:
        await open_store(url.replace(old, new))
    assert PASSWORD not in "".join(traceback.format_exception(caught.value))


async def test_a_url_written_for_libpq_works(opened, url):
    options = "connect_timeout=10&keepalives=1&keepalives_idle=30&gssencmode=disable&sslmode=prefer"
    await (await opened(f"{url}?{options}&channel_binding=prefer&options=-c%20jit%3Don")).ping()


@pytest.mark.parametrize(
    "bounced",
    [
        "pool_mode = transaction",
        "pool_mode = transaction\nserver_round_robin = 1",
        "pool_mode = transaction\ndefault_pool_size = 1",
        "pool_mode = statement",
    ],
    indirect=True,
)
async def test_a_pooler_that_shares_sessions_is_refused_and_left_as_it_was(bounced, admin):
    others = [await asyncpg.connect(bounced, statement_cache_size=0) for _ in range(2)]
    await asyncio.gather(*(db.execute("SELECT pg_sleep(0.2)") for db in others))  # Fills the pool.
    with pytest.raises(StoreError, match=r"\A.*pooler in transaction mode.*\Z"):
        await open_store(bounced)
    state = "SELECT current_setting('search_path'), count(*) FROM pg_prepared_statements"
    for db in others:
        assert tuple(await db.fetchrow(state)) == ('"$user", public', 0)
        db.terminate()
    assert not await admin.fetch("SELECT FROM pg_namespace WHERE nspname = 'spider_race'")


@pytest.mark.parametrize(
    ("bounced", "fit"),
    [(f"pool_mode = session\ndefault_pool_size = {size}", size // 6) for size in (1, 5, 6)],
    indirect=["bounced"],
)
async def test_a_node_for_which_a_session_pool_has_no_room_is_told_so(opened, bounced, fit):
    for _ in range(fit):
        await (await opened(bounced)).ping()
    with pytest.raises(StoreError, match="pool needs six for each node"):
        await opened(bounced)


@pytest.mark.parametrize("bounced", ["pool_mode = session\ndefault_pool_size = 6"], indirect=True)
async def test_an_upgrade_needs_no_seventh_connection(opened, url, bounced):
    await restore(url)
    await fill_ledger(store := await opened(bounced))
    assert await store.query("SELECT 1 FROM results")


async def test_a_user_needs_only_a_schema_that_an_administrator_made(opened, url, admin):
    await admin.execute(f"CREATE USER tenant PASSWORD '{PASSWORD}'")
    theirs = url.replace("spider:", "tenant:")
    with pytest.raises(StoreError, match="permission denied"):
        await opened(theirs)
    await admin.execute("CREATE SCHEMA spider_race AUTHORIZATION tenant")
    assert await owned(await opened(theirs))


@pytest.mark.parametrize(
    "statement",
    [
        "INSERT INTO rooms (code, {length}, seen_at) VALUES ('NEW', 1, 0)",
        "UPDATE rooms SET seen_at = 0 WHERE {owner} IS NOT NULL",
        "UPDATE rooms SET {length} = {length} WHERE false",
    ],
    ids=["a new room", "whatever needs a lease", "the health check"],
)
@pytest.mark.parametrize(
    ("schema", "length", "owner"), [(1, "head", "owner"), (2, "length", "node")]
)
async def test_a_running_node_of_an_earlier_release_can_write_to_no_room(
    opened, url, admin, statement, schema, length, owner
):
    statement = statement.format(length=length, owner=owner)
    await restore(url, schema)
    await admin.fetch(statement)
    await opened(url)
    with pytest.raises(asyncpg.UndefinedColumnError):
        await admin.fetch(statement)


async def test_an_absent_server_gets_one_line():
    with pytest.raises(StoreError, match=r"\ACannot use the database postgresql://127.0.0.1.*\Z"):
        await open_store(f"postgresql://spider@127.0.0.1:{free_port()}/rooms")


async def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    with pytest.raises(StoreError, match="postgres extra"):
        await open_store(f"postgresql://127.0.0.1:{free_port()}/rooms")


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("postgresql://spider:secret@db:5432/rooms", "postgresql://db:5432/rooms"),
        ("postgres://db/rooms?password=secret", "postgres://db/rooms"),
        ("postgresql://spider:se/cr@et@db/rooms", "postgresql://db/rooms"),
        ("postgresql://spider:se?cret@db/rooms", "postgresql://..."),
        ("postgresql://db/rooms?password=se@cret", "postgresql://..."),
    ],
)
def test_a_url_is_described_without_its_password(given, shown):
    assert describe(given) == shown
