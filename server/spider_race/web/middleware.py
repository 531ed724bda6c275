"""Making every HTTP request wait its turn, so that no route has to remember to."""

import asyncio
from collections.abc import Awaitable

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from spider_race.runtime.turns import Places, Turns

_AT_ONCE = 2
"""Pages of one route and room that are being built. The rest wait with nothing in memory."""

_PLACE = web.RequestKey("place", asyncio.Semaphore)


def in_turns(turns: Turns) -> Middleware:
    building = Places(_AT_ONCE)

    @web.middleware
    async def in_turn(request: web.Request, handler: Handler) -> web.StreamResponse:
        route = request.match_info.route.resource
        # A socket, or the reading of a body, lasts as long as its client likes.
        if request.path == "/ws" or request.method not in ("GET", "HEAD"):
            await turns.take(route)
            return await handler(request)
        page = route, request.match_info.get("room", "").upper()
        request[_PLACE] = building.of(page)
        async with request[_PLACE]:
            await turns.take(route)
            return await handler(request)

    return in_turn


async def wait_aside(request: web.Request, client: Awaitable[None]) -> None:
    """Let others have a page's place while it waits for its client, which may be slow."""
    request[_PLACE].release()
    try:
        await client
    finally:
        await request[_PLACE].acquire()
