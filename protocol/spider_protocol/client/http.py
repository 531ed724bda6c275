"""The HTTP routes that a program needs."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from http.client import HTTPException
from typing import TypeVar
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request

import msgspec

from spider_protocol.client.address import Address, origin_of
from spider_protocol.client.proxy import opener_for
from spider_protocol.errors import Code, Refused
from spider_protocol.history import MyGames, MyResult, PastRace, PastRaces, RoomTable
from spider_protocol.record import Record

TIMEOUT = 30
_NOT_OURS = "That was not the answer of a Spider Race server."

_T = TypeVar("_T")


@dataclass(frozen=True)
class NewRoom:
    """A room that has just been made. The server tells its keys only this once."""

    url: str
    """The link to share, which `join` takes."""
    code: str
    """The room's code."""
    host_key: str = field(repr=False)
    """Lets a client start races and run the room."""
    caster_key: str = field(repr=False)
    """Lets a spectator see every board."""


class _Created(msgspec.Struct):
    room: str
    host_key: str
    caster_key: str


class _NewPlayer(msgspec.Struct):
    player_key: str


class _Refusal(msgspec.Struct):
    code: str
    message: str


async def create_room(server: str, /, **settings: object) -> NewRoom:
    """Make a room on a server such as ``http://127.0.0.1:8080``.

    Raises `Refused` for a bad setting, and `OSError` if the server cannot be reached.
    """
    origin = origin_of(server)
    body = await asyncio.to_thread(_fetch, f"{origin}/api/rooms", msgspec.json.encode(settings))
    made = _read(body, _Created)
    return NewRoom(f"{origin}/r/{made.room}", made.room, made.host_key, made.caster_key)


async def fetch_record(url: str, race: int) -> Record:
    """Return the record of a race in the room at ``url``. Raises `Refused` until it has ended."""
    return await _get(f"{_api_of(url)}/races/{race}", Record)


async def fetch_races(url: str) -> AsyncIterator[PastRace]:
    """Yield the ended races of the room at ``url``, newest first, fetching pages as needed."""
    server = Address.parse(url).server
    route: str | None = f"{_api_of(url)}/races"
    while route:
        page = await _get(route, PastRaces)
        for race in page.races:
            yield race
        route = _next(server, page.next)


async def fetch_table(url: str, month: str | None = None) -> RoomTable:
    """Return the table of the room at ``url``, for all time or for a month such as "2026-12"."""
    query = f"?month={quote(month)}" if month else ""
    return await _get(f"{_api_of(url)}/table.json{query}", RoomTable)


async def create_player(server: str, name: str | None = None) -> str:
    """Return a new player key, which `join` takes. The server tells it only this once."""
    route, body = f"{origin_of(server)}/api/players", msgspec.json.encode({"name": name})
    return _read(await asyncio.to_thread(_fetch, route, body), _NewPlayer).player_key


async def fetch_games(server: str, player_key: str) -> MyGames:
    """Return a player's latest rooms and results. Raises `Refused` for an unknown key."""
    return await _get(f"{origin_of(server)}/api/players/me", MyGames, player_key)


async def fetch_results(server: str, player_key: str) -> AsyncIterator[MyResult]:
    """Yield all of a player's results, newest first, fetching pages as needed."""
    origin = origin_of(server)
    route: str | None = f"{origin}/api/players/me"
    while route:
        page = await _get(route, MyGames, player_key)
        for result in page.results:
            yield result
        route = _next(origin, page.next_results)


def refusal(status: int, body: bytes) -> Refused:
    """Read the body of an HTTP error, which may come from a proxy instead of the server."""
    try:
        told = msgspec.json.decode(body, type=_Refusal)
    except msgspec.DecodeError:
        return Refused(Code.UNAVAILABLE, f"The server answered with HTTP status {status}.")
    return Refused(told.code, told.message)


def _api_of(url: str) -> str:
    address = Address.parse(url)
    return f"{address.server}/api/rooms/{quote(address.room)}"


def _next(origin: str, path: str | None) -> str | None:
    return path and f"{origin}/{path.removeprefix('/')}"


async def _get(url: str, kind: type[_T], key: str | None = None) -> _T:
    return _read(await asyncio.to_thread(_fetch, url, None, key), kind)


def _fetch(url: str, body: bytes | None = None, key: str | None = None) -> bytes:
    request = Request(url, body, {"Content-Type": "application/json"})
    if key:
        # Quoted, since the error for a bad header would show it. A redirect must not pass it on.
        request.add_unredirected_header("Authorization", f"Bearer {quote(key)}")
    try:
        with opener_for(url).open(request, timeout=TIMEOUT) as response:
            return bytes(response.read())
    except HTTPError as error:
        with error:
            raise refusal(error.code, error.read()) from None
    except HTTPException as error:
        raise OSError(_NOT_OURS) from error


def _read(body: bytes, kind: type[_T]) -> _T:
    try:
        return msgspec.json.decode(body, type=kind)
    except msgspec.DecodeError as error:
        raise OSError(_NOT_OURS) from error
