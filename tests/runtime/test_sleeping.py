"""A room that is only waiting leaves memory, writes nothing, and is woken by any node."""

from spider_protocol import notices, requests
from spider_race.runtime import Hub
from tests.support.world.memory_store import MemoryStore

WINDOW = 600


def left_open(world, **settings):
    room = world.room(clock="own", window=WINDOW, **settings)
    room.race("Red")[0].drop()
    return room


def test_an_open_race_sleeps_until_its_window_closes(world):
    room = left_open(world)
    stored = world.store.rooms[room.code]
    world.wait(62)
    asleep = stored.head, stored.seen_at
    world.wait(WINDOW - 70)
    assert (world.hub.rooms, stored.owner, (stored.head, stored.seen_at)) == ({}, None, asleep)
    world.wait(11)
    assert (world.hub.rooms, stored.due_at) == ({}, None)
    assert room.join().welcome.ended.reason == "window"


def test_a_running_attempt_keeps_its_room_awake(world):
    room = world.room(clock="own", window=WINDOW, time_limit=200)
    (red,) = room.race("Red")
    red.send(requests.Begin())
    red.drop()
    world.wait(190)
    assert room.code in world.hub.rooms
    world.wait(15)
    assert not world.hub.rooms


def test_another_node_starts_a_tournament_that_was_set_far_ahead(world):
    async def make_south():
        return Hub(MemoryStore("south", beside=world.store), world.policy, world.clock())

    room = world.room(format="series")
    host = room.host()
    host.send(requests.Enrol(("Red", "Blue")))
    host.send(requests.Schedule(at := world.now() + 1_000_000))
    host.drop()
    world.wait(62)
    assert not world.hub.rooms
    world.crash()
    world.hub = world.run(make_south())
    world.wait(800)
    assert not world.hub.rooms
    world.wait(150)
    assert 0 <= room.join().room.starts_at - at < 1100


def test_a_waiting_room_that_an_earlier_release_stored_as_busy_goes_to_sleep(world):
    room = left_open(world)
    stored = world.store.rooms[room.code]
    stored.busy, stored.due_at, due_at = True, None, stored.due_at
    world.restart()
    world.wait(3)
    assert (world.hub.rooms, stored.busy, stored.due_at) == ({}, False, due_at)


def test_many_rooms_that_are_due_together_pass_through_memory_a_few_at_a_time(world):
    rooms = [left_open(world, repeat=True) for _ in range(200)]
    world.restart(after=WINDOW + 1)
    most = 0
    for _ in range(300):
        world.wait(0.01)
        most = max(most, len(world.hub.rooms))
    assert (most < 100, world.hub.rooms) == (True, {})
    assert all(world.store.rooms[room.code].due_at > world.now() for room in rooms)


def test_a_bot_plays_the_race_that_opened_while_nobody_was_there(world):
    room = world.room(clock="own", window=WINDOW, repeat=True, time_limit=1)
    host = room.host()
    world.think = lambda memory, board: _no_advice(memory)
    host.send(requests.AddBot("easy"))
    host.send(requests.Start())
    host.drop()
    world.wait(WINDOW + 30)
    assert not world.hub.rooms
    welcome = room.join().last(notices.Welcome)
    assert (welcome.race, [racer.state for racer in welcome.progress]) == (2, ["timed_out"])


async def _no_advice(memory):
    return None, memory


def test_a_lone_server_looks_for_open_rounds_only_while_there_may_be_one(world, monkeypatch):
    asked, honest = [], world.store.query

    def query(sql, *given, **more):
        asked.append(sql)
        return honest(sql, *given, **more)

    world.wait(1)
    monkeypatch.setattr(world.store, "query", query)
    world.wait(100)
    assert asked == []
    room = world.room(format="series", clock="own", window=WINDOW)
    for racer in room.race("Red", "Blue"):
        racer.drop()
    world.wait(200)
    [(until,)] = world.run(honest("SELECT max(until) FROM uptimes"))
    assert (world.hub.rooms, world.now() - until <= 1000) == ({}, True)
    world.wait(WINDOW)
    asked.clear()
    world.wait(100)
    assert asked == []
