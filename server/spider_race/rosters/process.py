"""Reading each roster in a process of its own.

A thread would hold the interpreter's lock against every room, could not be stopped, and would
leave some 50 MB of chardet's models and of openpyxl in the server for good.
"""

import asyncio
import pickle
import sys
from asyncio.subprocess import PIPE

from spider_protocol.errors import Code
from spider_race.rosters.sheet import Choices, Doubt, Sheet, Unreadable
from spider_race.words import Refusal

READ_WITHIN = 20


class Reader:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def read(self, data: bytes, choices: Choices) -> Sheet:
        """Read one file at a time, to leave the rooms a core."""
        try:
            await asyncio.wait_for(self._turn.acquire(), READ_WITHIN)
        except TimeoutError:
            raise Refusal(Code.UNAVAILABLE, "roster_busy") from None
        try:
            return await _ask(data, choices)
        finally:
            self._turn.release()


async def _ask(data: bytes, choices: Choices) -> Sheet:
    # -P: import nothing from the working directory.
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", __name__, stdin=PIPE, stdout=PIPE
    )
    try:
        async with asyncio.timeout(READ_WITHIN):
            output, _ = await child.communicate(pickle.dumps((data, choices)))
        answer: Sheet | Doubt = pickle.loads(output)
    except (TimeoutError, EOFError, pickle.UnpicklingError):
        answer = Doubt("roster_failed")
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    if isinstance(answer, Doubt):
        raise Unreadable(answer.key, **answer.args)
    return answer


if __name__ == "__main__":
    from spider_race.rosters.reading import read_sheet

    try:
        pickle.dump(read_sheet(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
    except Unreadable as error:
        pickle.dump(Doubt(error.key, error.details), sys.stdout.buffer)
