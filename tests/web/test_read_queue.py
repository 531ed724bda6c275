"""A socket's bytes on their way to aiohttp, with a stand-in on either side."""

import asyncio
from itertools import count

import pytest

from spider_race.runtime import Clock
from spider_race.runtime.turns import Turns
from spider_race.web.sockets import read_queue
from spider_race.web.sockets.read_queue import ReadQueue
from tests.support.waiting import eventually

ACTION, BURST = b"m" * 60, bytes(range(256)) * 40


class Socket:
    """Both the transport and aiohttp's protocol."""

    def __init__(self, turns, log, room=None, plays=True):
        self.log, self.given, self.times = log, b"", set()
        self.is_read, self.closed, self.lost_after = True, False, None
        self.reads = ReadQueue(self, turns)
        if room:
            self.reads.enter(room, plays=plays)

    def get_protocol(self):
        return self

    def set_protocol(self, protocol):
        pass

    def pause_reading(self):
        self.is_read = False

    def resume_reading(self):
        self.is_read = True

    def is_closing(self):
        return self.closed

    def close(self):
        self.closed = True
        self.reads.connection_lost(None)

    def data_received(self, data):
        self.log.append(self)
        self.given += data
        self.times.add(self.reads.at)

    def connection_lost(self, error):
        self.lost_after = self.given


@pytest.fixture
def log():
    return []


@pytest.fixture
async def socket(log, monkeypatch):
    monkeypatch.setattr(read_queue, "monotonic", count(1).__next__)
    turns = Turns(Clock())
    return lambda *room, **more: Socket(turns, log, *room, **more)


async def test_only_a_join_or_a_players_action_needs_no_turn(socket):
    stranger, player, spectator = socket(), socket("ROOM"), socket("ROOM", plays=False)
    stranger.reads.data_received(ACTION * 10)
    for one in (player, spectator):
        one.reads.data_received(ACTION)
    assert (stranger.given, player.given, spectator.given) == (ACTION * 10, ACTION, b"")
    await eventually(lambda: spectator.given == ACTION)


async def test_a_burst_waits_behind_no_other_rooms_flood(socket, log):
    flooders, neighbour = [socket("BUSY") for _ in range(50)], socket("CALM")
    for flooder in flooders:
        flooder.reads.data_received(BURST)
    neighbour.reads.data_received(ACTION * 5)
    assert log == []
    await eventually(lambda: all(flooder.given == BURST for flooder in flooders))
    assert (log.index(neighbour), neighbour.given) == (1, ACTION * 5)


async def test_a_burst_keeps_its_time_and_nothing_overtakes_it(socket):
    player = socket("ROOM")
    player.reads.data_received(BURST)
    player.reads.data_received(ACTION)
    assert player.reads.eof_received()
    await eventually(lambda: player.lost_after)
    assert (player.lost_after, player.times) == (BURST + ACTION, {1, 2})


async def test_a_socket_is_not_read_while_much_of_it_waits(socket):
    stranger = socket()
    with stranger.reads.held():
        for _ in range(2):
            assert stranger.is_read
            stranger.reads.data_received(BURST)
        for _ in range(100):
            await asyncio.sleep(0)
        assert (stranger.is_read, stranger.given) == (False, b"")
    await eventually(lambda: stranger.given == BURST * 2)
    assert stranger.is_read
