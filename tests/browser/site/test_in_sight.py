"""A refusal and a wait can be seen, on the smallest phone too."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.room import SMALL_PHONE, button, heading, host, sit

UNCOVERED = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  const at = (top) => element.contains(document.elementFromPoint(x + width / 2, top));
  return at(y + 2) && at(y + height - 2);
}"""


async def assert_in_sight(page, text):
    said = page.get_by_role("alert").filter(has_text=text).last
    await expect(said).to_be_in_viewport(ratio=1)
    await page.wait_for_function(UNCOVERED, arg=await said.element_handle())


async def test_a_form_shows_its_refusal_each_time_wherever_it_is_scrolled_to(
    server, proxy, open_page
):
    room = await server.create_room()
    page = await host(open_page, room, url=proxy.url_of(room), **SMALL_PHONE)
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
