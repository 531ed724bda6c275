"""The routes of a player: their key, their name and their games. There are no accounts."""

import re
from random import SystemRandom
from typing import NamedTuple

import msgspec
from aiohttp import web
from msgspec import Struct

from spider_protocol.errors import Code
from spider_protocol.history import MyGames, MyResult, MyRoom
from spider_race.ledger import Player
from spider_race.rooms.secrets import hashed, new_token
from spider_race.runtime import Hub
from spider_race.store import player_history, players
from spider_race.store.player_history import Bookmark
from spider_race.text import clean_name, room_code
from spider_race.web import cookies
from spider_race.web.answers import json_answer
from spider_race.web.bodies import read_body
from spider_race.web.guard import Guard
from spider_race.web.history import PAGE
from spider_race.words import Refusal

MAX_MERGED = 50
"""Players that can be made one. Each is one more id in every question about them."""

_ME = "/api/players/me"
_MAX_BODY = 4096
_ALL = 2**62
_BOOKMARK = re.compile(r"([0-9]{1,18})-([0-9A-Z]{1,16})-([0-9]{1,9})")


class _Body(Struct):
    name: str | None = None
    merge: bool = False


class _Caller(NamedTuple):
    player: Player
    key: str


class Players:
    def __init__(self, hub: Hub, guard: Guard) -> None:
        self._store, self._clock, self._guard = hub.store, hub.clock, guard
        self._chance = SystemRandom()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/api/players", self.create),
            web.get(_ME, self.games),
            web.patch(_ME, self.rename),
            web.delete(_ME, self.delete),
            web.get(f"{_ME}/stats", self.stats),
            web.get(f"{_ME}/export", self.export),
            web.post(f"{_ME}/key", self.show_key),
            web.put(f"{_ME}/key", self.replace_key),
            web.post(f"{_ME}/devices", self.use_here),
        ]

    async def create(self, request: web.Request) -> web.Response:
        self._guard.check_origin(request)
        given = (await _body(request)).name
        name = clean_name(given) if given else ""
        self._guard.count_new_player(self._guard.address(request))
        player, key = self._chance.randbytes(16).hex(), new_token(self._chance)
        await players.create(self._store, player, hashed(key), name, self._clock())
        answer = json_answer({"player_key": key}, status=201)
        if cookies.is_ours(request, self._guard):
            cookies.keep(request, answer, key)
        return answer

    async def games(self, request: web.Request) -> web.Response:
        try:
            player, key = await self._caller(request)
        except Refusal as refusal:
            # A page asks on every first visit, and a browser would log each refusal as an error.
            if "optional" in request.query and refusal.code == Code.FORBIDDEN:
                return json_answer(None)
            raise
        rooms_after, results_after = _bookmark(request, "rooms"), _bookmark(request, "results")
        only = request.query.get("room")
        first = only is None and not (rooms_after or results_after)
        db, start = self._store, Bookmark()
        active = await player_history.active_rooms(db, player) if first else ()
        rooms: tuple[MyRoom, ...] = ()
        results: tuple[MyResult, ...] = ()
        if only and (code := room_code(only)):
            rooms = await player_history.in_room(db, player, code)
        # One more than a page, to tell whether there is another.
        if first or rooms_after:
            rooms = await player_history.rooms(db, player, rooms_after or start, PAGE + 1)
        if first or results_after:
            results = await player_history.results(db, player, results_after or start, PAGE + 1)
        page = MyGames(
            player.name,
            player.created_at,
            active,
            rooms[:PAGE],
            results[:PAGE],
            _following("rooms", [Bookmark(r.at, r.room) for r in rooms]),
            _following("results", [Bookmark(r.ended_at, r.room, r.race) for r in results]),
        )
        answer = json_answer(page)
        if self._is_in_cookie(request, key):
            cookies.keep(request, answer, key)
        return answer

    async def stats(self, request: web.Request) -> web.Response:
        player, _ = await self._caller(request)
        return json_answer(await player_history.stats(self._store, player))

    async def export(self, request: web.Request) -> web.Response:
        player, _ = await self._caller(request)
        db, start = self._store, Bookmark()
        answer = json_answer(
            {
                "name": player.name,
                "created_at": player.created_at,
                "rooms": await player_history.rooms(db, player, start, _ALL, left_too=True),
                "results": await player_history.results(db, player, start, _ALL),
            }
        )
        answer.headers["Content-Disposition"] = 'attachment; filename="my-games.json"'
        return answer

    async def rename(self, request: web.Request) -> web.Response:
        player, _ = await self._caller(request)
        name = clean_name((await _body(request)).name or "")
        await players.rename(self._store, player, name)
        return json_answer({"name": name})

    async def delete(self, request: web.Request) -> web.Response:
        player, key = await self._caller(request)
        await players.delete(self._store, player)
        answer = web.Response(status=204)
        if self._is_in_cookie(request, key):
            cookies.forget(request, answer)
        return answer

    async def show_key(self, request: web.Request) -> web.Response:
        """Our page cannot read its own cookie. This is a POST so that its origin is named."""
        _, key = await self._caller(request)
        return json_answer({"player_key": key})

    async def replace_key(self, request: web.Request) -> web.Response:
        player, old = await self._caller(request)
        key = new_token(self._chance)
        await players.replace_key(self._store, player, hashed(key))
        answer = json_answer({"player_key": key})
        if self._is_in_cookie(request, old):
            cookies.keep(request, answer, key)
        return answer

    async def use_here(self, request: web.Request) -> web.Response:
        """Make this browser the bearer of a key, and perhaps bring its own player along."""
        if not cookies.is_ours(request, self._guard):
            raise Refusal(Code.FORBIDDEN, "other_site")
        player, key = await self._caller(request)
        if (await _body(request)).merge:
            local = await self._holder(cookies.cookie_key(request, self._guard))
            if local and local.id not in player.ids:
                if len(local.ids | player.ids) > MAX_MERGED:
                    raise Refusal(Code.FORBIDDEN, "too_many_merged", most=MAX_MERGED)
                await players.merge(self._store, local, into=player)
        answer = web.Response(status=204)
        cookies.keep(request, answer, key)
        return answer

    async def _caller(self, request: web.Request) -> _Caller:
        self._guard.check_origin(request)
        self._guard.count_read(self._guard.address(request))
        # Any other scheme is for a proxy in front, such as a password on the whole site.
        scheme, _, bearer = request.headers.get("Authorization", "").partition(" ")
        is_given = scheme.lower() == "bearer"
        key = bearer.strip() if is_given else cookies.cookie_key(request, self._guard)
        if not key:
            raise Refusal(Code.FORBIDDEN, "no_player_key")
        if not (player := await self._holder(key)):
            raise Refusal(Code.FORBIDDEN, "unknown_player_key")
        return _Caller(player, key)

    async def _holder(self, key: str | None) -> Player | None:
        return await self._store.identify(hashed(key)) if key and key.isascii() else None

    def _is_in_cookie(self, request: web.Request, key: str) -> bool:
        return cookies.cookie_key(request, self._guard) == key


async def _body(request: web.Request) -> _Body:
    try:
        return msgspec.json.decode(
            (await read_body(request, _MAX_BODY)).strip() or b"{}", type=_Body
        )
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Refusal(Code.BAD_MESSAGE, "bad_player_body") from None


def _following(name: str, items: list[Bookmark]) -> str | None:
    return f"{_ME}?{name}={'-'.join(map(str, items[PAGE - 1]))}" if items[PAGE:] else None


def _bookmark(request: web.Request, name: str) -> Bookmark | None:
    if name not in request.query:
        return None
    if not (parts := _BOOKMARK.fullmatch(request.query[name])):
        raise Refusal(Code.BAD_MESSAGE, "bad_page")
    return Bookmark(int(parts[1]), parts[2], int(parts[3]))
