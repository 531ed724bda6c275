"""How the schema-1 files were made, with a checkout of ee4e018 as the only source on the path:

    cd CHECKOUT && PYTHONPATH=.:protocol:server:client_web python PATH/TO/make_schema_1.py

They stand for the databases that people already have, so they are never made again.
"""

import asyncio
import gzip
import json
import os
import subprocess
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

from tests.store.postgres import Postgres

from spider_protocol import join, notices
from spider_protocol import requests as ask
from tests.data.make_format_1 import GAME, deal, tell
from tests.support.games import play
from tests.support.needs import need_postgres
from tests.support.server import NO_LIMITS, Server, run_command
from tests.support.snapshot import snapshot

HERE = Path(__file__).parent
NAMES = ("North", "East", "South", "West", "Zoë", "=Sum", "蜘蛛", "Player 8")
CENTURY = 36_525 * 86_400


class Event:
    """A tournament with its organiser, and a roster of which the first few have come."""

    @classmethod
    async def open(cls, server, enter, entered, present, **settings):
        self = cls()
        self.room = await server.create_room(**{"target_runs": 1, **settings})
        self.host = await enter(self.room.url, role="spectator", key=self.room.host_key)
        await self.host.send(ask.Enrol(NAMES[:entered]))
        self.links = (await self.host.wait_for(notices.Links)).links
        self.ids = [link.id for link in self.links]
        self.players = [await enter(self.room.url, token=x.token) for x in self.links[:present]]
        return self

    async def round(self, *order):
        """Those named finish in this order, and the organiser ends it for any others."""
        players = [self.players[number] for number in order]
        await deal(self.host, *players)
        for player in players:
            await play(player, GAME["actions"])
        await self.end()

    async def end(self):
        await tell(self.host)
        if self.host.room.phase == "racing":
            await tell(self.host, ask.End())


async def plain(server, enter):
    """Four ended races: a win, a leader kicked, a tie on the opening position, and with a bot."""
    room = await server.create_room(title="Friday four")
    red = await enter(room.url, "Red", key=room.host_key)
    blue, green, grey = [await enter(room.url, name) for name in ("Blue", "Green", "Grey")]
    await deal(red, red, blue, green, grey)
    await blue.send(ask.AskHint())
    await blue.wait_for(notices.Hint)
    await play(blue, GAME["actions"][:40])
    await play(green, [["deal"], ["undo"]])
    await play(red, GAME["actions"])
    for player in (blue, green, grey):
        await player.resign()
    await red.until(lambda: red.ended)

    await deal(red, red, blue, green, grey)
    await play(grey, GAME["actions"][:80])
    await play(blue, GAME["actions"][:40])
    await play(red, GAME["actions"][:10])
    await tell(red, ask.Kick(grey.you))
    for player in (blue, green, red):
        await player.resign()
    await red.until(lambda: red.room.phase == "results")

    await tell(red, ask.Configure({"suits": 2}), ask.Start(), ask.End())

    bot = await enter(room.url, "Script", bot="easy")
    await tell(red, ask.Configure({"suits": 1, "target_runs": 1}))
    await deal(red, red, blue, green, bot)
    for player in (green, bot, blue):
        await play(player, GAME["actions"])
    await red.resign()
    await red.until(lambda: red.room.phase == "results")
    await green.send(ask.Leave())
    await red.until(lambda: green.you not in red.members)
    return room, red.token


async def running(server, enter):
    room = await server.create_room(time_limit=86_400)
    red, blue = await enter(room.url, "Red", key=room.host_key), await enter(room.url, "Blue")
    await deal(red, red, blue)
    await play(blue, [["deal"], ["undo"], *GAME["actions"][:5]])
    await play(red, GAME["actions"][:30])
    return room, red.token


async def half_series(server, enter):
    """Two rounds of four, with every line that an organiser can put in a series' log."""
    e = await Event.open(server, enter, 8, 5, format="series", rounds=3, title="Club night")
    host, ids = e.host, e.ids
    late = [await enter(e.room.url, name) for name in ("Late", "Later")]
    fan = await enter(e.room.url, "Fan", role="spectator")
    await tell(host, ask.Enrol(("One more",)), ask.Reissue(ids[5]), ask.Kick(ids[7]), ask.Draw())
    await tell(host, ask.Announce("Welcome: {all} of you."), ask.Lock(True), ask.Lock(False))
    await tell(host, ask.Mute(ids[1], True), ask.Mute(ids[1], False), ask.Mute(ids[4], True))
    await tell(host, ask.Mute(fan.you, True), ask.Mute(fan.you, False))
    await tell(host, ask.Schedule(int(time.time() + 86_400) * 1000), ask.Schedule(None))
    await tell(host, ask.Hold(True), ask.Hold(False))
    await tell(host, ask.Configure({"countdown": 60}), ask.Start(), ask.End())
    await tell(host, ask.Configure({"countdown": 0}))
    await deal(host, e.players[0])
    await tell(host, ask.Extend(1), ask.Extend(90), ask.Extend(120), ask.Void("The Wi-Fi: down."))
    await e.round(0, 1, 2, 3)
    await tell(host, ask.Adjust(ids[1], 1.5, "A fault of ours."), ask.Adjust(ids[0], -1, "Late."))
    await tell(host, ask.Withdraw(ids[5]), ask.Withdraw(ids[6], "Went home."))
    changes = {"rounds": 4, "hints": True, "round_suits": [1, 1], "time_limit": 900, "title": ""}
    await tell(host, ask.Configure(changes))
    await e.round(3, 2)
    await tell(host, ask.Void("A wrong deal."))
    await deal(host, *e.players)
    await play(e.players[4], GAME["actions"][:20])
    await tell(host, ask.Disqualify(ids[4], "Used a solver."), ask.Kick(late[0].you))
    await play(e.players[2], GAME["actions"])
    await play(e.players[0], GAME["actions"])
    await e.end()
    await late[1].send(ask.Leave())
    await host.until(lambda: late[1].you not in host.members)
    return e.room, e.links[0].token


async def half_knockout(server, enter):
    """Seven entrants, so a bye; an award, a walkover and a voided round. Two stages are left."""
    e = await Event.open(server, enter, 7, 6, format="knockout", title="Cup")
    await e.round(1, 2, 3)
    await tell(e.host, ask.Void("Somebody was late."), ask.Withdraw(e.ids[6], "Never came."))
    await e.round(2, 3)
    await tell(e.host, ask.Award(e.ids[4], "Her phone failed."), ask.Announce("Ten minutes."))
    await tell(e.host, ask.Disqualify(e.ids[1], "Two seats."))
    return e.room, e.links[0].token


async def finished_series(server, enter):
    e = await Event.open(server, enter, 5, 4, format="series", rounds=2, title="League, week 1")
    await e.round(0, 1, 2, 3)
    await e.round(1, 0, 3, 2)
    await tell(e.host, ask.Adjust(e.ids[3], 0.5, "After the last round."))
    assert e.host.tournament.finished
    return e.room, e.links[0].token


async def finished_knockout(server, enter):
    """Its champion was disqualified after the final."""
    e = await Event.open(server, enter, 4, 4, format="knockout")
    await e.round(0, 1)
    await e.round(1)
    assert e.host.tournament.finished
    await tell(e.host, ask.Disqualify(e.ids[1], "Used a solver."))
    return e.room, e.links[0].token


async def scheduled(server, enter):
    """Made on a clock a century ahead, so that its start stays in the future."""
    e = await Event.open(server, enter, 3, 0, format="series", title="Far ahead")
    await tell(e.host, ask.Schedule(int(time.time() + CENTURY + 86_400) * 1000))
    return e.room, e.links[0].token


async def missed(server, enter):
    """It had one entrant at its set time."""
    e = await Event.open(server, enter, 1, 0, format="knockout")
    await tell(e.host, ask.Schedule(int(time.time()) * 1000))
    await e.host.until(lambda: len(e.host.tournament.log) == 3)
    return e.room, e.links[0].token


async def overdue(server, enter):
    """Its set time passes after the server has stopped."""
    e = await Event.open(server, enter, 3, 0, format="series")
    await tell(e.host, ask.Schedule(int(time.time() + 120) * 1000))
    return e.room, e.links[0].token


async def serve(folder, database, makers, env=None):
    """Make rooms, note what the server tells of them, and kill it."""
    server, rooms = Server(folder, *NO_LIMITS, database=database, env=env), {}
    async with AsyncExitStack() as stack:
        stack.callback(server.dispose)
        await server.start()

        def enter(*arguments, **options):
            return stack.enter_async_context(join(*arguments, **options))

        for make in makers:
            room, token = await make(server, enter)
            api = f"/api/rooms/{room.code}"
            rooms[make.__name__] = {
                "code": room.code,
                "token": token,
                "host_key": room.host_key,
                "told": await snapshot(server, room.code, token),
                "summary": (await server.get(api)).json(),
                "csv": (await server.get(f"{api}/standings.csv")).body.decode("utf-8-sig"),
            }
        await server.kill()
    return rooms


async def fill(folder, database):
    shift = f"import time; t = time.time_ns; time.time_ns = lambda: t() + {CENTURY} * 10**9"
    (folder / "sitecustomize.py").write_text(shift)
    ahead = {"PYTHONPATH": f"{folder}:{os.environ['PYTHONPATH']}"}
    today = (plain, half_series, half_knockout, finished_series, finished_knockout, missed)
    rooms = await serve(folder, database, [scheduled], ahead)
    return rooms | await serve(folder, database, [*today, overdue, running])


async def main(folder, postgres):
    url = postgres.new_database()
    told = {"sqlite": await fill(folder, folder / "a.db"), "postgres": await fill(folder, url)}
    (await run_command("backup", folder / "a.db", HERE / "schema-1.db")).check_returncode()
    dump = [need_postgres() / "pg_dump", "--no-owner", "--inserts", url]
    sql = (await asyncio.to_thread(subprocess.check_output, dump)).decode()
    # Backslash lines are for psql alone, and only for its latest versions.
    sql = "".join(line for line in sql.splitlines(keepends=True) if not line.startswith("\\"))
    for name, text in (("schema-1.sql.gz", sql), ("schema-1.json.gz", json.dumps(told))):
        (HERE / name).write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:
        cluster = Postgres(need_postgres(), Path(theirs))
        cluster.start()
        try:
            asyncio.run(main(Path(ours), cluster))
        finally:
            cluster.stop()
