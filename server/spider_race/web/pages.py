"""Serving the web client."""

import json
import re

from aiohttp import web

from spider_web import STATIC

_HASHED = re.compile(r"-[A-Z0-9]{8}\.\w+$")
# Named here because Windows' registry, which `mimetypes` reads, often has these wrong.
_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def routes() -> list[web.RouteDef]:
    pages = [web.get(path, _page) for path in _paths()]
    return [*pages, web.get(r"/static/{name:[\w-]{1,100}\.[a-z0-9]{1,8}}", _asset)]


def _paths() -> list[str]:
    """Return the client's routes, as its build listed them, with and without a final slash."""
    listed = STATIC / "routes.json"
    paths: list[str] = json.loads(listed.read_text()) if listed.exists() else ["/"]
    return paths + [f"{path}/" for path in paths if path != "/"]


async def _page(request: web.Request) -> web.StreamResponse:
    return _file("index.html")


async def _asset(request: web.Request) -> web.StreamResponse:
    return _file(request.match_info["name"])


def _file(name: str) -> web.StreamResponse:
    path = STATIC / name
    if not path.is_file():
        raise web.HTTPNotFound
    headers = {
        "Cache-Control": "public, max-age=31536000, immutable"
        if _HASHED.search(name)
        else "no-cache"
    }
    if path.suffix in _TYPES:
        headers["Content-Type"] = _TYPES[path.suffix]
    return web.FileResponse(path, headers=headers)
