"""The chat: who may speak in it, and that what they say stays text."""

import re

from playwright.async_api import expect

from spider_protocol import join, requests
from tests.browser.organiser import as_organiser
from tests.browser.room import (
    button,
    host,
    say,
    seat,
    sit,
)


async def test_names_and_chat_stay_text(server, open_page):
    room, markup = await server.create_room(), "<img src=x onerror=alert(1)> 蜘蛛"
    page = await host(open_page, room)
    async with join(room.url, markup) as rival:
        await rival.send(requests.Say(markup))
        await expect(page.get_by_role("log")).to_contain_text(f"{markup} {markup}")
        await expect(seat(page, markup)).to_be_visible()
    await expect(page.locator("main img")).to_have_count(0)


async def test_a_spectator_keeps_their_name_and_mute_and_the_chat_can_be_closed(server, open_page):
    room = await server.create_room()
    red, page = await host(open_page, room), await open_page(f"{room.url}/watch")
    await say(page, "Boo")
    await expect(red.get_by_role("log")).to_contain_text(re.compile(r"Spectator \d+"))
    await page.keyboard.press("Escape")
    await expect(page.get_by_label("Message", exact=True)).not_to_be_focused()
    await red.get_by_label("Who may chat").select_option("Players")
    await expect(page.get_by_placeholder("The chat is closed")).to_be_disabled()
    blue = await sit(await open_page(room.url), "Blue")
    await red.get_by_label("Who may chat").select_option("Hosts")
    await expect(blue.get_by_placeholder("The host has closed the chat")).to_be_disabled()
    await red.get_by_label("Who may chat").select_option("Everyone")
    await red.get_by_role("log").get_by_role("button", name="Mute").click()
    await button(red.get_by_role("dialog"), "Mute").click()

    await page.reload()
    await expect(page.get_by_placeholder("The host has muted you")).to_be_disabled()


async def test_a_muted_player_cannot_chat_as_a_spectator(server, open_page):
    room = await server.create_room()
    page = await sit(await open_page(room.url), "Blue")
    async with as_organiser(room) as red:
        await red.send(requests.Mute(*red.members, muted=True))
        await expect(page.get_by_placeholder("The host has muted you")).to_be_visible()
    await page.goto(f"{room.url}/watch")
    await expect(page.get_by_placeholder("The host has muted you")).to_be_disabled()
