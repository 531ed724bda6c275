"""Making one request in a room for a player who is not there, on whichever node the room is."""

import asyncio

from aiohttp import web
from msgspec.structs import replace

from spider_protocol.codec import decode_notice, encode
from spider_protocol.errors import Refused
from spider_protocol.limits import VERSION
from spider_protocol.notices import Done, Error
from spider_protocol.requests import Join, Request
from spider_race.runtime.turns import Turns
from spider_race.web.sockets.joining import JoinRoom

_AT_ONCE = 2
"""One request can make hundreds, and each asks of the database what a racer's join does."""


class OnBehalf:
    def __init__(self, join_room: JoinRoom, turns: Turns) -> None:
        self._join_room, self._turns = join_room, turns
        self._places = asyncio.Semaphore(_AT_ONCE)

    async def ask(self, room: str, player_key: str, request: Request) -> bool:
        """Return whether it was done and stored. A spectator's join leaves the seat as it is."""
        peer, join = _Listener(), Join(VERSION, room, "spectator", player_key=player_key)
        try:
            async with self._places:
                await self._turns.take("on behalf")
                line = await self._join_room(peer, join)
        except Refused:
            return False
        try:
            line.receive(encode(replace(request, id=1)))
            return await peer.done
        finally:
            line.hang_up()


ON_BEHALF = web.AppKey("on behalf", OnBehalf)


class _Listener:
    def __init__(self) -> None:
        self.done: asyncio.Future[bool] = asyncio.get_running_loop().create_future()

    def queue(self, frame: bytes) -> None:
        if not self.done.done() and isinstance(notice := decode_notice(frame), Done | Error):
            self.done.set_result(isinstance(notice, Done))

    def flush(self) -> None:
        pass

    def close(self, code: int) -> None:
        if not self.done.done():
            self.done.set_result(False)
