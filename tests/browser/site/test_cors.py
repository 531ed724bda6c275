"""Another site's page, in a real browser, with and without ``--allow-origin``."""

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

CALL = """
async ([url, options]) => {
  const answer = await fetch(url, options).catch(() => null);
  if (!answer) return "blocked";
  const body = await answer.json().catch(() => null);
  return { status: answer.status, body };
}
"""


@pytest.fixture
async def club():
    """The port of a blank site."""

    async def blank(request):
        return web.Response(text="<!doctype html><title>Club</title>", content_type="text/html")

    app = web.Application()
    app.router.add_get("/", blank)
    async with TestServer(app) as site:
        yield site.port


async def test_only_an_allowed_site_makes_reads_and_deletes_a_room(start_server, open_page, club):
    server = await start_server("--allow-origin", f"http://club.test:{club}")
    page = await open_page(f"http://club.test:{club}")

    async def call(path, **options):
        return await page.evaluate(CALL, [f"http://race.test:{server.port}/api{path}", options])

    make = {"method": "POST", "headers": {"Content-Type": "application/json"}}
    made = (await call("/rooms", **make, body='{"title": "Friday"}'))["body"]
    room, key = f"/rooms/{made['room']}", {"Authorization": f"Bearer {made['host_key']}"}
    assert (await call(room))["body"]["title"] == "Friday"
    assert (await call(room, method="DELETE", headers=key))["status"] == 204
    assert (await call(room))["body"]["code"] == "no_such_room"

    await page.goto(f"http://other.test:{club}")
    assert await call("/rooms", **make) == await call("/server") == "blocked"


async def test_an_allowed_site_cannot_use_the_players_cookie(start_server, open_page, club):
    # Another port is the same site to a browser, which therefore does send the cookie.
    server = await start_server("--allow-origin", f"http://race.test:{club}")
    ours = f"http://race.test:{server.port}"
    page = await open_page(f"{ours}/how-to-play")

    async def call(path, **options):
        return await page.evaluate(CALL, [f"{ours}/api/players{path}", options])

    await call("", method="POST")
    [cookie] = await page.context.cookies()

    await page.goto(f"http://race.test:{club}")
    assert await call("/me", credentials="include") == "blocked"
    assert await call("/me", method="DELETE", credentials="include") == "blocked"
    await call("", method="POST", credentials="include")
    assert [kept["value"] for kept in await page.context.cookies()] == [cookie["value"]]
    sent = {"Origin": f"http://race.test:{club}", "Host": f"race.test:{server.port}"}
    sent["Cookie"] = f"{cookie['name']}={cookie['value']}"
    assert (await server.get("/api/players/me", sent)).status == 403

    await page.goto(f"{ours}/how-to-play")
    assert (await call("/me"))["status"] == 200
