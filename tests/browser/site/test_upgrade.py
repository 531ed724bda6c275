"""Pages across an upgrade of the server, and in a browser that is too old."""

import re
import shutil

import pytest
from playwright.async_api import expect

from spider_web import STATIC
from tests.browser.room import button, heading
from tests.support.server.caddy import caddy_before


@pytest.fixture
def next_release(tmp_path):
    """The environment of a server whose bundle has other hashes throughout."""
    package = tmp_path / "release" / "spider_web"
    shutil.copytree(STATIC.parent, package, ignore=shutil.ignore_patterns("*.gz"))

    def renamed(text):
        return re.sub(r"-([A-Z0-9]{8})\.(js|css)\b", lambda m: f"-{m[1][::-1]}.{m[2]}", text)

    for path in list((package / "static").iterdir()):
        if path.suffix in {".js", ".css", ".html"}:
            path.write_text(renamed(path.read_text("utf-8")), "utf-8")
            path.rename(path.with_name(renamed(path.name)))
    return {"PYTHONPATH": str(package.parent)}


async def bundle(page):
    return await page.locator("script[type=module]").get_attribute("src")


async def test_pages_load_while_the_nodes_behind_caddy_have_different_bundles(
    open_page, server, start_server, next_release, tmp_path
):
    nodes = [server, await start_server(env=next_release)]
    async with caddy_before(nodes, tmp_path) as front:
        for _ in range(4):
            page = await open_page(f"{front.url}/how-to-play")
            await expect(heading(page)).to_have_text("How to play")
            await page.context.close()
        missing = await open_page()
        assert (await missing.goto(f"{front.url}/static/gone-AAAAAAAA.js")).status == 404


async def test_a_tab_left_open_over_an_upgrade_reloads_for_a_later_screen(
    open_page, start_server, next_release
):
    old = await start_server()
    page = await open_page(old.url)
    await expect(button(page, "Play now")).to_be_visible()
    before = await bundle(page)
    await old.stop()
    old.env = next_release
    await old.start()
    await page.get_by_role("link", name="How to play").click()
    await expect(heading(page)).to_have_text("How to play")
    assert await bundle(page) != before


async def test_a_screen_that_cannot_be_fetched_offline_does_not_cost_the_page(open_page, server):
    page = await open_page(server.url)
    await expect(button(page, "Play now")).to_be_visible()
    await page.context.set_offline(True)
    async with page.expect_event("requestfailed", lambda asked: asked.url == f"{server.url}/"):
        await page.get_by_role("link", name="How to play").click()
    await page.go_back()
    await expect(button(page, "Play now")).to_be_visible()


async def test_a_browser_that_is_too_old_is_told_so(open_page, server):
    page = await open_page()
    await page.add_init_script("delete AbortSignal.timeout")
    await page.goto(server.url)
    await expect(page.get_by_text("This browser is too old")).to_be_visible()
    await expect(page.locator("#app")).to_be_empty()
