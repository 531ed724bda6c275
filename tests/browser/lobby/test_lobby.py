"""The lobby: inviting, the rules, and what its host can do."""

import re

from playwright.async_api import expect

from spider_protocol import join
from tests.browser.room import (
    agree,
    button,
    heading,
    host,
    say,
    seat,
    sit,
    with_friends,
)


async def pasted(page):
    """Return what is on the clipboard. On plain http only pasting can tell."""
    field = await page.evaluate_handle("document.body.appendChild(document.createElement('input'))")
    await field.focus()
    await page.keyboard.press("ControlOrMeta+V")
    return await field.input_value()


def rule(page, name):
    return page.locator(".rules dl > div").filter(has_text=name).locator("dd")


async def test_making_a_room_copies_its_link_over_plain_http(server, open_page):
    origin = f"http://lan.test:{server.port}"
    page = await open_page(origin)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    await page.reload()
    assert await page.evaluate("[isSecureContext, !!navigator.clipboard]") == [False, False]

    await page.get_by_label("Rules").select_option("custom")
    await page.get_by_role("radio", name="Safe").check()
    await with_friends(page)
    await expect(page.get_by_text("Invite link copied")).to_be_visible()
    assert re.fullmatch(rf"{origin}/r/\w+", page.url)
    assert await pasted(page) == page.url
    await expect(page.get_by_role("img", name=f"QR code of {page.url}")).to_be_visible()
    await expect(rule(page, "Undo")).to_have_text("safe")
    assert all(url.startswith((origin, "data:")) for url in asked)


async def test_on_loopback_the_lobby_says_what_to_run_instead(server, open_page):
    page = await host(open_page, await server.create_room())
    await expect(page.get_by_text("works only on this computer")).to_contain_text("make party")


async def test_a_host_on_localhost_invites_by_the_address_that_friends_can_open(server, open_page):
    room, page = await server.create_room(), await open_page()
    answer = {"loopback": False, "invite_origin": "http://lan.test:8080"}
    await page.route("**/api/server", lambda route: route.fulfill(json=answer))
    await page.goto(f"{room.url}/watch")
    link = f"http://lan.test:8080/r/{room.code}"
    await expect(page.get_by_label("Invite link")).to_have_value(link)
    await expect(page.get_by_role("img", name=f"QR code of {link}")).to_be_visible()


async def test_the_host_changes_the_rules_for_everyone(server, open_page):
    room = await server.create_room()
    red, blue = await host(open_page, room), await sit(await open_page(room.url), "Blue")
    assert red.url == room.url, "The host's key stayed in the address."
    await expect(button(blue, "Change rules")).to_have_count(0)
    await button(red, "Change rules").click()
    await red.get_by_label("Four").click()
    await red.get_by_role("radio", name="Custom").check()
    await red.get_by_label("Goal").select_option("3")
    await red.get_by_label("Seed").fill("spider")
    await button(red, "Save").click()
    await expect(rule(blue, "Suits")).to_have_text("4")
    await expect(rule(blue, "Goal")).to_have_text("3 runs")
    await expect(blue.get_by_text("The host chose this deal")).to_be_visible()
    await button(red, "Use a random deal").click()
    await expect(blue.get_by_text("The host chose this deal")).to_be_hidden()


async def test_the_host_mutes_removes_and_locks_out(server, open_page):
    room = await server.create_room()
    red, blue = await host(open_page, room), await sit(await open_page(room.url), "Blue")
    await say(blue, "Hello")
    await expect(red.get_by_role("log")).to_contain_text("Hello")
    await red.get_by_label("Lock the room").click()
    await button(red, "Manage Blue").click()
    await red.get_by_label("Mute in the chat").click()
    await expect(blue.get_by_placeholder("The host has muted you")).to_be_disabled()

    await button(red, "Remove from the room").click()
    await expect(heading(blue)).to_have_text("You were removed")
    blue = await open_page(room.url)
    await expect(blue.get_by_text("locked or full")).to_be_visible()
    await button(blue, "Just watch").click()
    await expect(red.get_by_text("1 watching")).to_be_visible()
    await expect(blue.get_by_text("Locked", exact=True)).to_be_visible()
    await expect(blue.get_by_role("link", name="Take a seat")).to_have_count(0)
    await red.get_by_label("Lock the room").click()
    await expect(blue.get_by_role("link", name="Take a seat")).to_be_visible()


async def test_the_host_renames_a_player(server, open_page):
    room = await server.create_room()
    page = await host(open_page, room)
    async with join(room.url, "Rude") as guest:
        await button(page, "Manage Rude").click()
        await button(page, "Rename").click()
        await page.get_by_label("New name").fill("\u202e")
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("name")
        await page.get_by_label("New name").fill("Blue")
        await page.keyboard.press("Enter")
        await expect(button(page, "Manage Blue")).to_be_focused()
        await guest.until(lambda: guest.members[guest.you].name == "Blue")


async def test_leaving_gives_up_the_seat(server, open_page):
    room = await server.create_room()
    red, blue = await host(open_page, room), await sit(await open_page(room.url), "Blue")
    await expect(seat(red, "Blue")).to_be_visible()
    await button(blue, "Leave").click()
    await button(blue.get_by_role("dialog"), "Leave").click()
    await expect(seat(red, "Blue")).to_have_count(0)
    await blue.get_by_role("link", name=room.code).click()
    await sit(blue, "Blue")


async def test_a_deputy_may_start_while_the_host_is_gone(start_server, open_page):
    server = await start_server(constants={"spider_race.rooms.access.presence.DEPUTY_AFTER": 1000})
    page = await sit(await open_page((await server.create_room()).url), "Blue")
    await expect(page.get_by_text("The host is away")).to_be_visible()
    await expect(button(page, "Change rules")).to_have_count(0)
    await button(page, "Start race").click()
    await expect(page.get_by_role("timer", name="Race clock")).to_be_visible()


async def test_a_caster_s_link_in_the_host_s_browser_leaves_the_seat_alone(server, open_page):
    page = await open_page(f"http://lan.test:{server.port}")
    await with_friends(page)
    await button(page, "More links").click()
    await button(page, "Caster link").click()
    await button(page, "Close").click()
    caster = await page.context.new_page()
    await caster.goto(await pasted(page))
    await expect(caster).to_have_url(f"{page.url}/watch")
    await caster.reload()
    await expect(caster.get_by_text("Caster", exact=True)).to_be_visible()
    await expect(button(page, "Start race")).to_be_visible()


async def test_a_browser_that_refuses_storage_can_still_host(server, open_page):
    page = await open_page()
    await page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    await page.goto(server.url)
    await with_friends(page)
    await expect(button(page, "Start race")).to_be_enabled()


async def test_the_host_deletes_the_room(server, open_page):
    room = await server.create_room()
    red, blue = await host(open_page, room), await sit(await open_page(room.url), "Blue")
    await expect(button(blue, "Delete the room")).to_have_count(0)
    await agree(red, "Delete the room")
    await expect(red).to_have_url(f"{server.url}/")
    await expect(red.get_by_role("link", name=room.code)).to_have_count(0)
    await expect(heading(blue)).to_have_text("This room is gone")


async def test_a_chosen_seed_is_not_shown_as_random(server, open_page):
    page = await host(open_page, await server.create_room(seed="spider"))
    await button(page, "Change rules").click()
    await page.get_by_role("radio", name="Custom").check()
    await expect(page.get_by_label("Seed")).to_have_attribute("placeholder", re.compile("Chosen"))


async def test_a_locked_room_warns_its_host_and_lets_in_one_who_waits(server, open_page):
    room = await server.create_room()
    red = await host(open_page, room)
    await open_page(f"{room.url}/watch")
    await red.get_by_label("Lock the room").click()
    await expect(red.get_by_text("Locked", exact=True)).to_be_visible()
    blue = await open_page(room.url)
    await expect(blue.get_by_text("locked or full")).to_be_visible()
    await button(red, "Leave").click()
    await expect(red.get_by_role("dialog")).to_contain_text("The room is locked")
    await button(red, "Cancel").click()
    await red.get_by_label("Lock the room").click()
    await sit(blue, "Blue")


async def test_a_full_lobby_keeps_the_chat_s_box_on_a_laptop_s_screen(server, open_page):
    room = await server.create_room(seed="spider")
    page = await host(open_page, room, size=(1280, 800))
    await sit(await open_page(room.url), "Blue")
    for count in range(1, 8):
        await button(page, "Add bot").click()
        await expect(seat(page, "bot")).to_have_count(count)
    await page.evaluate("scrollTo(0, 0)")
    await expect(page.get_by_label("Message", exact=True)).to_be_in_viewport(ratio=1)
