"""Putting actions before all other work."""

import asyncio
from collections import deque
from collections.abc import Callable

_WHILE_COMMITTING = 0.001


class Turns:
    """Lets joins, pages and loads go on one at a time, with the sockets read between each two.

    However many of them wait, a move then waits for one at most.
    """

    def __init__(self) -> None:
        self.committing = False
        self._urgent: deque[Callable[[], object]] = deque()
        self._ordinary: deque[Callable[[], object]] = deque()
        self._running = False

    async def take(self, *, urgent: bool = False) -> None:
        """Wait for a turn, which lasts until the caller's next await. Keep it to a millisecond."""
        turn = asyncio.get_running_loop().create_future()
        self.call(lambda: None if turn.cancelled() else turn.set_result(None), urgent=urgent)
        await turn

    def call(self, work: Callable[[], object], *, urgent: bool = False) -> None:
        (self._urgent if urgent else self._ordinary).append(work)
        if not self._running:
            self._running = True
            asyncio.get_running_loop().call_soon(self._give)

    def _give(self) -> None:
        if not (waiting := self._urgent or self._ordinary):
            self._running = False
            return
        loop = asyncio.get_running_loop()
        loop.call_soon(waiting.popleft())
        if self.committing:
            # SQLite's thread needs the interpreter's lock, which a loop that never rests keeps.
            loop.call_soon(loop.call_later, _WHILE_COMMITTING, self._give)
        else:
            loop.call_soon(self._give)


def after_reading(callback: Callable[[], None]) -> None:
    """Call back once all that has reached the sockets by now has been read and handled."""
    # One pass of the loop reads the sockets, and the next runs the tasks that this woke.
    soon = asyncio.get_running_loop().call_soon
    soon(soon, soon, callback)
