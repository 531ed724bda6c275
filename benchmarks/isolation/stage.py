"""A database with the largest rooms, history and player, made before any server opens it."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from itertools import count
from random import Random
from typing import Any

from msgspec import msgpack
from msgspec.structs import replace

from benchmarks import Failed, crowd, ledger
from benchmarks.driver.games import won_games
from spider_protocol import notices, requests
from spider_protocol.codec import decode_notice, encode
from spider_protocol.limits import MAX_PLAYERS, VERSION
from spider_race import facts
from spider_race.days import Day
from spider_race.facts import chunks
from spider_race.history import today
from spider_race.rooms.access import secrets
from spider_race.runtime import Hub, Line, Policy
from spider_race.store import Append, Lease, Store, open_store, players
from spider_race.store.sql import Change, slices

PLAYER_KEY = "the-player-with-the-longest-history"
PAST_DAY = date(2026, 1, 1)
CHAT_AT = 1_700_000_000_000

_ROUNDS = 50
_REAL_ROOMS = 10
"""The player's latest, which a new name must enter. Their others are only in the ledger."""

_Chunks = list[tuple[int, bytes]]


@dataclass
class Model:
    """A room, of which each load gets a copy to spoil."""

    code: str
    host_key: str
    tokens: dict[str, str] = field(default_factory=dict)
    """By seat."""
    stored: _Chunks = field(default_factory=list)


@dataclass(frozen=True)
class Stage:
    store: Store
    models: dict[str, Model]
    history: str
    """A room with a year of daily races, which is only in the ledger."""

    async def copy(self, model: str) -> Model:
        original, code = self.models[model], secrets.new_code(Random())
        (stream, first), *rest = original.stored
        await self.store.create(code, stream, first, 2**50)
        await _append(self.store, code, rest)
        return Model(code, original.host_key, original.tokens)


def chat_line(number: int) -> facts.Said:
    text = f"Line {number} of a very long evening, in which Player 7 was mentioned"
    return facts.Said(CHAT_AT + number, "p1", "Player 0", "player", text)


async def build(database: str, size: Callable[[int], int]) -> Stage:
    logging.getLogger("spider_race").setLevel(logging.ERROR)  # Preparing holds the loop up.
    store = await open_store(database)
    key = players.NewKey(secrets.hashed(PLAYER_KEY).hex(), "program", "", 2**50)
    await players.create(store, "me", "Me", key)
    hub = Hub(store, Policy(message_rate=0))
    try:
        for _ in range(_REAL_ROOMS):
            code = (await hub.create({})).room
            await hub.join(_Host(), requests.Join(VERSION, code, "player", player_key=PLAYER_KEY))
        seats = max(8, size(MAX_PLAYERS))
        series = {"format": "series", "rounds": _ROUNDS, "hints": True, "undo": "free"}
        models = {
            "empty": await (await _Room.open(hub, 0, **series)).model(),
            "lobby": await (await _Room.open(hub, seats, **series)).model(),
            "solo": await (await _Room.open(hub, 1)).model(),
            "plain": await (await _Room.open(hub, seats // 2)).model(),
            "rush": await (await _Room.open(hub, seats, rush=True)).model(),
            "daily": await (await _Room.open(hub, seats, clock="own", repeat=True)).model(),
        }
        knockout = await _Room.open(hub, seats, format="knockout")
        await knockout.ask(requests.Start())
        await knockout.ask(requests.End())
        models["knockout"] = await knockout.model()
        room = await _Room.open(hub, seats, **series)
        for name, rounds in (("series", _ROUNDS - 10), ("finished", 9)):
            for _ in range(rounds):
                await room.ask(requests.Start())
                await room.ask(requests.End())
            if name == "finished":
                await room.play_out()
            models[name] = await room.model()
    finally:
        await hub.close()
    await today.add_day(store, Day(PAST_DAY.toordinal(), 1, CHAT_AT, "UTC", "seed"), follows=0)
    # A day that nobody played is not served.
    heat = "INSERT INTO heats (room, seat, player, day, suits) SELECT '', '', '', day, 1 FROM given"
    await store.change(Change("day bigint", heat, [(PAST_DAY.toordinal(),)]))
    await crowd.fill(store, size(20_000))
    chat = [(facts.CHAT_STREAM, chunks.encode([chat_line(n)])) for n in range(size(50_000))]
    series_ = models["series"]
    models["chatty"] = Model(series_.code, series_.host_key, series_.tokens, series_.stored + chat)
    return Stage(store, models, await _fill_ledger(store, seats, size))


class _Host:
    """A peer that reads only the answers to its requests."""

    def __init__(self) -> None:
        self.answers: asyncio.Queue[notices.Notice] = asyncio.Queue()

    def queue(self, frame: bytes) -> None:
        if any(kind in frame[:16] for kind in (b"\xa4done", b"\xa5error", b"\xa7welcome")):
            self.answers.put_nowait(decode_notice(frame))  # type: ignore[arg-type]

    def flush(self) -> None:
        pass

    def close(self, code: int) -> None:
        pass


class _Room:
    def __init__(self, hub: Hub, model: Model) -> None:
        self._hub, self._model, self._host = hub, model, _Host()
        self._lines: list[Line] = []

    @classmethod
    async def open(cls, hub: Hub, seats: int, **settings: Any) -> "_Room":
        made = await hub.create({"countdown": 0, **settings})
        room = cls(hub, Model(made.room, made.host_key))
        join = requests.Join(VERSION, made.room, "spectator", key=made.host_key)
        room._lines.append(await hub.join(room._host, join))
        await room._host.answers.get()
        peers = [_Host() for _ in range(seats)]
        for number, peer in enumerate(peers):
            join = requests.Join(VERSION, made.room, "player", f"Player {number}")
            room._lines.append(await hub.join(peer, join))
        for peer in peers:
            welcome = await peer.answers.get()
            assert isinstance(welcome, notices.Welcome)
            room._model.tokens[welcome.you] = welcome.token
        return room

    async def ask(self, request: requests.Request) -> None:
        self._lines[0].receive(encode(replace(request, id=1)))
        if isinstance(answer := await self._host.answers.get(), notices.Error):
            raise Failed(f"A room could not be prepared: {answer.message}")

    async def play_out(self) -> None:
        game = max(won_games(), key=lambda game: len(game.steps))
        await self.ask(requests.Configure({"suits": game.suits, "cards": game.cards}))
        await self.ask(requests.Start())
        for step in game.steps:
            for line in self._lines[1:]:
                line.receive(msgpack.encode(step.action))
            await asyncio.sleep(0)
        await self.ask(requests.AskPast())

    async def model(self) -> Model:
        store, model = self._hub.store, self._model
        last = self._hub.rooms[model.code].room.track.number
        streams = dict.fromkeys((facts.ROOM_STREAM, last))
        stored = [(s, chunk) for s in streams for chunk in await store.read(model.code, s)]
        return Model(model.code, model.host_key, model.tokens, stored)


async def _append(store: Store, code: str, stored: _Chunks) -> None:
    lease = await store.claim(code)
    assert isinstance(lease, Lease)
    for head, some in zip(count(lease.head, 5000), slices(stored, 5000)):
        await store.append([Append(code, lease.epoch, head, some, False, True)], 2**50)
    await store.release([lease], 2**50)


async def _fill_ledger(store: Store, seats: int, size: Callable[[int], int]) -> str:
    history, chance = "AAAAAA", Random(0)
    others = [f"player{number}" for number in range(seats - 1)]
    await store.create(history, facts.ROOM_STREAM, chunks.encode([]), 2**50)
    rooms = {history: list(ledger.entries_of(history, size(365), ["me", *others], chance))}
    for code in (f"M{number}X" for number in range(size(3000))):
        rooms[code] = list(ledger.entries_of(code, 2, ["me", *chance.sample(others, 3)], chance))
    backlog = "INSERT INTO backlog SELECT room FROM given"
    await store.change(Change("room text", backlog, [(room,) for room in rooms]))
    await store.backfill(rooms)
    return history
