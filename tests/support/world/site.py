"""The routes and sockets in front of a world's hub."""

import asyncio
from contextlib import closing
from functools import wraps
from http.client import HTTPConnection
from io import BytesIO
from types import SimpleNamespace

from aiohttp import web

from spider_race.web import OwnAddress, make_app
from tests.support.http import Origin, Response


class Site(Origin):
    """Whatever connects on the world's loop reaches it: a `Wire`, or the Python client."""

    port = 1

    async def open(self, hub, access):
        app = make_app(hub, hub.join, access, OwnAddress.of("127.0.0.1", self.port))
        runner = web.AppRunner(app, access_log=None)
        await runner.setup()
        self.loop = asyncio.get_running_loop()
        self.loop.accept = runner.server
        return self

    async def ask(self, method, path, body=None, headers=None):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        with closing(writer):
            # It only writes the request and parses the answer, and so never blocks.
            connection = HTTPConnection("127.0.0.1", self.port)
            connection.sock = SimpleNamespace(sendall=writer.write, close=writer.close)
            connection.request(method, path, body, {"Connection": "close", **(headers or {})})
            answer = BytesIO(await reader.read())
            connection.sock.makefile = lambda mode: answer
            response = connection.getresponse()
            return Response(response.status, response.headers, response.read())


def on_the_fake_clock(test):
    """Run an async test on the loop of its ``site`` fixture."""

    @wraps(test)
    def run(site, **fixtures):
        site.loop.run_until_complete(test(site, **fixtures))

    return run
