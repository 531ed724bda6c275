"""How every HTTP answer is shaped: JSON bodies, refusals and security headers."""

import logging
from collections.abc import Awaitable, Callable

import msgspec
from aiohttp import web

from spider_protocol.errors import Code, Refused
from spider_race import metrics
from spider_race.facts.chunks import UnreadableFacts
from spider_race.store import StoreError
from spider_race.words import Refusal, error_of

log = logging.getLogger(__name__)

_STATUS: dict[str, int] = {
    Code.FORBIDDEN: 403,
    Code.NO_SUCH_ROOM: 404,
    Code.NOT_FOUND: 404,
    Code.TOO_LARGE: 413,
    Code.RATE_LIMITED: 429,
    Code.UNAVAILABLE: 503,
}

_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Server": "spider-race",
}


def json_answer(body: object, status: int = 200) -> web.Response:
    return web.Response(
        body=msgspec.json.encode(body), status=status, content_type="application/json"
    )


@web.middleware
async def refusals(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    """Give every refusal, aiohttp's own included, the same body."""
    try:
        return await handler(request)
    except Refused as refusal:
        return _refusal(refusal)
    except StoreError:
        return _refusal(Refusal(Code.UNAVAILABLE, "database_down"))
    except UnreadableFacts as error:
        log.error("room not read", extra={"cause": str(error)})
        return _refusal(Refusal(Code.UNAVAILABLE, "room_unreadable"))
    except web.HTTPNotFound:
        return _refusal(Refusal(Code.NOT_FOUND, "no_such_address"))
    except web.HTTPMethodNotAllowed as error:
        answer = _refusal(Refusal(Code.BAD_MESSAGE, "wrong_method"), 405)
        answer.headers["Allow"] = error.headers["Allow"]
        return answer


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_SECURITY_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")


def body_of(refused: Refused) -> dict[str, object]:
    error = error_of(refused)
    return {"code": error.code, "message": error.message, "key": error.key, "args": error.args}


def _refusal(refused: Refused, status: int | None = None) -> web.Response:
    metrics.REFUSALS.labels(refused.code).inc()
    return json_answer(body_of(refused), status or _STATUS.get(refused.code, 400))
