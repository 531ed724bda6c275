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


class Cookies:
    """One request's cookies. It gives no key that another site could have put there."""

    def __init__(self, request: web.Request, guard: Guard) -> None:
        # A browser sends `Origin` with every socket and every request but a plain GET, whose answer
        # another site cannot read. Over https, `Sec-Fetch-Site` covers that GET too.
        fetched_by = request.headers.get("Sec-Fetch-Site", "same-origin")
        self.are_ours = guard.is_own_page(request) and fetched_by in ("same-origin", "none")
        # Not `request.cookies`, which keeps the last of two with one name.
        pairs = (pair.partition("=") for pair in request.headers.get("Cookie", "").split(";"))
        self._pairs = [(name.strip(), _as_key(value)) for name, _, value in pairs if value]
        self._plain_name = plain = _plain_name(request)
        is_prefixed = _is_https(request) or self._values(_HOST_ONLY + plain)
        self._name, self.mark = (_HOST_ONLY + plain, "") if is_prefixed else (plain, OVER_HTTP)
        self.key = self._only(self._name)
        self.unprefixed_key = self._only(plain)
        """The key in the cookie that was set over https before it had a prefix."""
        self.is_ambiguous = len(self._values(self._name)) > 1
        """Whether another host of the domain has set a cookie of our name beside ours."""

    def earlier_keys(self) -> list[str]:
        """Return the first few keys that this host set over http, on whichever port."""
        names = [name for name, _ in self._pairs if _PLAIN.fullmatch(name)]
        return sorted({key for name in names[:4] if (key := self._only(name))})

    def keep(self, answer: web.Response, key: str, *, visit: bool = False) -> None:
        """Set the cookie. For a visit, it goes when the browser is closed."""
        _set(answer, self._name, key, None if visit else _KEPT)

    def forget(self, answer: web.Response, key: str = "") -> None:
        """Remove the cookie, and any other that holds this key."""
        holding = (name for name, value in self._pairs if value == key and _PLAIN.fullmatch(name))
        for name in {self._name, self._plain_name, *holding}:
            _set(answer, name, "", 0)

    def _only(self, name: str) -> str | None:
        values = self._values(name)
        return values.pop() if len(values) == 1 and self.are_ours else None

    def _values(self, name: str) -> set[str]:
        return {value for found, value in self._pairs if found == name}


def _set(answer: web.Response, name: str, key: str, max_age: int | None) -> None:
    secure = name.startswith(_HOST_ONLY)
    answer.set_cookie(name, key, max_age=max_age, httponly=True, samesite="Strict", secure=secure)


def _as_key(text: str) -> str:
    """A header may hold bytes that are no text. They make a key that nobody has."""
    return text.strip().encode("ascii", "replace").decode()


def _is_https(request: web.Request) -> bool:
    page = request.headers.get("Origin") or request.headers.get("Referer", "")
    return page.startswith("https:") or request.headers.get("X-Forwarded-Proto") == "https"


def _plain_name(request: web.Request) -> str:
    """Cookies know no ports, so two servers on one machine would overwrite each other's."""
    try:
        port = urlsplit(f"//{request.headers.get('X-Forwarded-Host', request.host)}").port
    except ValueError:
        port = None
    return f"spider_player_{port}" if port else "spider_player"
