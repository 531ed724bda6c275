"""Lets the pages of the sites that an operator allows call the HTTP routes."""

from aiohttp import web
from aiohttp.typedefs import Handler

# Never Allow-Credentials: another site's page acts by the keys that it holds, not by our cookie.
_GRANTED = {
    "Access-Control-Allow-Methods": "GET, POST, PUT, PATCH, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, If-None-Match",
    "Access-Control-Expose-Headers": "Content-Disposition, ETag",
    "Access-Control-Max-Age": "600",
}


class Cors:
    def __init__(self, origins: tuple[str, ...]) -> None:
        self._origins = origins

    @web.middleware
    async def preflights(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.method == "OPTIONS" and self._allows(request):
            return web.Response(status=204)
        return await handler(request)

    async def add_headers(self, request: web.Request, answer: web.StreamResponse) -> None:
        """Not in the middleware, since an answer that is sent in parts has gone by then."""
        if self._allows(request):
            answer.headers.update(_GRANTED)
            answer.headers["Access-Control-Allow-Origin"] = request.headers["Origin"]
            answer.headers.add("Vary", "Origin")

    def _allows(self, request: web.Request) -> bool:
        origin = request.headers.get("Origin")
        return bool(origin and origin.lower() in self._origins and request.path.startswith("/api/"))
