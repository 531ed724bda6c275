"""The server's own bots, and hints, as a client meets them."""

import pytest

from spider_protocol import Refused, fetch_record, join, notices, requests
from spider_race.bots import Memory, think
from spider_race.engine import shuffle
from tests.support.server import BRISK_BOTS, NO_LIMITS


@pytest.fixture
async def brisk(start_server):
    return await start_server(*NO_LIMITS, planted=BRISK_BOTS)


async def add_bot(host, level):
    """Seat a bot and return its id."""
    known = set(host.members)
    await host.send(requests.AddBot(level))
    await host.wait_for(notices.MembersChanged, lambda _: set(host.members) - known)
    (bot,) = set(host.members) - known
    return bot


async def start(host):
    await host.send(requests.Start())
    await host.wait_for(notices.RaceStarted)


async def end(host):
    await host.send(requests.End())
    return {result.id: result for result in (await host.wait_for(notices.RaceEnded)).results}


async def ask_hint(player):
    await player.send(requests.AskHint())
    return await player.wait_for(notices.Hint)


async def take(player, hint):
    await (
        player.deal()
        if hint.action == "deal"
        else player.move(hint.source, hint.count, hint.target)
    )


async def test_a_bot_races_and_is_labelled_everywhere(brisk):
    room = await brisk.create_room()
    async with join(room.url, "Red", key=room.host_key) as host:
        bot = await add_bot(host, "hard")
        await start(host)
        await host.until(lambda: host.progress[bot].moves >= 2)
        results = await end(host)
        assert (host.members[bot].bot, host.members[host.you].bot) == ("hard", None)
        assert (results[bot].bot, results[host.you].bot) == ("hard", None)
    record = await fetch_record(room.url, 1)
    assert {player.name: player.bot for player in record.players} == {
        "Red": None,
        "Hard bot": "hard",
    }


async def test_only_the_host_adds_bots(server):
    room = await server.create_room()
    async with join(room.url, "Red") as guest:
        with pytest.raises(Refused) as refused:
            await add_bot(guest, "easy")
    assert refused.value.code == "forbidden"


async def test_bots_are_capped_across_rooms_and_a_removed_one_makes_way(start_server):
    server = await start_server(*NO_LIMITS, "--max-bots", "2")
    here, there = await server.create_room(), await server.create_room()
    async with (
        join(here.url, "Red", key=here.host_key) as red,
        join(there.url, "Blue", key=there.host_key) as blue,
    ):
        first = await add_bot(red, "easy")
        await add_bot(blue, "easy")
        with pytest.raises(Refused) as refused:
            await add_bot(blue, "easy")
        assert refused.value.code == "room_full"

        await red.send(requests.Kick(first))
        await red.until(lambda: first not in red.members)
        await add_bot(blue, "easy")


async def test_a_bot_that_is_loaded_over_the_cap_plays_once_there_is_a_place(brisk):
    room = await brisk.create_room()
    async with join(room.url, "Red", key=room.host_key) as host:
        first, second = await add_bot(host, "easy"), await add_bot(host, "hard")
        brisk.flags += ("--max-bots", "1")
        await brisk.restart()
        await host.wait_for(notices.Welcome)
        assert (host.members[first].connected, host.members[second].connected) == (True, False)

        await host.send(requests.Kick(first))
        await host.until(lambda: host.members[second].connected)
        await start(host)
        await host.until(lambda: host.progress[second].moves)


async def test_a_bot_carries_on_after_the_server_is_killed(brisk):
    room = await brisk.create_room()
    async with join(room.url, "Red", key=room.host_key) as host:
        bot = await add_bot(host, "hard")
        await start(host)
        await host.until(lambda: host.progress[bot].moves)
        await brisk.restart()
        await host.wait_for(notices.Welcome)
        made = host.progress[bot].moves
        assert made
        await host.until(lambda: host.progress[bot].moves > made)


async def test_hints_are_the_hard_bots_choices_and_win_a_race(server):
    room = await server.create_room(seed="hints", target_runs=1)
    async with join(room.url, "Red", key=room.host_key) as player:
        await start(player)
        memory = Memory("hard")
        while player.playing:
            advice, memory = think(memory, player.board)
            hint = await ask_hint(player)
            assert (hint.seq, hint.reason) == (player.board.moves, advice.reason)
            assert (hint.source, hint.count, hint.target) == (advice.move or (None, None, None))
            await take(player, hint)
        (result,) = (await player.wait_for(notices.RaceEnded)).results
    assert (result.state, result.hints) == ("finished", result.moves)


async def test_a_hint_asked_for_twice_is_the_same_and_counts_once(server):
    room = await server.create_room()
    async with join(room.url, "Red", key=room.host_key) as red, join(room.url, "Blue") as blue:
        await start(red)
        assert await ask_hint(red) == await ask_hint(red)
        results = await end(red)
    assert (results[red.you].hints, results[blue.you].hints) == (1, 0)


async def test_a_hint_does_not_change_when_unseen_cards_do(server):
    cards = shuffle("hints", suits=2)
    hints = set()
    for turn in range(0, 44, 11):
        down, up, stock = cards[:44], cards[44:54], cards[54:]
        deal = down[turn:] + down[:turn] + up + stock[turn:] + stock[:turn]
        room = await server.create_room(suits=2, cards=deal)
        async with join(room.url, "Red", key=room.host_key) as player:
            await start(player)
            hints.add(await ask_hint(player))
    assert [hint.action for hint in hints] == ["move"]


async def test_there_are_no_hints_where_they_are_off(server):
    room = await server.create_room(hints=False)
    async with join(room.url, "Red", key=room.host_key) as player:
        await start(player)
        with pytest.raises(Refused) as refused:
            await ask_hint(player)
    assert refused.value.code == "forbidden"


async def test_a_tournament_has_hints_only_if_it_asks_for_them(server):
    for asked, hints in ({}, False), ({"hints": True}, True):
        room = await server.create_room(format="series", **asked)
        async with join(room.url, role="spectator") as watcher:
            assert watcher.room.settings.hints is hints
