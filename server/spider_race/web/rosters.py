"""The route that reads a roster file. It stores nothing."""

import asyncio

from aiohttp import web

from spider_race.rosters import read_roster
from spider_race.web.answers import json_answer
from spider_race.web.bodies import read_body
from spider_race.web.guard import Guard

MAX_ROSTER = 512 * 1024


class Rosters:
    def __init__(self, guard: Guard) -> None:
        self._guard = guard

    def routes(self) -> list[web.RouteDef]:
        return [web.post("/api/roster", self.read)]

    async def read(self, request: web.Request) -> web.Response:
        self._guard.check_origin(request)
        self._guard.count_read(self._guard.address(request))
        names = await asyncio.to_thread(read_roster, await read_body(request, MAX_ROSTER))
        return json_answer({"names": names})
