"""Blocking calls, off the event loop."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")


class Worker:
    """A thread that runs jobs in order. A job runs to its end even if its caller is cancelled.

    An executor would do the same through two futures and several locks for every commit.
    """

    def __init__(self, name: str) -> None:
        self._loop = asyncio.get_running_loop()
        self._jobs: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]] | None]
        self._jobs = SimpleQueue()
        Thread(target=self._work, name=name, daemon=True).start()

    def run(self, job: Callable[[], T]) -> asyncio.Future[T]:
        future: asyncio.Future[T] = self._loop.create_future()
        self._jobs.put((job, future))
        return future

    def finish(self, last_job: Callable[[], T]) -> asyncio.Future[T]:
        """Run one more job, then let the thread end."""
        future = self.run(last_job)
        self._jobs.put(None)
        return future

    def _work(self) -> None:
        while item := self._jobs.get():
            job, future = item
            try:
                outcome = (future.set_result, job())
            except Exception as error:
                outcome = (future.set_exception, error)
            with suppress(RuntimeError):  # The loop has closed, so nobody is waiting.
                self._loop.call_soon_threadsafe(_settle, future, *outcome)


def _settle(future: asyncio.Future[Any], setter: Callable[[Any], None], value: object) -> None:
    if not future.cancelled():
        setter(value)
