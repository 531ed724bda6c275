"""Putting the routes together, with what they share."""

from aiohttp import web

from spider_race.history.tables import Tables
from spider_race.rosters.process import Reader
from spider_race.runtime import Hub
from spider_race.runtime.turns import Places
from spider_race.web.guard import GUARD, Access, Guard
from spider_race.web.middleware import add_headers, in_turns, preflights, refusals
from spider_race.web.own_address import OwnAddress
from spider_race.web.routes import (
    devices,
    history,
    operator,
    pages,
    players,
    rooms,
    rosters,
    status,
    today,
)
from spider_race.web.routes.call import HUB
from spider_race.web.routes.on_behalf import ON_BEHALF, OnBehalf
from spider_race.web.routes.room_cache import ROOMS, RoomCache
from spider_race.web.sockets.joining import JoinRoom, Sockets


def make_app(hub: Hub, join_room: JoinRoom, access: Access, address: OwnAddress) -> web.Application:
    app = web.Application(middlewares=[in_turns(hub.turns), preflights, refusals, pages.mistyped])
    app[HUB], app[GUARD] = hub, Guard(access, hub)
    app[ROOMS], app[ON_BEHALF] = RoomCache(hub), OnBehalf(join_room, hub.turns)
    app[status.HEALTH], app[status.OWN_ADDRESS] = status.Health(), address
    app[today.TALLIES], app[today.ENTERING] = today.Tallies(hub), Places(1)
    app[history.TABLES], app[rosters.READER] = Tables(hub.store), Reader()

    sockets = Sockets(join_room, app[GUARD], hub.turns)
    app.router.add_get("/ws", sockets.handle)
    for family in (rooms, devices, players, history, rosters, operator, status):
        app.add_routes(family.route)
    if hub.policy.today:
        app.add_routes(today.route)
    app.add_routes(pages.routes())

    app.on_response_prepare.append(add_headers)
    app.on_shutdown.append(sockets.close_all)
    hub.keep(app[GUARD].keep_tidying())
    hub.keep(status.watch_loop_lag())
    return app
