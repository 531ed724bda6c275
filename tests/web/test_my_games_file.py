"""The export of a player's games is sent in parts, which must add up to the whole."""

import asyncio
from random import Random

from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from benchmarks.ledger import entries_of
from spider_race.player import Player
from spider_race.runtime import Clock
from spider_race.runtime.turns import Turns
from spider_race.store import entering
from spider_race.web import middleware
from spider_race.web.routes import my_games
from tests.support.waiting import PATIENCE
from tests.support.world.memory_store import MemoryStore

PLAYER = Player("me", frozenset(["me", "also me"]), 'A "name"', 7, "", "program", None, None)


def exporting(store):
    async def export(request):
        return await my_games.send_my_games(request, store, PLAYER)

    app = web.Application(middlewares=[middleware.in_turns(Turns(Clock()))])
    app.router.add_get("/", export)
    return TestClient(TestServer(app))


async def test_no_row_is_lost_or_doubled_where_two_parts_meet(monkeypatch):
    store, codes = MemoryStore(), [f"ROOM{number}" for number in range(9)]
    # Two players who were merged have two seats, and two results, at each instant.
    rooms = [(code, [*entries_of(code, 2, ["me", "also me"], Random(code))]) for code in codes]
    await store.change(*entering(rooms))
    monkeypatch.setattr(my_games, "_PART", 5)
    async with exporting(store) as client:
        file = await (await client.get("/")).json()
    assert (file["name"], file["created_at"]) == ('A "name"', 7)
    assert sorted(room["seat"] for room in file["rooms"]) == [c + n for c in codes for n in "01"]
    results = [(result["seat"], result["race"]) for result in file["results"]]
    assert len(results) == len(set(results)) == 9 * 2 * 2


async def test_clients_that_do_not_read_keep_nobody_else_from_their_export():
    store = MemoryStore()
    await store.change(*entering([("ROOM", [*entries_of("ROOM", 1, ["me", "you"], Random(0))])]))
    # Far more than the sockets' buffers hold.
    await store.query("UPDATE overviews SET title = $1", title := "x" * 10_000_000)
    async with exporting(store) as client, asyncio.timeout(PATIENCE):
        unread = [await client.get("/") for _ in range(3)]
        file = await (await client.get("/")).json()
        assert [room["title"] == title for room in file["rooms"]] == [True]
        assert await unread[0].json() == file
