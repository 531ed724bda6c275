"""The routes behind ``spider-race rooms``. Hosts share the one that deletes a room."""

import logging
from contextlib import suppress

import msgspec

from spider_protocol.errors import Code
from spider_race.facts.chunks import UnreadableFacts
from spider_race.history import archive, today
from spider_race.rooms import redaction, views
from spider_race.rooms.access import revoking
from spider_race.rooms.access.presence import Proof
from spider_race.rooms.access.secrets import hashed
from spider_race.rooms.room import Room
from spider_race.runtime import NoSuchRoom
from spider_race.text import clean, room_code
from spider_race.web.cookies import bearer
from spider_race.web.routes.call import Call, Routes
from spider_race.web.routes.room_cache import pause_for
from spider_race.web.routes.rooms import outline
from spider_race.web.routes.today import day_in
from spider_race.words import Key, Refusal

log = logging.getLogger(__name__)

PAGE = 50

_TARGET = msgspec.json.Decoder(redaction.Target)
_UNREADABLE = {"title": "", "format": "", "phase": "unreadable", "race": 0, "players": 0}

route = Routes()


@route("GET", "/api/operator/rooms")
async def page(call: Call) -> object:
    _require_operator(call, "list")
    after = room_code(call.query.get("after", "")) or ""
    stored = await call.store.rooms(after=after, limit=PAGE)
    rooms = []
    for code, used_at in stored:
        room = await _readable(call, code)
        told = outline(room) if room else _UNREADABLE
        rooms.append({"room": code, "used_at": used_at, **told})
    following = stored[-1][0] if len(stored) == PAGE else None
    return {"rooms": rooms, "next": following}


@route("GET", "/api/operator/rooms/{room}")
async def show(call: Call) -> object:
    code = _require_operator(call, "show")
    room = code and await archive.read_room(call.store, code, call.hub.clock(), pause_for(call.hub))
    if not room:
        raise NoSuchRoom
    seats = [
        {"id": seat.id, "name": seat.name, "host": room.rights.is_host(seat)} for seat in room.seats
    ]
    chat = [msgspec.structs.asdict(views.chat_line(said)) for said in room.chat]
    return {**outline(room), "seats": seats, "chat": chat}


@route("POST", "/api/operator/rooms/{room}/redact")
async def redact(call: Call) -> object:
    code = _require_operator(call, "redact")
    if code is None:
        raise NoSuchRoom
    target = await call.json(_TARGET, "not_a_redaction")
    done = await call.hub.redactor.redact(code, target)
    log.info("room redacted", extra={"room": code, "what": type(target).__name__.lower()})
    names = list(done.aliases.values())
    return {"room": code, "names": names, "title": done.untitled, "lines": done.line_count}


@route("GET", "/api/operator/today")
async def heats(call: Call) -> object:
    _require_operator(call, "today")
    day, text = await day_in(call), clean(call.query.get("name", ""))
    heats = await today.named(call.store, day.day, text, PAGE)
    shown = "room", "suits", "name", "state", "best_ms", "unplaced"
    return {"heats": [{key: getattr(h, key) for key in shown} for h in heats]}


@route("POST", "/api/operator/rooms/{room}/unlist")
async def unlist(call: Call) -> None:
    code = _require_operator(call, "unlist")
    if not (code and await today.heat(call.store, code)):
        raise Refusal(Code.NOT_FOUND, "not_a_heat")
    await today.unlist(call.store, code)


@route("DELETE", "/api/rooms/{room}")
async def delete(call: Call) -> None:
    call.guard.check_origin(call.request)
    code = await call.room_code()
    room = await _readable(call, code)
    if not (room and await _may_delete(call, room)):
        _require_operator(call, "delete", refusal="not_yours_to_delete")
    await call.hub.delete(code)
    call.guard.room_deleted(code)
    log.info("room deleted", extra={"room": code})


async def _may_delete(call: Call, room: Room) -> bool:
    key, rights, identify = bearer(call.request), room.rights, call.hub.keyring.identify
    player = await identify(key) or await identify(call.cookies.key)
    for fact in revoking.lapsing(await call.hub.keyring.ended_for(room), room, 0):
        room.apply(fact)
    ids = player.ids if player else frozenset()
    return rights.lets_delete(Proof(hashed(key) if key else None, ids))


def _require_operator(call: Call, action: str, refusal: Key = "not_the_operator") -> str | None:
    """Return the code in the path, if it has one."""
    code = room_code(call.path.get("room", ""))
    about = {"action": action, "room": code}
    if not call.guard.is_operator(call.address, bearer(call.request) or ""):
        log.warning("key refused", extra=about)
        raise Refusal(Code.FORBIDDEN, refusal)
    log.warning("operator's key used", extra=about)
    return code


async def _readable(call: Call, code: str) -> Room | None:
    """A damaged room must not keep the operator from listing it or deleting it."""
    with suppress(UnreadableFacts):
        return await archive.read_lobby(call.store, code, call.hub.clock(), pause_for(call.hub))
    return None
