"""``spider-race verify`` on what real servers have given: a kept record, and a replay's link."""

import asyncio
import json
import socket

import pytest

from spider_protocol import join, requests
from tests.races.records import DATA, run_verify
from tests.support.games import play, won_game
from tests.support.server import run_command


@pytest.mark.parametrize("format_", [1, 2])
def test_a_record_from_an_earlier_release_still_verifies(format_):
    """Never mend a failure here by remaking the record."""
    kept = DATA / f"record-format-{format_}.json"
    players = json.loads(kept.read_bytes())["players"]
    result = run_verify(kept)
    assert result.exit_code == 0, result.stderr
    places = [line.split()[:2] for line in result.stdout.splitlines()[-len(players) :]]
    assert places == [[str(p["place"]), p["state"]] for p in players]


async def verify(link):
    return await asyncio.to_thread(run_verify, link)


@pytest.fixture
async def racing(server):
    """A room, and its only racer one action short of winning."""
    game = won_game()
    room = await server.create_room(cards=game["cards"])
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.Start())
        await red.until(lambda: red.playing)
        await play(red, game["actions"][:-1])
        yield room, red


async def test_a_replay_s_link_verifies_once_the_race_has_ended(server, racing):
    room, red = racing
    link, commitment = f"{room.url}/races/1", red.room.commitment
    early = await verify(link)
    assert early.exit_code == 1
    assert "has not ended yet" in early.stderr

    await play(red, won_game()["actions"][-1:])
    await red.until(lambda: red.ended)
    result = await run_command("verify", link)
    assert result.returncode == 0, result.stderr
    assert commitment in result.stdout
    for spelling in (
        f"{link}/",
        f"{link}?from=chat#host={room.host_key}",
        f" {link} ",
        f"{server.url}/r/{room.code.lower()}/races/1",
        f"{server.url}/api/rooms/{room.code}/races/1",
    ):
        assert (await verify(spelling)).stdout == result.stdout, spelling


async def test_a_link_that_is_no_replay_exits_1_and_says_why(server):
    room = await server.create_room()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for link, fault in [
            (room.url, "a page but not a replay"),
            (f"{server.url}/r/NOPE/races/1", "no such race"),
            (f"{server.url}/api/rooms/{room.code}", "not a race record"),
            (f"http://127.0.0.1:{deaf.getsockname()[1]}/r/{room.code}/races/1", "Cannot download"),
            (f"{room.url.removeprefix('http://')}/races/1", "must begin with http"),
        ]:
            result = await verify(link)
            assert result.exit_code == 1
            assert fault in result.stderr, link
