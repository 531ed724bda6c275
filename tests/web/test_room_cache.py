"""What is kept for pages is never served once the room has moved on."""

import asyncio

from spider_protocol import requests
from spider_race.history import archive
from spider_race.web.routes.room_cache import RoomCache


def test_asking_for_an_event_as_it_opens_does_not_freeze_its_standings(world, monkeypatch):
    room = world.room(format="series", rounds=1)
    host, _ = room.host("Red"), room.join("Blue")
    cache, honest = RoomCache(world.hub), archive.read_event

    async def slow_read(*given):
        await asyncio.sleep(60)
        return await honest(*given)

    async def rounds_in(event):
        cached = await cache.find(room.code)
        return await cached.standings(event, "rounds", lambda r: len(r.tournament.rounds))

    async def early():
        await asyncio.gather(rounds_in(1), rounds_in(3), return_exceptions=True)

    def play_an_event():
        for request in (requests.Start(), requests.End(), requests.RunAgain()):
            assert host.send(request) is None

    monkeypatch.setattr(archive, "read_event", slow_read)
    play_an_event()
    world.knocking = [world.loop.create_task(early())]
    world.wait(1)
    play_an_event()
    assert world.run(cache.find(room.code)).room.event == 3
    world.wait(60)
    play_an_event()
    assert world.run(rounds_in(3)) == 1
