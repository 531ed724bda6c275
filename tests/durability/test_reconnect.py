"""The Python client comes back by itself, and each action is applied exactly once."""

import asyncio

import pytest

from spider_protocol import Closed, Refused, fetch_record, join, notices, requests
from spider_race.engine import Game, Position, board_of, shuffle
from tests.support.games import act, won_game
from tests.support.waiting import eventually

GAME = won_game()


@pytest.fixture
async def room(server):
    return await server.create_room(cards=GAME["cards"])


@pytest.fixture
async def host(room):
    async with join(room.url, role="spectator", key=room.host_key) as host:
        yield host


@pytest.fixture
async def red(room, host, proxy):
    """A player on a bad network, in a race that has just started."""
    async with join(proxy.url_of(room), "Red") as red:
        await host.send(requests.Start())
        await host.wait_for(notices.RaceStarted)
        await red.until(lambda: red.playing)
        yield red


def pipeline(client, actions):
    return asyncio.gather(*(act(client, action) for action in actions))


async def recorded(room):
    (player,) = (await fetch_record(room.url, 1)).players
    return [list(action[1:]) for action in player.actions]


async def test_lost_answers_and_lost_actions_leave_each_action_there_once(room, host, red, proxy):
    proxy.lose_answers = True
    unanswered = pipeline(red, GAME["actions"][:10])
    await host.until(lambda: host.progress[red.you].moves == 10)

    proxy.lose_requests, lost = True, proxy.lost
    unheard = pipeline(red, GAME["actions"][10:20])
    await eventually(lambda: proxy.lost > lost)

    proxy.cut()
    await red.until(lambda: not red.online)
    offline = pipeline(red, GAME["actions"][20:])
    assert red.board.moves == 0

    proxy.restore()
    await asyncio.gather(unanswered, unheard, offline)
    await red.until(lambda: red.ended)
    assert await recorded(room) == GAME["actions"]


async def test_a_drop_across_a_change_of_deal_loses_nothing(server, proxy):
    room = await server.create_room(rush=True, seed="drop")
    actions = [["deal"], ["next"], ["deal"], ["next"], ["deal"], ["restart"], ["deal"]]
    async with (
        join(room.url, role="spectator", key=room.host_key) as host,
        join(proxy.url_of(room), "Red") as red,
    ):
        await host.send(requests.Start())
        await red.until(lambda: red.playing)
        proxy.lose_answers = True
        unanswered = pipeline(red, actions[:3])
        await host.until(lambda: host.progress and host.progress[red.you].moves == 3)
        proxy.cut()
        offline = pipeline(red, actions[3:])
        proxy.restore()
        await asyncio.gather(unanswered, offline)
        await red.resign()
    assert await recorded(room) == actions
    third = Position.opening(shuffle("drop#3", suits=1), 54)
    assert red.board.columns == board_of(Game(third).deal()).columns


async def test_an_action_from_before_a_drop_does_not_land_in_the_next_race(room, host, red, proxy):
    proxy.lose_requests = True
    late = asyncio.ensure_future(red.deal())
    proxy.lose_answers = True
    await host.send(requests.End())
    await host.send(requests.Start())
    await host.wait_for(notices.RaceStarted)
    proxy.cut()
    proxy.restore()
    with pytest.raises(Refused) as refused:
        await late
    assert refused.value.code == "wrong_race"
    assert (red.room.race, (await red.deal()).moves) == (2, 1)


async def test_a_connection_that_falls_silent_is_given_up(red, proxy):
    proxy.lose_requests = proxy.lose_answers = True
    pending = asyncio.ensure_future(red.deal())
    await red.until(lambda: not red.online)
    proxy.restore()
    assert (await pending).moves == 1


async def test_a_resignation_that_was_lost_is_sent_again(red, proxy):
    proxy.lose_requests = True
    resigning = asyncio.ensure_future(red.resign())
    await eventually(lambda: proxy.lost)
    proxy.cut()
    proxy.restore()
    await resigning
    assert red.progress[red.you].state == "resigned"


async def test_a_watch_carries_on_after_a_drop(room, red, proxy):
    async with join(proxy.url_of(room), role="spectator") as fan:
        await fan.watch(red.you)
        await fan.wait_for(notices.BoardShown)
        proxy.cut()
        proxy.restore()
        board = await red.deal()
        await fan.until(lambda: fan.boards.get(red.you) == board)
        assert proxy.connections == 4


async def test_a_player_removed_while_offline_stops_trying(host, red, proxy):
    proxy.cut()
    pending = asyncio.ensure_future(red.deal())
    await host.send(requests.Kick(red.you))
    await host.until(lambda: not host.members)
    proxy.restore()
    with pytest.raises(Closed) as closed:
        await pending
    assert closed.value.code == "forbidden"


async def test_the_client_waits_out_the_rate_limit(start_server):
    server = await start_server("--message-rate", "15")
    room = await server.create_room(cards=GAME["cards"])
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.Start())
        await red.until(lambda: red.playing)
        await pipeline(red, GAME["actions"])
        await red.until(lambda: red.ended)
    assert await recorded(room) == GAME["actions"]
