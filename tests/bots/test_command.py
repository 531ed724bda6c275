"""``spider-race bot``, as a real process."""

import asyncio
import signal
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager

import pytest

from spider_protocol import join, notices, requests
from tests.support.server import COMMAND, environment, run_command


@asynccontextmanager
async def running_bots(room, *flags):
    process = await asyncio.create_subprocess_exec(
        *COMMAND, "bot", room.url, *flags, stdout=PIPE, stderr=PIPE, env=environment()
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
            await process.communicate()


async def ending(process):
    output, errors = await process.communicate()
    return process.returncode, output.decode(), errors.decode()


def hosting(room):
    return join(room.url, role="spectator", key=room.host_key)


async def until_ready(host, count):
    await host.until(lambda: sum(member.ready for member in host.members.values()) == count)


async def test_bots_join_ready_and_play_every_race(server):
    room = await server.create_room(target_runs=1)
    flags = "--level", "easy", "--count", "2", "--pace", "0"
    async with hosting(room) as host, running_bots(room, *flags):
        for _ in range(2):
            await until_ready(host, 2)
            await host.send(requests.Start())
            ended = await host.wait_for(notices.RaceEnded)
            assert ended.reason == "all_done"
            assert [result.bot for result in ended.results] == ["easy", "easy"]
            assert all(result.moves >= 5 for result in ended.results)


async def test_a_bot_resigns_a_game_that_it_cannot_win(server):
    room = await server.create_room(suits=4, seed="hopeless")
    async with hosting(room) as host, running_bots(room, "--level", "easy", "--pace", "0"):
        await until_ready(host, 1)
        await host.send(requests.Start())
        (result,) = (await host.wait_for(notices.RaceEnded)).results
    assert result.state == "resigned"


async def test_a_bot_takes_a_lane_in_mid_rush_and_moves_on(server):
    room = await server.create_room(rush=True)
    async with join(room.url, "Red", key=room.host_key) as host:
        await host.send(requests.Start())
        await host.until(lambda: host.playing)
        async with running_bots(room, "--pace", "0"):
            await host.until(lambda: any(racer.runs > 8 for racer in host.progress.values()))


async def test_a_bot_stops_waiting_to_move_when_the_race_ends(server):
    room = await server.create_room()
    async with hosting(room) as host, running_bots(room, "--pace", "3600"):
        await until_ready(host, 1)
        await host.send(requests.Start())
        await host.wait_for(notices.RaceStarted)
        await host.send(requests.End())
        (result,) = (await host.wait_for(notices.RaceEnded)).results
        assert result.moves == 0
        await until_ready(host, 1)


async def test_a_bot_plays_on_after_the_server_is_killed(own_server):
    room = await own_server.create_room()
    async with hosting(room) as host, running_bots(room, "--level", "hard", "--pace", "0.5"):
        await until_ready(host, 1)
        (bot,) = host.members
        await host.send(requests.Start())
        await host.until(lambda: host.progress and host.progress[bot].moves)
        await own_server.restart()
        await host.wait_for(notices.Welcome, lambda welcome: welcome.race == 1)
        made = host.progress[bot].moves
        await host.until(lambda: host.progress[bot].moves > made + 1)
        assert list(host.members) == [bot]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
async def test_stopped_bots_give_up_their_seats(server, how):
    room = await server.create_room()
    async with hosting(room) as host, running_bots(room, "--count", "2") as process:
        await until_ready(host, 2)
        process.send_signal(how)
        status, output, errors = await ending(process)
        assert (status, errors) == (0, "")
        assert f"Medium bot joined room {room.code}." in output
        await host.until(lambda: not host.members)


async def test_the_command_ends_when_its_last_bot_is_removed(server):
    room = await server.create_room()
    async with hosting(room) as host, running_bots(room, "--count", "2") as process:
        await until_ready(host, 2)
        for bot in list(host.members):
            await host.send(requests.Kick(bot))
        status, _, errors = await ending(process)
    assert status == 1
    assert errors.startswith("Error: ")
    assert errors.count("\n") == 1


async def assert_fails(url, *flags, saying):
    done = await run_command("bot", url, *flags)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert saying in line


async def test_a_wrong_url_is_one_line_of_error(server):
    await assert_fails("ABCDEF", saying="A room's URL looks like")
    await assert_fails(f"{server.url}/r/NOSUCH", saying="room")


async def test_a_stopped_server_is_one_line_of_error(own_server):
    room = await own_server.create_room()
    await own_server.stop()
    await assert_fails(room.url, saying="Cannot reach the server")


async def test_a_personal_link_is_refused_so_that_no_bot_plays_unlabelled(server):
    room = await server.create_room()
    async with join(room.url, "Red") as red:
        await assert_fails(f"{room.url}#token={red.token}", saying="without")
        assert red.online


@pytest.mark.parametrize("flags", ["--pace -1", "--pace nan", "--count 0", "--level expert"])
async def test_a_bad_option_is_named(server, flags):
    done = await run_command("bot", f"{server.url}/r/NOSUCH", *flags.split())
    assert done.returncode == 2
    assert flags.split()[0] in done.stderr.splitlines()[-1]
