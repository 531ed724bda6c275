"""The seat of a bot that the server plays: a peer like any other, which knows what it is sent."""

import asyncio
from collections.abc import Awaitable, Callable

from spider_protocol import notices, requests
from spider_protocol.client.mirror import Mirror
from spider_protocol.codec import decode_notice, encode
from spider_protocol.errors import Refused


class SeatLost(Exception):
    """The bot was removed, or its room has left memory."""


class BotSeat(Mirror):
    to_room: Callable[[bytes], None]

    def __init__(self, take_turn: Callable[[], Awaitable[object]]) -> None:
        super().__init__()
        self._take_turn = take_turn
        self._frames: list[bytes] = []
        self._news = asyncio.Event()
        self._welcomed = self._closed = False
        self._refusal: notices.Error | None = None

    def queue(self, frame: bytes) -> None:
        self._frames.append(frame)

    def flush(self) -> None:
        self._news.set()

    def close(self, code: int) -> None:
        self._closed = True
        self._news.set()

    async def until(self, condition: Callable[[], object]) -> None:
        while not self._closed:
            if self._frames:  # One broadcast wakes every bot in the room.
                await self._take_turn()
            self._catch_up()
            if self._welcomed and condition():
                return
            await self._news.wait()
            self._news.clear()
        raise SeatLost

    async def move(self, source: int, count: int, target: int) -> None:
        await self._send(requests.Move(self._next_seq(), source, count, target, self.room.race))

    async def deal(self) -> None:
        await self._send(requests.Deal(self._next_seq(), self.room.race))

    async def next(self) -> None:
        await self._send(requests.Next(self._next_seq(), self.room.race))

    async def restart(self) -> None:
        await self._send(requests.Restart(self._next_seq(), self.room.race))

    async def resign(self) -> None:
        await self._send(requests.Resign(self.room.race))

    async def send(self, request: requests.Request) -> None:
        self.to_room(encode(request))

    def _next_seq(self) -> int:
        return self.board.moves + 1 if self.board else 0

    async def _send(self, request: requests.Request) -> None:
        board, self._refusal = self.board, None
        await self.send(request)
        await self.until(lambda: self._refusal or self.board is not board or not self.playing)
        if (error := self._refusal) and self.playing and self.board is board:
            raise Refused(error.code, error.message)

    def _catch_up(self) -> None:
        frames, self._frames = self._frames, []
        for message in filter(None, map(decode_notice, frames)):
            notice = self._follow(message)
            self._welcomed = True
            if isinstance(notice, notices.Error):
                self._refusal = notice
