"""The Python client against a real server. Drops are in tests/durability."""

import asyncio
import json
import re
import signal
import sys
from contextlib import asynccontextmanager

import pytest

from spider_protocol import Closed, Refused, create_room, fetch_record, join, notices, requests
from spider_protocol.limits import MAX_DEALS
from tests.support.games import act, play, won_game
from tests.support.markdown import blocks, read
from tests.support.waiting import PATIENCE

GAME = won_game()


@pytest.fixture
async def room(server):
    return await server.create_room(cards=GAME["cards"])


@pytest.fixture
async def red(room):
    """The host, alone in a race that has just started."""
    async with join(f"{room.url}#host={room.host_key}", "Red") as red:
        await red.send(requests.Start())
        await red.until(lambda: red.playing)
        yield red


async def test_a_game_is_played_to_its_record(room, red):
    await play(red, GAME["actions"])
    assert (red.board.runs, red.playing) == (8, False)
    ended = await red.wait_for(notices.RaceEnded)
    assert red.ended == ended
    assert red.progress[red.you].state == "finished"
    (player,) = (await fetch_record(room.url, ended.race)).players
    assert [list(action[1:]) for action in player.actions] == GAME["actions"]


async def test_the_board_kept_from_acks_is_the_one_that_a_watcher_is_sent(room, red):
    async with join(room.url, role="spectator") as fan:
        await fan.watch(red.you)
        boards = await asyncio.gather(*(act(red, action) for action in GAME["actions"][:40]))
        assert [board.moves for board in boards] == list(range(1, 41))
        await fan.wait_for(notices.BoardShown, lambda shown: shown.board.moves == 40)
        assert fan.boards == {red.you: red.board}


async def test_a_refusal_fails_the_actions_behind_it_and_play_goes_on(red):
    pipelined = red.deal(), red.move(0, 1, 0), red.deal()
    dealt, illegal, behind = await asyncio.gather(*pipelined, return_exceptions=True)
    assert (dealt.moves, illegal.code, behind.code) == (1, "illegal_move", "bad_seq")
    assert (await red.undo()).moves == 2


async def test_resigning_returns_once_the_player_is_out(red):
    await red.resign()
    assert red.progress[red.you].state == "resigned"
    with pytest.raises(Refused, match="race"):
        await red.deal()


async def test_waiting_raises_the_refusal_of_a_request(room):
    async with join(room.url, "Blue") as guest:
        await guest.send(requests.Start())
        with pytest.raises(Refused, match="host"):
            await guest.wait_for(notices.RaceStarted)


async def test_an_action_cannot_bypass_the_numbering(red):
    with pytest.raises(TypeError):
        await red.send(requests.Deal(seq=1))


async def test_refusals_before_a_seat_is_held_keep_their_codes(server, room):
    with pytest.raises(Refused, match="suits") as refused:
        await create_room(server.url, suits=3)
    assert refused.value.code == "bad_setting"
    with pytest.raises(Refused) as refused:
        async with join(room.url, "Red", key="wrong"):
            pass
    assert refused.value.code == "forbidden"


async def test_a_server_that_is_not_there_is_an_os_error(room, proxy):
    proxy.cut()
    with pytest.raises(OSError, match=r"(?i)connection"):
        async with join(proxy.url_of(room), "Red"):
            pass


async def test_a_proxy_from_the_environment_is_not_used_on_loopback(server, proxy, monkeypatch):
    for name in ("http_proxy", "https_proxy", "ws_proxy"):
        monkeypatch.setenv(name, proxy.url)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    async with join((await server.create_room()).url, "Red"):
        assert proxy.connections == 0


async def test_a_replaced_client_stops_and_leaves_the_seat_to_the_newer(room, red):
    async with join(f"{room.url}#token={red.token}") as newer:
        assert [notice async for notice in red][-1].code == "replaced"
        with pytest.raises(Closed) as closed:
            await red.deal()
        assert (closed.value.code, red.playing, red.online) == ("replaced", False, False)
        assert (await newer.deal()).moves == 1


@pytest.mark.parametrize("code", ["removed", "left"])
async def test_a_client_stops_when_its_seat_is_gone(room, red, code):
    async with join(room.url, "Blue") as blue:
        await red.until(lambda: blue.you in red.members)
        if code == "removed":
            await red.send(requests.Kick(blue.you))
        else:
            await blue.send(requests.Leave())
        with pytest.raises(Closed) as closed:
            await blue.until(lambda: False)
        assert closed.value.code == code
        await red.until(lambda: blue.you not in red.members)


BOT, HOST = read("docs/first-steps/bot.md"), read("docs/client.md")


@asynccontextmanager
async def example(page, url):
    (source,) = blocks(page, "python")
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", source, url, stdout=asyncio.subprocess.PIPE
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
            await process.communicate()


async def test_the_documented_bot_plays_race_after_race_and_a_contest_to_its_end(server):
    contest = json.loads(re.search(r"-d '(.*)'", BOT)[1])
    room = await server.create_room(seed="greedy")
    async with join(room.url, role="spectator", key=room.host_key) as host, example(BOT, room.url):
        await host.until(lambda: host.members)
        for settings, deals in ({}, 1), ({}, 1), (contest, MAX_DEALS):
            await host.send(requests.Configure({"seed": "greedy", **settings}))
            await host.send(requests.Start())
            ended = await host.wait_for(notices.RaceEnded)
            (result,) = ended.results
            assert (ended.reason, result.state) == ("all_done", "resigned")
            assert len(result.moved_on) + 1 == deals
            assert result.best.down < 44


async def test_the_documented_bot_stops_quietly_on_ctrl_c(server):
    room = await server.create_room()
    async with join(room.url, role="spectator") as watcher, example(BOT, room.url) as process:
        await watcher.until(lambda: watcher.members)
        process.send_signal(signal.SIGINT)
        await asyncio.wait_for(process.communicate(), PATIENCE)
    assert process.returncode == 0


async def test_the_documented_host_watches_two_bots(server):
    async with example(HOST, server.url) as process:
        output = (await asyncio.wait_for(process.communicate(), PATIENCE))[0].decode()
    assert process.returncode == 0
    assert "Easy bot has a score of" in output
    assert "Hard bot has a score of" in output
    assert "The seed was" in output
