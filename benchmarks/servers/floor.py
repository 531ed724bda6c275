"""The floor: the least that any aiohttp server pays for a move. It decodes it and acks it."""

import socket

import msgpack
import uvloop
from aiohttp import web


async def acknowledge(request: web.Request) -> web.WebSocketResponse:
    peer = web.WebSocketResponse(compress=False)
    await peer.prepare(request)
    async for message in peer:
        action = msgpack.unpackb(message.data)
        await peer.send_bytes(msgpack.packb({"type": "ack", "seq": action["seq"]}))
    return peer


def main() -> None:
    app = web.Application()
    app.router.add_get("/ws", acknowledge)
    loop = uvloop.new_event_loop()
    listener = socket.create_server(("127.0.0.1", 0))
    web.run_app(app, sock=listener, access_log=None, shutdown_timeout=0.5, loop=loop)


if __name__ == "__main__":
    main()
