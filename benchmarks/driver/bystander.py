"""A player in a room of their own, who shows how long a load held the server up.

They have a process to themselves, so that the driver's own work is not counted.
"""

import asyncio
import multiprocessing
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from functools import partial
from itertools import cycle, islice
from multiprocessing.connection import Connection
from time import perf_counter
from typing import NamedTuple

import aiohttp

from benchmarks import Failed
from spider_protocol import create_room, join, requests
from spider_protocol.limits import MAX_ACTIONS

_PAUSE, _LONG_PAUSE = 0.025, 0.1
_ANSWER_WITHIN = 60


class Felt(NamedTuple):
    ack: float
    """The slowest, in milliseconds, as the next two are."""
    join: float
    """From dialling to the welcome, with a player's key."""
    health: float
    unhealthy: int
    """Answers of ``/healthz`` that were not 200."""


@contextmanager
def bystander(origin: str) -> Iterator[Callable[[], Felt]]:
    """Give a function that returns what was felt since it was last called."""
    context = multiprocessing.get_context("spawn")
    near, far = context.Pipe()
    process = context.Process(target=_run, args=(origin, far))
    process.start()
    far.close()

    def felt() -> Felt:
        try:
            near.send(None)
            if near.poll(_ANSWER_WITHIN):
                return Felt(*near.recv())
        except (EOFError, OSError):
            pass
        raise Failed("The player in the next room was refused, or got no answer.")

    try:
        felt()
        yield felt
    finally:
        process.kill()
        process.join()


class _Stopwatch:
    def __init__(self) -> None:
        self._slowest, self._running = 0.0, asyncio.Lock()
        self._used = asyncio.Event()

    async def time(self, work: Callable[[], Awaitable[object]], pause: float) -> None:
        async with self._running:
            began = perf_counter()
            with suppress(TimeoutError):  # The client gave up, which is slow enough to show.
                await work()
            self._slowest = max(self._slowest, perf_counter() - began)
        self._used.set()
        await asyncio.sleep(pause)

    async def read(self) -> float:
        """Wait for what is under way, which may be the slowest, and start afresh."""
        await self._used.wait()
        async with self._running:
            slowest, self._slowest = self._slowest, 0
            self._used.clear()
        return slowest * 1000


class _Bystander:
    def __init__(self, origin: str, http: aiohttp.ClientSession) -> None:
        self._origin, self._http = origin, http
        self._acks, self._joins, self._checks = _Stopwatch(), _Stopwatch(), _Stopwatch()
        self._unhealthy = 0

    async def play(self) -> None:
        while True:
            room = await create_room(self._origin, countdown=0)
            async with join(room.url, "Bystander", key=room.host_key) as player:
                await player.send(requests.Start())
                await player.until(lambda: player.playing)
                for act in islice(cycle((player.deal, player.undo)), MAX_ACTIONS):
                    await self._acks.time(act, _PAUSE)

    async def come_and_go(self) -> None:
        room = await create_room(self._origin)
        async with self._http.post("/api/players") as answer:
            key = (await answer.json())["player_key"]
        while True:
            async with AsyncExitStack() as stack:
                visit = join(room.url, "Visitor", player_key=key)
                await self._joins.time(partial(stack.enter_async_context, visit), _LONG_PAUSE)

    async def check_health(self) -> None:
        async def check() -> None:
            async with self._http.get("/healthz") as answer:
                self._unhealthy += answer.status != 200

        while True:
            await self._checks.time(check, _LONG_PAUSE)

    async def report(self, pipe: Connection) -> None:
        while True:
            while not pipe.poll():  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            pipe.recv()
            watches = self._acks, self._joins, self._checks
            slowest = await asyncio.gather(*(watch.read() for watch in watches))
            pipe.send((*slowest, self._unhealthy))
            self._unhealthy = 0


def _run(origin: str, pipe: Connection) -> None:
    async def run() -> None:
        async with aiohttp.ClientSession(origin) as http:
            one = _Bystander(origin, http)
            await asyncio.gather(
                one.play(), one.come_and_go(), one.check_health(), one.report(pipe)
            )

    asyncio.run(run())
