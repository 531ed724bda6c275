"""Lets the pages of the sites that an operator allows call the HTTP routes."""

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

# Never Allow-Credentials: another site's page acts by the keys that it holds, not by our cookie.
_GRANTED = {
    "Access-Control-Allow-Methods": "GET, POST, PUT, PATCH, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, If-None-Match",
    "Access-Control-Expose-Headers": "Content-Disposition, ETag",
    "Access-Control-Max-Age": "600",
}


def allowing(origins: tuple[str, ...]) -> Middleware:
    @web.middleware
    async def cors(request: web.Request, handler: Handler) -> web.StreamResponse:
        origin = request.headers.get("Origin", "")
        if origin.lower() not in origins or not request.path.startswith("/api/"):
            return await handler(request)
        answer = web.Response(status=204) if request.method == "OPTIONS" else await handler(request)
        answer.headers.update({"Access-Control-Allow-Origin": origin, **_GRANTED})
        answer.headers.add("Vary", "Origin")
        return answer

    return cors
