"""What a room tells its spectators holds up neither its players nor another room."""

import gc
import sys
import weakref
from itertools import chain, count, repeat

import pytest

from spider_protocol import notices, requests
from spider_protocol.codec import encode
from spider_protocol.errors import Close
from spider_race.runtime.node.collector import keep_collecting
from spider_race.runtime.room.feeds.sight import SightFeed
from tests.support.games import won_game
from tests.support.world import Visitor, request_for


@pytest.fixture
def written(world, monkeypatch):
    """Those who were written to, in order. Each write takes a tenth of a millisecond."""
    order, flush = [], Visitor.flush

    def slow_flush(visitor):
        before = visitor.writes
        flush(visitor)
        if visitor.writes > before:
            order.append(visitor)
            world.loop.seconds += 0.0001

    monkeypatch.setattr(Visitor, "flush", slow_flush)
    return order


def crowd_in(room, size):
    crowd = [room.enter() for _ in range(size)]
    room.world.wait(5)
    return crowd


def test_a_crowd_is_written_to_after_players_and_beside_another_rooms_spectator(world, written):
    big, small = world.room(), world.room()
    speakers, crowd = [big.host("Red"), small.host("Blue")], crowd_in(big, 500)
    (neighbour,) = crowd_in(small, 1)
    written.clear()
    for speaker in speakers:
        world.loop.call_soon(speaker.line.receive, encode(requests.Say("Hello")))
    world.wait(1)
    assert written[0] is speakers[0]
    assert max(map(written.index, (speakers[1], neighbour))) < 200
    assert {visitor.last(notices.Chat).line.text for visitor in crowd} == {"Hello"}


def test_a_room_says_no_more_than_its_crowd_can_be_sent(world, written):
    room = world.room()
    host, crowd = room.host("Red"), crowd_in(room, 500)
    lines = [str(number) for number in range(100)]
    for number, line in enumerate(lines):
        world.loop.call_later(number / 1000, host.line.receive, encode(requests.Say(line)))
    while len(crowd[-1].all(notices.Chat)) < len(lines):
        assert len(host.all(notices.Chat)) - len(crowd[-1].all(notices.Chat)) < 30
        world.wait(0.001)
    assert {tuple(chat.line.text for chat in v.all(notices.Chat)) for v in crowd} == {(*lines,)}


def test_a_racer_who_speaks_and_then_wins_does_not_wait_for_the_crowd(world, written):
    game = won_game()
    room = world.room(suits=1, cards=game["cards"])
    (red, blue), organiser = room.race("Red", "Blue"), room.host()
    *most, last = game["actions"]
    for racer in (red, blue):
        racer.play(most)
    crowd_in(room, 3000)
    for number in range(30):
        world.loop.call_later(number / 500, organiser.line.receive, encode(requests.Say("Go")))
    world.wait(0.07)
    assert world.hub.rooms[room.code].fanout.is_behind
    red.line.receive(encode(requests.Say("Watch this")))
    for racer in (red, blue):
        racer.line.receive(encode(request_for(last, len(most) + 1)))
        world.wait(0.1)
    world.wait(5)
    assert red.places == [("Red", 1, "finished"), ("Blue", 2, "finished")]


def test_a_crowd_hears_all_that_was_stored_before_it_is_sent_away(world, written):
    room = world.room()
    host, crowd = room.host("Red"), crowd_in(room, 500)
    world.loop.call_soon(host.line.receive, encode(requests.Say("Bye")))
    world.wait(0.01)
    assert crowd[-1].last(notices.Chat) is None
    world.run(world.hub.delete(room.code))
    world.wait(1)
    assert {(v.last(notices.Chat).line.text, v.closed) for v in crowd} == {("Bye", Close.REMOVED)}


def test_a_run_that_is_made_again_and_again_is_told_once_a_commit(world):
    game = won_game()
    room = world.room(suits=1, cards=game["cards"])
    red, blue = room.race("Red", "Blue")
    for action in game["actions"]:
        red.play([action])
        if red.last(notices.Ack).board.runs:
            break
    told = len(blue.all(notices.Progress))
    assert blue.last(notices.Progress).players[0].runs == 1
    for seq, again in enumerate([["undo"], action] * 20, red.seq + 1):
        world.loop.call_soon(red.line.receive, encode(request_for(again, seq)))
    world.wait(0.1)
    assert (red.seq, len(blue.all(notices.Progress))) == (seq, told + 1)


def test_finishes_that_come_together_are_judged_together(world, monkeypatch):
    game = won_game()
    room = world.room(suits=1, cards=game["cards"])
    racers = room.race(*(f"Racer {number}" for number in range(12)))
    for seq, action in enumerate(game["actions"], 1):
        reviews = []
        monkeypatch.setattr(SightFeed, "review", lambda _, noted=reviews: noted.append(1))
        for racer in racers:
            world.loop.call_soon(racer.line.receive, encode(request_for(action, seq)))
        world.wait(0.5)
    assert {(place, state) for _, place, state in racers[0].places} == {(1, "finished")}
    assert len(reviews) == 1


def watch_collections(monkeypatch, found=0):
    """Return the generations that are collected, and leave this process's own collector alone."""
    generations = []
    monkeypatch.setattr(gc, "collect", lambda generation=2: generations.append(generation) or found)
    for setting in ("freeze", "set_threshold"):
        monkeypatch.setattr(gc, setting, lambda *_: None)
    return generations


@pytest.mark.parametrize(("found", "looks"), [(0, 4), (1000, 32)])
def test_the_young_are_looked_at_often_only_while_that_finds_much(world, monkeypatch, found, looks):
    generations = watch_collections(monkeypatch, found)
    world.collecting = world.loop.create_task(keep_collecting({}))
    world.wait(8.1)
    assert generations == [1] * looks


def test_a_full_collection_frees_a_cycle_that_grew_old_unseen(world, monkeypatch):
    monkeypatch.setattr(sys, "getallocatedblocks", count(0, 100_000).__next__)
    monkeypatch.setattr(gc, "set_threshold", lambda *_: None)
    collecting = world.loop.create_task(keep_collecting({}))
    cycle = Visitor(world)
    cycle.itself, left = cycle, weakref.ref(cycle)
    world.wait(1)
    del cycle
    world.wait(8)
    assert left()
    world.wait(1.1)
    collecting.cancel()
    assert not left()


@pytest.mark.parametrize(("growth", "during_the_race"), [(100_000, 0), (4_000_000, 1)])
def test_a_full_collection_waits_until_no_clock_runs(world, monkeypatch, growth, during_the_race):
    generations, blocks = watch_collections(monkeypatch), chain([0], repeat(growth))
    monkeypatch.setattr(sys, "getallocatedblocks", blocks.__next__)
    (red,) = world.room().race("Red")
    red.play([["deal"]])
    world.collecting = world.loop.create_task(keep_collecting(world.hub.rooms))
    world.wait(300)
    assert (generations.count(2), 1 in generations) == (during_the_race, True)
    red.send(requests.Resign())
    world.wait(300)
    assert generations.count(2) == 1


def test_a_busy_server_reads_in_batches_unless_something_waits_for_a_turn(world):
    racers = world.room().race(*(f"Racer {number}" for number in range(20)))
    dozes = []
    world.hub.turns._doze = lambda seconds: (dozes.append(seconds), world.doze(seconds))
    racers[0].play([["deal"], ["undo"]])
    assert dozes == []
    for seq, action in enumerate(["deal", "undo"], 1):
        dozes.clear()
        for racer in racers[1:]:
            world.loop.call_soon(racer.line.receive, encode(request_for([action], seq)))
        if action == "undo":
            world.waiting = world.loop.create_task(take_turns(world, 100))
        world.wait(1)
        assert {racer.seq for racer in racers[1:]} == {seq}
        assert max(dozes, default=0) == (0.005 if action == "deal" else 0)


def test_what_a_commit_left_to_write_goes_out_before_the_first_doze(world):
    order, turns = [], world.hub.turns
    turns._doze = lambda seconds: (order.append("doze"), world.doze(seconds))

    async def after_a_commit():
        world.loop.call_soon(order.append, "write")
        await turns.read_in_batches(until=world.loop.time() + 0.005)

    world.run(after_a_commit())
    assert order == ["write", "doze"]


async def take_turns(world, count):
    for _ in range(count):
        await world.hub.turns.take("others")
        world.doze(0.001)
