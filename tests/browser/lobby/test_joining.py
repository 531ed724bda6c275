"""Getting into a room, and every way of being turned away."""

from contextlib import AsyncExitStack

from playwright.async_api import expect

from spider_protocol import join, notices, requests
from spider_protocol.limits import MAX_PLAYERS
from tests.browser.room import (
    button,
    crowd,
    heading,
    host,
    seat,
    sit,
)
from tests.support.proxy import Proxy


async def test_a_name_and_recent_rooms_are_remembered(server, open_page):
    first, second = await server.create_room(title="Friday"), await server.create_room()
    page = await sit(await open_page(first.url), "Red")
    await page.get_by_role("link", name="Spider Race").click()
    await page.get_by_label("Room code or link").fill(f" {second.code.lower()} ")
    await button(page, "Join").click()
    await expect(heading(page)).to_have_text(f"Room {second.code}")
    await expect(page.get_by_label("Your name")).to_have_value("Red")

    await page.go_back()
    await page.get_by_role("link", name="Friday").click()
    await expect(seat(page, "Red")).to_contain_text("you")


async def test_an_unknown_room_offers_to_try_another_code(server, open_page):
    room, page = await server.create_room(), await open_page(f"{server.url}/r/NOPE")
    await expect(heading(page)).to_have_text("No such room")
    await page.get_by_label("Room code or link").fill(f"Join us at {room.url}")
    await button(page, "Join").click()
    await sit(page, "Red")


async def test_a_room_that_fills_up_meanwhile_can_still_be_watched(server, open_page):
    room = await server.create_room()
    page = await open_page(room.url)
    await page.get_by_label("Your name").fill("Red")
    async with AsyncExitStack() as stack:
        await crowd(stack, room, (f"Player {n}" for n in range(MAX_PLAYERS)))
        await button(page, "Take a seat").click()
        await expect(heading(page)).to_have_text("This room is full")
        await page.get_by_role("link", name="Watch").click()
        await expect(seat(page, "Player")).to_have_count(MAX_PLAYERS)


async def test_a_name_that_the_server_refuses_can_be_changed(server, open_page):
    page = await open_page((await server.create_room()).url)
    await page.get_by_label("Your name").fill("\u202e")
    await button(page, "Take a seat").click()
    await expect(page.get_by_role("alert")).to_contain_text("name")
    await sit(page, "Red")


async def test_a_bad_link_does_not_cost_a_good_seat(server, open_page):
    room = await server.create_room()
    page = await host(open_page, room)
    for secret in ("host", "token", "caster"):
        await page.goto(f"{room.url}#{secret}=mistyped")
        await expect(heading(page)).to_have_text("That link no longer works")
        await page.get_by_role("link", name="Join again").click()
        await expect(seat(page, "Red")).to_contain_text("you, host")


async def test_an_organiser_who_tries_a_personal_link_does_not_promote_it(server, open_page):
    room = await server.create_room(format="series")
    async with join(room.url, role="spectator", key=room.host_key) as organiser:
        await organiser.send(requests.Enrol(("Red",)))
        (link,) = (await organiser.wait_for(notices.Links)).links
    page = await open_page(f"{room.url}/watch#host={room.host_key}")
    await expect(page).to_have_url(room.url)
    await page.goto(f"{room.url}#token={link.token}")
    await expect(page).to_have_url(room.url)
    await page.reload()
    await expect(button(page, "Leave")).to_be_visible()
    async with join(room.url, role="spectator") as watcher:
        assert not watcher.members[link.id].host


async def test_a_page_waits_for_a_server_that_is_away(server, open_page):
    room = await server.create_room()
    async with Proxy(server) as proxy:
        page = await open_page(proxy.url)
        await page.get_by_label("Room code or link").fill(room.code)
        proxy.cut()
        await button(page, "Play now").click()
        await expect(page.get_by_role("alert")).to_have_text("The server is not answering.")
        await button(page, "Join").click()
        await expect(heading(page)).to_have_text("The server is away")
        proxy.restore()
        await sit(page, "Red")
