"""One request as a route sees it: who sent it, which room it names, and what it holds."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import NamedTuple, TypeVar

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError

from spider_protocol.errors import Code
from spider_race.player import Player
from spider_race.runtime import Hub, NoSuchRoom
from spider_race.text import room_code
from spider_race.web.cookies import OVER_HTTP, Cookies, bearer
from spider_race.web.guard import GUARD
from spider_race.web.routes.answers import json_answer
from spider_race.words import Key, Refusal

T = TypeVar("T")

HUB = web.AppKey("hub", Hub)

BODY_WITHIN = 30
SMALL_BODY = 4096


class Caller(NamedTuple):
    player: Player
    key: str
    by_cookie: bool


class Call:
    def __init__(self, request: web.Request) -> None:
        self.request, self.app = request, request.app
        self.hub, self.guard = request.app[HUB], request.app[GUARD]
        self.store, self.path, self.query = self.hub.store, request.match_info, request.query

    @cached_property
    def address(self) -> str:
        return self.guard.address(self.request)

    @cached_property
    def cookies(self) -> Cookies:
        return Cookies(self.request, self.guard)

    async def caller(self) -> Caller:
        """Refuse another site's page, an address that asks too often, and anyone but a player."""
        self.guard.check_origin(self.request)
        self.guard.reads.take(self.address)
        if found := await self.caller_if_any():
            return found
        if self.cookies.is_ambiguous:
            raise Refusal(Code.BAD_MESSAGE, "two_cookies")
        raise Refusal(Code.FORBIDDEN, "no_player_key")

    async def caller_if_any(self) -> Caller | None:
        """Return None for a request with no key, and refuse one whose key does not work."""
        cookies, sent, identify = self.cookies, bearer(self.request), self.hub.keyring.identify
        if key := cookies.key if sent is None else sent:
            if player := await identify(key):
                return Caller(player, key, key == cookies.key)
            raise Refusal(Code.FORBIDDEN, "unknown_player_key" if sent else "signed_out")
        for key in cookies.earlier_keys() if sent is None else ():
            player = await identify(key)
            if not player and key == cookies.unprefixed_key:
                raise Refusal(Code.FORBIDDEN, "signed_out")
            # Another host of the domain can set such a cookie, but over https can get no such key.
            if player and (player.kind == "shared" or key.startswith(OVER_HTTP)):
                return Caller(player, key, True)
        return None

    async def room(self, find: Callable[[str], Awaitable[T | None]]) -> T:
        """Find the room that the path names, counting that against the address's limits."""
        self.guard.reads.take(self.address)
        self.guard.wrong_codes.check(self.address)
        code = room_code(self.path["room"])
        if code is None or (found := await find(code)) is None:
            self.guard.wrong_codes.count(self.address)
            raise NoSuchRoom
        return found

    async def room_code(self) -> str:
        """The same, for a route that needs only to know that the room exists."""

        async def if_stored(code: str) -> str | None:
            return None if await self.store.revision(code) is None else code

        return await self.room(if_stored)

    def parameter(self, name: str, pattern: str, refusal: Key = "bad_page") -> str | None:
        text = self.query.get(name)
        if text is not None and not re.fullmatch(pattern, text):
            raise Refusal(Code.BAD_MESSAGE, refusal)
        return text

    async def body(self, limit: int) -> bytes:
        body = bytearray()
        try:
            async with asyncio.timeout(BODY_WITHIN):
                async for chunk in self.request.content.iter_any():
                    body += chunk
                    if len(body) > limit:
                        raise Refusal(Code.TOO_LARGE, "body_too_large", limit=limit // 1024)
        except (TimeoutError, ConnectionError, HttpProcessingError, web.RequestPayloadError) as cut:
            cut.__traceback__ = None  # aiohttp keeps it, and the cycle would keep the body too.
            raise Refusal(Code.BAD_MESSAGE, "body_cut_short") from None
        return bytes(body)

    async def json(self, kind: msgspec.json.Decoder[T], refusal: Key, limit: int = SMALL_BODY) -> T:
        try:
            return kind.decode((await self.body(limit)).strip() or b"{}")
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise Refusal(Code.BAD_MESSAGE, refusal) from None


_Handler = Callable[[Call], Awaitable[object]]
"""It returns a response, or a value to be sent as JSON, or nothing for a 204."""


class Routes(list[web.RouteDef]):
    """Declares a module's routes, as in ``@route("GET", "/healthz")``."""

    def __call__(self, method: str, path: str) -> Callable[[_Handler], _Handler]:
        def declare(handler: _Handler) -> _Handler:
            async def handle(request: web.Request) -> web.StreamResponse:
                answer = await handler(Call(request))
                if answer is None:
                    return web.Response(status=204)
                return answer if isinstance(answer, web.StreamResponse) else json_answer(answer)

            self.append(web.route(method, path, handle))
            return handler

        return declare
