"""Putting actions before all other work."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from functools import partial
from math import inf
from weakref import WeakValueDictionary

from spider_race.runtime.clock import Clock

_WHILE_COMMITTING = 0.001
"""SQLite's thread needs the interpreter's lock, which a loop that never rests keeps."""

_LONG, _LONGEST_REST = 0.002, 0.01
"""An ack takes several passes of the loop. After a long turn, they get as long to themselves."""

_HEAVY, _TO_STORE = 0.004, 0.05
"""A turn this long may leave much to store. The next waits a while for that commit."""

_BATCH = 0.005


class Lines:
    """Work that waits, in a line for each party. The lines are served in rotation."""

    def __init__(self) -> None:
        self._lines: OrderedDict[Hashable, deque[Callable[[], object]]] = OrderedDict()

    def __bool__(self) -> bool:
        return bool(self._lines)

    def add(self, party: Hashable, work: Callable[[], object]) -> None:
        self._lines.setdefault(party, deque()).append(work)

    def serve(self) -> None:
        party, line = self._lines.popitem(last=False)
        work = line.popleft()
        if line:
            self._lines[party] = line
        work()


class Places:
    """Lets only so many of each party work at once. A party is forgotten when none holds it."""

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._parties: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    def of(self, party: Hashable) -> asyncio.Semaphore:
        return self._parties.setdefault(party, asyncio.Semaphore(self._at_once))


class Turns:
    """Lets all that is not an action go on one at a time, with the sockets read between each two.

    However much of it waits, a move then waits for one turn at most. Work waits in its party's
    line, such as a room's players' or a route's, so a crowd holds up only itself.
    """

    def __init__(self, clock: Clock) -> None:
        self._loop, self._steady, self._doze = asyncio.get_running_loop(), clock.steady, clock.doze
        self.committing = False
        self._lines = Lines()
        self._running, self._rested_at, self._heavy_at = False, 0.0, -inf
        self._began = 0.0
        """When the latest turn did."""

    async def take(self, party: Hashable) -> None:
        """Wait for a turn, which lasts until the caller's next await. Keep it under 10 ms."""
        turn = self._loop.create_future()
        self._line_up(party, partial(self._wake, turn))
        await turn
        self._began = self._steady()

    def call(self, party: Hashable, work: Callable[[], object]) -> None:
        self._line_up(party, partial(self._run, work))

    async def read_in_batches(self, until: float) -> None:
        """Leave the sockets alone for 5 ms at a time, for as long as nothing waits for a turn.

        Waking up for each move by itself, with cold caches, would be a seventh of its cost.
        """
        await asyncio.sleep(0)  # What the commit released for other nodes is written first.
        while not self._running and (left := until - self._steady()) > _BATCH / 10:
            self._doze(min(_BATCH, left))
            await asyncio.sleep(0)  # One pass of the loop reads the sockets,
            await asyncio.sleep(0)  # and the next serves what they held.

    def _line_up(self, party: Hashable, turn: Callable[[], None]) -> None:
        self._lines.add(party, turn)
        if not self._running:
            self._running = True
            self._loop.call_soon(self._give)

    def _give(self) -> None:
        if not self._lines:
            self._running = False
        elif self.committing and self._steady() < self._heavy_at + _TO_STORE:
            self._loop.call_later(_WHILE_COMMITTING, self._give)
        else:
            self._began = self._steady()
            self._lines.serve()

    def _run(self, work: Callable[[], object]) -> None:
        try:
            work()
        finally:
            self._end()

    def _wake(self, turn: asyncio.Future[None]) -> None:
        if turn.cancelled():
            self._end()
        else:
            turn.set_result(None)
            self._loop.call_soon(self._end)  # In the next pass, right behind the task.

    def _end(self) -> None:
        if rest := self._rest_after(self._began):
            self._loop.call_later(rest, self._give)
        else:
            self._loop.call_soon(self._give)

    def _rest_after(self, began: float) -> float:
        """Return how long to give no turn, now that one has ended."""
        if (took := self._steady() - began) > _HEAVY:
            self._heavy_at = began
        if took > _LONG:
            return min(took, _LONGEST_REST)
        if self.committing and began > self._rested_at + _LONG:
            self._rested_at = began + _WHILE_COMMITTING
            return _WHILE_COMMITTING
        return 0


def after_reading(callback: Callable[[], None]) -> None:
    """Call back once all that has reached the sockets by now has been read and handled."""
    # One pass of the loop reads the sockets, and the next runs the tasks that this woke.
    soon = asyncio.get_running_loop().call_soon
    soon(soon, soon, callback)
