"""The manual's tunnel, with Caddy on loopback sending the headers that Tailscale Funnel sends."""

import asyncio
import re
import ssl
from contextlib import closing
from http.client import HTTPSConnection

import pytest
from playwright.async_api import expect

from tests.browser.room import button, seat, sit, with_friends
from tests.browser.table import Table
from tests.support import markdown
from tests.support.certificates import self_signed
from tests.support.server.caddy import caddy_before
from tests.support.server.ports import free_port

RECIPE = markdown.section(markdown.read("docs/first-steps/internet.md"), "Through a tunnel")

FUNNEL = """
https://:{port} {{
    tls {folder}/server.crt {folder}/server.key
    reverse_proxy 127.0.0.1:{behind} {{
        header_up Host {{hostport}}
        header_up X-Forwarded-Host {{hostport}}
        header_up X-Forwarded-Proto https
        header_up X-Forwarded-For {{remote_host}}
    }}
}}
"""


@pytest.fixture
async def tunnel(start_server, tmp_path):
    """The recipe's server, on which an address may have three rooms, and its public port."""
    port = free_port()
    flags = re.search(r"spider-race serve (.*)", RECIPE)[1]
    flags = re.sub(r"https://\S+", f"https://laptop.test:{port}", flags)
    server = await start_server(*flags.split(), "--per-address", "3")
    self_signed(tmp_path, "DNS:laptop.test,IP:127.0.0.1")
    funnel = FUNNEL.format(port=port, folder=tmp_path, behind=server.port)
    async with caddy_before([server], tmp_path, funnel):
        yield server, port
    assert "proxy not trusted" not in server.log


async def test_friends_race_by_the_public_link_and_keep_a_secure_cookie(tunnel, open_page):
    server, port = tunnel
    red = await open_page(f"https://laptop.test:{port}", ignore_https_errors=True)
    await with_friends(red)
    link = await red.get_by_label("Invite link").input_value()
    public, _, code = link.partition("/r/")
    assert public == f"https://laptop.test:{port}"

    blue = await sit(await open_page(link, ignore_https_errors=True), "Blue")
    await expect(blue.locator("[property='og:url']")).to_have_attribute("content", link)
    [cookie] = await blue.context.cookies()
    assert (cookie["domain"], cookie["secure"], cookie["httpOnly"]) == ("laptop.test", True, True)
    await blue.evaluate("localStorage.clear(); sessionStorage.clear()")
    await blue.reload()
    await expect(seat(blue, "Blue")).to_contain_text("you")

    at_home = await open_page(f"{server.url}/r/{code}/watch")
    await expect(at_home.get_by_label("Invite link")).to_have_value(link)
    await at_home.close()
    await button(red, "Start race").click()
    for page in (red, blue):
        await Table(page).wait()


async def test_each_visitor_has_limits_of_their_own_and_no_metrics(tunnel, tmp_path):
    server, port = tunnel
    tls = ssl.create_default_context(cafile=tmp_path / "server.crt")

    def ask(visitor, method="POST", path="/api/rooms"):
        link = HTTPSConnection("127.0.0.1", port, source_address=(visitor, 0), context=tls)
        with closing(link):
            link.request(method, path, headers={"X-Forwarded-For": "192.0.2.1"})
            return link.getresponse().status

    visitors = ["127.0.0.2"] * 4 + ["127.0.0.3"]
    assert [await asyncio.to_thread(ask, who) for who in visitors] == [201, 201, 201, 429, 201]
    assert await asyncio.to_thread(ask, "127.0.0.3", "GET", "/metrics") == 404
    assert (await server.get("/metrics")).status == 200
