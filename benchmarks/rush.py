"""What a rush costs beside a race: ``python -m benchmarks.rush``.

Eight racers make the hard bot's actions on the same deals, in one rush and in a race for each deal.
The figure is the CPU time of the event loop's thread for an action, from reading it to having
stored it and told the room: the median of several turns. Then a rush is weighed as it goes on.
"""

import asyncio
import gc
import tracemalloc
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from statistics import median
from tempfile import TemporaryDirectory
from time import thread_time
from typing import Any

import click
from msgspec.structs import replace

from benchmarks import Failed
from benchmarks.machine import describe
from spider_protocol import requests
from spider_protocol.codec import encode
from spider_protocol.limits import VERSION
from spider_race.bots import Memory, think
from spider_race.engine import Game, Position, board_of, shuffle
from spider_race.runtime import Hub, Policy
from spider_race.runtime.peer import Line
from spider_race.store import open_store

_RACERS = 8
_SEED = "benchmark"


class _Racer:
    line: Line

    def __init__(self) -> None:
        self.acks: asyncio.Queue[bytes] = asyncio.Queue()
        self.dealt = asyncio.Event()
        self.seq = 0

    def queue(self, frame: bytes) -> None:
        if b"\xa3ack" in frame[:16] or b"\xa5error" in frame[:16]:
            self.acks.put_nowait(frame)
        elif b"race_started" in frame[:24]:
            self.dealt.set()

    def flush(self) -> None:
        pass

    def close(self, code: int) -> None:
        pass

    async def play(self, actions: Sequence[requests.Action]) -> None:
        for action in actions:
            self.seq += 1
            self.line.receive(encode(replace(action, seq=self.seq)))
            if b"error" in (answer := await self.acks.get()):
                raise Failed(f"An action was refused: {answer!r}")


@asynccontextmanager
async def _race(**settings: Any) -> AsyncIterator[list[_Racer]]:
    with TemporaryDirectory() as folder:
        store = await open_store(f"{folder}/rush.db")
        hub, racers = Hub(store, Policy(message_rate=0)), [_Racer() for _ in range(_RACERS)]
        made = await hub.create({"countdown": 0, "time_limit": 3600, **settings})
        for number, racer in enumerate(racers):
            join = requests.Join(VERSION, made.room, "player", f"Racer {number}", made.host_key)
            racer.line = await hub.join(racer, join)
        racers[0].line.receive(encode(requests.Start()))
        await racers[-1].dealt.wait()
        yield racers
        await hub.close()
        await store.close()


def _seed(deal: int) -> str:
    return f"{_SEED}#{deal}" if deal > 1 else _SEED


def _game(deal: int) -> list[requests.Action]:
    """Return the bot's actions, short of the last, which could end a race."""
    game, memory = Game(Position.opening(shuffle(_seed(deal), 1), 54)), Memory("hard", seed=deal)
    actions: list[requests.Action] = []
    while True:
        advice, memory = think(memory, board_of(game))
        if advice is None:
            return actions[:-1]
        game = game.move(*advice.move) if advice.move else game.deal()
        actions.append(requests.Move(0, *advice.move) if advice.move else requests.Deal(0))


async def _cpu(racers: Sequence[_Racer], actions: Sequence[requests.Action]) -> float:
    began = thread_time()
    await asyncio.gather(*(racer.play(actions) for racer in racers))
    return thread_time() - began


async def _time(games: Sequence[list[requests.Action]], turns: int) -> None:
    whole = [action for game in games for action in (*game, requests.Next(0))]
    in_races, in_a_rush = [], []
    for _ in range(turns):
        spent = 0.0
        for deal, game in enumerate(games, start=1):
            async with _race(seed=_seed(deal)) as racers:
                spent += await _cpu(racers, game)
        in_races.append(1e6 * spent / _RACERS / sum(map(len, games)))
        async with _race(seed=_SEED, rush=True) as racers:
            in_a_rush.append(1e6 * await _cpu(racers, whole) / _RACERS / len(whole))
    click.echo(
        f"\nµs an action: {median(in_races):.0f} in races, {median(in_a_rush):.0f} in a rush"
    )


async def _weigh(games: Sequence[list[requests.Action]]) -> None:
    def held() -> int:
        gc.collect()
        return tracemalloc.get_traced_memory()[0] // _RACERS

    async with _race(seed=_SEED, rush=True) as racers:
        tracemalloc.start()
        at_the_end, left = [], []
        for game in games:
            await _cpu(racers, game)
            at_the_end.append(held())
            await _cpu(racers, [requests.Next(0)])
            left.append(held())
        tracemalloc.stop()
    freed = median(before - after for before, after in zip(at_the_end, left, strict=True))
    kept = (left[-1] - left[0]) / (len(left) - 1)
    click.echo(f"Bytes a racer: `next` frees {freed:,.0f}, and each deal leaves {kept:,.0f}")


@click.command(help=__doc__)
@click.option("--deals", default=8, type=click.IntRange(2, 25))
@click.option("--turns", default=5, type=click.IntRange(1, 20))
def main(deals: int, turns: int) -> None:
    for name, value in describe().items():
        click.echo(f"{name}: {value}")
    games = [_game(deal) for deal in range(1, deals + 1)]
    asyncio.run(_time(games, turns))
    asyncio.run(_weigh(games))


if __name__ == "__main__":
    main()
