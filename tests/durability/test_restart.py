"""An acknowledged action is never lost and never applied twice, whatever befalls the process."""

import asyncio
import random
import signal
import sys
import time
from contextlib import AsyncExitStack, contextmanager, suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from spider_protocol import fetch_record, join, notices, requests
from tests.support.games import act, message_for, play, won_game
from tests.support.waiting import eventually

GAME = won_game()
KILLS = 12
WINDOW = 8


def scripted(seq):
    """Return action ``seq`` of a game that never ends: forty forward, forty back, and again."""
    step = (seq - 1) % 80
    return GAME["actions"][step] if step < 40 else ["undo"]


class Witness:
    """A player on a raw socket, who notes what was sent and what was acknowledged."""

    def __init__(self, room, token):
        self.room, self.token = room, token
        self.sent = self.acked = 0

    async def sit_down(self, wire):
        welcome = await wire.join(self.room.code, token=self.token)
        assert self.acked <= welcome["seq"] <= self.sent
        self.sent = self.acked = welcome["seq"]

    async def play_until_cut_off(self, wire):
        with suppress(ConnectionClosed):
            while True:
                while self.sent < self.acked + WINDOW:
                    self.sent += 1
                    await wire.send(message_for(scripted(self.sent), self.sent, race=1))
                assert (await wire.expect("ack"))["seq"] == self.acked + 1
                self.acked += 1


async def test_every_acknowledged_action_comes_back_after_each_kill(own_server, connect):
    witnesses, rooms = [], [await own_server.create_room(cards=GAME["cards"]) for _ in range(3)]
    for room in rooms:
        wires = [await connect(own_server) for _ in range(2)]
        for wire, name in zip(wires, ("Red", "Blue"), strict=True):
            welcome = await wire.join(room.code, name, key=room.host_key)
            witnesses.append(Witness(room, welcome["token"]))
        await wires[0].send("start")
        await wires[0].expect("race_started")

    async def sit_down():
        wires = [await connect(own_server) for _ in witnesses]
        await asyncio.gather(*map(Witness.sit_down, witnesses, wires))
        return wires

    async def kill_after(acks):
        target = acks + sum(witness.acked for witness in witnesses)
        await eventually(lambda: sum(witness.acked for witness in witnesses) >= target)
        await own_server.kill()

    chance = random.Random(1)
    for _ in range(KILLS):
        playing = map(Witness.play_until_cut_off, witnesses, await sit_down())
        await asyncio.gather(*playing, kill_after(chance.randrange(1, 400)))
        await own_server.start()

    wires = await sit_down()
    for wire in wires[::2]:
        await wire.send("end")
        await wire.expect("race_ended")
    for witness, wire in zip(witnesses, wires, strict=True):
        record = await fetch_record(witness.room.url, 1)
        (player,) = (player for player in record.players if player.id == wire.id)
        expected = [scripted(seq) for seq in range(1, witness.acked + 1)]
        assert [list(action[1:]) for action in player.actions] == expected


async def test_a_kill_loses_nothing_across_a_change_of_deal(own_server, connect):
    room = await own_server.create_room(rush=True)
    wire = await connect(own_server)
    token = (await wire.join(room.code, "Red", key=room.host_key))["token"]
    await wire.send("start")
    await wire.expect("race_started")
    for seq, verb in enumerate(("deal", "next", "next", "deal"), start=1):
        board = (await wire.ask(message_for([verb], seq)))["board"]
    await own_server.restart()
    welcome = await (await connect(own_server)).join(room.code, token=token)
    assert (welcome["board"], len(welcome["progress"][0]["moved_on"])) == (board, 2)


async def test_python_clients_finish_their_game_through_kills(own_server):
    room = await own_server.create_room(cards=GAME["cards"])
    async with AsyncExitStack() as stack:
        players = [
            await stack.enter_async_context(join(room.url, name, key=room.host_key))
            for name in ("Red", "Blue", "Green")
        ]
        red = players[0]
        await red.send(requests.Start())

        async def race(player):
            await player.until(lambda: player.playing)
            await play(player, GAME["actions"])

        async def kill_at(moves):
            await red.until(lambda: red.board and red.board.moves >= moves)
            await own_server.restart()

        racing = asyncio.gather(*map(race, players))
        for moves in (10, 35, 60):
            await kill_at(moves)
        await racing
        await red.until(lambda: red.ended)
    record = await fetch_record(room.url, 1)
    assert [[list(a[1:]) for a in p.actions] for p in record.players] == [GAME["actions"]] * 3


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=lambda how: how.name)
async def test_time_without_a_server_is_not_charged_to_the_race(own_server, connect, how):
    room = await own_server.create_room()
    red = await connect(own_server)
    await red.join(room.code, "Red", key=room.host_key)
    await red.send("start")
    before = (await red.expect("room", where=lambda m: m["room"]["phase"] == "racing"))["room"]
    await red.ask("deal", seq=1)

    await own_server.stop(how)
    stopped = time.time()
    await asyncio.sleep(2)
    down_ms = int(1000 * (time.time() - stopped))
    await own_server.start()

    after = (await (await connect(own_server)).join(room.code))["room"]
    assert after["starts_at"] - before["starts_at"] >= down_ms
    assert after["ends_at"] - after["starts_at"] == before["ends_at"] - before["starts_at"]


async def test_a_race_that_nobody_returns_to_still_ends(own_server):
    room = await own_server.create_room(time_limit=3)
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.Start())
        await red.wait_for(notices.RaceStarted)
    await own_server.restart()

    async def has_record():
        return (await own_server.get(f"/api/rooms/{room.code}/races/1")).status == 200

    await eventually(has_record)
    assert (await fetch_record(room.url, 1)).ended.ms == 3000


async def test_seats_settings_chat_and_results_outlive_a_kill(own_server, connect):
    room = await own_server.create_room(cards=GAME["cards"])
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.Start())
        await red.until(lambda: red.playing)
        await play(red, GAME["actions"])
        await red.send(requests.Configure({"suits": 2, "seed": "spider"}))
        await red.send(requests.Lock(True))
        await red.send(requests.Ready(True))
        await red.send(requests.Say("Again? 🕷"))
        await red.wait_for(notices.Chat)

    async def snapshot():
        welcome = await (await connect(own_server)).join(room.code, token=red.token)
        return {**welcome, "now": None}, await fetch_record(room.url, 1)

    welcome, record = await snapshot()
    assert [line["text"] for line in welcome["chat"]] == ["Again? 🕷"]
    assert [(m["wins"], m["ready"]) for m in welcome["members"]] == [(1, True)]
    await own_server.restart()
    assert await snapshot() == (welcome, record)


async def test_a_countdown_carries_on_after_a_kill(own_server):
    room = await own_server.create_room(countdown=5)
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.Start())
        await red.until(lambda: red.room.phase == "countdown")
        await own_server.restart()
        await red.until(lambda: red.playing)
        assert (await red.deal()).moves == 1


@contextmanager
def disk_full(server):
    """Make the kernel refuse the process any write past the first page of a file."""
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, usual[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, usual)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux to limit a running process")
async def test_a_failed_commit_acknowledges_nothing_and_play_resumes(own_server, connect):
    room = await own_server.create_room(cards=GAME["cards"])
    blue = await connect(own_server)
    await blue.join(room.code, "Blue")
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.Start())
        await red.until(lambda: red.playing)
        await play(red, GAME["actions"][:5])

        with disk_full(own_server):
            pending = asyncio.ensure_future(act(red, GAME["actions"][5]))
            assert (await blue.expect("error"))["code"] == "unavailable"
            assert await blue.closed() == 1013
            assert (await own_server.get("/healthz")).status == 503
            refused = await own_server.post("/api/rooms", {})
            assert (refused.status, refused.json()["code"]) == (503, "unavailable")
            again = await connect(own_server)
            answer = await again.join(room.code, token=blue.welcome["token"])
            assert answer["code"] == "unavailable"
            assert not pending.done()

        assert (await pending).moves == 6
        await play(red, GAME["actions"][6:])
        await red.send(requests.End())
        await red.until(lambda: red.ended)
    assert (await own_server.get("/healthz")).status == 200
    winner = (await fetch_record(room.url, 1)).players[0]
    assert [list(action[1:]) for action in winner.actions] == GAME["actions"]


async def test_a_frozen_server_loses_nobody_a_race_on_time(own_server):
    room = await own_server.create_room(time_limit=3)
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.Start())
        await red.until(lambda: red.playing)
        began = red.room.starts_at
        own_server.process.send_signal(signal.SIGSTOP)
        dealing = asyncio.create_task(red.deal())
        await asyncio.sleep(3.2)
        own_server.process.send_signal(signal.SIGCONT)
        assert (await dealing).moves == 1
        await red.until(lambda: red.room.starts_at != began)
        assert red.room.starts_at - began > 3000
