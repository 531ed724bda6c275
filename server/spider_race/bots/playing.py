"""A bot's race, whether the server plays it or ``spider-race bot`` does over a socket."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Protocol

from spider_protocol import requests
from spider_protocol.errors import Code, Refused
from spider_protocol.models import Board, Level, RoomState
from spider_race.bots.memory import Memory
from spider_race.bots.pacing import pause
from spider_race.bots.process import BotProcess

ANSWER_WAIT = 2.0
"""Seconds to wait for a request to take effect. A client resends only actions."""


class Seat(Protocol):
    """The part of `spider_protocol.Client` that a race needs."""

    room: RoomState
    board: Board | None

    @property
    def playing(self) -> bool: ...

    @property
    def may_begin(self) -> bool: ...

    async def send(self, request: requests.Request) -> None: ...

    async def until(self, condition: Callable[[], object]) -> None: ...

    async def move(self, source: int, count: int, target: int) -> object: ...

    async def deal(self) -> object: ...

    async def resign(self) -> None: ...


async def play_race(
    seat: Seat, process: BotProcess, level: Level, chance: Random, pace: float | None = None
) -> Refused | None:
    """Play until out of the running race. Return the refusal that made the bot resign, if any."""
    race, memory = seat.room.race, Memory(level, seed=chance.getrandbits(32))

    def is_over() -> bool:
        return not seat.playing or seat.room.race != race

    if seat.may_begin:
        await seat.send(requests.Begin(race))
        await wait(seat, seat.room.settings.countdown + ANSWER_WAIT, lambda: not is_over())
    while not is_over() and seat.board:
        advice, memory = await process.think(memory, seat.board)
        seconds = pause(level, advice, chance) if advice else 0
        await wait(seat, seconds if pace is None or advice is None else pace, is_over)
        if is_over():
            break
        try:
            if advice is None:
                await seat.resign()
            else:
                await (seat.move(*advice.move) if advice.move else seat.deal())
        except Refused as refused:
            # These two codes only mean that the race ended first. Any other refusal would recur.
            if refused.code not in (Code.NOT_RACING, Code.WRONG_RACE):
                await seat.resign()
                return refused
            await wait(seat, ANSWER_WAIT, is_over)
    return None


async def wait(seat: Seat, seconds: float, condition: Callable[[], object]) -> None:
    """Wait for so long, or less if the condition comes true. A pause does not count."""
    clock = asyncio.get_running_loop().time
    with suppress(TimeoutError):
        while True:
            async with asyncio.timeout_at(due := clock() + seconds):
                await seat.until(lambda: condition() or seat.room.paused_ms is not None)
            if condition():
                return
            seconds = due - clock()
            await seat.until(lambda: condition() or seat.room.paused_ms is None)
