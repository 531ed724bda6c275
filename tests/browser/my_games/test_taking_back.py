"""Taking back what was given, in a Chromium whose back/forward cache is on, as users have it."""

import pytest
from playwright.async_api import expect

from spider_protocol import join, requests
from tests.browser.players import PHONE, device_link, my_games, stay
from tests.browser.room import agree, button, heading, host, link, region, seat, sit, with_friends
from tests.support.browser import assert_accessible, launch
from tests.support.waiting import eventually

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
MESSENGER = "Mozilla/5.0 (Linux; Android 14; wv) AppleWebKit/537.36 Chrome/140.0 Safari/537.36"
NOTE_RETURN = """addEventListener("pageshow", ({ persisted }) => {
  if (persisted) localStorage.shown = `Out of the cache: ${document.body.innerHTML}`;
})"""


@pytest.fixture
async def browser(playwright):
    """One for each test: Playwright cannot close a context whose page came out of the cache."""
    with_cache = {"ignore_default_args": ["--disable-back-forward-cache"]}
    async with await launch(playwright, **with_cache) as browser:
        yield browser


async def make_room(server, open_page):
    page = await open_page(server.url, **CLIPBOARD)
    await with_friends(page)
    await expect(seat(page, "Red")).to_contain_text("you")
    return page


async def host_link(page):
    await button(page, "More links").click()
    await button(page, "Host link").click()
    copied = await page.evaluate("navigator.clipboard.readText()")
    await button(page, "Close").click()
    return copied


async def test_switching_leaves_the_old_player_in_no_tab_and_not_behind_back(server, open_page):
    room = await server.create_room(title="Private")
    page = await host(open_page, room)
    await page.goto(f"{server.url}/me")
    await device_link(page)
    await page.evaluate(NOTE_RETURN)
    await page.goto(f"{server.url}/how-to-play")
    other = await my_games(page, server)
    await device_link(other)
    [cookie] = await page.context.cookies()

    me = await my_games(page, server)
    await button(me, "Switch to a new player").click()
    await button(me, "Switch").click()
    for tab in (other, page):
        await expect(tab).to_have_url(f"{server.url}/")
    await page.wait_for_load_state()
    await page.evaluate("history.back()")
    # Asked of another tab, since Playwright loses track of a page that comes out of the cache.
    assert await eventually(lambda: other.evaluate("localStorage.shown")) == "Out of the cache: "
    old = await server.get("/api/players/me", {"Authorization": f"Bearer {cookie['value']}"})
    assert old.status == 403


async def test_a_link_asks_first_and_a_visit_leaves_nothing_behind(server, open_page):
    laptop = await make_room(server, open_page)
    library = await open_page(await device_link(await my_games(laptop, server)), **PHONE)
    await expect(heading(library)).to_have_text("Play here as Red?")
    assert await library.context.cookies() == []
    await assert_accessible(library)
    await button(library, "This visit only").click()
    await region(library, "Rooms").get_by_role("link").click()
    await expect(seat(library, "Red")).to_contain_text("you")
    assert [cookie["expires"] for cookie in await library.context.cookies()] == [-1]

    await library.context.clear_cookies()  # As closing the browser does.
    await library.goto(f"{server.url}/me")
    await expect(heading(library)).to_have_text("No games yet")
    assert await library.evaluate("localStorage.length") == 0


async def test_a_device_is_signed_out_and_this_ones_rooms_stay_open(server, open_page):
    laptop = await make_room(server, open_page)
    me = await my_games(laptop, server)
    phone = await stay(await open_page(await device_link(me), **PHONE))
    await expect(heading(phone)).to_have_text("My games")
    await phone.goto(f"{laptop.url}/watch")
    await expect(phone.get_by_label("Lock the room")).to_be_visible()
    await button(me, "Close").click()
    await assert_accessible(me)
    await region(me, "Devices").get_by_role("button", name="Sign out: ").click()
    await button(me.get_by_role("dialog"), "Sign out").click()
    await expect(heading(phone)).to_have_text("You are signed out")

    await device_link(me)
    await button(me, "Close").click()
    await agree(me, "Sign out all others")
    await expect(region(me, "Devices").get_by_role("listitem")).to_have_count(1)
    await laptop.bring_to_front()
    await button(laptop, "Add bot").click()
    await expect(seat(laptop, "Match bot")).to_be_visible()


async def test_host_rights_are_taken_from_one_and_then_from_all(server, open_page):
    red = await make_room(server, open_page)
    first = await host_link(red)
    blue = await sit(await open_page(first), "Blue")
    await expect(button(blue, "Delete the room")).to_have_count(0)
    await button(red, "Manage Blue").click()
    await agree(red, "Take host rights away")
    await expect(blue.get_by_label("Lock the room")).to_have_count(0)
    await blue.reload()
    await expect(seat(blue, "Blue")).to_contain_text("you")
    await expect(seat(blue, "Blue")).not_to_contain_text("host")

    second = await host_link(red)
    green = await open_page(second.replace("#", "/watch#"))
    await expect(green.get_by_label("Lock the room")).to_be_visible()
    await button(red, "More links").click()
    await agree(red, "Replace the links")
    await expect(green.get_by_text("You are no longer a host")).to_be_visible()
    await link(green, "Watch").click()
    await expect(seat(green, "Red")).to_be_visible()
    await expect(green.get_by_label("Lock the room")).to_have_count(0)
    await button(red, "Close").click()
    assert len({first, second, await host_link(red)}) == 3


async def test_an_owner_whose_new_links_a_sign_out_ended_gets_others(server, open_page):
    red = await make_room(server, open_page)
    await button(red, "More links").click()
    await agree(red, "Replace the links")
    await button(red, "Close").click()
    ended = await host_link(red)
    me = await my_games(red, server)
    await button(me, "Sign out all others").click()
    await button(me.get_by_role("dialog"), "Sign out all others").click()
    await expect(me.get_by_text("Only this device is signed in now.")).to_be_visible()
    await red.bring_to_front()
    await red.reload()
    await expect(seat(red, "Red")).to_contain_text("host")
    await button(red, "More links").click()
    await expect(button(red, "Host link")).to_have_count(0)
    await agree(red, "Replace the links")
    await button(red, "Close").click()
    assert await host_link(red) != ended


async def test_a_muted_spectator_is_marked_and_can_be_unmuted(server, open_page):
    room = await server.create_room()
    red = await host(open_page, room)
    async with join(room.url, "Fan", role="spectator") as fan:
        await fan.send(requests.Say("Hello"))
        await red.get_by_role("log").get_by_text("Hello").hover()
        await button(red, "Mute Fan").click()
        await button(red, "Mute").click()
        await expect(red.get_by_role("log")).to_contain_text("muted")
        await button(red, "Unmute Fan").click()
        await expect(red.get_by_role("log")).not_to_contain_text("muted")
        await fan.send(requests.Say("Thanks"))
        await expect(red.get_by_role("log")).to_contain_text("Thanks")


async def test_a_messengers_browser_offers_the_way_to_the_usual_one(server, open_page):
    room = await server.create_room()
    app = await sit(await open_page(room.url, **PHONE, user_agent=MESSENGER), "Red")
    await button(app, "Get the link").click()
    usual = await stay(await open_page(await app.get_by_label("Your private link").input_value()))
    await expect(seat(usual, "Red")).to_contain_text("you")
    await expect(button(usual, "Get the link")).to_have_count(0)
