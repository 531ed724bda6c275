"""A player's and a room's history, written by one node and read from another."""

from spider_protocol import create_player, fetch_games, fetch_races, fetch_results, requests
from spider_race.web.routes.history import PAGE


async def test_any_node_pages_through_what_another_stored(nodes, enter):
    north, south = nodes
    key, room = await create_player(south.url), await north.create_room(title="Fridays")
    host = await enter(north, room, key=room.host_key)
    red = await enter(south, room, "=Red", player_key=key)
    numbers = range(PAGE + 2, 0, -1)
    for number in reversed(numbers):
        await host.send(requests.Start())
        await red.until(lambda n=number: red.playing and red.room.race == n)
        await red.resign()
        await host.until(lambda n=number: host.ended and host.ended.race == n)

    assert [race.race async for race in fetch_races(f"{south.url}/r/{room.code}")] == [*numbers]
    assert [result.race async for result in fetch_results(south.url, key)] == [*numbers]
    games = await fetch_games(north.url, key)
    assert [(mine.title, mine.seat) for mine in games.rooms] == [("Fridays", red.you)]
    assert (len(games.results), games.next_rooms) == (PAGE, None)
    export = await south.get("/api/players/me/export", {"Authorization": f"Bearer {key}"})
    assert len(export.json()["results"]) == len(numbers)

    sheet = (await south.get(f"/api/rooms/{room.code}/table.csv")).body.decode("utf-8-sig")
    assert sheet.splitlines() == [
        "place,name,points,played,wins,id,solved,best_against_usual,hints",
        f"1,'=Red,22,22,0,{red.you},0,0,0",
    ]
