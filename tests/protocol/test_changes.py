"""Changes lead to what the server holds, and a client notices when they do not."""

import asyncio
import json
import subprocess
from contextlib import closing

import msgpack
import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from spider_protocol import changes, fetch_record, join, notices, requests
from spider_protocol.changes import Drifted
from spider_protocol.client.mirror import Mirror
from spider_protocol.codec import decode_notice, encode
from spider_protocol.models import PlayerProgress
from spider_protocol.patches import patch_between, patched
from spider_protocol.tournament import TournamentState
from spider_race.engine import Game, Position, ack_of, board_of
from tests.support.games import play, won_game
from tests.support.markdown import blocks, read
from tests.support.needs import ROOT, need, need_node_module
from tests.support.strategies import instances, seeded
from tests.support.waiting import PATIENCE
from tests.support.world import World

GAME = won_game()


def over_the_wire(value):
    return msgpack.unpackb(msgspec.msgpack.encode(value))


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_acks_lead_through_a_whole_game_and_back_by_undo(suits):
    won = won_game(suits)
    game = Game(Position.opening(won["cards"], 54))
    for verb, *move in [*won["actions"], *[["undo"]] * len(won["actions"])]:
        before, game = game, getattr(game, verb)(*move)
        ack = decode_notice(encode(ack_of(game, before, tuple(move) or None)))
        assert changes.board_after(board_of(before), ack) == board_of(game)


@seeded(100)
@given(instances(TournamentState), instances(TournamentState), st.randoms())
def test_a_patch_makes_any_tournament_of_any_other(old, other, chance):
    lines = [*old.standings, *other.standings]
    mixed = replace(other, standings=tuple(chance.sample(lines, len(lines))), log=old.log * 2)
    for new in (other, mixed):
        assert patched(old, over_the_wire(patch_between(old, new)), TournamentState) == new


def test_a_patch_for_a_field_of_a_later_release_is_passed_over():
    old = changes.Best(0, 44, 0)
    assert patched(old, {"down": 43, "later": {"0": 1}}, changes.Best) == changes.Best(0, 43, 0)


def test_changes_lead_to_what_a_newcomer_is_welcomed_with(world):
    room = world.room(format="series", rounds=2, cut=2, target_runs=1, undo="free")
    host, *others = room.host("Red"), *map(room.join, ["Blue", "Green"])
    watchers = [room.join()]
    for winner in (others[1], others[0], others[0]):
        host.send(requests.Configure({"cards": GAME["cards"]}))
        host.send(requests.Start())
        for action in (*GAME["actions"][:3], ["undo"]):
            host.play([action])
            watchers.append(room.join())  # Its welcome is ahead of what was broadcast.
        winner.play(GAME["actions"])
        host.send(requests.Adjust(winner.id, 0.5, "For hosting"))
        host.send(requests.End())
        world.wait(1)
        whole, followed = room.join().mirror, [watcher.mirror for watcher in watchers]
        assert whole.progress[winner.id].state == "finished"
        for mirror in followed:
            assert (mirror.progress, mirror.tournament) == (whole.progress, whole.tournament)
    assert whole.tournament.finished


def test_a_welcome_leaves_the_past_for_those_who_ask(world):
    room = world.room(format="series", rounds=50)
    host, _ = room.host("Red"), room.join("Blue")
    sizes = []
    for round_ in range(12):
        for request in (requests.Start(), requests.End(), requests.Announce(f"Break {round_:2}")):
            assert host.send(request) is None
        late = room.join(past=False)
        sizes.append(len(encode(replace(late.welcome, chat=()))))  # The chat has its own limit.
    assert max(sizes) - sizes[0] < 10
    world.wait(1)
    assert late.send(requests.AskPast()) is None
    assert (late.tournament, len(late.tournament.rounds)) == (host.tournament, 12)

    host.send(requests.Announce("Lunch"))
    world.wait(1)
    assert late.tournament == host.tournament
    assert len(next(f for f in reversed(late.frames) if b"\xaatournament" in f)) < 250


@pytest.mark.parametrize("lost", [b"ack", b"progress", b"tournament"])
def test_a_lost_message_is_noticed(world, lost):
    red, _ = world.room(format="series", undo="free").race("Red", "Blue")
    world.wait(1)
    kept, gone = [], []
    red.queue = lambda frame: (gone if lost in frame[:17] and not gone else kept).append(frame)
    for seq in range(1, 11):
        red.send(requests.Restart(seq))
        red.send(requests.Announce(f"Deal {seq}"))
        world.wait(1)

    def follow():
        for frame in kept:
            red.mirror._follow(decode_notice(frame))

    with pytest.raises(Drifted):
        follow()


async def test_a_client_that_has_drifted_joins_again_and_loses_nothing(server):
    room = await server.create_room(cards=GAME["cards"])
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.Start())
        await red.wait_for(notices.RaceStarted)
        red.board = replace(red.board, stock=0)
        await play(red, GAME["actions"])
        assert (await red.wait_for(notices.Welcome)).seq == 1
        assert (red.board.runs, red.board.moves) == (8, len(GAME["actions"]))


def test_short_rows_are_used_only_where_they_give_the_counters_exactly():
    old = PlayerProgress("red", 0, 44, 0, 500, "playing", changes.Best(0, 44, 0), rank=7)
    moved = replace(old, moves=2, score=498)
    assert changes.rows_between(3, old, moved) == [3, 3]
    for new in (replace(moved, score=9), replace(moved, down=43, best=changes.Best(0, 43, 800))):
        rows = changes.ProgressRows(over_the_wire(changes.rows_between(0, old, new)))
        assert changes.lanes_after([old], rows) == {0: new}


async def output_of(*command, cwd=None, given=None):
    done = await asyncio.to_thread(
        subprocess.run,
        command,
        cwd=cwd,
        input=given,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


async def test_the_documents_javascript_client_follows_its_board(server):
    (source,) = blocks(read("protocol/PROTOCOL.md"), "js")
    modules = need_node_module("@msgpack/msgpack").parents[1]
    flags = "--experimental-websocket", "--input-type=module"
    # In place of the script's name, so that the server's address is the same argument.
    command = need("node"), *flags, "--eval", source, "race.mjs", server.url
    room, *tops = await output_of(*command, cwd=modules.parent)
    assert tops == list((await fetch_record(f"{server.url}/r/{room}", 1)).cards[-10:])


async def test_the_web_client_holds_the_same_as_the_python_client():
    actions = [*GAME["actions"][:60], *[["undo"]] * 60, *GAME["actions"]]

    def play_a_series():
        with closing(World()) as world:
            room = world.room(format="series", rounds=2, undo="free", cards=GAME["cards"])
            red, blue = room.host("Red"), room.join("Blue", past=False)
            red.send(requests.Start())
            blue.play(actions)
            for request in (requests.End(), requests.Adjust(red.id, 9, "Why not")):
                red.send(request)
            blue.send(requests.AskPast())
            return blue

    blue = await asyncio.to_thread(play_a_series)
    mirror, held = Mirror(), []
    for frame in blue.frames:
        mirror._follow(decode_notice(frame))
        held.append([mirror.board, [*mirror.progress.values()], mirror.tournament])
    made = [dict(zip(("type", "from", "count", "to"), action, strict=False)) for action in actions]
    command = need_node_module(".bin/tsx"), "--import", "./tools/node.mjs", "tests/follow.ts"
    given = json.dumps([made, *map(msgpack.unpackb, blue.frames)])
    told = await output_of(*command, cwd=ROOT / "client_web", given=given)
    assert json.loads(" ".join(told)) == over_the_wire(held[1:])
