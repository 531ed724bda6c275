"""What someone is typing when a race starts."""

import contextlib

import pytest
from playwright.async_api import expect

from spider_protocol import join, notices, requests
from tests.browser.room import button, host, seat
from tests.browser.table import Table


@pytest.fixture
async def lobby(server, open_page):
    """Return a way to seat a host's page beside a second host, who can start the race."""
    async with contextlib.AsyncExitStack() as stack:

        async def enter(size=(1366, 768), **settings):
            room = await server.create_room(**settings)
            page = await host(open_page, room, size=size)
            return page, await stack.enter_async_context(join(room.url, "Blue", key=room.host_key))

        yield enter


@pytest.mark.parametrize("size", [(1366, 768), (900, 700)])
async def test_a_chat_line_goes_on_over_the_start_and_plays_no_key(lobby, size):
    page, blue = await lobby(size)
    await page.get_by_label("Message", exact=True).press_sequentially("wait, ")
    await blue.send(requests.Start())
    table = await Table(page).wait()
    await page.keyboard.type("hold 1 sec")
    await page.keyboard.press("Enter")
    assert (await blue.wait_for(notices.Chat)).line.text == "wait, hold 1 sec"
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await expect(table.moves).to_have_text("0")
    await page.keyboard.press("Escape")
    await table.deal("d")
    await expect(table.moves).to_have_text("1")


async def test_letters_typed_in_the_countdown_are_kept(lobby):
    page, blue = await lobby(countdown=3)
    await page.get_by_label("Message", exact=True).press_sequentially("ho")
    await blue.send(requests.Start())
    await expect(page.get_by_role("heading", name="Get ready")).to_be_visible()
    await page.keyboard.type("l")
    table = await Table(page).wait()
    await page.keyboard.type("d on")
    await page.keyboard.press("Enter")
    assert (await blue.wait_for(notices.Chat)).line.text == "hold on"
    await table.deal("d")
    await expect(table.moves).to_have_text("1")


async def test_one_who_has_finished_typing_can_play_by_key_at_once(lobby):
    page, blue = await lobby()
    await page.get_by_label("Message", exact=True).focus()
    await blue.send(requests.Start())
    table = await Table(page).wait()
    await page.keyboard.press("1")
    await expect(table.root.locator(".picked")).to_have_count(1)
    await table.deal("d")
    await expect(table.moves).to_have_text("1")


async def test_a_half_typed_name_stays_open(lobby):
    page, blue = await lobby()
    await button(seat(page, "Blue"), "Manage Blue").click()
    await button(page, "Rename").click()
    await page.get_by_label("New name").fill("Gol")
    await blue.send(requests.Start())
    await expect(page.locator(".race")).to_be_visible()
    await page.keyboard.type("d")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("list", name="Standings").first).to_contain_text("Gold")
    await expect(Table(page).moves).to_have_text("0")
