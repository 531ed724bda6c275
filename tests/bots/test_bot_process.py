"""The process in which bots and hints are worked out."""

import asyncio
import signal
import socket
import sys
from contextlib import suppress
from random import Random

import psutil
import pytest

from spider_race.bots import BotProcess, CannotThink, Memory, think
from spider_race.bots.process import _WORKER
from spider_race.engine import board_of
from spider_race.runtime.node.bots import Bots
from tests.bots.playing import opening, steps_of
from tests.support.waiting import eventually
from tests.support.world.memory_store import MemoryStore

BOARD = board_of(opening("thinker", suits=2))
MEMORY = Memory("hard")
PARENT = """
import asyncio
from spider_race.bots import Memory, BotProcess
from spider_race.engine import Game, Position, board_of, deck

async def main():
    process = BotProcess()
    await process.think(Memory("easy"), board_of(Game(Position.opening(deck(1), 54))))
    print("ready", flush=True)
    await asyncio.Event().wait()

asyncio.run(main())
"""
PRINTS_ON_SIGNAL = """
import signal
signal.signal(signal.SIGUSR1, lambda *_: print("stray", flush=True))
"""


def workers(parent=None):
    children = psutil.Process(parent).children()
    return [c for c in children if alive(c) and "spider_race.bots.process" in " ".join(c.cmdline())]


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.fixture
async def process():
    process = BotProcess()
    yield process
    await process.close()
    await eventually(lambda: not workers())


@pytest.fixture
async def worker(process):
    await process.think(MEMORY, BOARD)
    (worker,) = workers()
    return worker


async def test_the_worker_answers_as_think_does(process):
    for step in steps_of("hard")[::25]:
        board = board_of(step.before)
        assert await process.think(step.memory, board) == think(step.memory, board)


async def test_no_worker_starts_until_a_search_is_needed(process):
    advice, memory = think(MEMORY, BOARD)
    assert await process.think(memory, BOARD) == (advice, memory)
    assert not workers()


async def test_the_worker_has_a_low_priority(worker):
    assert worker.nice() == min(19, psutil.Process().nice() + 10)


async def test_the_worker_holds_none_of_the_parents_sockets_or_files(process, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener, (tmp_path / "lock").open("w") as lock:
        listener.set_inheritable(True)
        await process.think(MEMORY, BOARD)
        (worker,) = workers()
        assert not worker.net_connections()
        assert lock.name not in [file.path for file in worker.open_files()]


async def test_the_worker_ignores_ctrl_c(process, worker):
    worker.send_signal(signal.SIGINT)
    await process.think(MEMORY, BOARD)
    assert workers() == [worker]


async def test_a_question_outlives_the_worker(process, worker):
    worker.suspend()
    asking = asyncio.create_task(process.think(MEMORY, BOARD))
    await asyncio.sleep(0)
    worker.kill()
    assert await asking == think(MEMORY, BOARD)


async def test_a_worker_that_died_idle_is_replaced(process, worker):
    worker.kill()
    await eventually(lambda: not worker.is_running())
    assert await process.think(MEMORY, BOARD) == think(MEMORY, BOARD)


async def test_a_worker_that_cannot_start_fails_only_that_question(process, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", str(tmp_path / "missing"))
        with pytest.raises(CannotThink):
            await process.think(MEMORY, BOARD)
    assert await process.think(MEMORY, BOARD) == think(MEMORY, BOARD)


async def test_a_hint_goes_before_waiting_bots(process):
    answered = []

    async def ask(who, **options):
        await process.think(MEMORY, BOARD, **options)
        answered.append(who)

    bots = asyncio.gather(*(ask("bot") for _ in range(10)))
    await asyncio.sleep(0)
    await asyncio.gather(bots, ask("hint", urgent=True))
    assert answered.index("hint") <= 1


async def test_a_cancelled_question_does_not_get_its_answer_to_the_next(process, worker):
    other = board_of(opening("another", suits=1))
    worker.suspend()
    asking = asyncio.create_task(process.think(MEMORY, other))
    for _ in range(3):
        await asyncio.sleep(0)
    asking.cancel()
    worker.resume()
    assert await process.think(MEMORY, BOARD) == think(MEMORY, BOARD)


@pytest.mark.parametrize("cancelled", [False, True])
async def test_a_stray_line_does_not_put_the_answers_out_of_step(process, monkeypatch, cancelled):
    monkeypatch.setattr("spider_race.bots.process._WORKER", PRINTS_ON_SIGNAL + _WORKER)
    await process.think(MEMORY, BOARD)
    (worker,) = workers()
    worker.send_signal(signal.SIGUSR1)
    asking = asyncio.create_task(process.think(MEMORY, board_of(opening("another", suits=1))))
    await asyncio.sleep(0)
    if cancelled:
        asking.cancel()
    await asyncio.gather(asking, return_exceptions=True)
    assert await process.think(MEMORY, BOARD) == think(MEMORY, BOARD)


async def test_the_worker_imports_nothing_from_its_directory(process, monkeypatch, tmp_path):
    for name in "signal", "msgspec", "spider_race":
        (tmp_path / f"{name}.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    assert await process.think(MEMORY, BOARD) == think(MEMORY, BOARD)


async def test_closing_does_not_wait_for_answers(process, worker):
    worker.suspend()
    asking = asyncio.gather(
        *(process.think(MEMORY, BOARD) for _ in range(3)), return_exceptions=True
    )
    await asyncio.sleep(0)
    await process.close()
    assert [type(outcome) for outcome in await asking] == [CannotThink] * 3
    with pytest.raises(CannotThink):
        await process.think(MEMORY, BOARD)


async def test_closing_stops_a_worker_that_is_still_starting(process):
    asking = asyncio.create_task(process.think(MEMORY, BOARD))
    await asyncio.sleep(0)
    await process.close()
    with pytest.raises(CannotThink):
        await asking
    await eventually(lambda: not workers())


async def test_the_worker_exits_when_its_parent_is_killed():
    parent = await asyncio.create_subprocess_exec(
        sys.executable, "-c", PARENT, stdout=asyncio.subprocess.PIPE
    )
    try:
        await parent.stdout.readline()
        (worker,) = workers(parent.pid)
    finally:
        parent.kill()
        await parent.wait()
    await eventually(lambda: not alive(worker))


async def test_a_worker_that_hangs_is_replaced(process, worker, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("spider_race.bots.process.ANSWER_WITHIN", 0.01)
        worker.suspend()
        with suppress(CannotThink):
            await process.think(MEMORY, BOARD)
    await eventually(lambda: not alive(worker))
    assert await process.think(MEMORY, BOARD) == think(MEMORY, BOARD)


async def test_a_ghost_is_a_whole_game_at_the_levels_pace():
    bots, deal = Bots(0, MemoryStore()), opening("pace 0", suits=1)
    try:
        ghost, again = [await bots.ghost("hard", deal, Random(1)) for _ in range(2)]
    finally:
        await bots.close()
    assert ghost == again
    assert (ghost.name, ghost.bot, ghost.marks[-1][1:]) == ("Hard bot", "hard", (8, 0))
    assert ghost.marks == tuple(sorted(ghost.marks, key=lambda mark: (mark[1], -mark[2])))
    assert [left for _, left in ghost.stocks] == [50, 40, 30, 20, 10, 0]
    assert 3 * 60_000 < ghost.marks[-1][0] < 9 * 60_000
