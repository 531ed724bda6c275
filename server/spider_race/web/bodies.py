"""Reading a request's body, within limits of size and time."""

import asyncio

from aiohttp import web
from aiohttp.http import HttpProcessingError

from spider_protocol.errors import Code, Refused

BODY_WITHIN = 30


async def read_body(request: web.Request, limit: int) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_WITHIN):
            async for chunk in request.content.iter_any():
                body += chunk
                if len(body) > limit:
                    raise Refused(Code.TOO_LARGE, f"That may be at most {limit // 1024} KB.")
    except (TimeoutError, ConnectionError, HttpProcessingError, web.RequestPayloadError):
        raise Refused(Code.BAD_MESSAGE, "The request's body did not arrive whole.") from None
    return bytes(body)
