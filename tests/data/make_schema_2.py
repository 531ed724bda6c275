"""How the schema-2 files were made, with a checkout of 80510bc as the only source on the path:

    cd CHECKOUT && PYTHONPATH=. python PATH/TO/make_schema_2.py

They stand for the databases that people already have, so they are never made again.
"""

import asyncio
import gzip
import json
import subprocess
import tempfile
import time
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from msgspec.structs import replace
from spider_race.rooms.secrets import token_for
from tests.store.postgres import Postgres

from spider_protocol import join, notices
from spider_protocol import requests as ask
from tests.support.games import play, won_game
from tests.support.needs import need_postgres
from tests.support.server import NO_LIMITS, Server, run_command
from tests.support.snapshot import snapshot
from tests.support.wire import Wire

HERE = Path(__file__).parent
GAME = won_game()
DAY = 86_400


class Scene:
    """One database in the making, and every secret that was handed out."""

    def __init__(self, folder, database):
        self.folder, self.database = folder, database
        self.players, self.rooms = {}, {}

    @asynccontextmanager
    async def serving(self, shift=0):
        """Run a server whose clock is so many seconds ahead, and kill it afterwards."""
        clock = f"import time; real = time.time; time.time = lambda: real() + {shift}"
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        (folder / "sitecustomize.py").write_text(clock)
        env = {"PYTHONPATH": str(folder)}
        self.server = Server(folder, *NO_LIMITS, database=self.database, env=env)
        async with AsyncExitStack() as self.stack:
            self.stack.callback(self.server.dispose)
            await self.server.start()
            yield
            await self.server.kill()

    async def new_player(self, label):
        answer = await self.server.post("/api/players", {"name": label.title()})
        self.players[label] = {"key": answer.json()["player_key"], "former_keys": []}

    def call(self, label, method, path, body=None, **headers):
        headers["Authorization"] = f"Bearer {self.players[label]['key']}"
        answer = self.server.request(method, f"/api/players/me{path}", body, headers)
        assert answer.status < 300, answer.body
        return answer

    def merge(self, label, *, into):
        cookie = f"spider_player_{self.server.port}={self.players[label]['key']}"
        self.call(into, "POST", "/devices", '{"merge":true}', Cookie=cookie, Origin=self.server.url)

    def replace_key(self, label):
        player, key = self.players[label], self.call(label, "PUT", "/key").json()["player_key"]
        player["former_keys"].append(player["key"])
        player["key"] = key

    async def new_room(self, label, **settings):
        made = await self.server.create_room(**{"target_runs": 1, **settings})
        keys = {"host_key": made.host_key, "caster_key": made.caster_key}
        self.rooms[label] = {"code": made.code, **keys, "seats": {}}
        return self.rooms[label]

    async def enter(self, room, name, player=None, *, host=False, **options):
        """Join, with the personal link of that name if there is one, and note the secrets."""
        if player and player not in self.players:
            await self.new_player(player)
        key = player and self.players[player]["key"]
        if name in room["seats"] and not room["seats"][name]["player"]:
            options["token"] = room["seats"][name]["tokens"][-1]
        url, host_key = f"{self.server.url}/r/{room['code']}", room["host_key"] if host else None
        joining = join(url, name, key=host_key, player_key=key, **options)
        client = await self.stack.enter_async_context(joining)
        if options.get("role") != "spectator":
            seat = note(room, name, client.you, client.token)
            if player:
                seat["player"] = player
                note(room, name, client.you, token_for(key, room["code"]))
        return client


def note(room, name, id_, token):
    seat = room["seats"].setdefault(name, {"id": id_, "player": None, "tokens": [], "by_key": []})
    assert seat["id"] == id_
    tokens = seat["by_key" if token.startswith("o") else "tokens"]
    if token not in tokens:
        tokens.append(token)
    return seat


async def tell(client, *requests):
    """Send requests, each of which must be accepted."""
    for request in requests:
        await client.send(replace(request, id=1))
        answer = await client.wait_for(notices.Done | notices.Error)
        assert isinstance(answer, notices.Done), (request, answer)


async def links(room, host, request):
    await host.send(request)
    for link in (await host.wait_for(notices.Links)).links:
        note(room, link.name, link.id, link.token)


async def race(host, *finishers):
    """These finish in this order, and the host ends it for any others."""
    number = host.room.race + 1
    await tell(host, ask.Configure({"cards": GAME["cards"]}), ask.Start())
    await host.until(lambda: host.room.race == number)
    for player in finishers:
        await player.until(lambda p=player: p.playing and p.room.race == number)
        await play(player, GAME["actions"])
    await host.until(lambda: all(host.progress[p.you].state != "playing" for p in finishers))
    await asyncio.sleep(0.5)
    if host.room.phase == "racing":
        await tell(host, ask.End())
    await host.until(lambda: host.room.phase == "results")


async def begin(player):
    await player.until(lambda: player.members[player.you].may_begin)
    await player.begin()


async def attempt(player, moves):
    """Deal from the stock so many times, on a secret deal, and resign."""
    await begin(player)
    await play(player, [["deal"]] * moves)
    await player.resign()


async def friends(s):
    """Every kind of seat in a plain room, whose host key two players claimed in turn."""
    room = await s.new_room("friends", title="Friday night")
    host = await s.enter(room, "Regular", "regular", host=True)
    await s.enter(room, "Second host", "second_host", host=True, role="spectator")
    labels = ("laptop", "phone", "rekeyed", "deleted", "kicked", "leaver")
    laptop, phone, rekeyed, deleted, kicked, leaver = [
        await s.enter(room, label.title(), label) for label in labels
    ]
    keyless, muted = await s.enter(room, "No player"), await s.enter(room, "Muted")
    fan = await s.enter(room, "Fan", role="spectator")
    room["spectator_token"] = fan.token
    await race(host, laptop, phone, host, deleted, kicked, keyless)
    await race(host, phone, rekeyed, leaver, laptop)
    for client in (host, laptop, deleted, kicked, keyless, muted, fan):
        await tell(client, ask.Say("Good game. 🕷"))
    await leaver.send(ask.Leave())
    await host.until(lambda: leaver.you not in host.members)
    await tell(host, ask.Mute(muted.you, True), ask.Mute(fan.you, True), ask.Kick(kicked.you))


async def keyless_host(s):
    """Its host's seat has no player. The tablet's seat was claimed after it was taken."""
    room = await s.new_room("keyless_host")
    host = await s.enter(room, "Host", host=True)
    await s.enter(room, "Tablet")
    tablet = await s.enter(room, "Tablet", "tablet")
    await race(host, tablet, await s.enter(room, "Rekeyed", "rekeyed"), host)


async def deleted_host(s):
    """Its only host is the player who is then deleted."""
    room = await s.new_room("deleted_host")
    host = await s.enter(room, "Deleted", "deleted", host=True)
    await race(host, host, await s.enter(room, "Phone", "phone"))


async def many(s):
    """Enough rooms and results for a second page of each."""
    for number in range(20):
        room = await s.new_room(f"many_{number}")
        host = await s.enter(room, "Regular", "regular", host=True)
        await tell(host, ask.Start())
        await host.until(lambda h=host: h.playing)
        await host.deal()
        await host.resign()


async def enrolled(s):
    """It has not raced. Two links are claimed, one of them then reissued; one was opened with no
    player, one never, one was reissued unopened, and one entrant is removed."""
    room = await s.new_room("enrolled", format="series", entry="roster", title="Next week")
    host = await s.enter(room, "Organiser", "organiser", host=True, role="spectator")
    names = ("Claimed", "Claimed, reissued", "Opened", "Unopened", "Reissued", "Removed")
    await links(room, host, ask.Enrol(names))
    await s.enter(room, "Claimed", "entrant")
    await s.enter(room, "Claimed, reissued", "phone")
    await s.enter(room, "Opened")
    for name in ("Claimed, reissued", "Reissued"):
        await links(room, host, ask.Reissue(room["seats"][name]["id"]))
    await tell(host, ask.Kick(room["seats"]["Removed"]["id"]))


async def league(s):
    """A finished knockout, and the first stage of the next. In both the top seed is absent.
    Its organiser plays, and has reissued their own link."""
    room = await s.new_room("league", format="knockout", title="Club league")
    host = await s.enter(room, "Organiser", "organiser", host=True, role="spectator")
    await links(room, host, ask.Enrol(("Top seed", "North", "East", "South", "West", "Zoë")))
    ids = {name: seat["id"] for name, seat in room["seats"].items()}
    north = host = await s.enter(room, "North", "organiser", host=True)
    east, south = await s.enter(room, "East", "entrant"), await s.enter(room, "South", "laptop")
    west = await s.enter(room, "West")
    await links(room, host, ask.Reissue(ids["North"]))
    await tell(host, ask.Announce("Welcome."), ask.Withdraw(ids["Zoë"], "Went home."))
    await race(host, south)
    await tell(host, ask.Award(ids["West"], "A phone failed."))
    await race(host, north, west)
    await race(host, west)
    await host.until(lambda: host.tournament.finished)
    await tell(host, ask.RunAgain((ids["Top seed"], ids["West"], ids["North"])))
    await race(host, east, north)
    await tell(host, ask.Award(ids["Zoë"], "The network failed."))


async def season(s):
    """Two finished series, the first with adjusted points and a withdrawal."""
    room = await s.new_room("season", format="series", rounds=2, title="Season")
    host = await s.enter(room, "Second host", "second_host", host=True)
    entrant, keyless = await s.enter(room, "Entrant", "entrant"), await s.enter(room, "No player")
    await race(host, keyless, entrant, host)
    await tell(host, ask.Withdraw(keyless.you, "Went home."), ask.Adjust(host.you, 0.5, "A fault."))
    await race(host, entrant, host)
    await tell(host, ask.RunAgain())
    await race(host, host, keyless, entrant)
    await race(host, host, entrant)


async def challenge(s):
    """Open for a week. One has finished, one resigned, one was removed, and one has not begun."""
    settings = {"clock": "own", "window": 7 * DAY, "cards": GAME["cards"], "target_runs": 8}
    room = await s.new_room("challenge", **settings)
    host = await s.enter(room, "Laptop", "laptop", host=True)
    await tell(host, ask.Start())
    await begin(host)
    await play(host, GAME["actions"])
    await tell(host, ask.Say("Your turn."))
    await attempt(await s.enter(room, "No player"), 1)
    kicked = await s.enter(room, "Kicked", "kicked")
    await attempt(kicked, 2)
    await tell(host, ask.Kick(kicked.you))
    await s.enter(room, "Entrant", "entrant")


async def format_2(s):
    """A finisher was removed and an attempt timed out, so its record is of format 2."""
    room = await s.new_room("format_2", clock="own", time_limit=4, cards=GAME["cards"])
    host, removed, slow = [await s.enter(room, n, host=n == "Red") for n in ("Red", "Blue", "Grey")]
    await tell(host, ask.Start())
    for player, moves in ((removed, None), (host, None), (slow, 10)):
        await begin(player)
        await play(player, GAME["actions"][:moves])
    await slow.until(lambda: not slow.playing)
    await tell(host, ask.Kick(removed.you), ask.End())


async def first_day(s):
    """A daily room, with deals played 35, 2 and 1 days before the last."""
    room = await s.new_room("daily", clock="own", repeat=True, zone="Europe/Berlin", title="Daily")
    host = await s.enter(room, "Regular", "regular", host=True)
    await tell(host, ask.Start())
    await attempt(host, 1)
    await attempt(await s.enter(room, "Laptop", "laptop"), 2)


async def past_day(s):
    for name, player in (("Regular", "regular"), ("Phone", "phone"), ("No player", None)):
        client = await s.enter(s.rooms["daily"], name, player)
        await attempt(client, 2)
    await tell(client, ask.Say("Until tomorrow."))


async def last_day(s):
    """One attempt is over, and the regular's is two actions old."""
    await attempt(await s.enter(s.rooms["daily"], "No player"), 1)
    regular = await s.enter(s.rooms["daily"], "Regular", "regular")
    await begin(regular)
    await play(regular, [["deal"], ["deal"]])


async def fill(s):
    async with s.serving(-35 * DAY):
        await first_day(s)
    for days in (2, 1):
        async with s.serving(-days * DAY):
            await past_day(s)
    async with s.serving():
        await s.new_player("unused")
        for make in (many, friends, keyless_host, deleted_host, enrolled, league, season):
            await make(s)
        await format_2(s)
        await challenge(s)
        s.merge("phone", into="laptop")
        s.merge("tablet", into="laptop")
        s.call("deleted", "DELETE", "")
        # The new key has been used in one of this player's two rooms.
        s.replace_key("rekeyed")
        await s.enter(s.rooms["friends"], "Rekeyed", "rekeyed")
        await last_day(s)
    return int(time.time() * 1000)


async def pages(server, paths, headers=None):
    """Return the answers to these paths and to all the pages that follow them."""
    told = {}
    for path in paths:
        answer = await server.get(path, headers)
        body = answer.body.decode("utf-8-sig") if ".csv" in path else answer.json()
        told[path] = {"status": answer.status, "body": body}
        if isinstance(body, dict):
            paths += [more for key, more in body.items() if "next" in key and more]
    return told


async def opens(server, room, **secret):
    """Return what a join with one secret is told."""
    wire = await Wire.open(server)
    answer = await wire.join(room["code"], **secret)
    await wire.socket.close()
    if answer["type"] == "error":
        return {"refused": answer["key"]}
    seat = answer["you"] if answer["role"] == "player" else None
    return {"seat": seat, "host": answer["host"], "caster": answer["caster"]}


async def ask_all(s):
    """Note what the release tells on opening the database again, in an order that tests keep."""
    server = s.server
    for player in s.players.values():
        paths = [f"/api/players/me{page}" for page in ("", "/stats", "/export")]
        player["pages"] = await pages(server, paths, {"Authorization": f"Bearer {player['key']}"})
    for room in s.rooms.values():
        api, seats = f"/api/rooms/{room['code']}", list(room["seats"].values())
        paths = ["", "/races", "/table.json", "/table.csv", "/standings.csv"]
        paths += [f"/versus/{seats[0]['id']}/{seat['id']}" for seat in seats[1:3]]
        if room in (s.rooms["league"], s.rooms["season"]):
            paths += ["/standings.json?event=1", "/standings.csv?event=1"]
        room["pages"] = await pages(server, [api + path for path in paths])
        room["token"] = seats[0]["tokens"][-1]
        room["told"] = await snapshot(server, room["code"], room["token"])
    for room in s.rooms.values():
        seats = room["seats"].values()
        tokens = [token for seat in seats for token in seat["tokens"] + seat["by_key"]]
        secrets = [{"key": room[key]} for key in ("host_key", "caster_key")]
        secrets += [{"token": token} for token in tokens]
        for label, player in s.players.items():
            keys = [*player["former_keys"], player["key"]]
            if any(seat["player"] == label for seat in seats):
                secrets += [{"role": "player", "player_key": key} for key in keys]
            elif label in ("second_host", "organiser"):
                secrets += [{"player_key": key} for key in keys]
        room["joins"] = [{"with": x, "told": await opens(server, room, **x)} for x in secrets]


async def make(folder, database, keep):
    scene = Scene(folder, database)
    stopped_at = await fill(scene)
    await keep()
    async with scene.serving():
        await ask_all(scene)
    return {"stopped_at": stopped_at, "players": scene.players, "rooms": scene.rooms}


def write_packed(name, text):
    (HERE / name).write_bytes(gzip.compress(text.encode(), mtime=0))


async def main(folder, postgres):
    file, url = folder / "a.db", postgres.new_database()

    async def keep_file():
        (await run_command("backup", file, HERE / "schema-2.db")).check_returncode()

    async def keep_dump():
        dump = [need_postgres() / "pg_dump", "--no-owner", "--inserts", url]
        lines = (await asyncio.to_thread(subprocess.check_output, dump)).decode().splitlines(True)
        # Backslash lines are for psql alone, and only for its latest versions.
        write_packed("schema-2.sql.gz", "".join(x for x in lines if not x.startswith("\\")))

    told = {"sqlite": await make(folder, file, keep_file)}
    told["postgres"] = await make(folder, url, keep_dump)
    write_packed("schema-2.json.gz", json.dumps(told))
    (record,) = told["sqlite"]["rooms"]["format_2"]["told"]["records"]
    assert record["format"] == 2
    text = json.dumps(record, separators=(",", ":"), ensure_ascii=False)
    (HERE / "record-format-2.json").write_text(text, "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:
        cluster = Postgres(need_postgres(), Path(theirs))
        cluster.start()
        try:
            asyncio.run(main(Path(ours), cluster))
        finally:
            cluster.stop()
