"""The JSON routes. They read from the store, so any node answers, and only with what is stored."""

import re
from hashlib import sha256
from typing import Any

import msgspec
from aiohttp import web

from spider_protocol.errors import Code
from spider_race.formats import Format
from spider_race.races.track import Phase
from spider_race.rooms import seating
from spider_race.rooms.room import Room
from spider_race.runtime import Hub, NoSuchRoom, archive
from spider_race.text import room_code
from spider_race.web.answers import json_answer
from spider_race.web.bodies import read_body
from spider_race.web.export import as_csv
from spider_race.web.guard import Guard
from spider_race.web.records import Records
from spider_race.words import Refusal

MAX_SETTINGS = 16 * 1024


class Api:
    def __init__(self, hub: Hub, guard: Guard) -> None:
        self._hub, self._guard = hub, guard
        self._records = Records(hub.store)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/api/rooms", self.create),
            web.get("/api/rooms/{room}", self.summary),
            web.get(r"/api/rooms/{room}/races/{race:[1-9][0-9]{0,8}}", self.record),
            web.get("/api/rooms/{room}/standings.json", self.standings_json),
            web.get("/api/rooms/{room}/standings.csv", self.standings_csv),
        ]

    async def create(self, request: web.Request) -> web.Response:
        self._guard.check_origin(request)
        settings = _json_object(await read_body(request, MAX_SETTINGS))
        address = self._guard.address(request)
        with self._guard.new_room(address):
            made = await self._hub.create(settings)
        self._guard.room_made(address, made.room)
        return json_answer(made._asdict(), status=201)

    async def summary(self, request: web.Request) -> web.Response:
        room = await self.room(request)
        return json_answer(
            {
                "room": room.code,
                "title": room.settings.title,
                "format": room.settings.format,
                "phase": room.track.phase,
                "race": room.track.number,
                "players": len(room.seats),
                "open": seating.is_open(room),
                **({"clock": "own"} if room.settings.clock == "own" else {}),
            }
        )

    async def record(self, request: web.Request) -> web.Response:
        record = await self.record_of(await self.room(request), int(request.match_info["race"]))
        # A record can be redacted or deleted, so whoever keeps a copy must ask before using it.
        tag = sha256(record).hexdigest()[:32]
        headers = {"Cache-Control": "no-cache", "ETag": f'W/"{tag}"', "Vary": "Accept-Encoding"}
        if any(known.value == tag for known in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        answer = web.Response(body=record, content_type="application/json", headers=headers)
        answer.enable_compression()
        return answer

    async def standings_json(self, request: web.Request) -> web.Response:
        event = _event(request, await self.room(request))
        finished, standings = event.standings()
        whole = {"tournament": event.view()} if "event" in request.query else {}
        return json_answer({"finished": finished, "standings": standings, **whole})

    async def standings_csv(self, request: web.Request) -> web.Response:
        room = await self.room(request)
        return web.Response(
            body=as_csv(_event(request, room).sheet()),
            content_type="text/csv",
            charset="utf-8",
            headers={"Content-Disposition": f'attachment; filename="standings-{room.code}.csv"'},
        )

    async def record_of(self, room: Room, number: int) -> bytes:
        has_ended = number <= room.track.number - (room.track.phase is Phase.RACING)
        record = await self._records.of(room.code, number) if has_ended else None
        if record is None:
            raise Refusal(Code.NOT_FOUND, "no_record_yet")
        return record

    async def room(self, request: web.Request) -> Room:
        """Read the room that a request names, counting it against its address's limits."""
        address = self._guard.address(request)
        self._guard.count_read(address)
        self._guard.check_guesses(address)
        code = room_code(request.match_info["room"])
        room = await archive.read_lobby(self._hub.store, code, self._hub.clock()) if code else None
        if room is None:
            self._guard.guessed_wrong(address)
            raise NoSuchRoom
        return room


def _event(request: web.Request, room: Room) -> Format:
    number = request.query.get("event", str(room.format.number))
    return room.event(int(number) if re.fullmatch(r"[0-9]{1,9}", number) else 0)


def _json_object(body: bytes) -> dict[str, Any]:
    try:
        return msgspec.json.decode(body.strip() or b"{}", type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Refusal(Code.BAD_MESSAGE, "not_settings") from None
