"""How format-1.db and format-1.json were made: ``python -m tests.data.make_format_1``.

They stand for the databases that people already have, so they are never made again. A later format
gets files of its own.
"""

import asyncio
import json
import sqlite3
import tempfile
import time
from contextlib import AsyncExitStack, closing
from pathlib import Path
from typing import get_args

from spider_protocol import join, notices
from spider_protocol import requests as ask
from spider_race.rooms import events
from tests.support.games import DATA, play, won_game
from tests.support.server import NO_LIMITS, Server, run_command
from tests.support.snapshot import snapshot

GAME = won_game()


async def tell(client, *requests):
    """Send requests and wait until they have been accepted."""
    for request in requests:
        await client.send(request)
    await client.send(ask.Say("Noted. 🕷"))
    await client.wait_for(
        notices.Chat, lambda chat: (chat.line.sender, chat.line.text) == (client.you, "Noted. 🕷")
    )


async def deal(host, *players):
    await tell(host, ask.Configure({"cards": GAME["cards"]}), ask.Start())
    await host.until(lambda: host.room.phase == "racing")
    for player in players:
        await player.until(lambda p=player: p.playing and p.room.race == host.room.race)


async def lobby(server, enter):
    room = await server.create_room(suits=4, layout=50, seed="café", title="Never raced")
    red, blue = await enter(room.url, "Red", key=room.host_key), await enter(room.url, "Blue")
    await tell(red, ask.Kick(blue.you), ask.AddBot("hard"), ask.Ready(True), ask.Lock(True))
    return room, red


async def races(server, enter):
    """Two races that have ended, and a third that is running."""
    room = await server.create_room()
    red, blue = await enter(room.url, "Red"), await enter(room.url, "蜘蛛")
    red = await enter(room.url, token=red.token, key=room.host_key)
    await deal(red, red, blue)
    await blue.send(ask.AskHint())
    await blue.wait_for(notices.Hint)
    await play(blue, [["deal"], ["undo"], *GAME["actions"][:20]])
    await play(red, GAME["actions"])
    await blue.resign()
    await tell(red, ask.Configure({"seed": "spider"}), ask.Start(), ask.End())
    await deal(red, red, blue)
    await tell(red, ask.Mute(blue.you, True))
    await play(red, GAME["actions"][:10])
    await server.restart()
    await play(blue, GAME["actions"][:5])
    await play(red, GAME["actions"][10:30])
    return room, red


async def tournament(server, enter):
    """A series of one round, played twice, and half of the knockout that follows it."""
    room = await server.create_room(format="series", rounds=1, cut=4, title="Winter cup")
    host = await enter(room.url, role="spectator", key=room.host_key)
    await host.send(ask.Enrol(("North", "East", "South", "West", "Player 5", "Player 6")))
    links = (await host.wait_for(notices.Links)).links
    north, east, south = [await enter(room.url, token=link.token) for link in links[:3]]
    await tell(host, ask.Reissue(links[4].id), ask.Draw(), ask.Announce("Welcome."))
    await deal(host, north)
    await tell(host, ask.Void("The network failed."))

    await deal(host, north, east, south)
    west = await enter(room.url, token=links[3].token)
    for player, count in ((north, None), (east, 40), (south, 20), (west, 10)):
        await play(player, GAME["actions"][:count])
    await tell(await enter(room.url, "Fan", role="spectator"))
    await tell(host, ask.Extend(60), ask.End(), ask.Adjust(east.you, -0.5, "Late."))
    await tell(host, ask.Withdraw(links[4].id), ask.Disqualify(links[5].id, "Absent."))

    await deal(host, north, east, south, west)
    await west.resign()
    await south.resign()
    tomorrow = int(time.time() + 86_400) * 1000
    await tell(host, ask.Award(south.you, "A fault."), ask.Schedule(tomorrow), ask.Hold(True))
    return room, north


def kinds_of_event(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA journal_mode = DELETE")
        rows = db.execute("SELECT data FROM chunks UNION ALL SELECT data FROM inbox")
        return {type(event) for event in events.decode(data for (data,) in rows)}


async def main(folder):
    server, rooms = Server(folder, *NO_LIMITS), {}
    async with AsyncExitStack() as stack:
        stack.callback(server.dispose)
        await server.start()

        def enter(*arguments, **options):
            return stack.enter_async_context(join(*arguments, **options))

        for make in (lobby, tournament, races):
            room, player = await make(server, enter)
            told = await snapshot(server, room.code, player.token)
            keys = {"host_key": room.host_key, "caster_key": room.caster_key}
            rooms[make.__name__] = {"code": room.code, "token": player.token, **keys, "told": told}
        await server.kill()
    (await run_command("backup", server.database, DATA / "format-1.db")).check_returncode()
    (DATA / "format-1.json").write_text(json.dumps(rooms, separators=(",", ":")) + "\n")
    missing = set(get_args(events.Event)) - kinds_of_event(DATA / "format-1.db")
    assert not missing, missing


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
