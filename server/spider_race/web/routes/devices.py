"""The routes that give a player's keys out and take them back. Each device has its own."""

from random import SystemRandom

import msgspec
from aiohttp import web

from spider_protocol.errors import Code
from spider_protocol.requests import Watch
from spider_race.history import player_history
from spider_race.player import Player
from spider_race.rooms.access.secrets import hashed, new_token
from spider_race.store import players
from spider_race.store.players import Kind, NewKey
from spider_race.text import clean_name
from spider_race.web.routes.answers import json_answer
from spider_race.web.routes.call import Call, Caller, Routes
from spider_race.web.routes.on_behalf import ON_BEHALF
from spider_race.words import Refusal

ME = "/api/players/me"

MAX_MERGED = 50
"""Players that can be made one. Each is one more id in every question about them."""

VISIT = 8 * 3_600_000
"""How long a key lasts that is for one visit, since a browser may be left open."""

# What to look for in a User-Agent, and what to call it. Most name several, so the order matters.
_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Chrome": "Chrome", "Safari": "Safari"}
_SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "CrOS", "Mac", "Linux")

_chance = SystemRandom()

route = Routes()


class Body(msgspec.Struct):
    """What a player may send with any of their requests."""

    name: str | None = None
    seats: bool = False
    merge: bool = False
    visit: bool = False
    unnamed: bool | None = None


_BODY = msgspec.json.Decoder(Body)


async def body_of(call: Call) -> Body:
    return await call.json(_BODY, "bad_player_body")


@route("POST", "/api/players")
async def create(call: Call) -> web.Response:
    call.guard.check_origin(call.request)
    given = (await body_of(call)).name
    name = clean_name(given) if given else ""
    call.guard.new_keys.take(call.address)
    is_page = "Origin" in call.request.headers
    key, row = _new_key(call, "browser" if is_page else "program")
    await players.create(call.store, _chance.randbytes(16).hex(), name, row)
    answer = json_answer({"player_key": key}, status=201)
    if call.cookies.are_ours and not call.cookies.is_ambiguous:
        call.cookies.keep(answer, key)
    return answer


@route("DELETE", ME)
async def delete(call: Call) -> web.Response:
    me = await call.caller()
    _refuse_visitors(me.player)
    await players.delete(call.store, me.player)
    return _done(call, forget=me.by_cookie)


@route("POST", f"{ME}/key")
async def make_link(call: Call) -> object:
    player = (await call.caller()).player
    call.guard.new_keys.take(call.address)
    key, row = _new_key(call, "link")
    await players.add_key(call.store, player, row._replace(until=player.until))
    return {"player_key": key}


@route("PUT", f"{ME}/key")
async def replace_keys(call: Call) -> web.Response:
    player, _, by_cookie = await call.caller()
    _refuse_visitors(player)
    key, row = _new_key(call, "browser" if by_cookie else "program")
    row = row._replace(succeeds=player.key_hash if by_cookie else None)
    await players.replace_keys(call.store, player, row)
    answer = json_answer({"player_key": key})
    if by_cookie:
        call.cookies.keep(answer, key)
    return answer


@route("GET", f"{ME}/devices")
async def listed(call: Call) -> object:
    player = (await call.caller()).player
    await call.hub.keyring.check()
    return {"devices": await players.devices(call.store, player)}


@route("POST", f"{ME}/devices")
async def use_here(call: Call) -> web.Response:
    """Give this browser a key to the bearer's player, and perhaps bring its own along."""
    if not call.cookies.are_ours:
        raise Refusal(Code.FORBIDDEN, "other_site")
    player, sent, _ = await call.caller()
    wanted = await body_of(call)
    local = await call.hub.keyring.identify(call.cookies.key)
    if local and wanted.merge and local.id not in player.ids:
        await _merge(call, local, player, sent)
    answer = web.Response(status=204)
    spent = player.key_hash if player.kind == "link" else None
    if not (local and (wanted.merge or local.id in player.ids)):
        call.guard.new_keys.take(call.address)
        key, row = _new_key(call, "browser")
        until = player.until or (row.now + VISIT if wanted.visit else None)
        await players.add_key(call.store, player, row._replace(until=until, succeeds=spent))
        call.cookies.keep(answer, key, visit=until is not None)
    elif spent and local.id not in player.ids:
        await players.sign_out(call.store, player, spent)
    return answer


@route("DELETE", f"{ME}/devices/{{device:[0-9a-z]+}}")
async def sign_out(call: Call) -> web.Response:
    me, device = await call.caller(), call.path["device"]
    is_this = device in ("this", players.device_id(me.player.key_hash))
    if not is_this:
        _refuse_visitors(me.player)
    await players.sign_out(call.store, me.player, me.player.key_hash if is_this else device)
    return _done(call, forget=is_this and me.by_cookie)


@route("DELETE", f"{ME}/cookie")
async def drop_dead_cookie(call: Call) -> web.Response:
    """A page cannot see its cookie, and another tab may just have been given a good one."""
    call.guard.reads.take(call.address)
    key = call.cookies.key or call.cookies.unprefixed_key
    is_dead = bool(key) and not await call.hub.keyring.identify(key)
    answer = json_answer({"dropped": is_dead})
    if is_dead:
        call.cookies.forget(answer)
    return answer


async def refresh(call: Call, answer: web.Response, me: Caller) -> None:
    """Renew a browser's cookie. One whose key other devices may share is given its own."""
    key = me.key
    if me.player.kind == "shared":
        key, row = _new_key(call, "browser")
        await players.add_key(call.store, me.player, row)
    if key != call.cookies.key:
        call.cookies.forget(answer, me.key)
    call.cookies.keep(answer, key, visit=me.player.until is not None)


async def _merge(call: Call, local: Player, player: Player, key: str) -> None:
    _refuse_visitors(local, player)
    if len(local.ids | player.ids) > MAX_MERGED:
        raise Refusal(Code.FORBIDDEN, "too_many_merged", most=MAX_MERGED)
    await players.merge(call.store, local, into=player)
    # A room makes two seats one when their player comes in. If this fails, that is later.
    for room in await player_history.shared_rooms(call.store, local.ids | player.ids):
        await call.app[ON_BEHALF].ask(room, key, Watch(()))


def _new_key(call: Call, kind: Kind) -> tuple[str, NewKey]:
    mark = call.cookies.mark if kind == "browser" else ""
    key, agent = mark + new_token(_chance), call.request.headers.get("User-Agent", "")
    browser = [name for sign, name in _BROWSERS.items() if sign in agent]
    system = [name for name in _SYSTEMS if name in agent]
    label = ", ".join(browser[:1] + system[:1]) if kind == "browser" else ""
    return key, NewKey(hashed(key).hex(), kind, label, call.hub.clock())


def _done(call: Call, *, forget: bool) -> web.Response:
    answer = web.Response(status=204)
    if forget:
        call.cookies.forget(answer)
    return answer


def _refuse_visitors(*callers: Player) -> None:
    """A key for one visit must neither end the player's lasting keys nor bring them others."""
    if any(player.until for player in callers):
        raise Refusal(Code.FORBIDDEN, "only_visiting")
