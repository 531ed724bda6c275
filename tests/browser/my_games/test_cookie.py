"""The player's cookie in a real browser, over plain http, beside a site on another port."""

import asyncio

import msgpack
from aiohttp import web
from aiohttp.test_utils import TestServer
from playwright.async_api import expect

from spider_protocol import fetch_games
from tests.browser.room import button

FETCH = """
async ([url, method, mode]) => {
  const answer = await fetch(url, { method, mode, credentials: "include" });
  return mode === "no-cors" ? null : answer.json();
}
"""

JOIN = """
([url, frame]) => new Promise((resolve) => {
  const socket = Object.assign(new WebSocket(url), { binaryType: "arraybuffer" });
  socket.onopen = () => socket.send(new Uint8Array(frame));
  socket.onmessage = ({ data }) => resolve([...new Uint8Array(data)]);
})
"""


async def test_our_page_is_the_player_and_one_on_another_port_is_not(start_server, open_page):
    async def blank(request):
        return web.Response(
            text="<!doctype html><title>Next door</title>", content_type="text/html"
        )

    app = web.Application()
    app.router.add_get("/", blank)
    async with TestServer(app) as neighbour:
        theirs = f"http://lan.test:{neighbour.port}"
        server = await start_server("--allow-origin", theirs)
        ours, room = f"http://lan.test:{server.port}", await server.create_room()
        join = {"type": "join", "protocol": 2, "room": room.code, "role": "player", "name": "Red"}
        frame = list(msgpack.packb({**join, "cookie": True}))

        async def seat():
            answer = await page.evaluate(JOIN, [f"ws://lan.test:{server.port}/ws", frame])
            return msgpack.unpackb(bytes(answer))["you"]

        page = await open_page(f"{ours}/how-to-play")
        made = await page.evaluate(FETCH, ["/api/players", "POST", "same-origin"])
        mine = await seat()
        assert await page.evaluate("document.cookie") == ""

        await page.goto(theirs)
        assert await seat() != mine
        await page.evaluate(FETCH, [f"{ours}/api/players", "POST", "no-cors"])

        await page.goto(f"{ours}/how-to-play")
        await page.evaluate("localStorage.clear()")
        assert await seat() == mine
        games = await fetch_games(server.url, made["player_key"])
        assert [listed.seat for listed in games.rooms] == [mine]


async def test_two_first_tabs_make_one_player(server, open_page):
    lan, made = f"http://lan.test:{server.port}", []
    first = await open_page(lan)
    second = await first.context.new_page()
    await second.goto(lan)

    async def slowly(route):
        made.append(route)
        await asyncio.sleep(1)
        await route.continue_()

    await first.context.route("**/api/players", slowly)
    for tab in (tabs := (first, second)):
        await expect(button(tab, "Play now")).to_be_visible()
    await asyncio.gather(*(button(t, "Play now").dispatch_event("click") for t in tabs))
    for tab in tabs:
        await tab.wait_for_url("**/r/*")
    games = await first.evaluate(FETCH, ["/api/players/me", "GET", "same-origin"])
    assert (len(made), len(games["rooms"])) == (1, 2)
