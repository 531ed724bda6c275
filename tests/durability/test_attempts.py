"""An own-clock attempt on a real process: all that works in a live race, and a kill."""

import pytest

from spider_protocol import Refused, join, notices, requests
from tests.support.games import play, won_game
from tests.support.server import run_command

GAME = won_game()


async def open_race(host):
    await host.send(requests.Start())
    await host.until(lambda: host.room.phase == "racing")


async def test_an_attempt_survives_a_kill_and_its_record_verifies(own_server, tmp_path):
    room = await own_server.create_room(clock="own", cards=GAME["cards"])
    async with join(room.url, "Red", key=room.host_key) as red:
        await open_race(red)
        opening = await red.begin()
        await red.send(requests.AskHint())
        assert (await red.wait_for(notices.Hint)).action in ("move", "deal")
        await red.deal()
        assert (await red.undo()).columns == opening.columns
        await play(red, GAME["actions"][:20])
        await own_server.restart()
        await play(red, GAME["actions"][20:])
        await red.until(lambda: red.progress[red.you].state == "finished")

        async with join(room.url, "Blue") as blue:
            assert (await blue.begin()).columns == opening.columns
            await blue.resign()
        start = red.progress[blue.you].start
        await red.send(requests.End())
        first, second = (await red.wait_for(notices.RaceEnded)).results

    assert (first.name, first.hints, first.moves) == ("Red", 1, len(GAME["actions"]) + 2)
    assert second.state == "resigned"
    assert start >= first.best.ms > 0
    record = tmp_path / "record.json"
    record.write_bytes((await own_server.get(f"/api/rooms/{room.code}/races/1")).body)
    verified = await run_command("verify", record)
    assert verified.returncode == 0, verified.stdout + verified.stderr


async def test_begin_is_refused_before_the_race_to_a_spectator_and_the_second_time(server):
    async def refusal(client):
        with pytest.raises(Refused) as refused:
            await client.begin()
        return refused.value.code

    room = await server.create_room(clock="own")
    async with join(room.url, "Red", key=room.host_key) as red:
        assert await refusal(red) == "not_now"
        await open_race(red)
        async with join(room.url, role="spectator") as spectator:
            assert await refusal(spectator) == "forbidden"
        await red.begin()
        await red.resign()
        assert await refusal(red) == "not_now"


async def test_a_bot_plays_its_attempt(server):
    room = await server.create_room(clock="own")
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.AddBot("hard"))
        await open_race(red)
        await red.until(lambda: any(racer.moves for racer in red.progress.values()))
        await red.send(requests.End())
        (result,) = (await red.wait_for(notices.RaceEnded)).results
    assert result.bot == "hard"
    assert result.moves > 0
