"""The routes of a room's past. They read the ledger, so they cost the same however long that is."""

import re

from aiohttp import web

from spider_protocol.errors import Code
from spider_protocol.history import PastRaces, RoomTable
from spider_race.history import room_history
from spider_race.runtime import Hub, NoSuchRoom
from spider_race.text import room_code
from spider_race.web.answers import json_answer
from spider_race.web.guard import Guard
from spider_race.web.routes.export import as_csv, separator_for
from spider_race.words import Refusal

PAGE = 20

_SEAT = "[0-9A-Za-z]{1,32}"
_COLUMNS = (
    "place",
    "name",
    "points",
    "played",
    "wins",
    "id",
    "solved",
    "best_against_usual",
    "hints",
)


class History:
    def __init__(self, hub: Hub, guard: Guard) -> None:
        self._store, self._clock, self._guard = hub.store, hub.clock, guard

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/rooms/{room}/races", self.races),
            web.get("/api/rooms/{room}/table.json", self.table_json),
            web.get("/api/rooms/{room}/table.csv", self.table_csv),
            web.get(f"/api/rooms/{{room}}/versus/{{one:{_SEAT}}}/{{other:{_SEAT}}}", self.versus),
        ]

    async def races(self, request: web.Request) -> web.Response:
        room, before = await self._room(request), request.query.get("before", "9" * 18)
        limit = request.query.get("limit", str(PAGE))
        if not (re.fullmatch("[0-9]{1,18}", before) and re.fullmatch("[1-9][0-9]{0,8}", limit)):
            raise Refusal(Code.BAD_MESSAGE, "bad_page")
        races = await room_history.races(self._store, room, int(before), min(int(limit), PAGE))
        more = races and await room_history.has_race_before(self._store, room, races[-1].race)
        following = f"/api/rooms/{room}/races?before={races[-1].race}" if more else None
        return json_answer(PastRaces(tuple(races), following))

    async def table_json(self, request: web.Request) -> web.Response:
        return json_answer(await self._table(request, await self._room(request)))

    async def table_csv(self, request: web.Request) -> web.Response:
        room = await self._room(request)
        table = await self._table(request, room)
        lines = ([getattr(line, column) for column in _COLUMNS] for line in table.standings)
        name = "-".join(filter(None, ["table", room, table.month]))
        return web.Response(
            body=as_csv([_COLUMNS, *lines], separator_for(request)),
            content_type="text/csv",
            charset="utf-8",
            headers={"Content-Disposition": f'attachment; filename="{name}.csv"'},
        )

    async def versus(self, request: web.Request) -> web.Response:
        room, seats = await self._room(request), request.match_info
        found = await room_history.head_to_head(self._store, room, seats["one"], seats["other"])
        if found is None:
            raise Refusal(Code.NOT_FOUND, "not_two_seats")
        return json_answer(found)

    async def _table(self, request: web.Request, room: str) -> RoomTable:
        return await room_history.table(self._store, room, month_in(request), self._clock())

    async def _room(self, request: web.Request) -> str:
        address = self._guard.address(request)
        self._guard.count_read(address)
        self._guard.check_guesses(address)
        code = room_code(request.match_info["room"])
        if code is None or await self._store.revision(code) is None:
            self._guard.guessed_wrong(address)
            raise NoSuchRoom
        return code


def month_in(request: web.Request) -> str | None:
    month = request.query.get("month")
    if month is not None and not re.fullmatch("[0-9]{4}-(0[1-9]|1[0-2])", month):
        raise Refusal(Code.BAD_MESSAGE, "bad_month")
    return month
