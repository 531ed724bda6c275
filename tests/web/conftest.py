from dataclasses import dataclass

import pytest

from spider_protocol import NewRoom
from tests.support.games import message_for, won_game
from tests.support.wire import Wire


@dataclass
class Table:
    """A room with two players on raw sockets. Red is the host."""

    room: NewRoom
    red: Wire
    blue: Wire
    started: dict | None = None

    async def start(self):
        await self.red.send("start")
        self.started = await self.red.expect("race_started")
        await self.blue.expect("race_started")

    async def end(self):
        await self.red.send("end")
        await self.blue.expect("race_ended")
        return await self.red.expect("race_ended")

    @staticmethod
    async def play(wire, actions):
        """Pipeline a player's first actions, and return their acks."""
        for seq, action in enumerate(actions, start=1):
            await wire.send(message_for(action, seq))
        return [await wire.expect("ack") for _ in actions]


@pytest.fixture
def seat(server, connect):
    """Seat two players in a new room: ``await seat(**settings)``."""

    async def seat(**settings):
        room = await server.create_room(**settings)
        table = Table(room, await connect(server), await connect(server))
        await table.red.join(room.code, "Red", key=room.host_key)
        await table.blue.join(room.code, "Blue")
        return table

    return seat


@pytest.fixture
def race(seat):
    """Start a race of two on the deal of `won_game`: ``await race(**settings)``."""

    async def race(**settings):
        table = await seat(**{"cards": won_game()["cards"], **settings})
        await table.start()
        return table

    return race
