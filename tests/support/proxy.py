"""A TCP proxy on loopback that stands in for a bad network."""

import asyncio
from contextlib import suppress


class Proxy:
    """Passes connections on to a server, for the length of an ``async with`` block."""

    def __init__(self, server):
        self.delay = 0.0
        """Seconds added in each direction."""
        self.lose_requests = False
        """Throw away what clients send. This breaks the stream, so `cut` must follow."""
        self.lose_answers = False
        """Likewise for what the server sends."""
        self.lost = 0
        """Bytes thrown away."""
        self.connections = 0
        """Connections passed on so far."""
        self._server = server
        self._down = self._silent = False
        self._silenced = set()
        self._transports = set()
        self._tasks = set()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.cut()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def url_of(self, room):
        return f"{self.url}/r/{room.code}"

    def cut(self):
        """Break every connection, and refuse new ones until `restore`."""
        self._down = True
        while self._transports:
            self._transports.pop().abort()

    def go_silent(self):
        """Drop all that WebSockets carry, old or new, and close none, as weak Wi-Fi does.

        Pages still load, so that one can be reloaded meanwhile.
        """
        self._silent = True

    def restore(self):
        self._down = self._silent = self.lose_requests = self.lose_answers = False
        # A stream that has lost bytes is no use any more.
        while self._silenced:
            self._silenced.pop().abort()

    def _accept(self, reader, writer):
        if self._down:
            writer.transport.abort()
            return
        self._transports.add(writer.transport)
        self._tasks.add(asyncio.create_task(self._relay(reader, writer)))

    async def _relay(self, from_client, to_client):
        try:
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server.port)
        except OSError:
            to_client.close()
            return
        self.connections += 1
        self._transports.add(to_server.transport)
        websocket = False

        def silenced(data):
            nonlocal websocket
            websocket |= data.startswith(b"GET /ws")
            if websocket and self._silent:
                self._silenced.add(to_client.transport)
            return websocket and self._silent

        await asyncio.gather(
            self._pipe(from_client, to_server, lambda data: silenced(data) or self.lose_requests),
            self._pipe(from_server, to_client, lambda data: silenced(data) or self.lose_answers),
        )

    async def _pipe(self, reader, writer, losing):
        now = asyncio.get_running_loop().time
        # Reading runs ahead of writing, so a delay is latency and not a limit on bandwidth.
        chunks = asyncio.Queue()

        async def read():
            with suppress(OSError):
                while data := await reader.read(2**16):
                    if losing(data):
                        self.lost += len(data)
                    else:
                        chunks.put_nowait((now() + self.delay, data))
            chunks.put_nowait(None)

        async def write():
            while chunk := await chunks.get():
                due, data = chunk
                await asyncio.sleep(due - now())
                if not writer.is_closing():
                    writer.write(data)

        try:
            await asyncio.gather(read(), write())
        finally:
            writer.close()
