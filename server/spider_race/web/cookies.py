"""The cookie in which a browser keeps its player key.

Safari clears what a script stored after a week away, but not a cookie that the server set. A
browser also sends its cookies for pages that are not ours, and takes another port of this host for
the same site, so a cookie counts only on a request that our own page made.
"""

from urllib.parse import urlsplit

from aiohttp import web

from spider_race.web.guard import Guard

_KEPT = 400 * 86_400
"""Seconds: the longest that browsers allow. Each look at My games starts it again."""


def cookie_key(request: web.Request, guard: Guard) -> str | None:
    """Return the player key in a request's cookie, unless another site's page sent it."""
    return request.cookies.get(_name(request)) or None if is_ours(request, guard) else None


def is_ours(request: web.Request, guard: Guard) -> bool:
    # A browser sends `Origin` with every socket and every request but a plain GET, whose answer
    # another site cannot read. Over https, `Sec-Fetch-Site` covers that GET too.
    fetched_by = request.headers.get("Sec-Fetch-Site", "same-origin")
    return guard.is_own_page(request) and fetched_by in ("same-origin", "none")


def keep(request: web.Request, answer: web.Response, key: str) -> None:
    page = request.headers.get("Origin") or request.headers.get("Referer", "")
    secure = page.startswith("https:") or request.headers.get("X-Forwarded-Proto") == "https"
    answer.set_cookie(
        _name(request), key, max_age=_KEPT, httponly=True, samesite="Strict", secure=secure
    )


def forget(request: web.Request, answer: web.Response) -> None:
    answer.del_cookie(_name(request))


def _name(request: web.Request) -> str:
    """Cookies know no ports, so two servers on one machine would overwrite each other's."""
    try:
        port = urlsplit(f"//{request.headers.get('X-Forwarded-Host', request.host)}").port
    except ValueError:
        port = None
    return f"spider_player_{port}" if port else "spider_player"
