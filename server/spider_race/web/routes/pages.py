"""Serving the web client."""

import json
import re
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from spider_race.web.routes import previews
from spider_race.web.routes.call import HUB, Call, Routes
from spider_web import STATIC

_HASHED = re.compile(r"-[A-Z0-9]{8}\.\w+$")
# Named here because Windows' registry, which `mimetypes` reads, often has these wrong.
_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}

_TRIES = {str(n) for n in range(1, 13)}
"""The counts that a redirect for a missing file may carry. Browsers follow 16 or more."""


def routes() -> Routes:
    """Return the client's routes, as its build listed them, with and without a final slash."""
    route, listed = Routes(), STATIC / "routes.json"
    paths: list[str] = json.loads(listed.read_text()) if listed.exists() else ["/"]
    for path in paths + [f"{path}/" for path in paths if path != "/"]:
        route("GET", path)(_page)
    route.append(web.get(r"/static/{name:[\w-]{1,100}\.[a-z0-9]{1,8}}", _asset))
    return route


async def _page(call: Call) -> web.Response:
    html = _index(call.request).replace("<!-- preview -->", await previews.tags(call))
    headers = {"Cache-Control": "private, no-cache"}
    body = html.encode(errors="replace")  # A Host header may hold bytes that are no text.
    return web.Response(body=body, content_type="text/html", charset="utf-8", headers=headers)


@web.middleware
async def mistyped(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Answer a browser that asks for no known page with the client, which says so."""
    unknown = isinstance(request.match_info.http_exception, web.HTTPNotFound)
    browsing = "text/html" in request.headers.get("Accept", "")
    if unknown and browsing and not request.path.startswith(("/api/", "/static/")):
        return web.Response(status=404, text=_index(request), content_type="text/html")
    return await handler(request)


def _index(request: web.Request) -> str:
    """Read the page each time, so that a rebuilt client needs no restart."""
    html = _built("index.html").read_text("utf-8")
    return html if request.app[HUB].policy.today else html.replace(" data-today", "", 1)


async def _asset(request: web.Request) -> web.StreamResponse:
    name = request.match_info["name"]
    hashed = _HASHED.search(name)
    # During a rolling upgrade, the page may have come from a node with another bundle. Asking
    # again lets the proxy pick another node.
    tries = request.query.get("try", "1")
    proxied = "X-Forwarded-For" in request.headers
    if hashed and proxied and tries in _TRIES and not (STATIC / name).is_file():
        raise web.HTTPTemporaryRedirect(request.rel_url.with_query({"try": int(tries) + 1}))
    path = _built(name)
    headers = {"Cache-Control": "public, max-age=31536000, immutable" if hashed else "no-cache"}
    if path.suffix in _TYPES:
        headers["Content-Type"] = _TYPES[path.suffix]
    return web.FileResponse(path, headers=headers)


def _built(name: str) -> Path:
    if not (STATIC / name).is_file():
        raise web.HTTPNotFound
    return STATIC / name
