"""The real hub on a fake clock, so that tests of minutes take milliseconds and never sleep."""

import asyncio
import json
from random import Random

from spider_protocol import notices, requests
from spider_protocol.client.mirror import Mirror
from spider_protocol.codec import decode_notice, encode
from spider_protocol.limits import VERSION
from spider_race.bots import think
from spider_race.runtime import Clock, Hub, Policy
from spider_race.web import Access
from tests.support.world.loop import FakeTimeLoop
from tests.support.world.memory_store import MemoryStore
from tests.support.world.site import Site

EPOCH = 1_800_000_000_000


class World:
    def __init__(self, seed=0, **policy):
        self.loop, self.store, self.chance = FakeTimeLoop(), MemoryStore(), Random(seed)
        self.policy = Policy(**{"message_rate": 0, **policy})
        self.access = Access(per_address=0)
        self.epoch = EPOCH
        """Change it to set the system's time."""
        self.think = lambda memory, board: self.loop.create_future()
        """Stands in for the bots' process. It never answers, unless a test sets `think_at_once`."""
        self.visitors, self._site = [], None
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
        self.hub.bots._process.think = lambda memory, board, **_: self.think(memory, board)

    def crash(self):
        """Stop as ``kill -9`` does: nothing more is stored, sent or released."""
        for visitor in self.visitors:
            visitor.cut()
        self.visitors.clear()
        self.loop.cut_connections()
        self._site = None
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

    @property
    def site(self):
        """The hub's routes and sockets, for a coroutine that is given to `run`."""
        self._site = self._site or self.run(Site().open(self.hub, self.access))
        return self._site

    def ask(self, method, path, key=None, **body):
        """Make an HTTP request, with a bearer's key and a JSON body."""
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        return self.run(self.site.ask(method, path, json.dumps(body), headers))

    def room(self, **settings):
        return Venue(self, self.run(self.hub.create({"countdown": 0, **settings})))


class Venue:
    """A room, as those who have its keys know it."""

    def __init__(self, world, made):
        self.world = world
        self.code, self.host_key, self.caster_key = made

    def get(self, resource):
        """Read one of the room's own routes, such as ``races/1``."""
        return self.world.ask("GET", f"/api/rooms/{self.code}/{resource}")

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


async def think_at_once(memory, board):
    return think(memory, board)


def request_for(action, seq, race=None):
    verb, *arguments = action
    return getattr(requests, verb.title())(seq, *arguments, race=race)
