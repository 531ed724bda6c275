"""The export of a player's games is sent in parts, which must add up to the whole."""

from random import Random

from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from benchmarks.ledger import entries_of
from spider_race.ledger import Player
from spider_race.store.tables import entering
from spider_race.web import my_games
from tests.support.memory_store import MemoryStore


async def test_no_row_is_lost_or_doubled_where_two_parts_meet(monkeypatch):
    store, codes = MemoryStore(), [f"ROOM{number}" for number in range(9)]
    # Two players who were merged have two seats, and two results, at each instant.
    rooms = [(code, [*entries_of(code, 2, ["me", "also me"], Random(code))]) for code in codes]
    await store.change(*entering(rooms))
    player = Player("me", frozenset(["me", "also me"]), 'A "name"', 7, "", "program", None, None)
    monkeypatch.setattr(my_games, "_PART", 5)

    async def export(request):
        return await my_games.send_my_games(request, store, player)

    app = web.Application()
    app.router.add_get("/", export)
    async with TestClient(TestServer(app)) as client:
        file = await (await client.get("/")).json()
    assert (file["name"], file["created_at"]) == ('A "name"', 7)
    assert sorted(room["seat"] for room in file["rooms"]) == [c + n for c in codes for n in "01"]
    results = [(result["seat"], result["race"]) for result in file["results"]]
    assert len(results) == len(set(results)) == 9 * 2 * 2
