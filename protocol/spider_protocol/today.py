"""The answers of the routes of today's deal.

A day is written as ``2027-01-05``. With ``--no-today`` every one of these routes answers 404, and
``GET /api/server`` has ``"today": false``.
"""

from msgspec import Struct

from spider_protocol.models import Best, Stocks, Suits


class MyHeat(Struct, frozen=True):
    """The room in which a player makes their one attempt at one of a day's deals."""

    room: str
    """Its code. Its only race is number 1, whose record is there once the day is over."""
    begun: bool
    """Whether they have sent ``begin``."""
    done: bool
    """Whether their attempt is over."""


class TodayDeal(Struct, frozen=True):
    """One of today's three deals."""

    suits: Suits
    """Suits in it."""
    played: int
    """How many have begun it."""
    mine: MyHeat | None
    """Nil until the caller has asked to play it."""


class Today(Struct, frozen=True):
    """The answer to ``GET /api/today``, which takes a player's key or none."""

    day: str
    """The date."""
    number: int
    """Counts the days that had a deal, from the first on which anyone played here, which is 1."""
    closes_at: int
    """When the day ends, and with it every attempt."""
    now: int
    """The server's time, by which to count down to that."""
    deals: tuple[TodayDeal, ...]
    """With 1, 2 and 4 suits."""
    unnamed: bool
    """Whether the caller played a deal unnamed on the last day that they came."""
    streak: int
    """Days in a row, up to today or yesterday, on which they began any of the deals."""


class TodayEntry(Struct, frozen=True, omit_defaults=True):
    """The body, if any, of ``POST /api/today/{suits}``, which needs a player's key.

    It answers ``{"room"}``, the same all day, where the player sends ``join`` with their key and
    then ``begin``. With neither field they play unnamed if they last did, and otherwise under the
    name in their ``join``, or their own. A later call with one renames them there, but once they
    have begun only ``unnamed`` does. With ``?day=``, the call is ``not_now`` on any other day.
    """

    name: str | None = None
    """The name that everyone will see. The player's own does not change."""
    unnamed: bool | None = None
    """If true, everyone sees ``Anonymous``."""


class DayResult(Struct, frozen=True):
    """How someone did at one of a day's deals."""

    id: str
    """Their seat, which they have in no other room."""
    name: str
    """Their name, or ``Anonymous``."""
    place: int | None
    """From 1, among all whose attempt is over. Nil only in ``mine``, for one who is not placed."""
    state: str
    """As in a race's results."""
    runs: int
    """Runs in their last position."""
    moves: int
    """Actions made."""
    best: Best
    """The position that counted. For a finisher, its ``ms`` is the finishing time."""
    room: str | None
    """Once the day is over, for its first ten places, the room whose race 1 is their replay."""


class MyDay(Struct, frozen=True):
    """The caller's own part in one of a day's deals."""

    name: str
    """The name that they play it under."""
    place: int | None
    """As in ``result``; nil until they have one."""
    runs: int
    """As in ``result``; 0 until then."""
    heat: MyHeat
    """Where they play it."""
    result: DayResult | None
    """Nil until their attempt is over."""
    unplaced: str | None
    """Why that has no place: ``program``, ``too_fast``, or ``removed`` from the list."""
    streak: int
    """Days in a row that they had played, as of that day."""
    usual_ms: int | None
    """The median of their last ten finishes at earlier days' deals of these suits, given three."""


class Spread(Struct, frozen=True):
    """Everyone who is placed, for a chart. On a crowded day it can be some seconds old."""

    minutes: tuple[int, ...]
    """How many finished in the first minute, in the second, and so on up to the slowest."""
    runs: tuple[int, ...]
    """How many of the others reached no run, one run, and so on up to seven."""


class DayResults(Struct, frozen=True):
    """The answer to ``GET /api/today/{suits}/results``, for today or for an earlier ``?day=``.

    That is 404 for a day on which nobody asked to play, and for one still to come.
    """

    day: str
    """The date."""
    number: int
    """The day's number."""
    over: bool
    """Whether the day is, so that its places are final and its replays and its deal can be had."""
    played: int
    """How many have begun this deal."""
    placed: int
    """How many of them have a place."""
    spread: Spread
    """How those did."""
    results: tuple[DayResult, ...]
    """A page of them, best first."""
    next: str | None
    """The path of the next page; nil on the last."""
    mine: MyDay | None
    """With a player's key, if they asked to play this deal."""


class DayGhost(Struct, frozen=True):
    """An item of the setting ``ghosts``."""

    name: str
    """Their name."""
    marks: tuple[tuple[int, int, int], ...]
    """Each best position: its time, runs and face-down cards."""
    score: int
    """Their score."""
    bot: str | None
    """A bot's level; nil for a person."""
    stocks: Stocks
    """As a ghost's."""


class PastDeal(Struct, frozen=True):
    """The answer to ``GET /api/today/{suits}/deal?day=``, which is 404 until that day is over.

    These are settings for ``POST /api/rooms``, to play that deal for nothing.
    """

    suits: Suits
    """Suits in it."""
    seed: str
    """Its seed."""
    ghosts: tuple[DayGhost, ...]
    """Up to seven of that day's racers: with a player's key, the nearest to their usual time."""


class CalendarDay(Struct, frozen=True):
    """A day that has a heat."""

    day: str
    """The date."""
    number: int
    """The day's number."""
    played: tuple[Suits, ...]
    """The deals that the caller began."""
    solved: tuple[Suits, ...]
    """Those that they finished."""


class DayCalendar(Struct, frozen=True):
    """The answer to ``GET /api/today/calendar``, for this month or for ``?month=2026-12``."""

    month: str
    """Which."""
    first_month: str
    """The earliest that has a day."""
    days: tuple[CalendarDay, ...]
    """Oldest first."""
