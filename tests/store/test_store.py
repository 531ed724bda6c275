"""What both stores promise. Every test runs on SQLite and on PostgreSQL."""

import asyncio
import random
from collections import defaultdict

import pytest

from spider_race.store import Append, StoreError, players
from tests.store.rooms import adding, owned
from tests.support.waiting import eventually


async def test_a_code_is_taken_once(store):
    made = await asyncio.gather(*(store.create("ROOM", 0, bytes([n]), 0) for n in range(8)))
    assert made.count(True) == 1
    assert await store.read("ROOM", 0) == [bytes([made.index(True)])]


@pytest.mark.parametrize("room", ["NONE", "", "'; DROP TABLE rooms; --", "蜘蛛"])
async def test_an_unknown_room_has_no_lease_and_no_chunks(store, room):
    await owned(store)
    assert await store.claim(room) is None
    assert await store.read(room, 0) == []


@pytest.mark.parametrize("stream", [1, -1, 2**40, 10**30])
async def test_an_unknown_stream_is_empty(store, stream):
    await owned(store)
    assert await store.read("ROOM", stream) == []


async def test_streams_and_rooms_keep_their_own_chunks_in_order(store):
    red, blue = await owned(store, "RED"), await owned(store, "BLUE")
    mixed = Append("RED", red.epoch, red.head, [(1, b"a"), (0, b"b"), (1, b"c")], False, False)
    assert await store.append([mixed, adding(blue, b"d", stream=1)], 0) == set()
    assert await store.read("RED", 0) == [b"first", b"b"]
    assert await store.read("RED", 1) == [b"a", b"c"]
    assert await store.read("BLUE", 1) == [b"d"]
    assert (await store.claim("RED")).head == 4


async def test_a_chunk_may_hold_any_bytes(store):
    chunks = [b"", b"\0'\\", random.randbytes(1_000_000)]
    await store.append([adding(await owned(store), *chunks, stream=1)], 0)
    assert await store.read("ROOM", 1) == chunks


async def test_the_last_few_chunks_come_oldest_first(store):
    await store.append([adding(await owned(store), b"a", b"b")], 0)
    assert await store.read("ROOM", 0, last=0) == []
    assert await store.read("ROOM", 0, last=2) == [b"a", b"b"]
    assert await store.read("ROOM", 0, last=9) == [b"first", b"a", b"b"]


async def test_a_reader_can_skip_what_it_has(store):
    lease = await owned(store)
    await store.append([adding(lease, b"a", b"b", busy=True)], 0)
    await store.append([adding(lease, b"c", head=3, busy=True)], 0)
    assert await store.read("ROOM", 0, skip=2) == [b"b", b"c"]
    assert await store.read("ROOM", 0, skip=4) == []


async def test_a_new_claim_shuts_out_the_old_lease(store):
    old = await owned(store)
    new = await store.claim("ROOM")
    assert new.epoch > old.epoch
    assert await store.append([adding(old, b"late")], 0) == {"ROOM"}
    assert await store.renew([old], 0) == {"ROOM"}
    await store.release([old], 0)
    assert await store.renew([new], 0) == set()
    assert await store.append([adding(new, b"next")], 0) == set()
    assert await store.read("ROOM", 0) == [b"first", b"next"]


async def test_a_repeated_append_is_left_out_while_other_rooms_commit(store):
    red, blue = await owned(store, "RED"), await owned(store, "BLUE")
    await store.append([adding(red, b"once")], 0)
    assert await store.append([adding(red, b"once"), adding(blue, b"fine")], 0) == {"RED"}
    assert await store.read("RED", 0) == [b"first", b"once"]
    assert await store.read("BLUE", 0) == [b"first", b"fine"]


async def test_a_released_lease_is_worth_nothing(store):
    lease = await owned(store)
    await store.release([lease], 0)
    assert await store.append([adding(lease, b"late")], 0) == {"ROOM"}
    assert await store.renew([lease], 0) == {"ROOM"}


async def test_nothing_to_do_is_no_error(store):
    assert await store.append([], 0) == set()
    assert await store.renew([], 0) == set()
    await store.release([], 0)


async def test_a_busy_room_remembers_when_its_clock_last_ran(store):
    lease = await owned(store)
    await store.append([adding(lease, b"a", busy=True)], 1_000)
    await store.append([adding(lease, b"b", head=2, busy=True)], 2_000)
    lease = await store.claim("ROOM")
    assert lease.seen_at == 2_000
    await store.append([adding(lease, b"c", busy=True)], 2_500)
    await store.renew([lease], 3_000)
    lease = await store.claim("ROOM")
    assert lease.seen_at == 3_000
    await store.release([lease], 4_000)
    assert (await store.claim("ROOM")).seen_at == 4_000


async def test_that_time_is_by_the_latest_owners_clock_even_if_it_is_behind(store):
    await store.append([adding(await owned(store), b"a", busy=True)], 9_000)
    await store.append([adding(await store.claim("ROOM"), b"b", busy=True)], 5_000)
    lease = await store.claim("ROOM")
    assert lease.seen_at == 5_000
    await store.renew([lease], 3_000)
    lease = await store.claim("ROOM")
    assert lease.seen_at == 3_000
    await store.release([lease], 1_000)
    assert (await store.claim("ROOM")).seen_at == 1_000


async def test_only_a_busy_room_without_an_owner_is_an_orphan(store):
    kept, left, idle = [await owned(store, room) for room in ("KEPT", "LEFT", "IDLE")]
    await store.append([adding(lease, b"go", busy=True) for lease in (kept, left, idle)], 0)
    await store.append([adding(idle, head=2, busy=False)], 0)
    await store.release([left, idle], 0)
    assert await store.orphans(0, limit=10) == ["LEFT"]


async def test_a_busy_room_that_is_claimed_but_never_renewed_is_an_orphan_again(store, monkeypatch):
    """That is what a load leaves behind when it fails half way."""
    stranded, kept = await owned(store, "STRANDED"), await owned(store, "KEPT")
    await store.append([adding(lease, b"go", busy=True) for lease in (stranded, kept)], 0)
    module = type(getattr(store, "_writer", store)).__module__
    monkeypatch.setattr(f"{module}.LEASE", 0)
    await store.claim("STRANDED")
    kept = await store.claim("KEPT")
    monkeypatch.setattr(f"{module}.LEASE", 3600)
    await store.renew([kept], 0)
    assert await eventually(lambda: store.orphans(0, limit=10)) == ["STRANDED"]


async def test_sleeping_rooms_are_woken_when_due_the_longest_overdue_first(store):
    times = {"LATE": 30, "SOON": 20, "FIRST": 10, "OWNED": 5, "NEVER": None}
    leases = {room: await owned(store, room) for room in times}
    await store.append([adding(leases[room], b"x", due_at=at) for room, at in times.items()], 0)
    await store.release([lease for lease in leases.values() if lease.room != "OWNED"], 0)
    assert await store.orphans(9, limit=10) == []
    assert await store.orphans(20, limit=10) == ["FIRST", "SOON"]
    assert await store.orphans(99, limit=2) == ["FIRST", "SOON"]
    lease = await store.claim("FIRST")
    await store.append([adding(lease, due_at=None)], 0)
    await store.release([lease], 0)
    assert await store.orphans(99, limit=2) == ["SOON", "LATE"]


async def test_a_sweep_leaves_a_room_that_is_due(store):
    lease = await owned(store)
    await store.append([adding(lease, b"x", due_at=10**13)], 0)
    await store.release([lease], 0)
    assert await store.sweep(100, 100) == 0


async def test_a_deleted_room_is_gone_with_its_owner_shut_out_and_its_code_retired(store):
    lease, other = await owned(store), await owned(store, "OTHER")
    await store.append([adding(lease, b"a", stream=1, busy=True), adding(other, b"b")], 0)
    assert await store.delete("ROOM")
    assert not await store.delete("ROOM")
    assert await store.append([adding(lease, b"late", head=2)], 0) == {"ROOM"}
    assert await store.renew([lease, other], 0) == {"ROOM"}
    assert await store.read("ROOM", 0) == await store.read("ROOM", 1) == []
    assert await store.claim("ROOM") is await store.revision("ROOM") is None
    assert await store.orphans(0, limit=10) == []
    await store.sweep(100, 100)
    assert not await store.create("ROOM", 0, b"again", 0)
    assert [code for code, _ in await store.rooms(limit=9)] == ["OTHER"]


async def test_what_a_race_needs_is_served_before_the_pages_that_were_asked_for_first(store):
    await store.create("ROOM", 0, b"first", 0)
    await store.revision("ROOM", urgent=True)
    slow = """
        WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 100000)
        SELECT count(*) FROM up
    """
    pages = [asyncio.create_task(store.query(slow)) for _ in range(20)]
    await asyncio.sleep(0)
    assert await players.identify(store, "a key") is None
    lease = await store.claim("ROOM")
    assert await store.read("ROOM", 0, urgent=True) == [b"first"]
    assert await store.append([adding(lease, b"next")], 0) == set()
    await store.ping()
    assert not pages[-1].done()
    await asyncio.gather(*pages)


async def test_a_long_stream_is_read_whole_from_any_chunk(store):
    stored = [b"%d" % number for number in range(4_001)]
    await store.append([adding(await owned(store), *stored, stream=1)], 0)
    for skip in (0, 1, 2_500):
        assert await store.read("ROOM", 1, skip=skip) == stored[skip:]


async def test_a_rewrite_can_leave_the_races_unread(store):
    lease = await owned(store)
    await store.append([adding(lease, b"first move", stream=1)], 0)
    assert await store.rewrite(lease, bytes.upper, races=False)
    assert [await store.read("ROOM", stream) for stream in (0, 1)] == [[b"FIRST"], [b"first move"]]


async def test_only_the_owner_rewrites_a_room_and_it_carries_on(store):
    old, other = await owned(store), await owned(store, "OTHER")
    lease = await store.claim("ROOM")
    await store.append([adding(lease, b"a first", b"b", stream=-1)], 0)
    assert not await store.rewrite(old, lambda chunk: b"")
    assert await store.revision("ROOM") == 0
    assert await store.rewrite(lease, lambda chunk: chunk.replace(b"first", b"1st"))
    assert await store.append([adding(lease, b"next", head=3)], 0) == set()
    assert await store.read("ROOM", 0) == [b"1st", b"next"]
    assert await store.read("ROOM", -1) == [b"a 1st", b"b"]
    assert await store.read(other.room, 0) == [b"first"]
    assert await store.revision("ROOM") == 1


async def test_rooms_are_listed_by_code_a_page_at_a_time(store):
    for room in "CAB":
        await store.create(room, 0, b"first", 7)
    assert [code for code, _ in await store.rooms(limit=2)] == ["A", "B"]
    assert await store.rooms(after="B", limit=2) == [("C", 7)]


async def test_a_sweep_takes_only_old_rooms_that_are_out_of_use(store):
    names = ("OLD", "RACED", "BUSY", "USED", "OWNED")
    old, raced, busy, used, _ = [await owned(store, room) for room in names]
    await store.append([adding(raced, b"x", raced=True), adding(busy, b"x", busy=True)], 0)
    await store.append([adding(raced, b"y", head=2, raced=False)], 0)
    await store.release([old, raced, busy], 0)
    await store.release([used], 100)
    assert await store.sweep(100, None) == 1
    assert [room for room in names if not await store.read(room, 0)] == ["OLD"]
    assert await store.create("OLD", 0, b"again", 0)


async def test_a_raced_room_can_be_swept_but_its_code_is_never_reused(store):
    lease = await owned(store)
    await store.append([adding(lease, b"race", stream=1, raced=True)], 0)
    await store.release([lease], 50)
    assert await store.sweep(100, 50) == 0
    assert await store.sweep(0, 51) == 1
    assert await store.sweep(100, 100) == 0
    assert await store.read("ROOM", 0) == await store.read("ROOM", 1) == []
    assert await store.claim("ROOM") is None
    assert not await store.create("ROOM", 0, b"again", 0)


async def test_a_sweep_takes_any_number_of_rooms(store):
    for number in range(45):
        await store.create(f"ROOM{number}", 0, b"first", 0)
    assert await store.sweep(1, None) == 45


async def test_a_long_history_is_all_there_after_reopening(opened, database):
    rng = random.Random(0)
    store = await opened(database)
    leases = [await owned(store, f"ROOM{number}") for number in range(30)]
    heads = {lease.room: lease.head for lease in leases}
    written = defaultdict(list)
    for now in range(300):
        appends = []
        for lease in rng.sample(leases, 30 if now == 299 else 10):
            stream = rng.randint(1, 2)
            chunks = [rng.randbytes(8) for _ in range(9 if now == 299 else rng.randint(1, 3))]
            appends.append(adding(lease, *chunks, stream=stream, head=heads[lease.room]))
            heads[lease.room] += len(chunks)
            written[lease.room, stream] += chunks
        assert await store.append(appends, now) == set()
        assert await store.read(lease.room, stream, last=5) == written[lease.room, stream][-5:]
    await store.release(leases, 300)
    await store.close()

    store = await opened(database)
    assert {key: await store.read(*key) for key in written} == written
    assert {room: (await store.claim(room)).head for room in heads} == heads


async def test_a_cancelled_append_is_settled_by_the_next_claim(store):
    lease = await owned(store)
    appending = asyncio.create_task(store.append([adding(lease, b"maybe")], 0))
    await asyncio.sleep(0)
    appending.cancel()
    lease = await store.claim("ROOM")
    assert await store.append([adding(lease, b"next")], 0) == set()
    assert len(await store.read("ROOM", 0)) == lease.head + 1


async def test_a_closed_store_says_so(store):
    await store.ping()
    await store.close()
    with pytest.raises(StoreError, match="closed"):
        await store.ping()
