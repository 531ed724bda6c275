"""A tournament on a real server, with its organiser and its entrants on real sockets."""

import asyncio

from spider_protocol import join, notices, requests
from tests.support.games import play, won_game
from tests.support.waiting import PATIENCE

GAME = won_game()


async def until(client, condition):
    async with asyncio.timeout(PATIENCE):
        await client.until(condition)


class Tournament:
    def __init__(self, server, room, host, clients):
        self.server = server
        self.room = room
        self.host = host
        self.links = {}
        self.players = {}
        self._clients = clients

    @classmethod
    async def open(cls, server, clients, **settings):
        room = await server.create_room(**{"format": "series", "target_runs": 1, **settings})
        host = join(room.url, role="spectator", key=room.host_key)
        return cls(server, room, await clients.enter_async_context(host), clients)

    @property
    def state(self):
        return self.host.tournament

    @property
    def log(self):
        return [entry.text for entry in self.state.log]

    def id(self, name):
        return self.links[name].id

    def column(self, field):
        """Return one field of the standings by name, best first."""
        return {line.name: getattr(line, field) for line in self.state.standings}

    async def until(self, condition):
        await until(self.host, condition)

    async def join(self, name=None, **options):
        return await self._clients.enter_async_context(join(self.room.url, name, **options))

    async def answer(self, request, kind, where=None):
        """Send as the organiser and return the answer, or raise `Refused`."""
        await self.host.send(request)
        async with asyncio.timeout(PATIENCE):
            return await self.host.wait_for(kind, where)

    async def rule(self, request):
        """Do something that goes in the log, and return what the log says of it."""
        before = len(self.log)
        await self.answer(
            request, notices.TournamentChanged, lambda notice: notice.tournament.log[before:]
        )
        return self.log[-1]

    async def enrol(self, names):
        answer = await self.answer(requests.Enrol(tuple(names)), notices.Links)
        self.links |= {link.name: link for link in answer.links}
        await self.until(lambda: self.links.keys() <= self.column("id").keys())

    async def arrive(self, names):
        for name in names:
            self.players[name] = await self.join(token=self.links[name].token)

    async def start(self):
        """Start a round on a deal that `GAME` wins."""
        race = self.host.room.race + 1
        await self.host.send(requests.Configure({"cards": GAME["cards"]}))
        await self.answer(requests.Start(), notices.RaceStarted, lambda n: n.race == race)
        await self.dealt(race)

    async def dealt(self, race):
        for client in (self.host, *self.players.values()):
            if client.online:
                await until(client, lambda c=client: c.room.race == race and c.progress)
                await until(client, lambda c=client: c.ended is None or c.ended.race == race)

    async def finish(self, name):
        await play(self.players[name], GAME["actions"])

    async def ended(self):
        """Wait until the running round is in the standings, and return its results."""
        race = self.host.room.race
        await self.until(lambda: race in [round_.race for round_ in self.state.rounds])
        await self.until(lambda: self.host.ended and self.host.room.phase != "racing")
        return self.host.ended

    async def play_round(self, finishers, resigners=""):
        await self.start()
        for name in finishers:
            await self.finish(name)
        for name in resigners:
            await self.players[name].resign()
        return await self.ended()
