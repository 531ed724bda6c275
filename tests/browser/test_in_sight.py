"""A refusal, a wait and a result can be seen, on the smallest phone too."""

import asyncio

import pytest
from playwright.async_api import expect

from spider_protocol import join, requests
from tests.browser.room import GAME, button, heading, host, play_on, sit

PHONE = {"size": (360, 640), "touch": True}

UNCOVERED = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  const at = (top) => element.contains(document.elementFromPoint(x + width / 2, top));
  return at(y + 2) && at(y + height - 2);
}"""

BROKEN_WORDS = """(element) => [...element.querySelectorAll("h1, p")].flatMap(({ firstChild }) =>
  [...(firstChild.data ?? "").matchAll(/\\S+/g)].flatMap(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(firstChild, index);
    range.setEnd(firstChild, index + word.length);
    return range.getClientRects().length > 1 ? word : [];
  }))"""


async def assert_in_sight(page, text):
    said = page.get_by_role("alert").filter(has_text=text).last
    await expect(said).to_be_in_viewport(ratio=1)
    await page.wait_for_function(UNCOVERED, arg=await said.element_handle())


async def test_a_form_shows_its_refusal_each_time_wherever_it_is_scrolled_to(
    server, proxy, open_page
):
    room = await server.create_room()
    page = await host(open_page, room, url=proxy.url_of(room), **PHONE)
    await button(page, "Change rules").click()
    await page.get_by_role("radio", name="Quick").check()
    proxy.cut()
    await expect(page.get_by_text("Offline. Reconnecting…")).to_be_attached()
    for _ in range(2):
        await page.get_by_role("dialog").evaluate("(dialog) => dialog.scrollTo(0, 0)")
        await button(page, "Save").click()
        await assert_in_sight(page, "You are offline")


async def test_the_home_page_shows_a_refusal_that_is_below_the_screen(proxy, open_page):
    page = await open_page(proxy.url, size=(360, 480))
    await button(page, "With friends").click()
    await page.get_by_label("Your name").fill("Red")
    proxy.cut()
    await page.get_by_role("button", name="Race live").click()
    await assert_in_sight(page, "not answering")


async def test_a_switch_that_was_refused_goes_back(server, proxy, open_page):
    room = await server.create_room()
    page = await host(open_page, room, url=proxy.url_of(room))
    await sit(await open_page(room.url), "Blue")
    await expect(page.get_by_label("Lock the room")).to_be_visible()
    proxy.cut()
    await expect(page.get_by_text("Offline. Reconnecting…")).to_be_visible()
    await page.get_by_label("Lock the room").click()
    await expect(page.get_by_text("You are offline")).to_be_visible()
    await expect(page.get_by_label("Lock the room")).not_to_be_checked()


async def test_a_room_that_waits_for_the_network_says_so(server, proxy, open_page):
    room = await server.create_room()
    page = await host(open_page, room, url=proxy.url_of(room))
    await page.get_by_role("link", name="Spider Race").first.click()
    await expect(button(page, "Play now")).to_be_visible()
    proxy.go_silent()
    await page.go_back()
    await expect(page.get_by_text("Waiting for the network…")).to_be_visible()


@pytest.mark.parametrize("file", ["HowToPlay-*.js", "lazy-*.css"])
async def test_a_screen_that_waits_for_its_files_says_so(server, open_page, file):
    page = await open_page(server.url)
    held = asyncio.get_running_loop().create_future()
    await page.route(f"**/static/{file}", lambda route: held.set_result(route))
    await page.get_by_role("link", name="How to play").first.click()
    await expect(page.get_by_text("Waiting for the network…")).to_be_visible()
    await (await held).continue_()
    await expect(heading(page)).to_have_text("How to play")


@pytest.mark.parametrize(
    ("name", "locale"),
    [("Wolfgangamadeus", "en"), ("Bartholomew", "es"), ("MaximilianWolfgangMuller", "de")],
)
async def test_a_phone_breaks_no_word_of_a_result_and_the_medal_stays_round(
    server, open_page, name, locale
):
    room = await server.create_room(cards=GAME["cards"])
    async with (
        join(room.url, role="spectator", key=room.host_key) as organiser,
        join(room.url, name) as winner,
        join(room.url, "Konstantinopoulos"),
    ):
        await organiser.send(requests.Start())
        await winner.until(lambda: winner.playing)
        await play_on(winner, 2)
        await organiser.send(requests.End())
        page = await open_page(f"{room.url}/watch", locale=locale, **PHONE)
        await expect(heading(page)).to_contain_text(name)
    await page.evaluate("document.fonts.ready")
    assert await page.locator(".outcome-words").evaluate(BROKEN_WORDS) == []
    assert await page.evaluate("document.documentElement.scrollWidth") == 360
    medal = await page.locator(".medal p").bounding_box()
    figure = await page.locator(".medal b").bounding_box()
    assert medal["width"] == pytest.approx(medal["height"], abs=1)
    assert figure["width"] < medal["width"] - 8
