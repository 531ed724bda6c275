"""One scripted race with every role in it, played in lockstep so that it always sounds the same.

The server coalesces counters, boards and seats by the clock. So after each step the script waits
until everyone has heard of it, and no state is ever skipped in one run and heard in another.
"""

import asyncio

from tests.support.games import message_for

RACERS = ("racer", "rival", "playing host", "done", "returning")
PAGES = ("", "/watch", "/overlay", "/races/1")
RESOURCES = (
    *("", "/races", "/races/0", "/races/1", "/races/2"),
    *("/standings.json", "/standings.csv", "/table.json", "/table.csv"),
)


class Scene:
    def __init__(self, server, connect):
        self.wires = {}
        """By role."""
        self.gone = {}
        """Sockets that the script has dropped, by role."""
        self.responses = []
        self.room = None
        self._server, self._connect = server, connect
        self._opened = {}
        self._tokens, self._moves = {}, dict.fromkeys(RACERS, 0)

    async def open(self, **settings):
        """Make the room, and let in everyone who is there from the start."""
        self.room = room = await self._server.create_room(**settings)
        host = await self.enter("host", seated=False, key=room.host_key)
        if "format" in settings:
            await host.send("enrol", names=RACERS)
            links = (await host.expect("links"))["links"]
            self._tokens = {link["name"]: link["token"] for link in links}
            await hear(host, "tournament", lambda m: m["tournament"]["standings"])
            await hear(host, "members", lambda m: m["members"])
        await self.enter("caster", seated=False, key=room.caster_key)
        await self.enter("spectator", seated=False)
        for role in RACERS:
            await self.enter(role, **({"key": room.host_key} if role == "playing host" else {}))

    async def enter(self, role, *, seated=True, **fields):
        if role in self._tokens:
            fields["token"] = self._tokens[role]
        marks = self._marks()
        self.wires[role] = wire = await self._connect(self._server)
        welcome = await wire.join(
            self.room.code, role, role="player" if seated else "spectator", **fields
        )
        assert welcome["type"] == "welcome", welcome
        if seated:
            # A latecomer to a rush is announced ahead of their welcome, so only the others hear.
            but = wire if role not in RACERS and welcome["board"] else None
            await self._all_hear(
                "members", entry("members", id=wire.id, connected=True), marks, but
            )
        return wire

    async def start(self):
        self._opened = self._marks()
        await self.wires["host"].send("start")
        await self._all_hear("race_started", bool)
        if self.wires["host"].welcome["room"]["settings"]["clock"] == "own":
            await self._all_hear("members", entry("members", may_begin=True))

    async def begin(self, role):
        wire = self.wires[role]
        await wire.send("begin", race=1)
        await hear(wire, "attempt_started", bool)
        await self._all_hear("progress", entry("players", id=wire.id, state="playing"))
        await self._all_hear("members", entry("members", id=wire.id, may_begin=False), self._opened)

    async def act(self, action, roles=RACERS):
        for role in roles:
            self._moves[role] += 1
            answer = await self.wires[role].ask(message_for(action, self._moves[role]))
            assert answer["type"] == "ack", answer
        for role in roles:
            await self._all_see(self.wires[role].id, self._moves[role])

    async def resign(self, role):
        await self.wires[role].send("resign")
        await self._all_hear("progress", entry("players", id=self.wires[role].id, state="resigned"))

    async def reconnect(self, role):
        marks = self._marks()
        self.gone[role] = old = self.wires.pop(role)
        await drain(old)
        old.drop()
        await self._all_hear("members", entry("members", id=old.id, connected=False), marks)
        self._tokens[role] = old.welcome["token"]
        await self.enter(role)

    async def arrive_late(self):
        late = await self.enter("late arrival")
        if late.welcome["tournament"]:
            for wire in self.wires.values():
                if wire is not late:
                    await hear(wire, "tournament", lambda m: late.id in str(m))
        watching = (await self.enter("late spectator", seated=False)).welcome["watching"]
        await self._all_hear("audience", lambda m: m["watching"] == watching)

    async def everyone_sends(self, kind, **fields):
        for wire in self.wires.values():
            await wire.send(kind, **fields)
            await drain(wire)
        await asyncio.gather(*map(drain, self.wires.values()))

    async def everyone_asks_to_watch(self):
        await self.everyone_sends("watch", players=[self.wires[role].id for role in RACERS])

    async def fetch_everything(self):
        paths = [f"/r/{self.room.code}{page}" for page in PAGES]
        paths += [f"/api/rooms/{self.room.code}{resource}" for resource in RESOURCES]
        self.responses += [await self._server.get(path) for path in paths]

    def heard(self, role, kind):
        return [message for message in self.wires[role].seen if message["type"] == kind]

    def _marks(self):
        return {role: len(wire.seen) for role, wire in self.wires.items()}

    async def _all_hear(self, kind, wanted, marks=None, but=None):
        for role, wire in self.wires.items():
            if wire is not but:
                await hear(wire, kind, wanted, since=(marks or {}).get(role, 0))

    async def _all_see(self, player, moves):
        await self._all_hear("progress", entry("players", id=player, moves=moves))
        for role, wire in self.wires.items():
            if self.heard(role, "board"):
                await hear(
                    wire, "board", lambda m: (m["player"], m["board"]["moves"]) == (player, moves)
                )


def entry(field, **wanted):
    """Match a message whose list ``field`` has an entry with these values."""
    return lambda message: any(wanted.items() <= item.items() for item in message[field])


async def hear(wire, kind, wanted, since=0):
    """Read on until such a message is among those seen."""
    while not any(message["type"] == kind and wanted(message) for message in wire.seen[since:]):
        await wire.receive()


async def drain(wire):
    """Read all that the server has decided to send so far: a refusal queues up behind it."""
    await wire.send("undo", seq=0)
    await wire.expect("error", where=lambda message: message.get("seq") == 0)
