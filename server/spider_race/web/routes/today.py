"""The routes of today's deal. Nothing in an answer leads from a name to its player's rooms."""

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
from spider_race.cache import Cache
from spider_race.days import ANONYMOUS, Day
from spider_race.history import today
from spider_race.history.today import Heat, Tally
from spider_race.player import Player
from spider_race.rooms.heats import as_chosen
from spider_race.runtime import Hub
from spider_race.runtime.turns import Places
from spider_race.text import clean_name
from spider_race.web.cookies import bearer
from spider_race.web.routes.call import Call, Routes
from spider_race.web.routes.devices import body_of
from spider_race.web.routes.history import PAGE, month_in
from spider_race.web.routes.on_behalf import ON_BEHALF
from spider_race.words import Refusal

LEADERS = 10
"""Places whose replays are public."""

CROWD, KEPT_FOR_EACH = 500, 0.1
"""From so many attempts a day's tallies are kept, for so many milliseconds each."""

_SUITS: tuple[Suits, ...] = get_args(Suits)


class _Bookmark(NamedTuple):
    """The last line so far. By default, before the first."""

    lines: int = 0
    place: int = 0
    rank: int = -1
    seat: str = ""


class Tallies:
    """Counting takes longer the more have played, so it is done that much more seldom."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._kept = Cache[tuple[dict[int, Tally], int]](8, lambda kept: kept[1] > hub.clock())
        """A day's tallies, with the instant until which they will do."""

    async def of(self, day: Day) -> dict[int, Tally]:
        async def count() -> tuple[dict[int, Tally], int]:
            tallies = await today.tallies(self._hub.store, day.day)
            played = sum(tally.played for tally in tallies.values())
            kept_for = round(played * KEPT_FOR_EACH) if played >= CROWD else 0
            return tallies, self._hub.clock() + kept_for

        return (await self._kept.get(day.day, count))[0]


TALLIES = web.AppKey("tallies", Tallies)
ENTERING = web.AppKey("entering", Places)
"""A player enters one request at a time, so that they get one heat."""

route = Routes()


@route("GET", "/api/today")
async def outline(call: Call) -> answers.Today:
    player, day = await _player(call), await call.hub.today.day()
    heats = await today.heats_of(call.store, player, day.day, day.day) if player else {}
    mine = {suits: _my_heat(heat) for (_, suits), heat in heats.items()}
    tallies = await call.app[TALLIES].of(day)
    deals = (answers.TodayDeal(s, tallies[s].played, mine.get(s)) for s in _SUITS)
    return answers.Today(
        day=_iso(day.day),
        number=day.number,
        closes_at=day.closes_at,
        now=call.hub.clock(),
        deals=tuple(deals),
        unnamed=await today.was_last_unnamed(call.store, player) if player else False,
        streak=await today.streak(call.store, player, day) if player else 0,
    )


@route("POST", "/api/today/{suits:[124]}")
async def enter(call: Call) -> object:
    player, key, _ = await call.caller()
    wanted, suits = await body_of(call), _suits(call)
    name = ANONYMOUS if wanted.unnamed else wanted.name and as_chosen(clean_name(wanted.name))
    own_name = as_chosen(player.name)
    name = name or (own_name if wanted.unnamed is False else "")
    async with call.app[ENTERING].of(player.ids):
        day = await call.hub.today.day(store=True)
        if "day" in call.query and _date(call.query["day"]) != day.day:
            raise Refusal(Code.NOT_NOW, "not_today")
        if not (heat := await call.hub.today.heat_of(player, day, suits)):
            if not name and wanted.unnamed is None:
                name = ANONYMOUS if await today.was_last_unnamed(call.store, player) else ""
            # Counted apart, so that a school's heats leave it its other rooms.
            with call.guard.new_room(address := f"heats of {call.address}"):
                room = await call.hub.today.add_heat(player, day, suits, name or own_name)
            call.guard.room_made(address, room)
            return {"room": room}
    if name and name != heat.name:
        renamed = await call.app[ON_BEHALF].ask(heat.room, key, Rename(heat.seat, name))
        if name == ANONYMOUS and not renamed:  # They must not play on believing otherwise.
            raise Refusal(Code.UNAVAILABLE, "name_not_hidden")
    return {"room": heat.room}


@route("GET", "/api/today/{suits:[124]}/results")
async def results(call: Call) -> answers.DayResults:
    player, suits, after = await _player(call), _suits(call), _bookmark(call)
    day = await day_in(call)
    over = await today.is_public(call.store, day, call.hub.clock())
    tally = (await call.app[TALLIES].of(day))[suits]
    heats = await today.best(call.store, day.day, suits, (after.rank, after.seat), PAGE + 1)
    lines = []
    for heat in heats[:PAGE]:
        place = after.place if heat.rank == after.rank else after.lines + 1
        after = _Bookmark(after.lines + 1, place, heat.rank or 0, heat.seat)
        lines.append(_line(heat, place, over=over))
    following = f"{call.request.path}?day={_iso(day.day)}&after={'-'.join(map(str, after))}"
    mine = await _my_day(call, player, day, suits, tally, lines, over=over) if player else None
    # A tally that was kept may not have the latest results.
    placed = max(sum(n for _, n in tally.bands), len(lines), (mine and mine.place) or 0)
    return answers.DayResults(
        *(_iso(day.day), day.number, over, max(tally.played, placed), placed),
        answers.Spread(*today.spread(tally)),
        tuple(lines),
        following if heats[PAGE:] else None,
        mine,
    )


@route("GET", "/api/today/{suits:[124]}/deal")
async def deal(call: Call) -> answers.PastDeal:
    player, suits = await _player(call), _suits(call)
    day = await day_in(call)
    if not await today.is_public(call.store, day, call.hub.clock()):
        raise Refusal(Code.NOT_FOUND, "day_not_over")
    ghosts = await call.hub.today.ghosts(player, day.day, suits)
    listed = tuple(answers.DayGhost(g.name, g.marks, g.score, g.bot, g.stocks) for g in ghosts)
    return answers.PastDeal(suits, day.seed_for(suits), listed)


@route("GET", "/api/today/calendar")
async def calendar(call: Call) -> answers.DayCalendar:
    player, now = await _player(call), (await call.hub.today.day()).day
    month = month_in(call) or _iso(now)[:7]
    first = _date(f"{month}-01")
    heats = await today.heats_of(call.store, player, first, first + 30) if player else {}
    days = []
    for day, number in await today.days(call.store, first, first + 30):
        begun = {s: heat for s in _SUITS if (heat := heats.get((day, s))) and heat.began_at}
        solved = tuple(suits for suits, heat in begun.items() if heat.state == "finished")
        if _iso(day).startswith(month):
            days.append(answers.CalendarDay(_iso(day), number, tuple(begun), solved))
    first_month = _iso(await today.first_day(call.store) or now)[:7]
    return answers.DayCalendar(month, first_month, tuple(days))


async def _my_day(
    call: Call,
    player: Player,
    day: Day,
    suits: int,
    tally: Tally,
    page: list[answers.DayResult],
    *,
    over: bool,
) -> answers.MyDay | None:
    if not (heat := await call.hub.today.heat_of(player, day, suits)):
        return None
    place = next((line.place for line in page if line.id == heat.seat), None)
    if not (place or heat.rank is None or heat.unplaced):
        place = await today.place(call.store, day.day, suits, heat.rank, tally)
    times = await today.times(call.store, player, day.day, suits)
    return answers.MyDay(
        *(heat.name, place, heat.runs or 0, _my_heat(heat)),
        None if heat.rank is None else _line(heat, place, over=over),
        heat.unplaced,
        await today.streak(call.store, player, day),
        round(median(times)) if len(times) >= 3 else None,
    )


async def _player(call: Call) -> Player | None:
    """A browser that has been signed out still gets what is public."""
    call.guard.reads.take(call.address)
    try:
        found = await call.caller_if_any()
    except Refusal:
        if bearer(call.request):
            raise
        return None
    return found.player if found else None


async def day_in(call: Call) -> Day:
    """Return the day that a request names, or else today."""
    current = await call.hub.today.day()
    wanted = _date(call.query["day"]) if "day" in call.query else current.day
    if wanted == current.day:
        return current
    day = await today.day_until(call.store, wanted, call.hub.clock())
    if day is None or not await today.days(call.store, wanted, wanted):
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


def _suits(call: Call) -> Suits:
    return cast(Suits, int(call.path["suits"]))


def _bookmark(call: Call) -> _Bookmark:
    if not (text := call.parameter("after", "[0-9]{1,9}-[0-9]{1,9}-[0-9]{1,17}-[0-9a-z]{1,32}")):
        return _Bookmark()
    lines, place, rank, seat = text.split("-")
    return _Bookmark(int(lines), int(place), int(rank), seat)


def _date(text: str) -> int:
    with suppress(msgspec.ValidationError, UnicodeError):
        return msgspec.convert(text, date).toordinal()
    raise Refusal(Code.BAD_MESSAGE, "bad_day")


def _iso(day: int) -> str:
    return date.fromordinal(day).isoformat()
