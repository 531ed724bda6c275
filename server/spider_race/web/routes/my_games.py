"""All of a player's rooms and results as one JSON file, sent a part at a time."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TypeVar

from aiohttp import web
from msgspec import json

from spider_race.history import player_history
from spider_race.history.player_history import Bookmark
from spider_race.player import Player
from spider_race.store import Store, StoreError
from spider_race.web.middleware import wait_aside

T = TypeVar("T")

_PART = 250
"""Rows. More than can share a bookmark, which a merged player's rows of one room do."""

_READ_WITHIN = 60
"""Seconds that a client has for each part."""


async def send_my_games(request: web.Request, db: Store, player: Player) -> web.StreamResponse:
    answer = web.StreamResponse()
    answer.content_type = "application/json"
    answer.headers["Content-Disposition"] = 'attachment; filename="my-games.json"'

    async def write(part: bytes) -> None:
        await wait_aside(request, asyncio.wait_for(answer.write(part), _READ_WITHIN))

    async def write_all(
        read: Callable[[Bookmark, int], Awaitable[Sequence[T]]], mark: Callable[[T], Bookmark]
    ) -> None:
        after, comma = Bookmark(), b""
        while len(rows := await read(after, _PART)) == _PART:
            rows = [row for row in rows if mark(row) != mark(rows[-1])]
            await write(comma + json.encode(rows)[1:-1])
            after, comma = mark(rows[-1]), b","
        await write(comma + json.encode(rows)[1:] if rows else b"]")

    if request.method == "HEAD":
        return answer
    try:
        await answer.prepare(request)
        await write(
            b'{"name":%s,"created_at":%d,"rooms":[' % (json.encode(player.name), player.created_at)
        )
        rooms = partial(player_history.rooms, db, player, left_too=True)
        await write_all(rooms, lambda room: Bookmark(room.at, room.room))
        await write(b',"results":[')
        results = partial(player_history.results, db, player)
        await write_all(results, lambda result: Bookmark(result.ended_at, result.room, result.race))
        await write(b"}")
    except (StoreError, TimeoutError, ConnectionError):
        if request.transport:
            request.transport.abort()  # So that half a file cannot pass for a whole one.
    return answer
