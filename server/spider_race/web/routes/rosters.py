"""The routes that read a roster file. They store nothing."""

import msgspec
from aiohttp import web

from spider_race.rosters.process import Reader
from spider_race.rosters.sheet import Choices, Sheet, Unreadable
from spider_race.web.answers import json_answer
from spider_race.web.bodies import read_body
from spider_race.web.guard import Guard

MAX_ROSTER = 512 * 1024


class Rosters:
    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self._reader = Reader()

    def routes(self) -> list[web.RouteDef]:
        return [web.post("/api/roster", self.names), web.post("/api/roster/preview", self.preview)]

    async def names(self, request: web.Request) -> web.Response:
        sheet = await self._read(request)
        names = sheet.sure_names()
        left_out = [row for row in sheet.rows if row.skip]
        return json_answer({"names": names, "left_out": left_out, "encoding": sheet.encoding})

    async def preview(self, request: web.Request) -> web.Response:
        return json_answer(await self._read(request))

    async def _read(self, request: web.Request) -> Sheet:
        self._guard.check_origin(request)
        self._guard.count_read(self._guard.address(request))
        try:
            choices = msgspec.convert(dict(request.query), Choices, strict=False)
        except msgspec.ValidationError:
            raise Unreadable("roster_bad_choice") from None
        return await self._reader.read(await read_body(request, MAX_ROSTER), choices)
