"""How long play stops when a node is lost: ``python -m benchmarks.takeover``.

One node owns every room, and the players are connected to a second. The figure for a run is the
longest that any player waits for an ack, reconnection included.
"""

import asyncio
import os
import signal
import time
from contextlib import AsyncExitStack
from itertools import cycle
from random import random
from statistics import median

import click

from benchmarks.machine import Cores, allow_many_sockets, describe
from benchmarks.servers import postgres
from benchmarks.servers.process import Server
from benchmarks.servers.python import spider_race_on
from spider_protocol import Client, create_room, join, requests

_PACE = 0.5
_GIVE_UP_AFTER = 120


async def _longest_wait(owner: Server, other: Server, rooms: int, how: signal.Signals) -> float:
    async with asyncio.timeout(_GIVE_UP_AFTER), AsyncExitStack() as stack:
        players: list[Client] = []
        for _ in range(rooms):
            room = await create_room(owner.url, countdown=0)
            # The first to join decides which node owns the room.
            async with join(room.url, role="spectator", key=room.host_key) as host:
                for name in ("Red", "Blue"):
                    joining = join(f"{other.url}/r/{room.code}", name)
                    players.append(await stack.enter_async_context(joining))
                await host.send(requests.Start())
                await players[-1].until(lambda: players[-1].playing)
        lost_at = time.monotonic() + 2 + random()
        asyncio.get_running_loop().call_later(lost_at - time.monotonic(), os.kill, owner.pid, how)
        return max(await asyncio.gather(*(_play(player, lost_at + 3) for player in players)))


async def _play(player: Client, until: float) -> float:
    """Deal and undo up to an instant, and return the longest wait for an ack."""
    longest, actions = 0.0, cycle((player.deal, player.undo))
    await asyncio.sleep(_PACE * random())
    while (sent := time.monotonic()) < until:
        await next(actions)()
        longest = max(longest, time.monotonic() - sent)
        await asyncio.sleep(_PACE)
    return longest


def _run(rooms: int, how: signal.Signals) -> float:
    programs = postgres.find()
    if programs is None:
        raise click.ClickException("This needs PostgreSQL's server programs.")
    with (
        postgres.postgres(programs, Cores()) as database,
        spider_race_on(database.url, Cores()) as owner,
        spider_race_on(database.url, Cores()) as other,
    ):
        try:
            return asyncio.run(_longest_wait(owner, other, rooms, how))
        finally:
            os.kill(owner.pid, signal.SIGKILL)


@click.command(help=__doc__)
@click.option("--rooms", default=100, type=click.IntRange(1, 1000), help="Rooms of two.")
@click.option("--repeats", default=5, type=click.IntRange(1, 100))
def main(rooms: int, repeats: int) -> None:
    allow_many_sockets()
    for name, value in describe().items():
        click.echo(f"{name}: {value}")
    for how in (signal.SIGTERM, signal.SIGKILL, signal.SIGSTOP):
        waits = [_run(rooms, how) for _ in range(repeats)]
        click.echo(f"{how.name}: median {median(waits):.1f} s, worst {max(waits):.1f} s")


if __name__ == "__main__":
    main()
