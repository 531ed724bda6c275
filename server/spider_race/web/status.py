"""What the server says of itself: health, metrics, and where friends can reach it."""

import asyncio

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from spider_race import metrics
from spider_race.store import Store, StoreError
from spider_race.web.answers import json_answer
from spider_race.web.reach import Reach

_PING_WITHIN = 2
_LAG_EVERY = 0.25


def routes(store: Store, reach: Reach) -> list[web.RouteDef]:
    async def health(request: web.Request) -> web.Response:
        try:
            await asyncio.wait_for(store.ping(), _PING_WITHIN)
        except TimeoutError:
            raise StoreError("The database does not answer.") from None
        return json_answer({"status": "ok"})

    async def report(request: web.Request) -> web.Response:
        metrics.TASKS.set(len(asyncio.all_tasks()))
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def where(request: web.Request) -> web.Response:
        return json_answer({"loopback": reach.loopback, "invite_origin": reach.friends})

    return [web.get("/healthz", health), web.get("/metrics", report), web.get("/api/server", where)]


async def watch_loop_lag() -> None:
    loop = asyncio.get_running_loop()
    while True:
        due = loop.time() + _LAG_EVERY
        await asyncio.sleep(_LAG_EVERY)
        metrics.LOOP_LAG.observe(max(0, loop.time() - due))
