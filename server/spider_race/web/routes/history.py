"""The routes of a room's past. They read the ledger, and replay nothing."""

from aiohttp import web

from spider_protocol.errors import Code
from spider_protocol.history import PastRaces, RoomTable
from spider_race.history import room_history
from spider_race.history.tables import Tables
from spider_race.web.routes.answers import as_csv, csv_answer, separator_for
from spider_race.web.routes.call import Call, Routes
from spider_race.words import Refusal

PAGE = 20
TABLES = web.AppKey("tables", Tables)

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

route = Routes()


@route("GET", "/api/rooms/{room}/races")
async def races(call: Call) -> PastRaces:
    room = await call.room_code()
    before = call.parameter("before", "[0-9]{1,18}") or "9" * 18
    limit = call.parameter("limit", "[1-9][0-9]{0,8}") or PAGE
    races = await room_history.races(call.store, room, int(before), min(int(limit), PAGE))
    more = races and await room_history.has_race_before(call.store, room, races[-1].race)
    following = f"/api/rooms/{room}/races?before={races[-1].race}" if more else None
    return PastRaces(tuple(races), following)


@route("GET", "/api/rooms/{room}/table.json")
async def table_json(call: Call) -> RoomTable:
    return await _table(call, await call.room_code())


@route("GET", "/api/rooms/{room}/table.csv")
async def table_csv(call: Call) -> web.Response:
    room = await call.room_code()
    table = await _table(call, room)
    lines = ([getattr(line, column) for column in _COLUMNS] for line in table.standings)
    name = "-".join(filter(None, ["table", room, table.month]))
    return csv_answer(as_csv([_COLUMNS, *lines], separator_for(call.request)), name)


@route("GET", f"/api/rooms/{{room}}/versus/{{one:{_SEAT}}}/{{other:{_SEAT}}}")
async def versus(call: Call) -> object:
    room, seats = await call.room_code(), call.path
    found = await room_history.head_to_head(call.store, room, seats["one"], seats["other"])
    if found is None:
        raise Refusal(Code.NOT_FOUND, "not_two_seats")
    return found


async def _table(call: Call, room: str) -> RoomTable:
    return await call.app[TABLES].of(room, month_in(call), call.hub.clock())


def month_in(call: Call) -> str | None:
    return call.parameter("month", "[0-9]{4}-(0[1-9]|1[0-2])", "bad_month")
