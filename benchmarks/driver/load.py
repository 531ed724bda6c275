"""An open-loop load: set it up, play it to a schedule, and measure a window of it."""

import asyncio
import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from math import ceil
from random import Random
from time import perf_counter, process_time
from typing import NamedTuple

from benchmarks import Failed
from benchmarks.driver.games import games_of_at_least, head_start
from benchmarks.driver.session import Session, Timings, for_each
from benchmarks.driver.venue import Room, Venue
from benchmarks.servers.process import Meter

_SETTLE = 0.3
_TICK = 0.001
"""The resolution of uvloop's timers. A shorter sleep would spin."""


@dataclass(frozen=True, kw_only=True)
class Load:
    rooms: int = 1
    room_size: int = 8
    rate: float = 2
    """Moves a second of each player."""
    spectators: int = 0
    """In the first room."""
    watching: bool = False
    """Whether they also follow one player's board."""

    @property
    def players(self) -> int:
        return self.rooms * self.room_size


@dataclass(frozen=True, kw_only=True)
class Window:
    seconds: float = 10
    warm_up: float = 3
    jitter: float = 0.1
    """The share of a player's interval over which a move's time is drawn.

    With none, each player would meet a server's periodic work at the same point every time.
    """


@dataclass(frozen=True, kw_only=True)
class Trial:
    load: Load
    moves: int
    seconds: float
    timings: Timings
    cpu: dict[str, float]
    """Seconds, for each process that was metered."""
    idle_memory: int
    memory: int
    bytes_heard: int
    driver_cpu: float
    start_ms: float
    """From the first room's ``start`` until its last player knew."""


class _Turn(NamedTuple):
    at: float
    room: Room
    seat: int


async def measure(
    venue: Venue,
    meters: Mapping[str, Meter],
    load: Load,
    window: Window,
    chance: Random,
    profiling: AbstractContextManager[None] | None = None,
) -> Trial:
    session = venue.session
    idle_memory = sum(meter.memory() for meter in meters.values())
    rooms, start_ms = await _set_up(venue, load, window, chance)
    turns = _schedule(rooms, load.rate, window, chance)
    early = [turn for turn in turns if turn.at < window.warm_up]
    timed = turns[len(early) :]
    if not timed:
        raise Failed("No move falls within so short a run.")
    _find_children(meters)

    with _no_collections():
        zero = perf_counter()
        session.timings.since = zero + window.warm_up
        await _play(session, early, zero, until=window.warm_up)
        with profiling or nullcontext():
            before = _Reading.take(session, meters)
            await _play(session, timed, zero, until=window.warm_up + window.seconds)
            players = [player for room in rooms for player in room.players]
            await session.until(lambda: all(p.is_answered for p in players), "the last acks")
            after = _Reading.take(session, meters)
            await session.until(lambda: all(r.has_heard_everything for r in rooms), "the last news")

    stored, acked = await venue.actions_stored(), sum(player.acked for player in players)
    if stored not in (None, acked):
        raise Failed(f"The server acked {acked} actions, but counts {stored} as stored.")
    _find_children(meters)
    return Trial(
        load=load,
        moves=len(timed),
        seconds=after.at - before.at,
        timings=session.timings,
        cpu={name: after.cpu[name] - before.cpu[name] for name in meters},
        idle_memory=idle_memory,
        memory=sum(meter.memory() for meter in meters.values()),
        bytes_heard=after.bytes_heard - before.bytes_heard,
        driver_cpu=after.driver_cpu - before.driver_cpu,
        start_ms=start_ms,
    )


async def _set_up(
    venue: Venue, load: Load, window: Window, chance: Random
) -> tuple[list[Room], float]:
    """Bring every room to the middle of a race, with its players at different points in it."""
    warm_up, measured = ceil(window.warm_up * load.rate), ceil(window.seconds * load.rate)
    games = games_of_at_least(warm_up + measured)
    rooms = await for_each(
        range(load.rooms), lambda n: venue.open_room(games[n % len(games)], load.room_size)
    )
    await asyncio.sleep(_SETTLE)  # So that a start is not timed behind the news of the last joins.
    starts = await for_each(rooms, lambda room: room.start())
    ahead = {p: head_start(r.game, warm_up, measured, chance) for r in rooms for p in r.players}
    await for_each(ahead, lambda player: player.hurry(ahead[player]))
    await for_each(range(load.spectators), lambda _: rooms[0].add_spectator(watching=load.watching))
    return rooms, starts[0]


def _schedule(rooms: Sequence[Room], rate: float, window: Window, chance: Random) -> list[_Turn]:
    end = window.warm_up + window.seconds
    turns = []
    for room in rooms:
        for seat in range(len(room.players)):
            phase = chance.random()
            for number in range(ceil(end * rate)):
                at = (phase + number + chance.uniform(0, window.jitter)) / rate
                if at < end:
                    turns.append(_Turn(at, room, seat))
    return sorted(turns, key=lambda turn: turn.at)


async def _play(session: Session, turns: Sequence[_Turn], zero: float, until: float) -> None:
    timings = session.timings
    for at, room, seat in turns:
        due = zero + at
        while (now := perf_counter()) < due:  # noqa: ASYNC110 (timers can fire early)
            await asyncio.sleep(max(_TICK, due - now))
        session.check()
        room.act(seat, due)
        if due >= timings.since:
            timings.sent.append((now - due) * 1000)
    await asyncio.sleep(zero + until - perf_counter())


class _Reading(NamedTuple):
    at: float
    cpu: dict[str, float]
    driver_cpu: float
    bytes_heard: int

    @classmethod
    def take(cls, session: Session, meters: Mapping[str, Meter]) -> "_Reading":
        cpu = {name: meter.cpu() for name, meter in meters.items()}
        heard = sum(socket.bytes_heard for socket in session.sockets)
        return cls(perf_counter(), cpu, process_time(), heard)


def _find_children(meters: Mapping[str, Meter]) -> None:
    for meter in meters.values():
        meter.find_children()


@contextmanager
def _no_collections() -> Iterator[None]:
    """A pause of the driver's would be counted as the server's latency."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
