"""Thinking in another process, where it holds neither the event loop nor the GIL.

Each question and each answer is a line of JSON on the worker's pipes.
"""

import asyncio
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import nullcontext, suppress

from msgspec import DecodeError, json

from spider_protocol.models import Board
from spider_race.bots.advice import Advice
from spider_race.bots.memory import Memory, think

ANSWER_WITHIN = 30
"""Seconds after which a worker counts as hung. Generous, since the worker has low priority."""

_LONGEST_ANSWER = 1 << 24

# A new interpreter, not a fork, so that it holds none of the parent's sockets and locks. It lowers
# its priority before the imports, which are most of its start. Ctrl-C is for the parent to act on.
_WORKER = """\
import os, signal
signal.signal(signal.SIGINT, signal.SIG_IGN)
if hasattr(os, "nice"):
    os.nice(10)
from spider_race.bots.process import serve
serve()
"""


class CannotThink(Exception):
    """The bots' process is closed, or a new worker failed as well. Asking again starts another."""


class BotProcess:
    """Runs `think` in one low-priority process, which starts when it is first needed."""

    def __init__(self) -> None:
        self._turn, self._ordinary = asyncio.Lock(), asyncio.Lock()
        self._worker: Process | None = None
        self._unanswered = 0
        """More than one, if a caller was cancelled while the worker thought."""
        self._closed = False

    async def think(
        self, memory: Memory, board: Board, *, urgent: bool = False
    ) -> tuple[Advice | None, Memory]:
        """Return what `think` would. An urgent question waits for one ordinary one at most."""
        self._require_open()
        if not memory.recall(board):
            async with nullcontext() if urgent else self._ordinary, self._turn:
                memory = await self._ask(memory, board)
        return memory.recall(board), memory

    async def close(self) -> None:
        """Stop the worker. Whoever still waits for an answer gets `CannotThink`."""
        self._closed = True
        await self._stop_worker()

    def _require_open(self) -> None:
        if self._closed:
            raise CannotThink("The bots' process is closed.")

    async def _ask(self, memory: Memory, board: Board) -> Memory:
        """Ask the worker; if it has died, hangs or writes what is no answer, ask a new one."""
        for _ in range(2):
            self._require_open()
            try:
                async with asyncio.timeout(ANSWER_WITHIN):
                    return await self._exchange(memory, board)
            # uvloop raises RuntimeError for a write to a closed pipe.
            except (TimeoutError, OSError, EOFError, RuntimeError, DecodeError) as error:
                cause = error
                await self._stop_worker()
        raise CannotThink("The process that thinks for bots and hints failed.") from cause

    async def _exchange(self, memory: Memory, board: Board) -> Memory:
        if self._worker is None:
            # -P: import nothing from the working directory.
            self._worker = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-c", _WORKER, stdin=PIPE, stdout=PIPE, limit=_LONGEST_ANSWER
            )
            self._unanswered = 0
        if self._closed:  # Meanwhile, so nobody else will stop it.
            raise EOFError
        questions, answers = self._worker.stdin, self._worker.stdout
        assert questions is not None
        assert answers is not None
        questions.write(json.encode((memory, board)) + b"\n")
        self._unanswered += 1
        while self._unanswered:
            # Even one that nobody wants is decoded, or a stray line would pass for it.
            answer = json.decode(await answers.readuntil(), type=Memory)
            self._unanswered -= 1
        return answer

    async def _stop_worker(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            with suppress(ProcessLookupError):
                worker.kill()
            # On a busy machine a low-priority process may wait a while even to die.
            with suppress(TimeoutError):
                await asyncio.wait_for(worker.wait(), 0.5)


def serve() -> None:
    """In the worker, answer until the pipes close, as they do however the parent ends."""
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as answers:
        for question in sys.stdin.buffer:
            _, memory = think(*json.decode(question, type=tuple[Memory, Board]))
            answers.write(json.encode(memory) + b"\n")
            answers.flush()
