"""The routes that read a roster file. They store nothing."""

import msgspec
from aiohttp import web

from spider_race.rosters.process import Reader
from spider_race.rosters.sheet import Choices, Sheet, Unreadable
from spider_race.web.routes.call import Call, Routes

MAX_ROSTER = 512 * 1024

READER = web.AppKey("roster reader", Reader)

route = Routes()


@route("POST", "/api/roster")
async def names(call: Call) -> object:
    sheet = await _read(call)
    names = sheet.sure_names()
    left_out = [row for row in sheet.rows if row.skip]
    return {"names": names, "left_out": left_out, "encoding": sheet.encoding}


@route("POST", "/api/roster/preview")
async def preview(call: Call) -> Sheet:
    return await _read(call)


async def _read(call: Call) -> Sheet:
    call.guard.check_origin(call.request)
    call.guard.reads.take(call.address)
    try:
        choices = msgspec.convert(dict(call.query), Choices, strict=False)
    except msgspec.ValidationError:
        raise Unreadable("roster_bad_choice") from None
    return await call.app[READER].read(await call.body(MAX_ROSTER), choices)
