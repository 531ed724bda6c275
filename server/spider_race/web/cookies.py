"""The cookie in which a browser keeps its player key.

Safari clears what a script stored after a week away, but not a cookie that the server set. A
browser also sends its cookies for pages that are not ours, and takes another port of this host for
the same site, so a cookie counts only on a request that our own page made.
"""

import re
from urllib.parse import urlsplit

from aiohttp import web

from spider_race.web.guard import Guard

_KEPT = 400 * 86_400
"""Seconds: the longest that browsers allow. Each look at My games starts it again."""

_HOST_ONLY = "__Host-"
"""No other host of the domain, and no page over plain http, can set a cookie with this prefix."""

_PLAIN = re.compile(r"spider_player(_[0-9]+)?")

OVER_HTTP = "h"
"""Begins each key that is made for a cookie without that prefix."""


def bearer(request: web.Request) -> str | None:
    """Return the key in ``Authorization``. Any other scheme there is for a proxy in front."""
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    return _as_key(key) if scheme.lower() == "bearer" else None


def cookie_key(request: web.Request, guard: Guard) -> str | None:
    """Return the player key in a request's cookie, unless another site could have put it there."""
    return _only(request, guard, _name(request))


def unprefixed_key(request: web.Request, guard: Guard) -> str | None:
    """Return the key in the cookie that was set over https before it had a prefix."""
    return _only(request, guard, _plain_name(request))


def earlier_keys(request: web.Request, guard: Guard) -> set[str]:
    """Return the first few keys that this host set over http, on whichever port."""
    names = [name for name, _ in _pairs(request) if _PLAIN.fullmatch(name)]
    return {key for name in names[:4] if (key := _only(request, guard, name))}


def mark(request: web.Request) -> str:
    return "" if _name(request).startswith(_HOST_ONLY) else OVER_HTTP


def is_ambiguous(request: web.Request) -> bool:
    """Tell whether another host of the domain has set a cookie of our name beside ours."""
    return len(_values(request, _name(request))) > 1


def is_ours(request: web.Request, guard: Guard) -> bool:
    # A browser sends `Origin` with every socket and every request but a plain GET, whose answer
    # another site cannot read. Over https, `Sec-Fetch-Site` covers that GET too.
    fetched_by = request.headers.get("Sec-Fetch-Site", "same-origin")
    return guard.is_own_page(request) and fetched_by in ("same-origin", "none")


def keep(request: web.Request, answer: web.Response, key: str, *, visit: bool = False) -> None:
    """Set the cookie. For a visit, it goes when the browser is closed."""
    _set(answer, _name(request), key, None if visit else _KEPT)


def forget(request: web.Request, answer: web.Response, key: str = "") -> None:
    """Remove the cookie, and any other that holds this key."""
    holding = (name for name, value in _pairs(request) if value == key and _PLAIN.fullmatch(name))
    for name in {_name(request), _plain_name(request), *holding}:
        _set(answer, name, "", 0)


def _set(answer: web.Response, name: str, key: str, max_age: int | None) -> None:
    secure = name.startswith(_HOST_ONLY)
    answer.set_cookie(name, key, max_age=max_age, httponly=True, samesite="Strict", secure=secure)


def _only(request: web.Request, guard: Guard, name: str) -> str | None:
    values = _values(request, name)
    return values.pop() if len(values) == 1 and is_ours(request, guard) else None


def _values(request: web.Request, name: str) -> set[str]:
    return {value for found, value in _pairs(request) if found == name}


def _pairs(request: web.Request) -> list[tuple[str, str]]:
    # Not `request.cookies`, which keeps the last of two with one name.
    pairs = (pair.partition("=") for pair in request.headers.get("Cookie", "").split(";"))
    return [(name.strip(), _as_key(value)) for name, _, value in pairs if value]


def _as_key(text: str) -> str:
    """A header may hold bytes that are no text. They make a key that nobody has."""
    return text.strip().encode("ascii", "replace").decode()


def _name(request: web.Request) -> str:
    page = request.headers.get("Origin") or request.headers.get("Referer", "")
    secure = page.startswith("https:") or request.headers.get("X-Forwarded-Proto") == "https"
    prefixed = _HOST_ONLY + _plain_name(request)
    return prefixed if secure or _values(request, prefixed) else _plain_name(request)


def _plain_name(request: web.Request) -> str:
    """Cookies know no ports, so two servers on one machine would overwrite each other's."""
    try:
        port = urlsplit(f"//{request.headers.get('X-Forwarded-Host', request.host)}").port
    except ValueError:
        port = None
    return f"spider_player_{port}" if port else "spider_player"
