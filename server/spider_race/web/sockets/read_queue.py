"""What a socket has read, on its way to aiohttp: when it came, and a burst a slice at a time."""

import asyncio
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import cast

from spider_race.runtime.turns import Turns

CLOSING = "closing"
"""The party of sockets that close. A crowd leaves all at once."""

_TWO_ACTIONS = 128
_SLICE = 1024
_MOST_SLICES = 16
"""Behind more than these, the rest stays with the kernel."""


class ReadQueue(asyncio.Protocol):
    def __init__(self, transport: asyncio.Transport, turns: Turns) -> None:
        self._transport, self._turns = transport, turns
        self._reader = cast(asyncio.Protocol, transport.get_protocol())
        self._backlog: list[tuple[bytes | None, float]] = []
        """Slices with the time at which each was read. None is the connection's end."""
        self._held = self._in_line = False
        self.at = 0.0
        """When the last that aiohttp was given had been read, or 0. Its handler runs only later."""
        self._party: Hashable = "strangers"
        self._at_once = _SLICE
        """The longest read that needs no turn. At first that is for its join."""
        transport.set_protocol(self)

    def enter(self, room: str | None, *, plays: bool) -> None:
        """From now on it waits with others of its room, and only an action or two skips that."""
        self._party, self._at_once = ("reads", room, plays), _TWO_ACTIONS if plays else 0

    @contextmanager
    def held(self) -> Iterator[None]:
        """Give aiohttp nothing while nobody takes its messages, or they would come all at once."""
        self._held = True
        try:
            yield
        finally:
            self._held = False
            self._line_up()

    async def wait_a_turn(self) -> None:
        with self.held():
            await self._turns.take(self._party)

    def data_received(self, data: bytes) -> None:
        now = monotonic()
        if len(data) <= self._at_once and not (self._backlog or self._held):
            self.at = now
            self._reader.data_received(data)
            return
        self._backlog += ((data[at : at + _SLICE], now) for at in range(0, len(data), _SLICE))
        if len(self._backlog) > _MOST_SLICES:
            self._transport.pause_reading()
        self._line_up()

    def eof_received(self) -> bool:
        """Keep the socket open until its turn: closing one costs as much as a move."""
        self._turns.call(CLOSING, self._transport.close)
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._backlog.append((None, monotonic()))
        self._line_up()

    def pause_writing(self) -> None:
        self._reader.pause_writing()

    def resume_writing(self) -> None:
        self._reader.resume_writing()

    def _line_up(self) -> None:
        if self._backlog and not (self._in_line or self._held):
            self._in_line = True
            self._turns.call(self._party if self._backlog[0][0] else CLOSING, self._take_turn)

    def _take_turn(self) -> None:
        self._in_line = False
        if self._held:
            return
        data, self.at = self._backlog.pop(0)
        if len(self._backlog) == _MOST_SLICES and not self._transport.is_closing():
            self._transport.resume_reading()
        self._line_up()
        if data:
            self._reader.data_received(data)
        else:
            self._reader.connection_lost(None)
