"""A socket that sends what it is given and reads plain maps, as a client in any language would.

It uses nothing of `spider_protocol`, so a test written on it checks the names on the wire.
"""

import asyncio
from contextlib import suppress

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.support.waiting import PATIENCE
from tests.support.wholes import Wholes


class Wire:
    def __init__(self, socket):
        self.socket = socket
        self.frames, self.seen = [], []
        """Every message read so far: as it came, and as a map with each change made whole."""
        self.welcome = None
        self._wholes = Wholes()

    @classmethod
    async def open(cls, server, **options):
        """Connect to anything with a ``port``. Options go to `websockets`."""
        defaults = {"proxy": None, "max_size": None, "max_queue": None, "ping_interval": None}
        url = f"ws://127.0.0.1:{server.port}/ws"
        return cls(await connect(url, open_timeout=PATIENCE, **{**defaults, **options}))

    @property
    def id(self):
        return self.welcome["you"]

    async def send(self, message, /, **fields):
        """Send a type with its fields, a whole map, or bytes as they are."""
        if isinstance(message, str):
            message = {"type": message, **fields}
        await self.socket.send(message if isinstance(message, bytes) else msgpack.packb(message))

    async def receive(self):
        async with asyncio.timeout(PATIENCE):
            self.frames.append(await self.socket.recv())
        self.seen.append(self._wholes.follow(msgpack.unpackb(self.frames[-1])))
        return self.seen[-1]

    async def expect(self, *types, where=None):
        """Read up to the next message of one of these types. An error not asked for fails."""
        async with asyncio.timeout(PATIENCE):
            while True:
                message = await self.receive()
                if message["type"] in types and (where is None or where(message)):
                    return message
                assert message["type"] != "error" or "error" in types, message

    async def ask(self, message, /, **fields):
        """Send a message and return the next ``welcome``, ``ack`` or ``error``."""
        await self.send(message, **fields)
        return await self.expect("welcome", "ack", "error")

    async def join(self, code, name=None, **fields):
        """Join as a player if given a name or a token, and return the answer."""
        role = "player" if name is not None or "token" in fields else "spectator"
        named = {} if name is None else {"name": name}
        join = {"type": "join", "protocol": 2, "room": code, "role": role, "past": True}
        answer = await self.ask(join | named | fields)
        if answer["type"] == "welcome":
            self.welcome = answer
        return answer

    async def closed(self):
        """Read until the socket closes, and return the close code."""
        async with asyncio.timeout(PATIENCE):
            with suppress(ConnectionClosed):
                while True:
                    await self.receive()
        return self.socket.close_code

    def drop(self):
        """Vanish without a closing handshake."""
        self.socket.transport.abort()
