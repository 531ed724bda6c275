"""Steps of a race on a real server."""

import asyncio
import re
import signal
from contextlib import contextmanager
from dataclasses import dataclass

from spider_protocol import NewRoom, requests
from tests.support.games import message_for, play, won_game
from tests.support.waiting import PATIENCE
from tests.support.wire import Wire

GAME = won_game()
ACTIONS = GAME["actions"]
DEAL = {"cards": GAME["cards"]}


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


async def all_of(*awaitables):
    async with asyncio.timeout(3 * PATIENCE):
        return await asyncio.gather(*awaitables)


async def start_race(host, *players):
    await host.send(requests.Start())
    await all_of(*(player.until(lambda player=player: player.playing) for player in players))


async def play_on(*players, up_to=None):
    """Have each play the won game from where they are."""
    await all_of(*(play(player, ACTIONS[player.board.moves : up_to]) for player in players))


async def assert_won_move_for_move(server, room, *players, race=1):
    """Check that the record holds each player's every action, once."""
    await all_of(*(player.until(lambda player=player: player.ended) for player in players))
    record = (await server.get(f"/api/rooms/{room.code}/races/{race}")).json()
    stored = {p["id"]: (p["state"], [a[1:] for a in p["actions"]]) for p in record["players"]}
    assert stored == {player.you: ("finished", ACTIONS) for player in players}


async def metric(node, name):
    text = (await node.get("/metrics")).body.decode()
    return float(re.search(rf"^spider_race_{name} (.+)$", text, re.MULTILINE)[1])


async def has(node, name, value):
    return await metric(node, name) == value


async def answers(server, path, status=200):
    return (await server.get(path)).status == status


@contextmanager
def frozen(node):
    node.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        node.process.send_signal(signal.SIGCONT)
