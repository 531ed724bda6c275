"""A day on which a crowd has played today's deal, written straight into a database.

One attempt is really played, move by move. The rest are copies of its rows, with other times.
"""

import asyncio
import time
from random import Random
from typing import Final
from unittest.mock import patch

from msgspec import msgpack

from benchmarks.driver.games import won_games
from spider_protocol import encode, requests
from spider_protocol.limits import VERSION
from spider_race.days import DAY
from spider_race.rooms.access import secrets
from spider_race.runtime import Hub, Policy
from spider_race.store import Store, players
from spider_race.store.sql import Change, slices

SUITS: Final = 1
KEY = "the-first-of-the-day"

_GIVEN = "code text, model text, seat text, ms bigint"
_COPIES = (
    "players SELECT code, code, code, 0 FROM given",
    """
    seats (room, seat, name, player, part) SELECT code, seat, 'Player ' || code, code, 'waiting'
    FROM given
    """,
    """
    heats SELECT code, given.seat, code, day, suits, phase, began_at, NULL, ms, state, runs, moves,
        score, best_runs, best_down, ms, ghost
    FROM given JOIN heats ON room = model
    """,
)


async def fill(store: Store, attempts: int, *, midnight: float | None = None) -> None:
    """Copies are only in the ledger, unless the day is to end at a given Unix time."""
    logs = midnight is not None
    model, seat = await _play(store, midnight or time.time() + DAY)
    chance, codes = Random(0), set[str]()
    while len(codes) < attempts - 1:
        codes.add(secrets.new_code(chance))
    head = "size" if store.shared else "head"
    with_logs = (
        f"""
        rooms (code, {head}, seen_at, raced, due_at)
        SELECT given.code, {head}, seen_at, raced, due_at
        FROM given JOIN rooms ON rooms.code = model
        """,
        """
        overviews SELECT code, title, format, clock, repeat, zone, phase, race, started_at,
            deadline, scorings
        FROM given JOIN overviews ON room = model
        """,
        "chunks SELECT code, stream, position, data FROM given JOIN chunks ON room = model",
    )
    rows = [
        # A log names its seat, and one that is woken must find it in the ledger.
        (code, model, seat if logs else code.lower(), int(chance.lognormvariate(13.2, 0.4)))
        for code in sorted(codes)
    ]
    typical = (
        "UPDATE heats SET unplaced = NULL, rank = ms, best_ms = ms FROM given WHERE room = code"
    )
    await store.change(Change(_GIVEN, typical, [(model, model, seat, 570_000)]))
    for some in slices(rows, 200):
        copies = (*_COPIES, *with_logs) if logs else _COPIES
        await store.change(*(Change(_GIVEN, f"INSERT INTO {copy}", some) for copy in copies))


class _Player:
    def __init__(self) -> None:
        self.heard: asyncio.Queue[bytes] = asyncio.Queue()

    def queue(self, frame: bytes) -> None:
        self.heard.put_nowait(frame)

    def flush(self) -> None:
        pass

    def close(self, code: int) -> None:
        pass

    async def hear(self, kind: bytes) -> None:
        while kind not in (await self.heard.get())[:24]:
            pass


async def _play(store: Store, midnight: float) -> tuple[str, str]:
    """Return the room and the seat of a finished attempt."""
    game = next(g for g in won_games() if g.suits == SUITS)
    row = players.NewKey(secrets.hashed(KEY).hex(), "program", "", 2**50)
    await players.create(store, "first", "First", row)
    hub = Hub(store, Policy(message_rate=0))
    try:
        player, peer = await players.identify(store, row.key_hash), _Player()
        assert player
        with patch(
            "spider_race.runtime.node.today.midnight_after", return_value=int(midnight * 1000)
        ):
            day = await hub.today.day(store=True)
        room = await hub.today.add_heat(player, day, SUITS, "First")
        with patch("spider_race.rooms.starting.shuffle", return_value=tuple(game.cards)):
            line = await hub.join(peer, requests.Join(VERSION, room, "player", player_key=KEY))
        async with asyncio.timeout(120):
            line.receive(encode(requests.Begin()))
            await peer.hear(b"attempt_started")
            for step in game.steps:
                line.receive(msgpack.encode(step.action))
                await peer.hear(b"\xa3ack")
        (seat,) = hub.rooms[room].room.seats
        return room, seat.id
    finally:
        await hub.close()
