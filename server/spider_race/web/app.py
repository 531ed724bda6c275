"""Putting the routes together."""

import asyncio

from aiohttp import web

from spider_race.runtime import Hub
from spider_race.web import answers, middleware
from spider_race.web.cors import Cors
from spider_race.web.guard import Access, Guard
from spider_race.web.own_address import OwnAddress
from spider_race.web.routes import pages, status
from spider_race.web.routes.history import History
from spider_race.web.routes.operator import Operator
from spider_race.web.routes.players import Players
from spider_race.web.routes.rooms import Api
from spider_race.web.routes.rosters import Rosters
from spider_race.web.routes.today import TodayRoutes
from spider_race.web.sockets.joining import Door, Sockets

# More often than an empty room leaves memory, so that the guard sees each room that was joined.
_TIDY_EVERY = 30


def make_app(hub: Hub, door: Door, access: Access, reach: OwnAddress) -> web.Application:
    guard = Guard(access, hub)
    sockets = Sockets(door, guard, hub.turns)

    async def tidy() -> None:
        while True:
            await asyncio.sleep(_TIDY_EVERY)
            guard.tidy()

    async def close_sockets(app: web.Application) -> None:
        sockets.close_all()

    api, cors = Api(hub, guard), Cors(access.origins)
    middlewares = [
        middleware.in_turns(hub.turns),
        cors.preflights,
        answers.refusals,
        pages.mistyped,
    ]
    app = web.Application(middlewares=middlewares)
    app.add_routes([web.get("/ws", sockets.handle), *api.routes()])
    app.add_routes([*Players(hub, door, guard).routes(), *History(hub, guard).routes()])
    if hub.policy.today:
        app.add_routes(TodayRoutes(hub, door, guard).routes())
    app.add_routes(Rosters(guard).routes())
    app.add_routes(Operator(hub, guard).routes())
    app.add_routes([*status.routes(hub, reach, access.contact), *pages.routes(api, guard)])
    app.on_response_prepare.extend([answers.add_headers, cors.add_headers])
    app.on_shutdown.append(close_sockets)
    hub.keep(tidy())
    hub.keep(status.watch_loop_lag())
    return app
