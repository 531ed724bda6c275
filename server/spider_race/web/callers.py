"""Which player a request comes from."""

from typing import NamedTuple

import msgspec
from aiohttp import web
from msgspec import Struct

from spider_protocol.errors import Code
from spider_race.player import Player
from spider_race.runtime import Hub
from spider_race.web import cookies
from spider_race.web.bodies import read_body
from spider_race.web.guard import Guard
from spider_race.words import Refusal

ME = "/api/players/me"

_MAX_BODY = 4096


class Caller(NamedTuple):
    player: Player
    key: str
    by_cookie: bool


class Body(Struct):
    name: str | None = None
    seats: bool = False
    merge: bool = False
    visit: bool = False
    unnamed: bool | None = None


async def caller(request: web.Request, hub: Hub, guard: Guard) -> Caller:
    guard.check_origin(request)
    guard.count_read(guard.address(request))
    if found := await caller_if_any(request, hub, guard):
        return found
    if cookies.is_ambiguous(request):
        raise Refusal(Code.BAD_MESSAGE, "two_cookies")
    raise Refusal(Code.FORBIDDEN, "no_player_key")


async def caller_if_any(request: web.Request, hub: Hub, guard: Guard) -> Caller | None:
    """Return None for a request with no key, and refuse one whose key does not work."""
    cookie, bearer = cookies.cookie_key(request, guard), cookies.bearer(request)
    if key := cookie if bearer is None else bearer:
        if player := await hub.keyring.identify(key):
            return Caller(player, key, key == cookie)
        raise Refusal(Code.FORBIDDEN, "unknown_player_key" if bearer else "signed_out")
    for key in sorted(cookies.earlier_keys(request, guard)) if bearer is None else ():
        player = await hub.keyring.identify(key)
        if not player and key == cookies.unprefixed_key(request, guard):
            raise Refusal(Code.FORBIDDEN, "signed_out")
        # Another host of the domain can set such a cookie, but over https can get no such key.
        if player and (player.kind == "shared" or key.startswith(cookies.OVER_HTTP)):
            return Caller(player, key, True)
    return None


async def body_of(request: web.Request) -> Body:
    try:
        text = (await read_body(request, _MAX_BODY)).strip()
        return msgspec.json.decode(text or b"{}", type=Body)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Refusal(Code.BAD_MESSAGE, "bad_player_body") from None
