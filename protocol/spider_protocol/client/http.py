"""The HTTP routes that a program needs."""

import asyncio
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
    address = Address.parse(url)
    route = f"{address.server}/api/rooms/{quote(address.room)}/races/{race}"
    return _read(await asyncio.to_thread(_fetch, route), Record)


def refusal(status: int, body: bytes) -> Refused:
    """Read the body of an HTTP error, which may come from a proxy instead of the server."""
    try:
        told = msgspec.json.decode(body, type=_Refusal)
    except msgspec.DecodeError:
        return Refused(Code.UNAVAILABLE, f"The server answered with HTTP status {status}.")
    return Refused(told.code, told.message)


def _fetch(url: str, body: bytes | None = None) -> bytes:
    request = Request(url, body, {"Content-Type": "application/json"})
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
