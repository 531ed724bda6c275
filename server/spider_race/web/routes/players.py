"""The routes of a player's name and games. There are no accounts."""

import re

from aiohttp import web

from spider_protocol.errors import Code
from spider_protocol.history import MyGames, MyResult, MyRoom
from spider_protocol.requests import Rename
from spider_race.history import player_history
from spider_race.history.player_history import Bookmark
from spider_race.runtime import Hub
from spider_race.store import players
from spider_race.text import clean_name, room_code
from spider_race.web.answers import json_answer
from spider_race.web.callers import ME, Caller, body_of, caller
from spider_race.web.guard import Guard
from spider_race.web.routes.devices import Devices
from spider_race.web.routes.history import PAGE
from spider_race.web.routes.my_games import send_my_games
from spider_race.web.routes.on_behalf import OnBehalf
from spider_race.web.sockets.joining import Door
from spider_race.words import Refusal

_RENAMED_IN = 100
"""A player's latest rooms, in which a new name can be given to their seat as well."""

_BOOKMARK = re.compile(r"([0-9]{1,18})-([0-9A-Z]{1,16})-([0-9]{1,9})")


class Players:
    def __init__(self, hub: Hub, door: Door, guard: Guard) -> None:
        self._hub, self._store, self._guard = hub, hub.store, guard
        self._errands = OnBehalf(door, hub.turns)
        self._devices = Devices(hub, self._errands, guard)

    def routes(self) -> list[web.RouteDef]:
        return [
            *self._devices.routes(),
            web.get(ME, self.games),
            web.patch(ME, self.rename),
            web.get(f"{ME}/stats", self.stats),
            web.get(f"{ME}/export", self.export),
        ]

    async def games(self, request: web.Request) -> web.Response:
        try:
            me = await self._caller(request)
        except Refusal as refusal:
            # A page asks on every first visit, and a browser would log each refusal as an error.
            # But one that was signed out must hear so, to forget what it kept of the player.
            is_news = refusal.key == "signed_out" or refusal.code != Code.FORBIDDEN
            if is_news or "optional" not in request.query:
                raise
            return json_answer(None)
        player = me.player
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
        if me.by_cookie:
            await self._devices.refresh(request, answer, me)
        return answer

    async def stats(self, request: web.Request) -> web.Response:
        player = (await self._caller(request)).player
        return json_answer(await player_history.stats(self._store, player))

    async def export(self, request: web.Request) -> web.StreamResponse:
        return await send_my_games(request, self._store, (await self._caller(request)).player)

    async def rename(self, request: web.Request) -> web.Response:
        player, key, _ = await self._caller(request)
        wanted = await body_of(request)
        name = clean_name(wanted.name or "")
        await players.rename(self._store, player, name)
        if not wanted.seats:
            return json_answer({"name": name})
        not_in = [
            mine
            for mine in await player_history.rooms(self._store, player, Bookmark(), _RENAMED_IN)
            if mine.seat and not await self._errands.run(mine.room, key, Rename(mine.seat, name))
        ]
        return json_answer({"name": name, "not_in": not_in})

    async def _caller(self, request: web.Request) -> Caller:
        return await caller(request, self._hub, self._guard)


def _following(name: str, items: list[Bookmark]) -> str | None:
    return f"{ME}?{name}={'-'.join(map(str, items[PAGE - 1]))}" if items[PAGE:] else None


def _bookmark(request: web.Request, name: str) -> Bookmark | None:
    if name not in request.query:
        return None
    if not (parts := _BOOKMARK.fullmatch(request.query[name])):
        raise Refusal(Code.BAD_MESSAGE, "bad_page")
    return Bookmark(int(parts[1]), parts[2], int(parts[3]))
