"""What the server says of itself: health, metrics, where friends reach it, and what it keeps."""

import asyncio
import logging

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from spider_race import metrics
from spider_race.runtime import BROKEN, Hub
from spider_race.store import StoreError
from spider_race.web.answers import json_answer
from spider_race.web.own_address import OwnAddress

log = logging.getLogger(__name__)

_PING_WITHIN = 2
_LAG_EVERY = 0.25


def routes(hub: Hub, reach: OwnAddress, contact: str | None) -> list[web.RouteDef]:
    failing_from: str | None = None

    async def health(request: web.Request) -> web.Response:
        nonlocal failing_from
        try:
            if hub.broken.is_set():
                raise StoreError(BROKEN)
            await asyncio.wait_for(hub.store.ping(), _PING_WITHIN)
        except (StoreError, TimeoutError) as error:
            cause = str(error) or "The database does not answer."
            # A load balancer asks every second, so only a change is logged.
            if cause != failing_from:
                log.error("unhealthy", extra={"cause": cause})
            failing_from = cause
            raise StoreError(cause) from None
        if failing_from:
            log.info("healthy again")
        failing_from = None
        return json_answer({"status": "ok"})

    async def report(request: web.Request) -> web.Response:
        if "X-Forwarded-For" in request.headers:  # What a proxy or a tunnel brings is the public.
            raise web.HTTPNotFound
        metrics.TASKS.set(len(asyncio.all_tasks()))
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def about(request: web.Request) -> web.Response:
        told = {"loopback": reach.loopback, "invite_origin": reach.friends, "contact": contact}
        return json_answer({**told, "today": hub.policy.today})

    async def retention(request: web.Request) -> web.Response:
        policy = hub.policy
        return json_answer({"keep_unraced": policy.keep_unraced, "keep_raced": policy.keep_raced})

    return [
        web.get("/healthz", health),
        web.get("/metrics", report),
        web.get("/api/server", about),
        web.get("/api/server/retention", retention),
    ]


async def watch_loop_lag() -> None:
    loop = asyncio.get_running_loop()
    while True:
        due = loop.time() + _LAG_EVERY
        await asyncio.sleep(_LAG_EVERY)
        metrics.LOOP_LAG.observe(max(0, loop.time() - due))
