"""Reading each roster in a process of its own.

A thread would hold the interpreter's lock against every room, could not be stopped, and would
leave some 50 MB of chardet's models and of openpyxl in the server for good.
"""

import asyncio
import sys
from asyncio.subprocess import PIPE

import msgspec

from spider_race.rosters.sheet import Choices, Doubt, Sheet, Unreadable

READ_WITHIN = 20


class _Answer(msgspec.Struct):
    sheet: Sheet | None = None
    cause: Doubt | None = None


class Busy(Exception):
    """Other rosters took all the time that this one could wait."""


class Reader:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def read(self, data: bytes, choices: Choices) -> Sheet:
        """Raise `Unreadable` or `Busy`. One file is read at a time, to leave the rooms a core."""
        try:
            await asyncio.wait_for(self._turn.acquire(), READ_WITHIN)
        except TimeoutError:
            raise Busy from None
        try:
            output = await _run(msgspec.json.encode(choices) + b"\n" + data)
        finally:
            self._turn.release()
        answer = msgspec.json.decode(output, type=_Answer)
        if answer.cause:
            raise Unreadable(answer.cause.key, **answer.cause.args)
        assert answer.sheet
        return answer.sheet


async def _run(question: bytes) -> bytes:
    # -P: import nothing from the working directory.
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", __name__, stdin=PIPE, stdout=PIPE
    )
    try:
        output, _ = await asyncio.wait_for(child.communicate(question), READ_WITHIN)
    except TimeoutError:
        output = b""
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    if child.returncode or not output:
        raise Unreadable("roster_failed")
    return output


def _answer() -> None:
    from spider_race.rosters.reading import read_sheet

    choices, _, data = sys.stdin.buffer.read().partition(b"\n")
    try:
        answer = _Answer(sheet=read_sheet(data, msgspec.json.decode(choices, type=Choices)))
    except Unreadable as error:
        answer = _Answer(cause=error.cause)
    sys.stdout.buffer.write(msgspec.json.encode(answer))


if __name__ == "__main__":
    _answer()
