"""Thinking in another process, where it holds neither the event loop nor the GIL."""

import asyncio
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections import deque
from contextlib import suppress

from spider_protocol.models import Board
from spider_race.bots.advice import Advice
from spider_race.bots.memory import Memory
from spider_race.bots.worker import HEADER, frame

_Answer = tuple[Advice | None, Memory]
_Question = tuple[Memory, Board, asyncio.Future[_Answer]]

ANSWER_WITHIN = 30
"""Seconds after which a worker counts as hung. Generous, since the worker has low priority."""

# A new interpreter, not a fork, so that it holds none of the parent's sockets and locks. It lowers
# its priority before the imports, which are most of its start. Ctrl-C is for the parent to act on.
_WORKER = """\
import os, signal
signal.signal(signal.SIGINT, signal.SIG_IGN)
if hasattr(os, "nice"):
    os.nice(10)
from spider_race.bots.worker import serve
serve()
"""


class CannotThink(Exception):
    """The bots' process is closed, or a new worker failed as well. Asking again starts another."""


class BotProcess:
    """Runs `think` in one low-priority process, which starts when it is first needed."""

    def __init__(self) -> None:
        self._urgent: deque[_Question] = deque()
        self._ordinary: deque[_Question] = deque()
        self._answering: asyncio.Task[None] | None = None
        self._worker: Process | None = None
        self._closed = False

    async def think(self, memory: Memory, board: Board, *, urgent: bool = False) -> _Answer:
        """Return what `think` would. An urgent question goes before all ordinary ones."""
        if self._closed:
            raise CannotThink("The bots' process is closed.")
        if advice := memory.recall(board):
            return advice, memory
        answer: asyncio.Future[_Answer] = asyncio.get_running_loop().create_future()
        (self._urgent if urgent else self._ordinary).append((memory, board, answer))
        if self._answering is None or self._answering.done():
            self._answering = asyncio.create_task(self._answer_all(), name="thinker")
        return await answer

    async def close(self) -> None:
        """Stop the worker. Whoever still waits for an answer gets `CannotThink`."""
        self._closed = True
        for queue in self._urgent, self._ordinary:
            for _, _, answer in queue:
                if not answer.done():
                    answer.set_exception(CannotThink("The bots' process is closed."))
        if self._answering is not None:
            self._answering.cancel()
            await asyncio.wait([self._answering])
        await self._stop_worker()

    async def _answer_all(self) -> None:
        while queue := self._urgent or self._ordinary:
            # It stays in its queue until answered, where `close` can find it.
            memory, board, answer = queue[0]
            try:
                if not answer.done():
                    result = await self._ask(memory, board)
                    if not answer.done():
                        answer.set_result(result)
            except CannotThink as error:
                if not answer.done():
                    answer.set_exception(error)
            queue.popleft()

    async def _ask(self, memory: Memory, board: Board) -> _Answer:
        """Ask the worker; if it has died or hangs, ask a new one."""
        for _ in range(2):
            try:
                async with asyncio.timeout(ANSWER_WITHIN):
                    return await self._exchange(memory, board)
            # uvloop raises RuntimeError for a write to a closed pipe.
            except (TimeoutError, OSError, EOFError, RuntimeError) as error:
                cause = error
                await self._stop_worker()
        raise CannotThink("The process that thinks for bots and hints failed.") from cause

    async def _exchange(self, memory: Memory, board: Board) -> _Answer:
        if self._worker is None:
            # -P: import nothing from the working directory.
            self._worker = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-c", _WORKER, stdin=PIPE, stdout=PIPE
            )
        questions, answers = self._worker.stdin, self._worker.stdout
        assert questions is not None
        assert answers is not None
        questions.write(frame((memory, board)))
        (size,) = HEADER.unpack(await answers.readexactly(HEADER.size))
        answer: _Answer = pickle.loads(await answers.readexactly(size))
        return answer

    async def _stop_worker(self) -> None:
        if (worker := self._worker) is None:
            return
        with suppress(ProcessLookupError):
            worker.kill()
        # On a busy machine a low-priority process may wait a while even to die.
        with suppress(TimeoutError):
            await asyncio.wait_for(worker.wait(), 0.5)
        self._worker = None
