"""Opening a socket and joining a room on it."""

import asyncio
import random
from contextlib import suppress

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidProxy, InvalidStatus, WebSocketException

from spider_protocol.client.address import is_loopback
from spider_protocol.client.http import BAD_PROXY, TIMEOUT, refusal
from spider_protocol.codec import decode_notice, encode
from spider_protocol.errors import Code, Refused
from spider_protocol.notices import Error, Welcome
from spider_protocol.requests import Join

FIRST_DELAY = 0.2
LONGEST_DELAY = 5.0
# A frozen node or a dead network gives only silence, which websockets would bear for 50 seconds.
PING_EVERY, PONG_WITHIN, CLOSE_WITHIN = 3, 4, 1
# A welcome to a full tournament is far larger than any frame that a client may send.
LARGEST_NOTICE = 16 * 2**20
_PASSING = (Code.UNAVAILABLE, Code.RATE_LIMITED, Code.ROOM_FULL)


async def dial(url: str, join: Join) -> tuple[ClientConnection, Welcome]:
    """Try once. Raises `Refused` if the server says no, and `OSError` if it says nothing."""
    try:
        async with asyncio.timeout(TIMEOUT):
            socket = await connect(
                url,
                proxy=None if is_loopback(url) else True,
                compression=None,
                max_size=LARGEST_NOTICE,
                ping_interval=PING_EVERY,
                ping_timeout=PONG_WITHIN,
                close_timeout=CLOSE_WITHIN,
            )
            try:
                return socket, await _greet(socket, join)
            except BaseException:
                socket.transport.abort()
                raise
    except InvalidStatus as error:
        raise refusal(error.response.status_code, bytes(error.response.body)) from None
    except InvalidProxy:
        raise OSError(BAD_PROXY) from None
    except WebSocketException as error:
        raise ConnectionError(f"The connection failed: {error}") from error


async def redial(url: str, join: Join) -> tuple[ClientConnection, Welcome]:
    """Try until the server welcomes the client, or refuses it for good."""
    delay = FIRST_DELAY
    while True:
        # Jitter, so that the clients of a restarted server do not all return at once.
        await asyncio.sleep(delay * random.uniform(0.5, 1))
        delay = min(2 * delay, LONGEST_DELAY)
        try:
            return await dial(url, join)
        except OSError:
            continue
        except Refused as refused:
            if refused.code not in _PASSING:
                raise


async def _greet(socket: ClientConnection, join: Join) -> Welcome:
    # A full server says so and closes without waiting for the join. What it said is still there.
    with suppress(ConnectionClosed):
        await socket.send(encode(join))
    while True:
        match decode_notice(await socket.recv(decode=False)):
            case Welcome() as welcome:
                return welcome
            case Error(code=code, message=message):
                raise Refused(code, message)
