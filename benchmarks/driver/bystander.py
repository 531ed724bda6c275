"""A player in a room of their own, whose slowest ack shows how long a load held the server up.

They have a process to themselves, so that the driver's own work is not counted.
"""

import asyncio
import multiprocessing
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from multiprocessing.connection import Connection
from time import perf_counter

from benchmarks import Failed
from spider_protocol import create_room, join, requests
from spider_protocol.limits import MAX_ACTIONS

_PAUSE = 0.025
_ANSWER_WITHIN = 60


@contextmanager
def bystander(origin: str) -> Iterator[Callable[[], float]]:
    """Give a function that returns the slowest ack since it was last called, in milliseconds."""
    context = multiprocessing.get_context("spawn")
    near, far = context.Pipe()
    process = context.Process(target=_run, args=(origin, far))
    process.start()

    def slowest_ack() -> float:
        near.send(None)
        if not near.poll(_ANSWER_WITHIN):
            raise Failed("The player in the next room got no ack.")
        return float(near.recv())

    try:
        slowest_ack()
        yield slowest_ack
    finally:
        process.kill()
        process.join()


def _run(origin: str, pipe: Connection) -> None:
    asyncio.run(_play(origin, pipe))


async def _play(origin: str, pipe: Connection) -> None:
    slowest = 0.0
    while True:
        room = await create_room(origin, countdown=0)
        async with join(room.url, "Bystander", key=room.host_key) as player:
            await player.send(requests.Start())
            await player.until(lambda: player.playing)
            for act in islice(cycle((player.deal, player.undo)), MAX_ACTIONS):
                sent = perf_counter()
                await act()
                slowest = max(slowest, perf_counter() - sent)
                if pipe.poll():
                    pipe.recv()
                    pipe.send(slowest * 1000)
                    slowest = 0
                await asyncio.sleep(_PAUSE)
