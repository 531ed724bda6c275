"""What a socket has read, on its way to aiohttp: when it came, and a burst a slice at a time."""

import asyncio
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import cast

from spider_race.runtime.turns import Turns

CLOSING = "closing"
"""The party of sockets that close. A crowd leaves all at once."""

_AT_ONCE = 128
"""Bytes that need no turn: two actions. Before a socket has a room, it is a slice, for its join."""

_SLICE = 1024
_MOST_SLICES = 16
"""Behind more than these, the rest stays with the kernel."""


class Intake(asyncio.Protocol):
    __slots__ = ("_backlog", "_held", "_in_line", "_reader", "_transport", "_turns", "at", "party")

    def __init__(self, transport: asyncio.Transport, turns: Turns) -> None:
        self._transport, self._turns = transport, turns
        self._reader = cast(asyncio.Protocol, transport.get_protocol())
        self._backlog: list[tuple[bytes | None, float]] = []
        """Slices with the time at which each was read. None is the connection's end."""
        self._held = self._in_line = False
        self.at = monotonic()
        """When the last that aiohttp was given had been read. Its handler runs only later."""
        self.party: Hashable = None
        """In whose line its slices wait; None until it is in a room."""
        transport.set_protocol(self)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Give aiohttp nothing while nobody takes its messages, or they would come all at once."""
        self._held = True
        try:
            yield
        finally:
            self._held = False
            self._line_up()

    def data_received(self, data: bytes) -> None:
        now = monotonic()
        if len(data) <= (_AT_ONCE if self.party else _SLICE) and not (self._backlog or self._held):
            self.at = now
            self._reader.data_received(data)
            return
        self._backlog += ((data[at : at + _SLICE], now) for at in range(0, len(data), _SLICE))
        if len(self._backlog) > _MOST_SLICES:
            self._transport.pause_reading()
        self._line_up()

    def connection_lost(self, exc: Exception | None) -> None:
        self._backlog.append((None, 0))
        self._line_up()

    def pause_writing(self) -> None:
        self._reader.pause_writing()

    def resume_writing(self) -> None:
        self._reader.resume_writing()

    def _line_up(self) -> None:
        if self._backlog and not (self._in_line or self._held):
            self._in_line = True
            self._turns.call(self.party if self._backlog[0][0] else CLOSING, self._take_turn)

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
