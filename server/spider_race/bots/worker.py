"""The process that thinks for a `BotProcess`: pickled questions in, pickled answers out."""

import pickle
import struct
import sys
from contextlib import suppress

from spider_race.bots.memory import think

HEADER = struct.Struct("!I")
"""The length of the pickle that follows."""


def frame(value: object) -> bytes:
    data = pickle.dumps(value)
    return HEADER.pack(len(data)) + data


def serve() -> None:
    """Answer until the pipes close, as they do however the parent ends."""
    questions = sys.stdin.buffer
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as answers:
        while header := questions.read(HEADER.size):
            memory, board = pickle.loads(questions.read(*HEADER.unpack(header)))
            answers.write(frame(think(memory, board)))
            answers.flush()
