"""The routes of a room. They read from the store, so any node answers, and with what is stored."""

import re
from datetime import date
from typing import Any

import msgspec
from aiohttp import web

from spider_protocol.limits import MAX_PLAYERS
from spider_race.history import room_history
from spider_race.rooms import standings
from spider_race.rooms.access import seating
from spider_race.rooms.room import Room
from spider_race.web.routes.answers import as_csv, csv_answer, json_answer, separator_for
from spider_race.web.routes.call import Call, Routes
from spider_race.web.routes.room_cache import ROOMS, CachedRoom

MAX_SETTINGS = 16 * 1024

_SETTINGS = msgspec.json.Decoder(dict[str, Any])

route = Routes()


@route("POST", "/api/rooms")
async def create(call: Call) -> web.Response:
    call.guard.check_origin(call.request)
    settings = await call.json(_SETTINGS, "not_settings", MAX_SETTINGS)
    with call.guard.new_room(call.address):
        maker = await call.caller_if_any()
        made = await call.hub.create(settings, maker.player if maker else None)
    call.guard.room_made(call.address, made.room)
    return json_answer(made._asdict(), status=201)


@route("GET", "/api/rooms/{room}")
async def summary(call: Call) -> object:
    room = (await room_in(call)).room
    in_use = await _seats_in_use(call, room.code) if len(room.seats) >= MAX_PLAYERS else ()
    return {
        **outline(room),
        "open": seating.is_open(room, in_use),
        "clock": room.settings.clock,
        "rush": room.settings.rush,
        "heat": room.heat and date.fromordinal(room.heat.day),
    }


@route("GET", r"/api/rooms/{room}/races/{race:[1-9][0-9]{0,8}}")
async def record(call: Call) -> web.Response:
    record = await (await room_in(call)).record(int(call.path["race"]))
    # A record can be redacted or deleted, so whoever keeps a copy must ask before using it.
    headers = {"Cache-Control": "no-cache", "ETag": f'W/"{record.tag}"', "Vary": "Accept-Encoding"}
    if any(known.value == record.tag for known in call.request.if_none_match or ()):
        return web.Response(status=304, headers=headers)
    body = record.json
    if "gzip" in call.request.headers.get("Accept-Encoding", "").lower():
        body, headers["Content-Encoding"] = record.gzipped, "gzip"
    return web.Response(body=body, content_type="application/json", headers=headers)


@route("GET", "/api/rooms/{room}/standings.json")
async def standings_json(call: Call) -> bytes:
    def write(room: Room) -> bytes:
        view = room.tournament.view if room.tournament else None
        table = {"finished": bool(view and view.finished), "standings": standings.of(room)}
        return msgspec.json.encode({**table, "tournament": view, "settings": room.settings})

    cached = await room_in(call)
    return await cached.standings(_event_in(call, cached.room), "json", write)


@route("GET", "/api/rooms/{room}/standings.csv")
async def standings_csv(call: Call) -> web.Response:
    cached, separator = await room_in(call), separator_for(call.request)
    room, number = cached.room, _event_in(call, cached.room)
    csv = await cached.standings(number, separator, lambda r: as_csv(standings.sheet(r), separator))
    which = f"-{number}" if room.event > 1 else ""
    return csv_answer(csv, f"standings-{room.code}{which}")


async def room_in(call: Call) -> CachedRoom:
    return await call.room(call.app[ROOMS].find)


def outline(room: Room) -> dict[str, Any]:
    return {
        "room": room.code,
        "title": room.settings.title,
        "format": room.settings.format,
        "phase": room.track.phase,
        "race": room.track.number,
        "players": len(room.seats),
    }


async def _seats_in_use(call: Call, code: str) -> set[str]:
    """Only the node that holds a room knows who is connected."""
    racing, live = await room_history.racing(call.store, code), call.hub.rooms.get(code)
    return racing.union(live.room.presence.seated if live else ())


def _event_in(call: Call, room: Room) -> int:
    text = call.query.get("event", str(room.event))
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else 0
