"""A crowd, a long load, a freeze or a corrected clock changes no result."""

import asyncio
from itertools import pairwise, product
from random import Random

import pytest

from spider_protocol import notices, requests
from spider_protocol.codec import encode
from spider_protocol.errors import Close
from spider_race.facts import chunks
from spider_race.history import archive
from spider_race.rooms import decisions, views
from spider_race.runtime import HeldElsewhere, Hub, Unavailable
from spider_race.runtime.room.publisher import Publisher
from spider_race.store import LEASE, players
from spider_race.web.routes.room_cache import RoomCache
from tests.support.games import won_game
from tests.support.records import verified
from tests.support.world import Visitor, request_for
from tests.support.world.memory_store import MemoryStore
from tests.support.world.people import new_player

GAME = won_game()
HOUR = 3_600_000


def race_time(world, visitor):
    return world.now() - visitor.room.starts_at


def crowd_joins(world, room, size):
    """Have spectators knock all at once. Return them, without waiting."""
    crowd = [Visitor(world) for _ in range(size)]
    join = requests.Join(2, room.code, "spectator")
    world.knocking = [world.loop.create_task(world.hub.join(visitor, join)) for visitor in crowd]
    return crowd


def test_a_move_and_a_returning_player_go_before_a_crowd(world, monkeypatch):
    big, small = world.room(), world.room()
    entrant, (red,) = big.host("Entrant"), small.race("Red")
    welcomes = []
    honest = views.welcome

    def slow_welcome(room, guest, *rest):
        world.loop.seconds += 0.002
        welcomes.append(guest.id)
        return honest(room, guest, *rest)

    monkeypatch.setattr(views, "welcome", slow_welcome)
    crowd = crowd_joins(world, big, 500)
    world.wait(0.01)
    red.line.receive(encode(requests.Deal(1)))
    big.enter(token=entrant.welcome.token)
    world.wait(0.08)
    assert (red.seq, entrant.id in welcomes[:20], len(welcomes) < 100) == (1, True, True)
    world.wait(3)
    assert all(visitor.seen for visitor in crowd)


def test_a_crowd_shares_one_view_of_the_players(world, monkeypatch):
    room = world.room(format="series")
    room.race(*"ABCD")
    world.wait(1)
    built = []
    for name in ("member", "progress"):
        honest = getattr(views, name)
        monkeypatch.setattr(views, name, lambda *given, f=honest: built.append(f) or f(*given))
    crowd = crowd_joins(world, room, 50)
    world.wait(1)
    assert [len(visitor.welcome.members) for visitor in crowd] == [4] * 50
    assert len(built) <= 8


def test_the_loop_rests_after_a_tasks_long_turn_as_after_any(world):
    began = []

    async def page():
        await world.hub.turns.take("pages")
        began.append(world.loop.time())
        world.loop.seconds += 0.008

    world.knocking = [world.loop.create_task(page()) for _ in range(3)]
    world.wait(1)
    assert [round((later - earlier) * 1000) for earlier, later in pairwise(began)] == [16, 16]


def test_actions_that_follow_a_tasks_short_turn_do_not_make_it_a_long_one(world):
    began = []

    async def page():
        await world.hub.turns.take("pages")
        began.append(world.loop.time())
        world.loop.call_soon(world.doze, 0.005)

    world.wait(1)
    world.hub.turns.committing = True
    world.knocking = [world.loop.create_task(page()) for _ in range(3)]
    world.wait(1)
    assert max(later - earlier for earlier, later in pairwise(began)) < 0.007


@pytest.mark.parametrize("crowd", ["pages", "spectators"])
def test_a_racers_key_is_not_looked_up_behind_a_crowds(world, monkeypatch, crowd):
    room, reader, honest = world.room(), asyncio.Lock(), players.identify
    for key in ("racer", "crowd"):
        new_player(world, key)

    async def slow(*given):
        async with reader:
            await asyncio.sleep(0.002)
        return await honest(*given)

    async def one_of_the_crowd():
        if crowd == "pages":
            await world.hub.keyring.identify("crowd")
        else:
            join = requests.Join(2, room.code, "spectator", player_key="crowd")
            await world.hub.join(Visitor(world), join)

    monkeypatch.setattr(players, "identify", slow)
    world.knocking = [world.loop.create_task(one_of_the_crowd()) for _ in range(500)]
    began = world.now()
    assert room.join("Red", player_key="racer").welcome.now - began < 20
    world.wait(3)


def slow_down(monkeypatch, world, kind, seconds):
    """Make each request of a kind hold the loop up."""
    honest = decisions.decide

    def slow(room, guest, request, *rest):
        if isinstance(request, kind):
            world.loop.seconds += seconds
        return honest(room, guest, request, *rest)

    monkeypatch.setattr(decisions, "decide", slow)


def test_a_flood_of_requests_holds_up_no_other_rooms_move_or_request(world, monkeypatch):
    busy, (red,) = world.room(), world.room().race("Red")
    hosts = [busy.host() for _ in range(20)]
    slow_down(monkeypatch, world, requests.Lock, 0.005)
    for host, number in product(hosts, range(20)):
        host.line.receive(encode(requests.Lock(number % 2 == 0, id=number)))
    world.wait(0.01)
    red.line.receive(encode(requests.Deal(1)))
    red.line.receive(encode(requests.Say("Hello")))
    world.wait(0.09)
    assert (red.seq, red.last(notices.Chat).line.text) == (1, "Hello")
    assert sum(len(host.all(notices.Done)) for host in hosts) < 20
    world.wait(5)
    assert {tuple(done.id for done in host.all(notices.Done)) for host in hosts} == {(*range(20),)}


@pytest.mark.parametrize(("commit_takes", "most"), [(0.03, 1), (0.5, 10)])
def test_long_turns_wait_a_while_for_a_commit(world, monkeypatch, commit_takes, most):
    host, sizes, append = world.room().host(), [], world.store.append
    slow_down(monkeypatch, world, requests.Lock, 0.005)

    async def slow_append(appends, now):
        sizes.append(len(chunks.decode([data for one in appends for _, data in one.chunks])))
        await asyncio.sleep(commit_takes)
        return await append(appends, now)

    monkeypatch.setattr(world.store, "append", slow_append)
    for number in range(20):
        host.line.receive(encode(requests.Lock(number % 2 == 0)))
    world.wait(5)
    assert (sum(sizes), max(sizes)) == (20, most)


def test_what_a_socket_sends_is_served_in_order_and_before_it_leaves(world):
    red, blue = world.room().race("Red", "Blue")
    for request in (requests.Deal(1), requests.Say("Bye"), requests.Resign(), requests.Deal(2)):
        world.loop.call_soon(red.line.receive, encode(request))
    world.loop.call_soon(red.line.hang_up)
    world.wait(1)
    assert (red.seq, red.last(notices.Error).code) == (1, "not_racing")
    assert (blue.last(notices.Chat).line.text, blue.state_of(red)) == ("Bye", "resigned")


def test_a_crowd_that_leaves_takes_turns(world, monkeypatch):
    room, (red,) = world.room(), world.room().race("Red")
    crowd = [room.enter() for _ in range(200)]
    honest = Publisher.left

    def slow_leaving(*given):
        world.loop.seconds += 0.002
        honest(*given)

    monkeypatch.setattr(Publisher, "left", slow_leaving)
    began = world.now()
    for visitor in crowd:
        world.loop.call_soon(visitor.line.hang_up)
    red.line.receive(encode(requests.Deal(1)))
    world.wait(0.05)
    assert (red.seq, world.now() - began < 100) == (1, True)


def test_a_socket_whose_requests_pile_up_is_closed(world):
    world.hub.policy = type(world.policy)(message_rate=50)
    red = world.room().join("Red")
    for _ in range(20):
        world.loop.call_soon(red.line.receive, encode(requests.Say("x" * 60_000)))
    world.wait()
    assert red.closed == Close.POLICY


def stall_silently(world, monkeypatch, seconds):
    """As a collection, a page or a frozen process does."""
    world.loop.seconds += seconds
    world.wait(0)


def stall_in_one_request(world, monkeypatch, seconds):
    slow_down(monkeypatch, world, requests.Lock, seconds)
    world.neighbour.line.receive(encode(requests.Lock(True)))
    world.wait(0.001)


def stall_while_reading_the_clock(world, monkeypatch, seconds):
    def toil():
        for _ in range(round(seconds * 100)):
            world.loop.seconds += 0.01
            world.hub.clock()

    world.loop.call_soon(toil)
    world.wait(0)


STALLS = pytest.mark.parametrize(
    ("stall", "seconds"),
    [*product([stall_silently, stall_in_one_request, stall_while_reading_the_clock], [0.4, 30])],
)
UNKNOWABLE = 200
"""Milliseconds of a stall, as docs/fairness.md says."""


def on_the_brink(world, *names, **settings):
    """Return racers who each need one more move to win."""
    room, world.neighbour = world.room(cards=GAME["cards"], **settings), world.room().host()
    racers = room.race(*names)
    for racer in racers:
        if settings.get("clock") == "own":
            racer.send(requests.Begin())
        for seq, action in enumerate(GAME["actions"][:-1], 1):
            world.loop.call_soon(racer.line.receive, encode(request_for(action, seq)))
    world.wait(1)
    return racers


def win(world, racer, waited=0):
    last = request_for(GAME["actions"][-1], len(GAME["actions"]))
    world.loop.call_soon(racer.line.receive, encode(last), waited)


@STALLS
@pytest.mark.parametrize("clock", ["shared", "own"])
def test_a_stall_changes_no_time_or_place(world, monkeypatch, stall, seconds, clock):
    red, blue = on_the_brink(world, "Red", "Blue", clock=clock)
    before = race_time(world, red)
    stall(world, monkeypatch, seconds)
    for racer in (blue, red):
        win(world, racer)
        world.wait(0.15)
    world.wait(1)
    reds, blues = (red.mirror.progress[racer.id].done_ms for racer in (red, blue))
    assert blues == pytest.approx(before, abs=UNKNOWABLE + 50)
    assert reds - blues == pytest.approx(150, abs=50 if clock == "own" else 2)


@STALLS
def test_a_stall_over_the_time_limit_takes_no_win_away(world, monkeypatch, stall, seconds):
    (red,) = on_the_brink(world, "Red", time_limit=10)
    world.wait(9.75 - race_time(world, red) / 1000)
    stall(world, monkeypatch, seconds)
    win(world, red)
    world.wait(1)
    assert red.places == [("Red", 1, "finished")]
    assert verified(world, red.room).players[0].done_ms <= 10_000


@STALLS
def test_a_stall_puts_a_countdown_back_by_no_more_than_it_lasted(
    world, monkeypatch, stall, seconds
):
    world.neighbour, (red,) = world.room().host(), world.room(countdown=3).race("Red")
    world.wait(1)
    stall(world, monkeypatch, seconds)
    world.wait(1.5)
    assert red.room.phase == "countdown"
    world.wait(0.7 if seconds < 2 else 3.6)
    assert red.room.phase == "racing"


def test_moves_that_were_read_before_a_stall_keep_their_times(world):
    red, blue = on_the_brink(world, "Red", "Blue")
    world.wait(0.03)
    read_at = race_time(world, red)
    world.loop.seconds += 2
    world.wait(0)
    win(world, red, waited=2.02)
    win(world, blue, waited=2.01)
    world.wait(1)
    reds, blues = (result.done_ms for result in red.last(notices.RaceEnded).results)
    assert read_at - 100 <= reds <= blues <= read_at


def test_an_action_is_timed_by_when_it_was_read(world):
    red, _ = world.room(cards=GAME["cards"]).race("Red", "Blue")
    red.play(GAME["actions"][:-1])
    world.wait(1)
    read_at = race_time(world, red)
    world.loop.seconds += 0.09
    last = request_for(GAME["actions"][-1], red.seq + 1)
    world.loop.call_soon(red.line.receive, encode(last), 0.09)
    world.wait()
    assert red.mirror.progress[red.id].done_ms == pytest.approx(read_at, abs=2)


@pytest.mark.parametrize("clock", ["shared", "own"])
def test_an_action_behind_its_sockets_request_keeps_its_time(world, monkeypatch, clock):
    red, _ = on_the_brink(world, "Red", "Blue", clock=clock)
    start = world.hub.rooms[red.room.code].room.track.racer(red.id).start
    slow_down(monkeypatch, world, requests.Lock, 0.03)
    read_at = race_time(world, red) - start
    for request in (requests.Lock(True), requests.Say("Watch this")):
        world.loop.call_soon(red.line.receive, encode(request))
    win(world, red)
    world.wait(1)
    assert red.mirror.progress[red.id].done_ms == pytest.approx(read_at, abs=2)


def test_an_action_that_waits_through_two_stalls_gains_no_time(world):
    red, _ = on_the_brink(world, "Red", "Blue")
    read_at, began = race_time(world, red), world.loop.seconds
    for _ in range(2):
        world.loop.seconds += 0.6
        world.wait(0.01)
    win(world, red, waited=world.loop.seconds - began)
    world.wait(1)
    assert red.mirror.progress[red.id].done_ms == pytest.approx(read_at, abs=100)


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.parametrize("clock", ["shared", "own"])
def test_the_record_of_a_race_full_of_stalls_and_late_actions_verifies(world, clock, seed):
    chance = Random(seed)
    rules = {"time_limit": 10, "grace": 1, "window": 60, "target_runs": 1}
    racers = world.room(cards=GAME["cards"], clock=clock, **rules).race("Red", "Blue", "Green")
    for racer in racers if clock == "own" else ():
        racer.send(requests.Begin())
    read_at = dict.fromkeys(racers, world.loop.seconds)
    actions = {racer: enumerate(GAME["actions"], 1) for racer in racers}
    for racer in chance.choices(racers, k=len(GAME["actions"])):
        world.loop.seconds += chance.choice([0] * 9 + [0.09, 0.4, 3])
        world.wait(chance.choice([0, 0.01, 0.1, 0.1 * (seed % 8)]))
        waited = min(chance.choice([0, 0, 0.05, 0.5, 4]), world.loop.seconds - read_at[racer])
        read_at[racer] = world.loop.seconds - waited
        seq, action = next(actions[racer])
        world.loop.call_soon(racer.line.receive, encode(request_for(action, seq)), waited)
    world.wait(70)
    assert all(player.actions for player in verified(world, racers[0].room).players)


def test_a_win_that_is_served_late_leaves_a_rivals_moves_within_the_grace(world):
    red, blue = on_the_brink(world, "Red", "Blue", grace=1)
    world.wait(2)
    blue.send(requests.Undo(blue.seq + 1))
    win(world, red, waited=1.5)
    world.wait(2)
    assert [len(p.actions) for p in verified(world, red.room).players] == [len(GAME["actions"])] * 2


def hold_up_commits(world, monkeypatch):
    append = world.store.append

    async def slow_append(*given):
        await asyncio.sleep(3)
        return await append(*given)

    monkeypatch.setattr(world.store, "append", slow_append)
    world.neighbour.send(requests.Lock(True))


def test_a_slow_commit_does_not_lengthen_the_race(world, monkeypatch):
    (red,) = on_the_brink(world, "Red")
    hold_up_commits(world, monkeypatch)
    win(world, red)
    world.wait(10)
    ended = red.last(notices.RaceEnded)
    assert ended.ms == ended.results[0].done_ms


def test_a_slow_commit_does_not_lengthen_the_grace(world, monkeypatch):
    red, blue = on_the_brink(world, "Red", "Blue", grace=1)
    hold_up_commits(world, monkeypatch)
    for racer in (red, blue):
        win(world, racer)
        world.wait(1.4)
    world.wait(10)
    assert red.places == [("Red", 1, "finished"), ("Blue", 2, "playing")]


def test_a_run_of_stalls_is_not_a_run_of_broadcasts(world):
    """On a full server, a write to every socket after each stall would be the next stall."""
    red, blue = world.room().race("Red", "Blue")
    world.wait(1)
    told, before = len(blue.all(notices.RoomChanged)), race_time(world, blue)
    for _ in range(10):
        world.loop.seconds += 0.3
        world.wait(0.02)
    assert len(blue.all(notices.RoomChanged)) == told + 1
    world.wait(1)
    assert blue.room.starts_at == world.hub.rooms[red.room.code].room.track.race.origin
    assert race_time(world, blue) == pytest.approx(before + 1000, abs=UNKNOWABLE)


def test_a_win_that_arrived_while_the_server_was_late_for_the_deadline_counts(world):
    red, _ = world.room(cards=GAME["cards"], time_limit=10).race("Red", "Blue")
    red.play(GAME["actions"][:-1])
    world.wait(9.95 - race_time(world, red) / 1000)
    world.loop.seconds += 0.09
    # Its socket is read in the pass of the loop in which the timer fires, and handled in the next.
    last = encode(request_for(GAME["actions"][-1], red.seq + 1))
    world.loop.call_soon(world.loop.call_soon, red.line.receive, last)
    world.wait()
    ended = red.last(notices.RaceEnded)
    assert (ended.reason, ended.winners, ended.results[0].done_ms) == (
        "time_limit",
        (red.id,),
        9999,
    )


@pytest.mark.parametrize("first_to_wake", ["a move", "a timer"])
def test_a_freeze_is_not_race_time(world, first_to_wake):
    red, blue = world.room(time_limit=6).race("Red", "Blue")
    world.wait(2)
    world.loop.seconds += 8
    if first_to_wake == "a timer":
        world.wait()
    assert red.send(requests.Deal(1)) is None
    assert race_time(world, blue) == pytest.approx(2000, abs=600)
    world.wait(5)
    assert blue.last(notices.RaceEnded).reason == "time_limit"


def test_a_freeze_makes_nobody_away(world):
    red, blue = world.room().race("Red", "Blue")
    blue.play([["deal"]])
    blue.drop()
    world.loop.seconds += 300
    red.send(requests.Resign())
    assert (red.state_of(blue), red.room.phase) == ("playing", "racing")


@pytest.mark.parametrize("by", [HOUR, -HOUR])
def test_schedules_follow_a_corrected_clock(world, by):
    room = world.room(format="series")
    host, _ = room.host("Red"), room.join("Blue")
    world.epoch += by
    world.wait(1)
    assert host.send(requests.Schedule(world.now() + 2000)) is None
    assert room.join().welcome.now == pytest.approx(world.now(), abs=50)
    world.wait(1.5)
    assert host.room.phase == "lobby"
    world.wait(1)
    assert host.room.phase == "racing"


@pytest.mark.parametrize("by", [HOUR, -HOUR])
def test_race_time_does_not_jump_with_a_corrected_clock(by, world):
    world.hub.policy = type(world.policy)(message_rate=50)
    red, blue = world.room(time_limit=20).race("Red", "Blue")
    red.play([["deal"]])
    world.wait(10)
    world.epoch += by
    world.wait(1)
    red.play([["deal"]])
    world.wait(1)
    assert blue.mirror.progress[red.id].moves == 2
    assert race_time(world, blue) == pytest.approx(12_000, abs=200)
    world.wait(8)
    assert blue.last(notices.RaceEnded).ms == 20_000


def test_a_load_that_outlasts_a_lease_keeps_it_and_is_not_race_time(world, monkeypatch):
    room = world.room()
    (red,) = room.race("Red")
    world.wait(10)
    honest, loads = archive.read_room, []

    async def slow_read(*given, **more):
        loads.append(given[0].address)
        await asyncio.sleep(3 * LEASE)
        return await honest(*given, **more)

    async def make_south():
        return Hub(MemoryStore("south", beside=world.store), world.policy, world.clock())

    monkeypatch.setattr(archive, "read_room", slow_read)
    world.restart()
    world.wait(0.5)
    south = world.run(make_south())
    red = room.rejoin(red)
    assert (loads, race_time(world, red)) == ([""], pytest.approx(10_000, abs=1000))
    with pytest.raises(HeldElsewhere):
        world.run(south.join(Visitor(world), requests.Join(2, room.code, "spectator")))


def test_a_full_node_says_where_a_room_is_and_takes_none(world):
    async def make_full():
        full = type(world.policy)(max_rooms=0)
        return Hub(MemoryStore("south", beside=world.store), full, world.clock())

    south, held, free = world.run(make_full()), world.room(), world.room()
    held.host("Red")
    with pytest.raises(HeldElsewhere):
        world.run(south.join(Visitor(world), requests.Join(2, held.code, "spectator")))
    with pytest.raises(Unavailable):
        world.run(south.join(Visitor(world), requests.Join(2, free.code, "spectator")))
    assert free.host("Blue").welcome.host


def test_pages_read_only_what_is_new_and_a_crowd_shares_the_reading(world):
    room = world.room(format="series", rounds=50)
    host, _ = room.host("Red"), room.join("Blue")
    cache, read, honest = RoomCache(world.hub), [], world.store.read

    async def slow_read(*given, **more):
        await asyncio.sleep(0.01)
        read.append(await honest(*given, **more))
        return read[-1]

    async def crowd_asks():
        read.clear()
        return await asyncio.gather(*(cache.find(room.code) for _ in range(50)))

    world.store.read = slow_read
    for rounds in range(1, 6):
        host.send(requests.Start())
        host.send(requests.End())
        assert {len(lobby.room.tournament.rounds) for lobby in world.run(crowd_asks())} == {rounds}
    assert (len(read), sum(map(len, read))) == (2, 2)
