"""What an organiser's act costs with 256 entrants: ``python -m benchmarks.rulings``.

The figure is the CPU time of the event loop's thread, from reading the request to having stored it
and told the organiser of the new standings: the median of seven. It is taken early in a tournament,
and again after many more of the same. Then a league is run, to weigh what its room holds.
"""

import asyncio
import gc
import tracemalloc
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from statistics import median
from tempfile import TemporaryDirectory
from time import thread_time
from typing import Any

import click
from msgspec import Struct, msgpack
from msgspec.structs import replace

from benchmarks import Failed
from benchmarks.machine import describe
from spider_protocol import requests
from spider_protocol.codec import encode
from spider_protocol.limits import MAX_PLAYERS
from spider_race.runtime import Hub, Policy
from spider_race.runtime.peer import Line
from spider_race.store import open_store

_SAMPLES = 7
_NEWS_EVERY = 0.55
"""After so many seconds of quiet, the next change to the standings is sent at once."""
_ROUND = (requests.Start(), requests.End())


class _Typed(Struct):
    type: str


class _Organiser:
    """The only peer of a tournament whose entrants are all away."""

    line: Line

    def __init__(self) -> None:
        self.entrants: list[str] = []
        self._frames: asyncio.Queue[bytes] = asyncio.Queue()

    def queue(self, frame: bytes) -> None:
        self._frames.put_nowait(frame)

    def flush(self) -> None:
        pass

    def close(self, code: int) -> None:
        pass

    async def ask(self, *asked: requests.Request) -> None:
        for request in asked:
            self.line.receive(encode(replace(request, id=1)))
            while not self._is_answer(await self._frames.get()):
                pass

    async def cost(self, request: requests.Request) -> float:
        await asyncio.sleep(_NEWS_EVERY)
        began = thread_time()
        await self.ask(request)
        return 1000 * (thread_time() - began)

    def _is_answer(self, frame: bytes) -> bool:
        kind = msgpack.decode(frame, type=_Typed).type
        if kind == "error":
            raise Failed(msgpack.decode(frame)["message"])
        if kind == "links":
            self.entrants = [link["id"] for link in msgpack.decode(frame)["links"]]
        return kind in ("done", "links")


@asynccontextmanager
async def _tournament(**settings: Any) -> AsyncIterator[_Organiser]:
    with TemporaryDirectory() as folder:
        store = await open_store(f"{folder}/rulings.db")
        hub, host = Hub(store, Policy(message_rate=0)), _Organiser()
        made = await hub.create({"countdown": 0, **settings})
        join = requests.Join(2, made.room, "spectator", key=made.host_key, past=True)
        host.line = await hub.join(host, join)
        await host.ask(requests.Enrol(tuple(f"Entrant {n}" for n in range(MAX_PLAYERS))))
        yield host
        await hub.close()
        await store.close()


def _awards(host: _Organiser) -> list[requests.Request]:
    return [requests.Award(host.entrants[seed], "A reason") for seed in (-1, 0)]


def _adjustments(host: _Organiser) -> list[requests.Request]:
    return [requests.Adjust(host.entrants[0], 0.5, "A reason")]


def _voidings(host: _Organiser) -> list[requests.Request]:
    return [requests.Start(), requests.Void("A reason")]


def _withdrawals(host: _Organiser) -> list[requests.Request]:
    return [requests.Withdraw(host.entrants[0]), requests.Reinstate(host.entrants[0])]


_LARGEST = {"format": "series", "rounds": 50, "cut": MAX_PLAYERS, "best_of": 5}
_Acts = Callable[[_Organiser], list[requests.Request]]
_CASES: list[tuple[str, dict[str, Any], int, _Acts]] = [
    ("A knockout, after a round", {"format": "knockout"}, 1, _awards),
    ("A knockout, after a round", {"format": "knockout"}, 1, _withdrawals),
    ("A knockout, before its first", {"format": "knockout"}, 0, _voidings),
    ("A series, after a round", {"format": "series"}, 1, _adjustments),
    ("A series, after a round", {"format": "series"}, 1, _voidings),
    ("A finished series of 50", {"format": "series", "rounds": 50}, 50, _adjustments),
    ("The same, then two stages of a knockout of all", _LARGEST, 56, _adjustments),
]


async def _costs(host: _Organiser, acts: list[requests.Request]) -> list[float]:
    samples = [[await host.cost(act) for act in acts] for _ in range(_SAMPLES)]
    return [median(costs) for costs in zip(*samples, strict=True)]


async def _time(past: int) -> None:
    click.echo(f"\n| ms of CPU | Act | At first | After {past:,} more |\n|---|---|---|---|")
    for name, settings, rounds, make in _CASES:
        async with _tournament(**settings) as host:
            await host.ask(*_ROUND * rounds)
            acts = make(host)
            first = await _costs(host, acts)
            await host.ask(*acts * (past // len(acts)))
            for act, *costs in zip(acts, first, await _costs(host, acts), strict=True):
                click.echo(f"| {name} | {type(act).__name__} | {costs[0]:.1f} | {costs[1]:.1f} |")


async def _weigh(events: int) -> None:
    async with _tournament(format="series", rounds=3) as host:
        tracemalloc.start()
        held = []
        for _ in range(2):
            await host.ask(*(*_ROUND * 3, requests.RunAgain()) * events)
            await asyncio.sleep(_NEWS_EVERY)
            gc.collect()
            held.append(tracemalloc.get_traced_memory()[0])
        tracemalloc.stop()
    click.echo(f"\nEach past event of three rounds: {(held[1] - held[0]) / events / 1000:.1f} KB")


@click.command(help=__doc__)
@click.option("--past", default=1000, type=click.IntRange(2, 1900), help="Acts between the two.")
@click.option("--events", default=10, type=click.IntRange(1, 100), help="Of the league.")
def main(past: int, events: int) -> None:
    for name, value in describe().items():
        click.echo(f"{name}: {value}")
    asyncio.run(_time(past))
    asyncio.run(_weigh(events))


if __name__ == "__main__":
    main()
