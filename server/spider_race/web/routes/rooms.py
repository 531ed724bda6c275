"""The JSON routes. They read from the store, so any node answers, and only with what is stored."""

import re
from datetime import date
from typing import Any

import msgspec
from aiohttp import web

from spider_protocol.errors import Code
from spider_protocol.limits import MAX_PLAYERS
from spider_race.formats import Format
from spider_race.history import room_history, today
from spider_race.races.track import Phase
from spider_race.rooms.access import seating
from spider_race.runtime import Hub, NoSuchRoom
from spider_race.text import room_code
from spider_race.web.answers import json_answer
from spider_race.web.bodies import read_body
from spider_race.web.callers import caller_if_any
from spider_race.web.guard import Guard
from spider_race.web.records import Built, Records
from spider_race.web.routes.export import as_csv, separator_for
from spider_race.web.routes.room_cache import CachedRoom, RoomCache, pause_for
from spider_race.words import Refusal

MAX_SETTINGS = 16 * 1024


class Api:
    def __init__(self, hub: Hub, guard: Guard) -> None:
        self._hub, self._guard = hub, guard
        self._lobbies, self._records = RoomCache(hub), Records(hub.store, pause_for(hub))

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
            maker = await caller_if_any(request, self._hub, self._guard)
            made = await self._hub.create(settings, maker.player if maker else None)
        self._guard.room_made(address, made.room)
        return json_answer(made._asdict(), status=201)

    async def summary(self, request: web.Request) -> web.Response:
        room = (await self.lobby(request)).room
        in_use = await self._seats_in_use(room.code) if len(room.seats) >= MAX_PLAYERS else ()
        return json_answer(
            {
                "room": room.code,
                "title": room.settings.title,
                "format": room.settings.format,
                "phase": room.track.phase,
                "race": room.track.number,
                "players": len(room.seats),
                "open": seating.is_open(room, in_use),
                "clock": room.settings.clock,
                "rush": room.settings.rush,
                "heat": room.heat and date.fromordinal(room.heat.day),
            }
        )

    async def _seats_in_use(self, code: str) -> set[str]:
        """Only the node that holds a room knows who is connected."""
        racing, live = await room_history.racing(self._hub.store, code), self._hub.rooms.get(code)
        return racing.union(live.room.presence.seated if live else ())

    async def record(self, request: web.Request) -> web.Response:
        record = await self.record_of(await self.lobby(request), int(request.match_info["race"]))
        # A record can be redacted or deleted, so whoever keeps a copy must ask before using it.
        tag = f'W/"{record.tag}"'
        headers = {"Cache-Control": "no-cache", "ETag": tag, "Vary": "Accept-Encoding"}
        if any(known.value == record.tag for known in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        body = record.json
        if "gzip" in request.headers.get("Accept-Encoding", "").lower():
            body, headers["Content-Encoding"] = record.gzipped, "gzip"
        return web.Response(body=body, content_type="application/json", headers=headers)

    async def standings_json(self, request: web.Request) -> web.Response:
        lobby, event = await self._event(request)

        def build() -> bytes:
            finished, standings = event.standings()
            whole = {"tournament": event.view(), "settings": event.settings}
            return msgspec.json.encode({"finished": finished, "standings": standings, **whole})

        body = lobby.page(("json", event.number), build)
        return web.Response(body=body, content_type="application/json")

    async def standings_csv(self, request: web.Request) -> web.Response:
        lobby, event = await self._event(request)
        number = f"-{event.number}" if lobby.room.format.number > 1 else ""
        name = f"standings-{lobby.room.code}{number}.csv"
        separator = separator_for(request)
        return web.Response(
            body=lobby.page((separator, event.number), lambda: as_csv(event.sheet(), separator)),
            content_type="text/csv",
            charset="utf-8",
            headers={"Content-Disposition": f'attachment; filename="{name}"'},
        )

    async def _event(self, request: web.Request) -> tuple[CachedRoom, Format]:
        lobby = await self.lobby(request)
        text = request.query.get("event", str(lobby.room.format.number))
        event = await lobby.event(int(text) if re.fullmatch(r"[0-9]{1,9}", text) else 0, self._hub)
        if event is None:
            raise Refusal(Code.NOT_FOUND, "no_such_event")
        return lobby, event

    async def record_of(self, lobby: CachedRoom, number: int) -> Built:
        track, code = lobby.room.track, lobby.room.code
        has_ended = number <= track.number - (track.phase is Phase.RACING)
        if heat := lobby.room.heat:  # Its cards are the other heats' too.
            store, now = self._hub.store, self._hub.clock()
            day = await today.day_until(store, heat.day, now)
            has_ended = has_ended and await today.is_public(store, day, now)
        record = await self._records.of(code, number, lobby.revision) if has_ended else None
        if record is None:
            raise Refusal(Code.NOT_FOUND, "no_record_yet")
        return record

    async def lobby(self, request: web.Request) -> CachedRoom:
        """Read the room that a request names, counting it against its address's limits."""
        address = self._guard.address(request)
        self._guard.count_read(address)
        self._guard.check_guesses(address)
        code = room_code(request.match_info["room"])
        lobby = await self._lobbies.find(code) if code else None
        if lobby is None:
            self._guard.guessed_wrong(address)
            raise NoSuchRoom
        return lobby


def _json_object(body: bytes) -> dict[str, Any]:
    try:
        return msgspec.json.decode(body.strip() or b"{}", type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Refusal(Code.BAD_MESSAGE, "not_settings") from None
