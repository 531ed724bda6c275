"""The HTTP routes that a program needs."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from string import punctuation
from typing import TypeVar
from urllib.parse import quote

import httpx2
import msgspec

from spider_protocol.client.address import Address, is_loopback, origin_of
from spider_protocol.errors import Code, Refused
from spider_protocol.history import MyGames, MyResult, PastRace, PastRaces, RoomTable
from spider_protocol.record import Record

TIMEOUT = 30
BAD_PROXY = "A proxy in the environment should look like http://HOST:PORT or socks5h://HOST:PORT."
"""In place of the libraries' words, which quote the proxy and so may show its password."""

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
    made = await _post(f"{origin}/api/rooms", _Created, settings)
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
    return (await _post(f"{origin_of(server)}/api/players", _NewPlayer, {"name": name})).player_key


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


@contextmanager
def answer_to(
    method: str, url: str, body: object = None, key: str | None = None
) -> Iterator[httpx2.Response]:
    """Send a request, and give its answer unread. Any failure on the way is an `OSError`."""
    content = None if body is None else msgspec.json.encode(body)
    headers = {"Content-Type": "application/json"}
    if key:
        # Quoted, since the error for a bad header would show it.
        headers["Authorization"] = f"Bearer {quote(key, f' {punctuation}')}".strip()
    try:
        client = httpx2.Client(trust_env=not is_loopback(url), follow_redirects=True)
    except (ValueError, httpx2.InvalidURL):
        raise OSError(BAD_PROXY) from None
    try:
        with (
            client,
            client.stream(method, url, content=content, headers=headers, timeout=TIMEOUT) as answer,
        ):
            yield answer
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise ConnectionError(str(error)) from error


def ask(method: str, url: str, kind: type[_T], body: object = None, key: str | None = None) -> _T:
    """Return the JSON that a route answers with. Raises `Refused` or `OSError`."""
    with answer_to(method, url, body, key) as answer:
        if not answer.is_success:
            raise refusal(answer.status_code, answer.read())
        try:
            return msgspec.json.decode(answer.read() or b"null", type=kind)
        except msgspec.DecodeError as error:
            raise OSError("That was not the answer of a Spider Race server.") from error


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
    return await asyncio.to_thread(ask, "GET", url, kind, key=key)


async def _post(url: str, kind: type[_T], body: object) -> _T:
    return await asyncio.to_thread(ask, "POST", url, kind, body)
