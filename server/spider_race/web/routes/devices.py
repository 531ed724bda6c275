"""The routes that give a player's keys out and take them back. Each device has its own."""

from random import SystemRandom

from aiohttp import web

from spider_protocol.errors import Code
from spider_protocol.requests import Watch
from spider_race.history import player_history
from spider_race.player import Player
from spider_race.rooms.access.secrets import hashed, new_token
from spider_race.runtime import Hub
from spider_race.store import players
from spider_race.store.players import Kind, NewKey
from spider_race.text import clean_name
from spider_race.web import cookies
from spider_race.web.answers import json_answer
from spider_race.web.callers import ME, Caller, body_of, caller
from spider_race.web.guard import Guard
from spider_race.web.routes.on_behalf import OnBehalf
from spider_race.words import Refusal

MAX_MERGED = 50
"""Players that can be made one. Each is one more id in every question about them."""

VISIT = 8 * 3_600_000
"""How long a key lasts that is for one visit, since a browser may be left open."""

# What to look for in a User-Agent, and what to call it. Most name several, so the order matters.
_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Chrome": "Chrome", "Safari": "Safari"}
_SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "CrOS", "Mac", "Linux")


class Devices:
    def __init__(self, hub: Hub, errands: OnBehalf, guard: Guard) -> None:
        self._hub, self._store, self._errands, self._guard = hub, hub.store, errands, guard
        self._chance = SystemRandom()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/api/players", self.create),
            web.delete(ME, self.delete),
            web.post(f"{ME}/key", self.make_link),
            web.put(f"{ME}/key", self.replace_keys),
            web.get(f"{ME}/devices", self.listed),
            web.post(f"{ME}/devices", self.use_here),
            web.delete(f"{ME}/devices/{{device:[0-9a-z]+}}", self.sign_out),
            web.delete(f"{ME}/cookie", self.drop_dead_cookie),
        ]

    async def create(self, request: web.Request) -> web.Response:
        self._guard.check_origin(request)
        given = (await body_of(request)).name
        name = clean_name(given) if given else ""
        self._guard.count_new_key(self._guard.address(request))
        is_page = "Origin" in request.headers
        key, row = self._new_key(request, "browser" if is_page else "program")
        await players.create(self._store, self._chance.randbytes(16).hex(), name, row)
        answer = json_answer({"player_key": key}, status=201)
        if cookies.is_ours(request, self._guard) and not cookies.is_ambiguous(request):
            cookies.keep(request, answer, key)
        return answer

    async def delete(self, request: web.Request) -> web.Response:
        me = await self._caller(request)
        _refuse_visitors(me.player)
        await players.delete(self._store, me.player)
        return _done(request, forget=me.by_cookie)

    async def make_link(self, request: web.Request) -> web.Response:
        player = (await self._caller(request)).player
        self._guard.count_new_key(self._guard.address(request))
        key, row = self._new_key(request, "link")
        await players.add_key(self._store, player, row._replace(until=player.until))
        return json_answer({"player_key": key})

    async def replace_keys(self, request: web.Request) -> web.Response:
        player, _, by_cookie = await self._caller(request)
        _refuse_visitors(player)
        key, row = self._new_key(request, "browser" if by_cookie else "program")
        row = row._replace(succeeds=player.key_hash if by_cookie else None)
        await players.replace_keys(self._store, player, row)
        answer = json_answer({"player_key": key})
        if by_cookie:
            cookies.keep(request, answer, key)
        return answer

    async def listed(self, request: web.Request) -> web.Response:
        player = (await self._caller(request)).player
        await self._hub.keyring.check()
        return json_answer({"devices": await players.devices(self._store, player)})

    async def use_here(self, request: web.Request) -> web.Response:
        """Give this browser a key to the bearer's player, and perhaps bring its own along."""
        if not cookies.is_ours(request, self._guard):
            raise Refusal(Code.FORBIDDEN, "other_site")
        player, bearer, _ = await self._caller(request)
        wanted = await body_of(request)
        local = await self._hub.keyring.identify(cookies.cookie_key(request, self._guard))
        if local and wanted.merge and local.id not in player.ids:
            await self._merge(local, player, bearer)
        answer = web.Response(status=204)
        spent = player.key_hash if player.kind == "link" else None
        if not (local and (wanted.merge or local.id in player.ids)):
            self._guard.count_new_key(self._guard.address(request))
            key, row = self._new_key(request, "browser")
            until = player.until or (row.now + VISIT if wanted.visit else None)
            await players.add_key(self._store, player, row._replace(until=until, succeeds=spent))
            cookies.keep(request, answer, key, visit=until is not None)
        elif spent and local.id not in player.ids:
            await players.sign_out(self._store, player, spent)
        return answer

    async def sign_out(self, request: web.Request) -> web.Response:
        me, device = await self._caller(request), request.match_info["device"]
        is_this = device in ("this", players.device_id(me.player.key_hash))
        if not is_this:
            _refuse_visitors(me.player)
        await players.sign_out(self._store, me.player, me.player.key_hash if is_this else device)
        return _done(request, forget=is_this and me.by_cookie)

    async def drop_dead_cookie(self, request: web.Request) -> web.Response:
        """A page cannot see its cookie, and another tab may just have been given a good one."""
        self._guard.count_read(self._guard.address(request))
        guard = self._guard
        key = cookies.cookie_key(request, guard) or cookies.unprefixed_key(request, guard)
        is_dead = bool(key) and not await self._hub.keyring.identify(key)
        answer = json_answer({"dropped": is_dead})
        if is_dead:
            cookies.forget(request, answer)
        return answer

    async def refresh(self, request: web.Request, answer: web.Response, me: Caller) -> None:
        """Renew a browser's cookie. One whose key other devices may share is given its own."""
        key = me.key
        if me.player.kind == "shared":
            key, row = self._new_key(request, "browser")
            await players.add_key(self._store, me.player, row)
        if key != cookies.cookie_key(request, self._guard):
            cookies.forget(request, answer, me.key)
        cookies.keep(request, answer, key, visit=me.player.until is not None)

    async def _merge(self, local: Player, player: Player, key: str) -> None:
        _refuse_visitors(local, player)
        if len(local.ids | player.ids) > MAX_MERGED:
            raise Refusal(Code.FORBIDDEN, "too_many_merged", most=MAX_MERGED)
        await players.merge(self._store, local, into=player)
        # A room makes two seats one when their player comes in. If this fails, that is later.
        for room in await player_history.shared_rooms(self._store, local.ids | player.ids):
            await self._errands.run(room, key, Watch(()))

    async def _caller(self, request: web.Request) -> Caller:
        return await caller(request, self._hub, self._guard)

    def _new_key(self, request: web.Request, kind: Kind) -> tuple[str, NewKey]:
        mark = cookies.mark(request) if kind == "browser" else ""
        key, agent = mark + new_token(self._chance), request.headers.get("User-Agent", "")
        browser = [name for sign, name in _BROWSERS.items() if sign in agent]
        system = [name for name in _SYSTEMS if name in agent]
        label = ", ".join(browser[:1] + system[:1]) if kind == "browser" else ""
        return key, NewKey(hashed(key).hex(), kind, label, self._hub.clock())


def _done(request: web.Request, *, forget: bool) -> web.Response:
    answer = web.Response(status=204)
    if forget:
        cookies.forget(request, answer)
    return answer


def _refuse_visitors(*callers: Player) -> None:
    """A key for one visit must neither end the player's lasting keys nor bring them others."""
    if any(player.until for player in callers):
        raise Refusal(Code.FORBIDDEN, "only_visiting")
