"""The driver against real servers. Only counts are checked, never speed."""

import os
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from benchmarks import ROOT, Failed
from benchmarks.driver.games import won_games
from benchmarks.driver.load import Load, Window
from benchmarks.driver.session import Session, drive
from benchmarks.driver.spider_race import SpiderClient, SpiderVenue
from benchmarks.driver.wire import WebSocket
from benchmarks.machine import Cores
from benchmarks.scenarios.plan import Plan
from benchmarks.scenarios.targets import FLOOR, SPIDER_RACE
from benchmarks.servers.process import Meter, running

# Every player then makes exactly ten timed moves.
PLAN = Plan(window=Window(seconds=1, warm_up=0.2, jitter=0))
LOAD = Load(rooms=3, room_size=4, rate=10)


def run(target, load):
    return target.case(PLAN, load)(target.title, Random(1))


@pytest.mark.slow
@pytest.mark.parametrize("target", [SPIDER_RACE, FLOOR], ids=lambda target: target.title)
def test_every_move_in_the_window_is_sent_acked_and_timed(target):
    trial = run(target, LOAD)
    assert trial.moves == len(trial.timings.sent) == len(trial.timings.acked) == 120
    assert min(trial.timings.sent) >= 0
    assert trial.bytes_heard > 120 * len("ack")


@pytest.mark.slow
def test_runs_are_followed_to_rivals_and_boards_to_spectators():
    timings = run(SPIDER_RACE, replace(LOAD, spectators=5, watching=True)).timings
    assert len(timings.board_seen) == 10
    assert 0 < len(timings.run_seen) < 120


@pytest.fixture(scope="module")
def origin():
    with SPIDER_RACE.serve(Cores()) as server:
        yield server.url


@pytest.mark.slow
def test_a_room_plays_whole_races_one_after_another(origin):
    async def two_races(session):
        venue = SpiderVenue(session, origin)
        before = await venue.actions_stored()
        room = await venue.open_room(won_games()[1], players=2)
        await room.race()
        await room.race()
        return await venue.actions_stored() - before

    assert drive(two_races) == 2 * 2 * len(won_games()[1].steps)


@pytest.mark.slow
def test_a_refused_move_fails_the_run(origin):
    async def play_on_the_wrong_cards(session):
        game = replace(won_games()[0], cards=won_games()[1].cards)
        room = await SpiderVenue(session, origin).open_room(game, players=1)
        await room.race()

    with pytest.raises(Failed, match="illegal_move"):
        drive(play_on_the_wrong_cards)


def test_an_ack_for_nothing_that_was_sent_fails_the_run():
    session = Session(http=None)
    client = SpiderClient(session)
    session.sockets.add(client)
    client.on_ack(seq=1, now=0)
    with pytest.raises(Failed, match="Action 1 was acked"):
        session.check()


class Listener(WebSocket):
    def __init__(self):
        super().__init__()
        self.heard = []

    def on_message(self, payload, now):
        self.heard.append(payload)

    def on_fault(self, reason):
        raise AssertionError(reason)


@pytest.mark.parametrize("piece", [1, 7, 100_000])
def test_frames_are_read_however_the_stream_is_cut(piece):
    stream = b"HTTP/1.1 101 Switching Protocols\r\n\r\n" + b"\x82\x02hi"
    stream += b"\x82\x7e" + (300).to_bytes(2) + b"m" * 300
    stream += b"\x82\x7f" + (70_000).to_bytes(8) + b"l" * 70_000
    listener = Listener()
    for start in range(0, len(stream), piece):
        listener.data_received(stream[start : start + piece])
    assert listener.heard == [b"hi", b"m" * 300, b"l" * 70_000]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="others do not report ended children's time")
def test_the_meter_counts_the_cpu_of_a_child():
    burn = "import time\nwhile time.process_time() < 0.3: pass"
    parent = f"import subprocess, sys, time; subprocess.run([sys.executable, '-c', {burn!r}])"
    command = [sys.executable, "-c", parent + "; print('burnt'); time.sleep(600)"]
    with running(command, Cores(), ready="burnt") as (pid, _):
        assert Meter(pid).cpu() >= 0.25


def test_the_command_reports_what_it_ran_and_does_not_judge_the_rest():
    flags = "main --target=spider-race --scale=0.02 --seconds=1 --warm-up=0.1 --repeats=1 --no-pin"
    command = [sys.executable, "-m", "benchmarks", *flags.split()]
    # A developer's own setting must not reach the server that is measured.
    env = os.environ | {"SPIDER_RACE_MAX_SOCKETS": "1"}
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "## 16 players in rooms of 8" in done.stdout
    assert "| CPU a move, times the floor's | at most 2 | n/a | not measured |" in done.stdout
