"""The answers of the routes that tell a room's history and a player's."""

from typing import Literal

from msgspec import Struct

from spider_protocol.models import Result


class PastRace(Struct, frozen=True):
    """A race that has ended."""

    race: int
    """Its number, for the record and the replay."""
    started_at: int
    """When it was dealt."""
    ended_at: int
    """When it ended."""
    suits: int
    """Suits in its deal."""
    counted: bool
    """False for one that was voided, or that did not count toward the tally of wins."""
    results: tuple[Result, ...]
    """Best first, under each seat's latest name."""
    winners: tuple[str, ...]
    """Those who earned a win. First place does not always."""
    day: str
    """The deal's date in the room's zone, as ``2027-01-05``."""
    rank_by: Literal["time", "score"] | None
    """As in its settings; nil for some older races, whose record has it."""
    target_runs: int | None
    """Likewise."""
    best_against_usual: tuple[str, ...]
    """As in ``race_ended``."""
    rush: int
    """The seconds that it was to last, if it was a rush; otherwise 0."""


class PastRaces(Struct, frozen=True):
    """A page of a room's races."""

    races: tuple[PastRace, ...]
    """Newest first."""
    next: str | None
    """The path of the next page; nil on the last."""


class TableLine(Struct, frozen=True):
    """One seat's line in a room's table."""

    id: str
    """The seat."""
    name: str
    """Its latest name."""
    place: int
    """From 1, by points and then wins. Those who are level on both share a place."""
    points: float
    """For each race or event: 1, and 1 for each player placed below, and ½ for each level."""
    played: int
    """Races, or in a tournament room events, that they took part in."""
    wins: int
    """How many of those they won."""
    streak: int
    """Days in a row that they have played, as of today, whichever month is shown."""
    solved: int
    """In a plain room, how many of those races they finished; otherwise 0."""
    best_against_usual: int
    """In how many they were best against usual."""
    hints: int
    """In a plain room, the hints that they took in those races; otherwise 0."""


class RoomTable(Struct, frozen=True):
    """A room's table."""

    month: str | None
    """As ``2026-12``; nil for all time."""
    months: tuple[str, ...]
    """Those that have a table, newest first."""
    this_month: str
    """The present one, in the room's zone."""
    standings: tuple[TableLine, ...]
    """Best first. Bots are left out."""


class Meeting(Struct, frozen=True):
    """A counted race that two seats both played."""

    race: int
    """Which."""
    started_at: int
    """When it was dealt."""
    places: tuple[int, int]
    """The place of each."""
    day: str
    """As in the room's history."""
    hints: tuple[int, int]
    """The hints that each took."""


class HeadToHead(Struct, frozen=True):
    """How two seats of a room have done against each other."""

    players: tuple[str, str]
    """Their ids, in the order asked."""
    names: tuple[str, str]
    """Their latest names."""
    ahead: tuple[int, int]
    """How often each placed above the other."""
    level: int
    """How often they shared a place."""
    latest: tuple[Meeting, ...]
    """Their last few races, newest first."""


class MyResult(Struct, frozen=True):
    """How a player did in one race."""

    room: str
    """The room's code."""
    title: str
    """The room's title."""
    race: int
    """The race's number there."""
    started_at: int
    """When it was dealt."""
    ended_at: int
    """When it ended."""
    suits: int
    """Suits in its deal."""
    undo: str
    """Its rule for undo."""
    counted: bool
    """As in the room's history."""
    racers: int
    """How many were placed."""
    seat: str
    """The player's id in that room."""
    name: str
    """Their name there."""
    place: int
    """As in the race's results."""
    state: str
    """As in the race's results."""
    runs: int
    """As in the race's results; in a rush, those of the best position."""
    moves: int
    """As in the race's results."""
    score: int
    """As in the race's results."""
    hints: int
    """As in the race's results."""
    won: bool
    """Whether it went on their tally of wins."""
    time: int | None
    """Their finishing time, if it can be a best: a full game on a secret deal, not voided."""
    best_ms: int
    """The time of the position that counted, which for a finisher is the finishing time."""
    open: bool
    """Whether the race is still on, as for a room's ``attempt`` and perhaps a ``best``. There is no
    record yet, ``ended_at`` is the attempt's end, and ``place`` and ``racers`` are so far."""
    rush: int
    """As in the room's history."""
    total: int | None
    """Their runs in a rush, if they can be a best: on secret deals, not voided."""
    day: str
    """As in the room's history."""


class MyRoom(Struct, frozen=True):
    """A room in which a player has a seat, or which they host."""

    room: str
    """Its code."""
    title: str
    """As in its settings."""
    format: str
    """As in its settings."""
    clock: str
    """As in its settings."""
    repeat: bool
    """As in its settings."""
    phase: str
    """As in the room."""
    race: int
    """Its current or latest race."""
    deadline: int | None
    """When the running race's window closes, or the next race starts by itself."""
    seat: str | None
    """The player's id there; nil for a host without a seat."""
    name: str | None
    """Their name there."""
    host: bool
    """Whether they may run it."""
    part: str
    """``turn`` (they may begin), ``playing``, ``waiting`` (for others), ``idle`` or ``left``."""
    at: int
    """When that last changed."""
    attempt: MyResult | None
    """In ``active``, their result in the running own-clock race, once they are done."""


class MyGames(Struct, frozen=True):
    """A player's rooms and results. A later page of one list has the others empty."""

    name: str
    """What they call themselves; empty if they have not said."""
    created_at: int
    """When their first key was made."""
    active: tuple[MyRoom, ...]
    """Rooms whose running race they are in or may begin; those that wait for them come first."""
    rooms: tuple[MyRoom, ...]
    """All their rooms, newest first."""
    results: tuple[MyResult, ...]
    """Newest first."""
    next_rooms: str | None
    """The path of the next page of rooms; nil on the last."""
    next_results: str | None
    """The same for results."""


class Device(Struct, frozen=True):
    """One of a player's keys."""

    id: str
    """Names it for signing out."""
    kind: str
    """``browser``, ``program``, ``link`` (not opened yet) or ``shared`` (an earlier release's)."""
    label: str
    """A browser's name and system, as far as they are known."""
    created_at: int
    """When it was made."""
    used_at: int
    """When it was last used."""
    current: bool
    """Whether the request came with it."""


class SuitStats(Struct, frozen=True):
    """A player's counted races with one number of suits."""

    suits: int
    """1, 2 or 4."""
    played: int
    """Races that they took part in."""
    finished: int
    """How many of those they finished, or played to the end of a rush."""
    wins: int
    """How many they won."""
    best: MyResult | None
    """The result with their least ``time``."""


class FinishTime(Struct, frozen=True):
    """A point on the chart of a player's times."""

    at: int
    """When the race ended."""
    suits: int
    """Suits in its deal."""
    time: int
    """As in their result."""
    day: str
    """As in their result."""


class Rival(Struct, frozen=True):
    """Someone whom a player races often. Seats are added up only if they bear the same name."""

    name: str
    """That name."""
    races: int
    """Counted races that both played."""
    ahead: int
    """How often the player placed above this rival."""
    behind: int
    """How often below."""


class MyStats(Struct, frozen=True):
    """What a player's results add up to."""

    suits: tuple[SuitStats, ...]
    """Over all time, for each number of suits that they have played."""
    times: tuple[FinishTime, ...]
    """From their last 200 races, oldest first."""
    rivals: tuple[Rival, ...]
    """Up to ten from their last 100 races, the most often raced first. Bots are left out."""
    rushes: tuple[MyResult, ...]
    """The result with their greatest ``total``, for each number of suits and length of rush."""
