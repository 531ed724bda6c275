"""Reading a request's body, within limits of size and time."""

import asyncio

from aiohttp import web
from aiohttp.http import HttpProcessingError

from spider_protocol.errors import Code
from spider_race.words import Refusal

BODY_WITHIN = 30


async def read_body(request: web.Request, limit: int) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_WITHIN):
            async for chunk in request.content.iter_any():
                body += chunk
                if len(body) > limit:
                    raise Refusal(Code.TOO_LARGE, "body_too_large", limit=limit // 1024)
    except (TimeoutError, ConnectionError, HttpProcessingError, web.RequestPayloadError) as error:
        error.__traceback__ = None  # aiohttp keeps it, and the cycle would keep the body in memory.
        raise Refusal(Code.BAD_MESSAGE, "body_cut_short") from None
    return bytes(body)
