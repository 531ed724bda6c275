"""The routes behind ``spider-race rooms``. Hosts share the one that deletes a room."""

import logging
from contextlib import suppress
from typing import Any

import msgspec
from aiohttp import web

from spider_protocol.errors import Code
from spider_race.facts.chunks import UnreadableFacts
from spider_race.history import today
from spider_race.rooms import redaction, views
from spider_race.rooms.access import revoking
from spider_race.rooms.access.presence import Proof
from spider_race.rooms.access.secrets import hashed
from spider_race.rooms.room import Room
from spider_race.runtime import Hub, NoSuchRoom, archive
from spider_race.text import clean, room_code
from spider_race.web.answers import json_answer
from spider_race.web.bodies import read_body
from spider_race.web.cookies import bearer, cookie_key
from spider_race.web.guard import Guard
from spider_race.web.routes.room_cache import pause_for
from spider_race.web.routes.today import day_in
from spider_race.words import Key, Refusal

log = logging.getLogger(__name__)

PAGE = 50

_MAX_TARGET = 4 * 1024
_TARGET = msgspec.json.Decoder(redaction.Name | redaction.Title | redaction.Chat)


class Operator:
    def __init__(self, hub: Hub, guard: Guard) -> None:
        self._hub, self._guard, self._pause = hub, guard, pause_for(hub)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/operator/rooms", self.page),
            web.get("/api/operator/rooms/{room}", self.show),
            web.post("/api/operator/rooms/{room}/redact", self.redact),
            web.post("/api/operator/rooms/{room}/unlist", self.unlist),
            web.get("/api/operator/today", self.heats),
            web.delete("/api/rooms/{room}", self.delete),
        ]

    async def page(self, request: web.Request) -> web.Response:
        self._require_operator(request, "list")
        after = room_code(request.query.get("after", "")) or ""
        stored = await self._hub.store.rooms(after=after, limit=PAGE)
        rooms = []
        for row in stored:
            room = await self._readable(row.code)
            rooms.append({"room": row.code, "used_at": row.seen_at, **_outline(room)})
        following = stored[-1].code if len(stored) == PAGE else None
        return json_answer({"rooms": rooms, "next": following})

    async def show(self, request: web.Request) -> web.Response:
        code = room_code(request.match_info["room"])
        self._require_operator(request, "show", code)
        room = (
            await archive.read_room(self._hub.store, code, self._hub.clock(), self._pause)
            if code
            else None
        )
        if room is None:
            raise NoSuchRoom
        seats = [
            {"id": seat.id, "name": seat.name, "host": room.rights.is_host(seat)}
            for seat in room.seats
        ]
        chat = [msgspec.structs.asdict(views.chat_line(said)) for said in room.chat]
        return json_answer({"room": code, **_outline(room), "seats": seats, "chat": chat})

    async def redact(self, request: web.Request) -> web.Response:
        code = room_code(request.match_info["room"])
        self._require_operator(request, "redact", code)
        if code is None:
            raise NoSuchRoom
        try:
            target = _TARGET.decode(await read_body(request, _MAX_TARGET))
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise Refusal(Code.BAD_MESSAGE, "not_a_redaction") from None
        done = await self._hub.redactor.redact(code, target)
        log.info("room redacted", extra={"room": code, "what": type(target).__name__.lower()})
        names = list(done.aliases.values())
        return json_answer(
            {"room": code, "names": names, "title": done.untitled, "lines": len(done.lines)}
        )

    async def heats(self, request: web.Request) -> web.Response:
        self._require_operator(request, "today")
        day, text = await day_in(request, self._hub), clean(request.query.get("name", ""))
        heats = await today.named(self._hub.store, day.day, text, PAGE)
        shown = "room", "suits", "name", "state", "best_ms", "unplaced"
        return json_answer({"heats": [{key: getattr(h, key) for key in shown} for h in heats]})

    async def unlist(self, request: web.Request) -> web.Response:
        code = room_code(request.match_info["room"])
        self._require_operator(request, "unlist", code)
        if not (code and await today.heat(self._hub.store, code)):
            raise Refusal(Code.NOT_FOUND, "not_a_heat")
        await today.unlist(self._hub.store, code)
        return web.Response(status=204)

    async def delete(self, request: web.Request) -> web.Response:
        self._guard.check_origin(request)
        address = self._guard.address(request)
        self._guard.count_read(address)
        self._guard.check_guesses(address)
        code = room_code(request.match_info["room"])
        if code is None or await self._hub.store.revision(code) is None:
            self._guard.guessed_wrong(address)
            raise NoSuchRoom
        room = await self._readable(code)
        if not (room and await self._may_delete(request, room)):
            self._require_operator(request, "delete", code, refusal="not_yours_to_delete")
        await self._hub.delete(code)
        self._guard.room_deleted(code)
        log.info("room deleted", extra={"room": code})
        return web.Response(status=204)

    async def _may_delete(self, request: web.Request, room: Room) -> bool:
        key, rights, identify = bearer(request), room.rights, self._hub.keyring.identify
        player = await identify(key) or await identify(cookie_key(request, self._guard))
        for event in revoking.lapsing(await self._hub.keyring.ended_for(room), room, 0):
            room.apply(event)
        ids = player.ids if player else frozenset()
        return rights.lets_delete(Proof(hashed(key) if key else None, ids))

    def _require_operator(
        self,
        request: web.Request,
        action: str,
        code: str | None = None,
        refusal: Key = "not_the_operator",
    ) -> None:
        about = {"action": action, "room": code}
        if not self._guard.is_operator(self._guard.address(request), bearer(request) or ""):
            log.warning("key refused", extra=about)
            raise Refusal(Code.FORBIDDEN, refusal)
        log.warning("operator's key used", extra=about)

    async def _readable(self, code: str) -> Room | None:
        """A damaged room must not keep the operator from listing it or deleting it."""
        with suppress(UnreadableFacts):
            return await archive.read_lobby(self._hub.store, code, self._hub.clock(), self._pause)
        return None


def _outline(room: Room | None) -> dict[str, Any]:
    if room is None:
        return {"title": "", "format": "", "phase": "unreadable", "race": 0, "players": 0}
    return {
        "title": room.settings.title,
        "format": room.settings.format,
        "phase": room.track.phase,
        "race": room.track.number,
        "players": len(room.seats),
    }
