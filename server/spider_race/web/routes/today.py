"""The routes of today's deal. Nothing in an answer leads from a name to its player's rooms."""

import asyncio
import re
from contextlib import suppress
from datetime import date
from statistics import median
from typing import NamedTuple, cast, get_args

import msgspec
from aiohttp import web

from spider_protocol import today as answers
from spider_protocol.errors import Code
from spider_protocol.models import Best, Suits
from spider_protocol.requests import Rename
from spider_race.days import ANONYMOUS, Day
from spider_race.history import today
from spider_race.history.today import Heat, Tally
from spider_race.player import Player
from spider_race.rooms.heats import as_chosen
from spider_race.runtime import Hub
from spider_race.runtime.turns import Places
from spider_race.text import clean_name
from spider_race.web import cookies
from spider_race.web.answers import json_answer
from spider_race.web.callers import body_of, caller, caller_if_any
from spider_race.web.guard import Guard
from spider_race.web.routes.history import PAGE, month_in
from spider_race.web.routes.on_behalf import OnBehalf
from spider_race.web.sockets.joining import Door
from spider_race.words import Refusal

LEADERS = 10
"""Places whose replays are public."""

CROWD, KEPT_FOR_EACH = 500, 0.1
"""From so many attempts a day's tallies are kept, for so many milliseconds each."""

_SUITS: tuple[Suits, ...] = get_args(Suits)
_BOOKMARK = re.compile(r"([0-9]{1,9})-([0-9]{1,9})-([0-9]{1,17})-([0-9a-z]{1,32})")


class _Bookmark(NamedTuple):
    """The last line so far. By default, before the first."""

    lines: int = 0
    place: int = 0
    rank: int = -1
    seat: str = ""


class TodayRoutes:
    def __init__(self, hub: Hub, door: Door, guard: Guard) -> None:
        self._hub, self._store, self._guard = hub, hub.store, guard
        self._errands, self._entering = OnBehalf(door, hub.turns), Places(1)
        self._counting = asyncio.Lock()
        self._kept: dict[int, tuple[int, dict[int, Tally]]] = {}
        """By day, the instant until which its tallies will do, and those."""

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/today", self.outline, name="today"),
            web.get("/api/today/calendar", self.calendar),
            web.post("/api/today/{suits:[124]}", self.enter),
            web.get("/api/today/{suits:[124]}/results", self.results),
            web.get("/api/today/{suits:[124]}/deal", self.deal),
        ]

    async def outline(self, request: web.Request) -> web.Response:
        player, day = await self._player(request), await self._hub.today.day()
        heats = await today.heats_of(self._store, player, day.day, day.day) if player else {}
        mine = {suits: _my_heat(heat) for (_, suits), heat in heats.items()}
        tallies = await self._tallies(day)
        deals = (answers.TodayDeal(s, tallies[s].played, mine.get(s)) for s in _SUITS)
        told = answers.Today(
            day=_iso(day.day),
            number=day.number,
            closes_at=day.closes_at,
            now=self._hub.clock(),
            deals=tuple(deals),
            unnamed=await today.was_last_unnamed(self._store, player) if player else False,
            streak=await today.streak(self._store, player, day) if player else 0,
        )
        return json_answer(told)

    async def enter(self, request: web.Request) -> web.Response:
        player, key, _ = await caller(request, self._hub, self._guard)
        wanted, suits = await body_of(request), _suits(request)
        name = ANONYMOUS if wanted.unnamed else wanted.name and as_chosen(clean_name(wanted.name))
        own_name = as_chosen(player.name)
        name = name or (own_name if wanted.unnamed is False else "")
        async with self._entering.of(player.ids):
            day = await self._hub.today.day(store=True)
            if "day" in request.query and _date(request.query["day"]) != day.day:
                raise Refusal(Code.NOT_NOW, "not_today")
            if not (heat := await self._hub.today.heat_of(player, day, suits)):
                if not name and wanted.unnamed is None:
                    name = ANONYMOUS if await today.was_last_unnamed(self._store, player) else ""
                # Counted apart, so that a school's heats leave it its other rooms.
                with self._guard.new_room(address := f"heats of {self._guard.address(request)}"):
                    room = await self._hub.today.add_heat(player, day, suits, name or own_name)
                self._guard.room_made(address, room)
                return json_answer({"room": room})
        if name and name != heat.name:
            renamed = await self._errands.run(heat.room, key, Rename(heat.seat, name))
            if name == ANONYMOUS and not renamed:  # They must not play on believing otherwise.
                raise Refusal(Code.UNAVAILABLE, "name_not_hidden")
        return json_answer({"room": heat.room})

    async def results(self, request: web.Request) -> web.Response:
        player, suits, after = await self._player(request), _suits(request), _bookmark(request)
        day = await day_in(request, self._hub)
        over = await today.is_public(self._store, day, self._hub.clock())
        tally = (await self._tallies(day))[suits]
        heats = await today.best(self._store, day.day, suits, (after.rank, after.seat), PAGE + 1)
        lines = []
        for heat in heats[:PAGE]:
            place = after.place if heat.rank == after.rank else after.lines + 1
            after = _Bookmark(after.lines + 1, place, heat.rank or 0, heat.seat)
            lines.append(_line(heat, place, over=over))
        following = f"{request.path}?day={_iso(day.day)}&after={'-'.join(map(str, after))}"
        mine = await self._my_day(player, day, suits, tally, lines, over=over) if player else None
        # A tally that was kept may not have the latest results.
        placed = max(sum(n for _, n in tally.bands), len(lines), (mine and mine.place) or 0)
        told = answers.DayResults(
            *(_iso(day.day), day.number, over, max(tally.played, placed), placed),
            answers.Spread(*today.spread(tally)),
            tuple(lines),
            following if heats[PAGE:] else None,
            mine,
        )
        return json_answer(told)

    async def deal(self, request: web.Request) -> web.Response:
        player, suits = await self._player(request), _suits(request)
        day = await day_in(request, self._hub)
        if not await today.is_public(self._store, day, self._hub.clock()):
            raise Refusal(Code.NOT_FOUND, "day_not_over")
        ghosts = await self._hub.today.ghosts(player, day.day, suits)
        listed = tuple(answers.DayGhost(g.name, g.marks, g.score, g.bot, g.stocks) for g in ghosts)
        return json_answer(answers.PastDeal(suits, day.seed_for(suits), listed))

    async def calendar(self, request: web.Request) -> web.Response:
        player, now = await self._player(request), (await self._hub.today.day()).day
        month = month_in(request) or _iso(now)[:7]
        first = _date(f"{month}-01")
        heats = await today.heats_of(self._store, player, first, first + 30) if player else {}
        days = []
        for day, number in await today.days(self._store, first, first + 30):
            begun = {s: heat for s in _SUITS if (heat := heats.get((day, s))) and heat.began_at}
            solved = tuple(suits for suits, heat in begun.items() if heat.state == "finished")
            if _iso(day).startswith(month):
                days.append(answers.CalendarDay(_iso(day), number, tuple(begun), solved))
        first_month = _iso(await today.first_day(self._store) or now)[:7]
        return json_answer(answers.DayCalendar(month, first_month, tuple(days)))

    async def _my_day(
        self,
        player: Player,
        day: Day,
        suits: int,
        tally: Tally,
        page: list[answers.DayResult],
        *,
        over: bool,
    ) -> answers.MyDay | None:
        if not (heat := await self._hub.today.heat_of(player, day, suits)):
            return None
        place = next((line.place for line in page if line.id == heat.seat), None)
        if not (place or heat.rank is None or heat.unplaced):
            place = await today.place(self._store, day.day, suits, heat.rank, tally)
        times = await today.times(self._store, player, day.day, suits)
        return answers.MyDay(
            *(heat.name, place, heat.runs or 0, _my_heat(heat)),
            None if heat.rank is None else _line(heat, place, over=over),
            heat.unplaced,
            await today.streak(self._store, player, day),
            round(median(times)) if len(times) >= 3 else None,
        )

    async def _tallies(self, day: Day) -> dict[int, Tally]:
        """Counting takes longer the more have played, so it is done that much more seldom."""
        async with self._counting:
            now = self._hub.clock()
            self._kept = {key: kept for key, kept in self._kept.items() if kept[0] > now}
            if kept := self._kept.get(day.day):
                return kept[1]
            tallies = await today.tallies(self._store, day.day)
            if (played := sum(tally.played for tally in tallies.values())) >= CROWD:
                self._kept[day.day] = self._hub.clock() + round(played * KEPT_FOR_EACH), tallies
            return tallies

    async def _player(self, request: web.Request) -> Player | None:
        """A browser that has been signed out still gets what is public."""
        self._guard.count_read(self._guard.address(request))
        try:
            found = await caller_if_any(request, self._hub, self._guard)
        except Refusal:
            if cookies.bearer(request):
                raise
            return None
        return found.player if found else None


async def day_in(request: web.Request, hub: Hub) -> Day:
    """Return the day that a request names, or else today."""
    current = await hub.today.day()
    wanted = _date(request.query["day"]) if "day" in request.query else current.day
    if wanted == current.day:
        return current
    day = await today.day_until(hub.store, wanted, hub.clock())
    if day is None or not await today.days(hub.store, wanted, wanted):
        raise Refusal(Code.NOT_FOUND, "no_such_day")
    return day


def _line(heat: Heat, place: int | None, *, over: bool) -> answers.DayResult:
    has_replay = over and heat.has_player and place is not None and place <= LEADERS
    best, room = Best(heat.best_runs, heat.best_down, heat.best_ms), has_replay and heat.room
    return answers.DayResult(
        heat.seat, heat.name, place, heat.state, heat.runs, heat.moves, best, room or None
    )


def _my_heat(heat: Heat) -> answers.MyHeat:
    return answers.MyHeat(heat.room, heat.began_at is not None, heat.rank is not None)


def _suits(request: web.Request) -> Suits:
    return cast(Suits, int(request.match_info["suits"]))


def _bookmark(request: web.Request) -> _Bookmark:
    if "after" not in request.query:
        return _Bookmark()
    if not (parts := _BOOKMARK.fullmatch(request.query["after"])):
        raise Refusal(Code.BAD_MESSAGE, "bad_page")
    return _Bookmark(int(parts[1]), int(parts[2]), int(parts[3]), parts[4])


def _date(text: str) -> int:
    with suppress(msgspec.ValidationError, UnicodeError):
        return msgspec.convert(text, date).toordinal()
    raise Refusal(Code.BAD_MESSAGE, "bad_day")


def _iso(day: int) -> str:
    return date.fromordinal(day).isoformat()
