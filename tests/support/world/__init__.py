"""The real hub on a fake clock, so that tests of minutes take milliseconds and never sleep."""

import asyncio
import selectors
from random import Random

from spider_protocol import notices, requests
from spider_protocol.client.mirror import Mirror
from spider_protocol.codec import decode_notice, encode
from spider_protocol.limits import VERSION
from spider_race.runtime import Clock, Hub, Policy
from tests.support.world.memory_store import MemoryStore

EPOCH = 1_800_000_000_000


class FakeTimeLoop(asyncio.SelectorEventLoop):
    """Jumps to its next timer instead of waiting for it."""

    def __init__(self):
        self.seconds = 0.0
        loop = self

        class Selector(selectors.SelectSelector):
            def select(self, timeout=None):
                assert timeout is not None, "Everything is waiting, and no timer is set."
                loop.seconds += timeout
                return []

        super().__init__(Selector())
        # Months on, a float of seconds cannot hold the usual nanosecond, and no timer would fire.
        self._clock_resolution = 1e-6

    def time(self):
        return self.seconds


class World:
    def __init__(self, seed=0, **policy):
        self.loop, self.store, self.chance = FakeTimeLoop(), MemoryStore(), Random(seed)
        self.policy = Policy(**{"message_rate": 0, **policy})
        self.epoch = EPOCH
        """Change it to set the system's time."""
        self.visitors = []
        self.start()

    def now(self):
        return self.epoch + round(self.loop.time() * 1000)

    def clock(self):
        return Clock(self.loop.time, wall=lambda: self.now() / 1000, doze=self.doze)

    def doze(self, seconds):
        self.loop.seconds += seconds

    def run(self, work):
        return self.loop.run_until_complete(work)

    def wait(self, seconds=0.02):
        self.run(asyncio.sleep(seconds))

    def start(self):
        async def make():
            return Hub(self.store, self.policy, self.clock(), self.chance)

        self.hub = self.run(make())
        # This loop reads no pipe, so a real worker would never be heard and would outlive the test.
        self.hub.bots._process.think = lambda *_, **__: self.loop.create_future()

    def crash(self):
        """Stop as ``kill -9`` does: nothing more is stored, sent or released."""
        for visitor in self.visitors:
            visitor.cut()
        self.visitors.clear()
        for live in self.hub.rooms.values():
            live.close()
        for task in (tasks := asyncio.all_tasks(self.loop)):
            task.cancel()
        if tasks:
            self.run(asyncio.wait(tasks))

    def restart(self, after=0):
        self.crash()
        self.wait(after)
        self.start()

    def close(self):
        self.crash()
        self.loop.close()

    def room(self, **settings):
        return Venue(self, self.run(self.hub.create({"countdown": 0, **settings})))


class Venue:
    """A room, as those who have its keys know it."""

    def __init__(self, world, made):
        self.world = world
        self.code, self.host_key, self.caster_key = made

    def join(self, name=None, **fields):
        visitor = self.enter(name, **fields)
        self.world.wait()
        return visitor

    def enter(self, name=None, past=True, **fields):
        """Join, without waiting for the welcome."""
        role = fields.pop("role", "player" if name or fields.get("token") else "spectator")
        visitor = Visitor(self.world)
        join = requests.Join(VERSION, self.code, role, name, past=past, **fields)
        visitor.line = self.world.run(self.world.hub.join(visitor, join))
        self.world.visitors.append(visitor)
        return visitor

    def host(self, name=None):
        return self.join(name, key=self.host_key)

    def rejoin(self, visitor):
        return self.join(token=visitor.welcome.token)

    def race(self, *names):
        """Seat players, the first as host, and start."""
        players = [self.host(names[0]), *map(self.join, names[1:])]
        players[0].send(requests.Start())
        return players


class Visitor:
    """A peer that keeps all that it is sent, with each change made whole."""

    def __init__(self, world):
        self.world, self.line = world, None
        self.frames, self.seen, self.writes = [], [], 0
        self.closed = None
        self.mirror = Mirror()
        self._queued = []

    def queue(self, frame):
        self._queued.append(frame)

    def flush(self):
        if self._queued and not self.closed:
            self.writes += 1
            self.frames += self._queued
            for frame in self._queued:
                self.seen.append(self.mirror._follow(decode_notice(frame)))
        self._queued = []

    def close(self, code):
        self.flush()
        self.closed = self.closed or code

    def cut(self):
        self.closed = self.closed or 1006

    def drop(self):
        self.cut()
        self.line.hang_up()
        self.world.wait()

    def send(self, request):
        """Send, and return the code of the refusal if there was one."""
        earlier = len(self.seen)
        self.world.loop.call_soon(self.line.receive, encode(request))
        self.world.wait()
        return next((n.code for n in self.seen[earlier:] if isinstance(n, notices.Error)), None)

    def play(self, actions):
        """Make actions such as ``["move", 0, 1, 2]``, up to the end of the player's race."""
        for action in actions:
            if self.state_of(self) == "playing":
                assert self.send(request_for(action, self.seq + 1)) is None

    def all(self, kind):
        return [notice for notice in self.seen if isinstance(notice, kind)]

    def last(self, kind):
        return next((notice for notice in reversed(self.seen) if isinstance(notice, kind)), None)

    @property
    def welcome(self):
        return self.seen[0]

    @property
    def id(self):
        return self.welcome.you

    @property
    def room(self):
        return self.last(notices.RoomChanged | notices.Welcome).room

    @property
    def tournament(self):
        return self.last(notices.TournamentChanged | notices.Welcome).tournament

    @property
    def seq(self):
        return getattr(self.last(notices.Ack | notices.Welcome | notices.RaceStarted), "seq", 0)

    @property
    def members(self):
        """By name, as they follow from the welcome and the changes since."""
        members = {member.id: member for member in self.welcome.members}
        for change in self.all(notices.MembersChanged):
            members |= {member.id: member for member in change.members}
            members = {id_: member for id_, member in members.items() if id_ not in change.left}
        return {member.name: member for member in members.values()}

    @property
    def places(self):
        return [
            (result.name, result.place, result.state)
            for result in self.last(notices.RaceEnded).results
        ]

    def state_of(self, other):
        for notice in reversed(self.seen):
            if isinstance(notice, notices.RaceStarted):
                return "playing" if other.id in notice.players else None
            listed = (
                notice.players
                if isinstance(notice, notices.Progress)
                else getattr(notice, "progress", ())
            )
            if states := [player.state for player in listed if player.id == other.id]:
                return states[0]
        return None


def request_for(action, seq, race=None):
    verb, *arguments = action
    return getattr(requests, verb.title())(seq, *arguments, race=race)
