"""Closing a socket, with aiohttp and the client in this process so that buffers can be set."""

import asyncio
import socket

from aiohttp import web
from aiohttp.test_utils import RawTestServer
from websockets.asyncio.client import connect

from spider_race.runtime import Clock
from spider_race.runtime.turns import Turns
from spider_race.web.sockets.websocket import WebSocket
from tests.support.waiting import eventually


async def test_a_client_that_says_goodbye_but_never_reads_keeps_no_file_open():
    filled = asyncio.Future()

    async def handle(request):
        response = web.WebSocketResponse(autoclose=False)
        await response.prepare(request)
        transport = request.transport
        ours = transport.get_extra_info("socket")
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        peer = WebSocket(response, transport, Turns(Clock()))
        await peer.next_frame()
        # More than the kernel takes, but too little for aiohttp to wait until it is sent.
        peer.queue(bytes(50_000))
        peer.flush()
        filled.set_result((ours, transport.get_write_buffer_size()))
        await peer.run(peer.next_frame)
        return response

    async with RawTestServer(handle) as server:
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        narrow.connect((server.host, server.port))
        client = await connect("ws://spider", sock=narrow, proxy=None, ping_interval=None)
        client.transport.pause_reading()
        await client.send(b"join")
        ours, unsent = await filled
        assert unsent
        client.transport.write(b"\x88\x80\0\0\0\0")  # A close frame.
        await eventually(lambda: ours.fileno() == -1)
        client.transport.abort()
