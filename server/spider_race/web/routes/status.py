"""What the server says of itself: health, metrics, where friends reach it, and what it keeps."""

import asyncio
import logging

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from spider_race import metrics
from spider_race.runtime import BROKEN, Hub
from spider_race.store import StoreError
from spider_race.web.own_address import OwnAddress
from spider_race.web.routes.call import Call, Routes

log = logging.getLogger(__name__)

_PING_WITHIN = 2
_LAG_EVERY = 0.25


class Health:
    """A load balancer asks every second, so only a change is logged."""

    _fault: str | None = None

    async def check(self, hub: Hub) -> None:
        try:
            if hub.broken.is_set():
                raise StoreError(BROKEN)
            await asyncio.wait_for(hub.store.ping(), _PING_WITHIN)
        except (StoreError, TimeoutError) as error:
            cause = str(error) or "The database does not answer."
            if cause != self._fault:
                log.error("unhealthy", extra={"cause": cause})
            self._fault = cause
            raise StoreError(cause) from None
        if self._fault:
            log.info("healthy again")
        self._fault = None


HEALTH = web.AppKey("health", Health)
OWN_ADDRESS = web.AppKey("own address", OwnAddress)

route = Routes()


@route("GET", "/healthz")
async def health(call: Call) -> object:
    await call.app[HEALTH].check(call.hub)
    return {"status": "ok"}


@route("GET", "/metrics")
async def report(call: Call) -> web.Response:
    if "X-Forwarded-For" in call.request.headers:  # What a proxy or a tunnel brings is the public.
        raise web.HTTPNotFound
    metrics.TASKS.set(len(asyncio.all_tasks()))
    return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})


@route("GET", "/api/server")
async def about(call: Call) -> object:
    address, contact = call.app[OWN_ADDRESS], call.guard.access.contact
    told = {"loopback": address.loopback, "invite_origin": address.friends, "contact": contact}
    return {**told, "today": call.hub.policy.today}


@route("GET", "/api/server/retention")
async def retention(call: Call) -> object:
    policy = call.hub.policy
    return {"keep_unraced": policy.keep_unraced, "keep_raced": policy.keep_raced}


async def watch_loop_lag() -> None:
    loop = asyncio.get_running_loop()
    while True:
        due = loop.time() + _LAG_EVERY
        await asyncio.sleep(_LAG_EVERY)
        metrics.LOOP_LAG.observe(max(0, loop.time() - due))
