"""One run's sockets, its timings, and the first thing that went wrong in it."""

import asyncio
import gc
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from math import inf
from time import perf_counter
from typing import Any, TypeVar

import aiohttp
import uvloop
from prometheus_client.parser import text_string_to_metric_families

from benchmarks import Failed
from benchmarks.driver.wire import WebSocket

T = TypeVar("T")
R = TypeVar("R")

PATIENCE = 60
"""Seconds after which an answer that has not come fails the run."""

_AT_A_TIME = 16


@dataclass
class Timings:
    """Milliseconds from when an action was due to be sent."""

    since: float = inf
    """Actions that were due earlier are not timed."""
    sent: list[float] = field(default_factory=list)
    acked: list[float] = field(default_factory=list)
    run_seen: list[float] = field(default_factory=list)
    """Until the last rival saw the run that it completed."""
    board_seen: list[float] = field(default_factory=list)
    """Until the last spectator saw the board after it."""


class Session:
    def __init__(self, http: aiohttp.ClientSession) -> None:
        self.timings = Timings()
        self.sockets: set[WebSocket] = set()
        self._http = http
        self._failure: str | None = None

    def fail(self, reason: str) -> None:
        self._failure = self._failure or reason

    def check(self) -> None:
        if self._failure:
            raise Failed(self._failure)

    async def until(self, happened: Callable[[], object], what: str) -> None:
        """Wait by polling. Times are taken as frames arrive, so this blurs none of them."""
        deadline = perf_counter() + PATIENCE
        while not (self._failure or happened()):
            if perf_counter() > deadline:
                self.fail(f"Waited {PATIENCE} seconds for {what}.")
            await asyncio.sleep(0.001)
        self.check()

    async def post(self, url: str, body: dict[str, Any]) -> Any:
        async with self._http.post(url, json=body) as answer:
            if not answer.ok:
                raise Failed(f"{url} answered {answer.status}: {await answer.text()}")
            return await answer.json()

    async def metrics(self, origin: str) -> dict[str, float]:
        async with self._http.get(f"{origin}/metrics", raise_for_status=True) as answer:
            families = text_string_to_metric_families(await answer.text())
        return {sample.name: sample.value for family in families for sample in family.samples}


def drive(work: Callable[[Session], Awaitable[R]]) -> R:
    """Do some work in a session and an event loop of its own."""

    async def in_session() -> R:
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(PATIENCE)) as http:
            session = Session(http)
            try:
                result = await work(session)
                session.check()
                return result
            except (OSError, aiohttp.ClientError) as error:
                raise Failed(f"The driver could not reach the server: {error!r}") from error
            finally:
                for socket in session.sockets:
                    socket.transport.abort()

    gc.collect()
    return uvloop.run(in_session())


async def for_each(items: Iterable[T], work: Callable[[T], Awaitable[R]]) -> list[R]:
    """Work on a few at a time: a stampede would swell the server's memory before it is read."""
    turns = asyncio.Semaphore(_AT_A_TIME)

    async def in_turn(item: T) -> R:
        async with turns:
            return await work(item)

    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(in_turn(item)) for item in items]
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
    return [task.result() for task in tasks]
