"""Every screen of the shell passes axe in both themes, and fits a phone."""

import pytest
from playwright.async_api import expect

from spider_protocol import join, requests
from tests.browser.room import GAME, button, heading, say, seat, sit
from tests.browser.table import Table
from tests.support.browser import assert_accessible
from tests.support.games import play


async def check(page):
    await assert_accessible(page)
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")


async def check_dialog(page, opener):
    await button(page, opener).click()
    await expect(page.get_by_role("dialog")).to_be_visible()
    await check(page)
    await page.keyboard.press("Escape")
    await expect(button(page, opener)).to_be_focused()


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("size", [(360, 640), (1366, 768)], ids=["phone", "laptop"])
async def test_every_screen_is_accessible(server, open_page, theme, size):
    origin = f"http://lan.test:{server.port}"
    page = await open_page(origin, size=size, color_scheme=theme)
    await expect(page.locator("html")).to_have_attribute("data-theme", theme)
    await page.get_by_label("Rules").select_option("custom")
    await expect(page.get_by_label("Seed")).to_be_visible()
    await check(page)
    await check_dialog(page, "With friends")

    await page.goto(f"{origin}/r/NOPE")
    await expect(heading(page)).to_have_text("No such room")
    await check(page)

    room = await server.create_room(cards=GAME["cards"], countdown=60, title="W" * 80)
    await page.goto(f"{origin}/r/{room.code}#host={room.host_key}")
    await expect(page.get_by_label("Your name")).to_be_focused()
    await check(page)

    await sit(page, "Red")
    rival = "W" * 40
    async with join(room.url, rival, key=room.host_key) as client:
        await button(page, "Add bot").click()
        await expect(seat(page, "Match bot")).to_be_visible()
        await say(page, "W" * 200)
        await check(page)
        for opener in ("Change rules", "More links", "Manage Match bot", "Leave"):
            await check_dialog(page, opener)

        await button(page, "Start race").click()
        await expect(heading(page)).to_have_text("Get ready")
        await check(page)

        for request in (requests.End(), requests.Configure({"countdown": 0}), requests.Start()):
            await client.send(request)
        await Table(page).wait()
        await client.until(lambda: client.playing)
        await play(client, GAME["actions"])
        await expect(page.get_by_role("timer")).to_contain_text("Left to finish")
        await check(page)
        await check_dialog(page, "Room menu")

        await client.send(requests.End())
        await expect(heading(page)).to_have_text(f"{rival} wins")
        await expect(page.get_by_role("img", name="Progress chart")).to_be_visible()
        await check(page)


async def test_a_chosen_theme_outlasts_a_reload(server, open_page):
    page = await open_page(server.url, color_scheme="light")
    await button(page, "Dark theme").click()
    await page.reload()
    await expect(page.locator("html")).to_have_attribute("data-theme", "dark")
