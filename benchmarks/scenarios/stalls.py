"""What a crowd in one room does to a player in the next."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from time import perf_counter

import aiohttp
from msgspec import msgpack

from benchmarks.driver.bystander import bystander
from benchmarks.driver.games import won_games
from benchmarks.driver.session import PATIENCE, Session, drive, for_each
from benchmarks.driver.spider_race import SpiderRoom
from benchmarks.driver.wire import WebSocket, frame
from benchmarks.report import Goal, table
from benchmarks.scenarios.plan import Plan, Section
from benchmarks.servers import python
from benchmarks.servers.process import Meter, Server
from benchmarks.stats import Spread
from spider_protocol.limits import VERSION

_ROUNDS = 50
_HEADINGS = ("Next room's slowest ack, ms", "Seconds", "Server's CPU, s", "KB to each")
_QUIET = 1.0


@dataclass(frozen=True)
class _Load:
    name: str
    run: Callable[[], Awaitable[float]]
    """Returns the bytes that each client got."""
    limit: float = 100
    """For the next room's slowest ack."""


class _Spectator(WebSocket):
    """Joins the moment that it is let in, and reads no more than a message's type."""

    def __init__(self, session: Session, join: bytes) -> None:
        super().__init__()
        self._session, self._join = session, join
        self.sizes: dict[bytes, int] = {}

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.is_open and self._join:
            self.transport.write(self._join)
            self._join = b""

    def on_message(self, payload: bytes, now: float) -> None:
        for kind in (b"welcome", b"tournament"):
            if kind in payload[:20]:
                self.sizes[kind] = len(payload)

    def on_fault(self, reason: str) -> None:
        if self in self._session.sockets:
            self._session.fail(reason)


class _Event:
    """A series of 50 rounds, all played. In the last, everyone won the game."""

    def __init__(self, session: Session, origin: str, room: SpiderRoom) -> None:
        self._session, self._origin, self._room = session, origin, room
        self._crowd: list[_Spectator] = []

    @classmethod
    async def play(cls, session: Session, origin: str, players: int) -> "_Event":
        game = max(won_games(), key=lambda game: len(game.steps))
        settings = {"format": "series", "rounds": _ROUNDS, "suits": game.suits, "countdown": 0}
        made = await session.post(f"{origin}/api/rooms", settings | {"cards": game.cards})
        room = SpiderRoom(session, origin, made["room"], game)
        await room.add_player(made["host_key"])
        await for_each([None] * (players - 1), room.add_player)
        for _ in range(_ROUNDS - 1):
            await room.start()
            room.players[0].expect("race_ended")
            room.players[0].send("end")
            await room.players[0].answer("race_ended")
        await asyncio.sleep(_QUIET * 3)  # The host's allowance of messages must fill up again.
        await room.race()
        return cls(session, origin, room)

    async def join(self, size: int) -> float:
        join = {"type": "join", "protocol": VERSION, "room": self._room.code, "role": "spectator"}
        encoded = frame(msgpack.encode(join))
        self._crowd = [_Spectator(self._session, encoded) for _ in range(size)]
        await asyncio.gather(*(spectator.dial(self._origin, "/ws") for spectator in self._crowd))
        self._session.sockets.update(self._crowd)
        return await self._all_hear(b"welcome")

    async def announce(self) -> float:
        self._room.players[0].send("announce", text=f"Prizes at {perf_counter():.0f}")
        return await self._all_hear(b"tournament")

    async def fetch(self, path: str, clients: int) -> float:
        async def fetch(http: aiohttp.ClientSession) -> int:
            async with http.get(f"{self._origin}/api/rooms/{self._room.code}{path}") as answer:
                return len(await answer.read())

        async with _browsers() as http:
            return max(await asyncio.gather(*(fetch(http) for _ in range(clients))))

    async def send_the_crowd_home(self) -> float:
        for spectator in self._crowd:
            self._session.sockets.remove(spectator)
            spectator.close()
        self._crowd = []
        await asyncio.sleep(_QUIET)
        return 0

    async def _all_hear(self, kind: bytes) -> float:
        await self._session.until(lambda: all(kind in s.sizes for s in self._crowd), kind.decode())
        return self._crowd[0].sizes[kind]


@asynccontextmanager
async def _browsers() -> AsyncIterator[aiohttp.ClientSession]:
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        timeout=aiohttp.ClientTimeout(PATIENCE),
        auto_decompress=False,
        raise_for_status=True,
    ) as http:
        yield http


def stalls(plan: Plan) -> Section:
    """Crowds at a series of 256 players and 50 rounds, as the next room feels them."""
    with python.spider_race(plan.cores) as server, bystander(server.url) as slowest_ack:
        figures = drive(partial(_measure, plan, server, slowest_ack))
    rows = (
        [load.name, *(str(Spread.of(column)) for column in zip(*runs, strict=True))]
        for load, runs in figures.items()
    )
    return Section(
        f"Crowds at a series of {plan.size(256)} players and {_ROUNDS} rounds",
        [table(["All at once", *_HEADINGS], rows)],
        [
            Goal(f"{load.name}: slowest ack, ms", max(map(itemgetter(0), runs)), load.limit)
            for load, runs in figures.items()
        ],
    )


async def _measure(
    plan: Plan, server: Server, slowest_ack: Callable[[], float], session: Session
) -> dict[_Load, list[tuple[float, ...]]]:
    event, meter = await _Event.play(session, server.url, plan.size(256)), Meter(server.pid)
    some, many, pages = plan.size(900), plan.size(5000), plan.size(256)
    # Each list ends with the crowd going home.
    visits = [
        [
            _Load(f"{pages} load {what}", partial(event.fetch, path, pages))
            for what, path in {
                "the summary": "",
                "the standings": "/standings.json",
                "the standings as CSV": "/standings.csv",
                "the last record": f"/races/{_ROUNDS}",
            }.items()
        ],
        [
            _Load(f"{some:,} spectators join", partial(event.join, some)),
            _Load("One announcement to them", event.announce),
        ],
        [
            _Load(f"{many:,} spectators join", partial(event.join, many), limit=250),
            _Load("They all leave", event.send_the_crowd_home, limit=250),
        ],
    ]
    figures: dict[_Load, list[tuple[float, ...]]] = {}
    for loads in visits * plan.repeats:
        await event.send_the_crowd_home()
        for load in loads:
            plan.say(f"  {load.name}")
            slowest_ack()
            began, cpu = perf_counter(), meter.cpu()
            size = await load.run()
            seconds, used = perf_counter() - began, meter.cpu() - cpu
            figures.setdefault(load, []).append((slowest_ack(), seconds, used, size / 1000))
    return figures
