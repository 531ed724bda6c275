"""The routes of a player's name and games. There are no accounts."""

from typing import TypeVar

from aiohttp import web

from spider_protocol.errors import Code
from spider_protocol.history import MyGames, MyResult, MyRoom
from spider_protocol.requests import Rename
from spider_race.history import player_history
from spider_race.history.player_history import Bookmark
from spider_race.store import players
from spider_race.text import clean_name, room_code
from spider_race.web.routes.answers import json_answer
from spider_race.web.routes.call import Call, Routes
from spider_race.web.routes.devices import ME, body_of, refresh
from spider_race.web.routes.history import PAGE
from spider_race.web.routes.my_games import send_my_games
from spider_race.web.routes.on_behalf import ON_BEHALF
from spider_race.words import Refusal

T = TypeVar("T")

_RENAMED_IN = 100
"""A player's latest rooms, in which a new name can be given to their seat as well."""

route = Routes()


@route("GET", ME)
async def games(call: Call) -> web.Response:
    try:
        me = await call.caller()
    except Refusal as refusal:
        # A page asks on every first visit, and a browser would log each refusal as an error.
        # But one that was signed out must hear so, to forget what it kept of the player.
        is_news = refusal.key == "signed_out" or refusal.code != Code.FORBIDDEN
        if is_news or "optional" not in call.query:
            raise
        return json_answer(None)
    player = me.player
    rooms_after, results_after = _bookmark(call, "rooms"), _bookmark(call, "results")
    only = call.query.get("room")
    first = only is None and not (rooms_after or results_after)
    db, start = call.store, Bookmark()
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
    rooms, next_rooms = _page("rooms", rooms, [Bookmark(r.at, r.room) for r in rooms])
    marks = [Bookmark(r.ended_at, r.room, r.race) for r in results]
    results, next_results = _page("results", results, marks)
    page = MyGames(player.name, player.created_at, active, rooms, results, next_rooms, next_results)
    answer = json_answer(page)
    if me.by_cookie:
        await refresh(call, answer, me)
    return answer


@route("GET", f"{ME}/stats")
async def stats(call: Call) -> object:
    player = (await call.caller()).player
    return await player_history.stats(call.store, player)


@route("GET", f"{ME}/export")
async def export(call: Call) -> web.StreamResponse:
    return await send_my_games(call.request, call.store, (await call.caller()).player)


@route("PATCH", ME)
async def rename(call: Call) -> object:
    player, key, _ = await call.caller()
    wanted = await body_of(call)
    name = clean_name(wanted.name or "")
    await players.rename(call.store, player, name)
    if not wanted.seats:
        return {"name": name}
    not_in = [
        mine
        for mine in await player_history.rooms(call.store, player, Bookmark(), _RENAMED_IN)
        if mine.seat and not await call.app[ON_BEHALF].ask(mine.room, key, Rename(mine.seat, name))
    ]
    return {"name": name, "not_in": not_in}


def _page(
    name: str, items: tuple[T, ...], marks: list[Bookmark]
) -> tuple[tuple[T, ...], str | None]:
    """Return a page of the items, and the path of the next."""
    if len(items) <= PAGE:
        return items, None
    # A merged player's items can share a bookmark, and the next page begins after all of those.
    end = marks.index(marks[PAGE]) or PAGE
    return items[:end], f"{ME}?{name}={'-'.join(map(str, marks[end - 1]))}"


def _bookmark(call: Call, name: str) -> Bookmark | None:
    if not (text := call.parameter(name, "[0-9]{1,18}-[0-9A-Z]{1,16}-[0-9]{1,9}")):
        return None
    at, room, race = text.split("-")
    return Bookmark(int(at), room, int(race))
