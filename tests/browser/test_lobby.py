"""Getting into a room, what can be done there, and every way of being turned away."""

import re
from contextlib import AsyncExitStack

from playwright.async_api import expect

from spider_protocol import join, notices, requests
from spider_protocol.limits import MAX_PLAYERS
from tests.browser.room import agree, button, heading, host, say, seat, sit, with_friends
from tests.support.proxy import Proxy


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


async def test_names_and_chat_stay_text(server, open_page):
    room, markup = await server.create_room(), "<img src=x onerror=alert(1)> 蜘蛛"
    page = await host(open_page, room)
    async with join(room.url, markup) as rival:
        await rival.send(requests.Say(markup))
        await expect(page.get_by_role("log")).to_contain_text(f"{markup} {markup}")
        await expect(seat(page, markup)).to_be_visible()
    await expect(page.locator("main img")).to_have_count(0)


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


async def test_a_deputy_may_start_while_the_host_is_gone(server, open_page):
    page = await sit(await open_page((await server.create_room()).url), "Blue")
    await expect(page.get_by_text("The host is away")).to_be_visible(timeout=120_000)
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
        for n in range(MAX_PLAYERS):
            await stack.enter_async_context(join(room.url, f"Player {n}"))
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
