"""What is done for every HTTP request, so that no route has to remember to."""

import asyncio
import logging
from collections.abc import Awaitable

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from spider_protocol.errors import Code, Refused
from spider_race.facts.chunks import UnreadableFacts
from spider_race.runtime import Unavailable
from spider_race.runtime.turns import Places, Turns
from spider_race.store import StoreError
from spider_race.web.guard import GUARD
from spider_race.web.routes.answers import refusal_answer
from spider_race.words import Refusal

log = logging.getLogger(__name__)

_AT_ONCE = 2
"""Pages of one route and room that are being built. The rest wait with nothing in memory."""

_PLACE = web.RequestKey("place", asyncio.Semaphore)

_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Server": "spider-race",
}

# Never Allow-Credentials: another site's page acts by the keys that it holds, not by our cookie.
_CORS_HEADERS = {
    "Access-Control-Allow-Methods": "GET, POST, PUT, PATCH, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, If-None-Match",
    "Access-Control-Expose-Headers": "Content-Disposition, ETag",
    "Access-Control-Max-Age": "600",
}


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


@web.middleware
async def preflights(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.method == "OPTIONS" and _is_shared_with_its_site(request):
        return web.Response(status=204)
    return await handler(request)


@web.middleware
async def refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Give every refusal, aiohttp's own included, the same body."""
    try:
        return await handler(request)
    except Refused as refusal:
        return refusal_answer(refusal)
    except StoreError:
        return refusal_answer(Unavailable("database_down"))
    except UnreadableFacts as error:
        log.error("room not read", extra={"cause": str(error)})
        return refusal_answer(Unavailable("room_unreadable"))
    except web.HTTPNotFound:
        return refusal_answer(Refusal(Code.NOT_FOUND, "no_such_address"))
    except web.HTTPMethodNotAllowed as error:
        answer = refusal_answer(Refusal(Code.BAD_MESSAGE, "wrong_method"), 405)
        answer.headers["Allow"] = error.headers["Allow"]
        return answer


async def add_headers(request: web.Request, answer: web.StreamResponse) -> None:
    """Not a middleware, since an answer that is sent in parts has gone by then."""
    answer.headers.update(_SECURITY_HEADERS)
    answer.headers.setdefault("Cache-Control", "no-store")
    if _is_shared_with_its_site(request):
        answer.headers.update(_CORS_HEADERS)
        answer.headers["Access-Control-Allow-Origin"] = request.headers["Origin"]
        answer.headers.add("Vary", "Origin")


def _is_shared_with_its_site(request: web.Request) -> bool:
    return request.path.startswith("/api/") and request.app[GUARD].is_allowed_site(request)
