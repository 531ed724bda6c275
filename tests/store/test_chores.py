"""Work that takes many transactions: none is long, and a failure between any two is made good."""

from itertools import count
from random import Random

import pytest

from benchmarks.ledger import entries_of
from spider_protocol.errors import Refused
from spider_race import facts
from spider_race.facts import chunks
from spider_race.history import archive, player_history
from spider_race.history.player_history import Bookmark
from spider_race.player import Player
from spider_race.rooms.redaction import Chat, Name
from spider_race.runtime import Hub, Policy
from spider_race.store import StoreError, base, entering
from spider_race.store.schema import OF_A_ROOM
from spider_race.store.sqlite import SqliteStore
from tests.store.rooms import adding
from tests.support.waiting import eventually

ME = Player("me", frozenset(["me"]), "Me", 0, "", "program", None, None)
BATCH = 5


@pytest.fixture
async def start_hub(store, monkeypatch):
    monkeypatch.setattr(base, "BATCH", BATCH)
    hubs = []

    async def restart():
        while hubs:
            await hubs.pop().close()
        hubs.append(Hub(store, Policy()))
        return hubs[0]

    yield restart
    await hubs[0].close()


async def chatty_room(hub):
    """The spectator's first name is only in the first line, and is quoted in the last."""
    store, code = hub.store, (await hub.create({})).room
    names = ["Rude", *["Ruder"] * (2 * BATCH)]
    lines = [facts.Said(at, "s1", name, "spectator", "Boo") for at, name in enumerate(names)]
    lines.append(facts.Said(99, "s2", "Red", "spectator", "Hush, Rude"))
    lease = await store.claim(code)
    stored = (chunks.encode([line]) for line in lines)
    await store.append([adding(lease, *stored, stream=facts.CHAT_STREAM)], hub.clock())
    await store.release([lease], hub.clock())
    return code


def fail_after(patch, store, writes):
    numbers = count()

    def failing(honest):
        async def write(*given):
            if next(numbers) >= writes:
                raise StoreError("The power is cut.")
            return await honest(*given)

        return write

    for name in ("change", "_replace"):
        patch.setattr(store, name, failing(getattr(store, name)))


async def chores_are_done(store):
    return not await store.query("SELECT 1 FROM chores")


async def chat_of(store, code):
    return {(said.name, said.text) for said in (await archive.read_room(store, code, 0)).chat}


@pytest.mark.parametrize("writes", [1, 2, 3])
@pytest.mark.parametrize(
    ("target", "left"),
    [
        (Name("Rude"), {("Player 1", "Boo"), ("Red", "Hush, ***")}),
        (Chat("boo"), {("Red", "Hush, Rude")}),
    ],
)
async def test_a_redaction_that_is_cut_short_is_finished_at_the_next_start(
    store, start_hub, monkeypatch, writes, target, left
):
    code = await chatty_room(hub := await start_hub())
    with monkeypatch.context() as patch:
        fail_after(patch, store, writes)
        with pytest.raises(StoreError):
            await hub.redactor.redact(code, target)
    await start_hub()
    await eventually(lambda: chores_are_done(store))
    assert await chat_of(store, code) == left


async def test_asking_again_finds_nothing_only_once_nothing_is_left(store, start_hub, monkeypatch):
    code = await chatty_room(hub := await start_hub())
    with monkeypatch.context() as patch:
        fail_after(patch, store, 3)
        with pytest.raises(StoreError):
            await hub.redactor.redact(code, Name("Rude"))
    assert {("Player 1", "Boo"), ("Red", "Hush, Rude")} < await chat_of(store, code)
    with pytest.raises(Refused):
        await hub.redactor.redact(code, Name("Rude"))
    assert await chat_of(store, code) == {("Player 1", "Boo"), ("Red", "Hush, ***")}


async def test_the_plan_leaves_sqlites_files_with_the_name(tmp_path):
    store = SqliteStore(tmp_path / "rooms.db")
    hub = Hub(store, Policy())
    try:
        await hub.redactor.redact(await chatty_room(hub), Name("Rude"))
        assert [file.name for file in tmp_path.iterdir() if b"Rude" in file.read_bytes()] == []
    finally:
        await hub.close()
        await store.close()


async def test_a_deleted_room_goes_in_batches_and_is_never_half_shown(
    store, start_hub, monkeypatch
):
    code = await chatty_room(await start_hub())
    await store.change(*entering([(code, [*entries_of(code, 8, ["me", "you"], Random(0))])]))

    async def size():
        return sum([len(await store.query(f"SELECT 1 FROM {table}")) for table in OF_A_ROOM])

    await store.clear(code)
    assert await store.delete(code)
    sizes = [await size()]
    while len(sizes) < 9:
        with monkeypatch.context() as patch:
            fail_after(patch, store, 1)
            with pytest.raises(StoreError):
                await store.clear(code)
        sizes.append(await size())
        assert 0 < sizes[-2] - sizes[-1] <= BATCH
        assert await store.read(code, facts.CHAT_STREAM) == []
        mine = await store.query("SELECT 1 FROM results WHERE player = 'me'")
        assert len(await player_history.results(store, ME, Bookmark(), 99)) == len(mine)
    await start_hub()
    await eventually(lambda: chores_are_done(store))
    assert await size() == 0
