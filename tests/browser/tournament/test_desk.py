"""The organiser's desk at awkward moments: in mid-race, and beside another device."""

from playwright.async_api import expect

from spider_protocol import join, notices, requests
from tests.browser.organiser import as_organiser, open_desk
from tests.browser.room import (
    SMALL_PHONE,
    agree,
    button,
)
from tests.browser.table import Table
from tests.support.server.tournament import until


async def test_a_knockout_says_what_resigning_and_removing_do(server, open_page):
    room = await server.create_room(format="knockout")
    async with join(room.url, "Blue"), as_organiser(room) as desk:
        page = await open_page(f"{room.url}#host={room.host_key}")
        await page.get_by_label("Your name").fill("Red")
        await button(page, "Take a seat").click()
        await until(desk, lambda: len(desk.members) == 2)
        await desk.send(requests.Start())
        await (await Table(page).wait()).button("Resign").click()
        await expect(page.get_by_role("dialog")).to_contain_text("concedes")
        await button(page, "Cancel").click()
        await button(page, "Room menu").click()
        await button(page, "Manage Blue").click()
        await button(page, "Remove from the tournament").click()
        await expect(page.get_by_role("dialog").last).to_contain_text("withdrawn")


async def test_an_announcement_is_shown_whole_in_a_race_and_on_the_podium(server, open_page):
    room = await server.create_room(format="series", rounds=1)
    text = "The hall closes at ten, so please bring your cups back to the counter. " * 3 + "Thanks!"
    async with join(room.url, "Red", key=room.host_key) as red, join(room.url, "Blue") as blue:
        page = await open_page(f"{room.url}#token={blue.token}", **SMALL_PHONE)
        await expect(page.get_by_role("region", name="Up next")).to_be_visible()
        await red.send(requests.Start())
        await Table(page).wait()
        await red.send(requests.Announce(text))
        await expect(page.locator(".race-notes bdi")).to_have_text(text)
        await expect(page.locator(".race-notes bdi")).to_be_in_viewport(ratio=0.99)

        late = await open_page(room.url)
        await expect(late.get_by_role("heading", level=1)).to_be_visible()
        await expect(late.get_by_text("play the next")).to_have_count(0)
        await red.send(requests.End())
    await expect(page.get_by_role("region", name="Podium")).to_be_visible()
    await expect(page.get_by_text(f"Announcement: {text}")).to_be_visible()


async def test_a_round_that_starts_leaves_a_half_typed_ruling_open(server, open_page):
    room = await server.create_room(format="series")
    async with join(room.url, "Red", key=room.host_key) as red, join(room.url, "Blue"):
        await red.send(requests.Start())
        await red.until(lambda: red.playing)
        await red.send(requests.End())
        desk = await open_desk(open_page, room)
        await button(desk, "Manage Blue").click()
        await button(desk, "Disqualify").click()
        await desk.get_by_label("Reason").fill("Two se")
        await red.send(requests.Start())
        await expect(desk.locator(".race")).to_be_visible()
        await desk.keyboard.type("ats")
        await desk.keyboard.press("Enter")
        await expect(desk.get_by_role("dialog")).to_be_hidden()
        await red.send(requests.End())
        await until(red, lambda: any("Two seats" in line.text for line in red.tournament.log))


async def test_a_link_that_another_device_replaced_is_not_handed_out(server, open_page):
    room = await server.create_room(format="series")
    async with join(room.url, "Red") as red, as_organiser(room) as other:
        desk = await open_desk(open_page, room)
        await button(desk, "Manage Red").click()
        await agree(desk, "Make a new link")
        await expect(button(desk, "Copy their personal link")).to_be_visible()
        await other.send(requests.Reissue(red.you))
        await expect(button(desk, "Copy their personal link")).to_be_hidden()


async def test_an_organiser_who_opens_an_entrant_s_link_keeps_their_own_place(server, open_page):
    room = await server.create_room(format="series")
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.Enrol(("Blue",)))
        (link,) = (await red.wait_for(notices.Links)).links
    page = await open_page(f"{room.url}#host={room.host_key}")
    await page.get_by_label("Your name").fill("North")
    await button(page, "Take a seat").click()
    await expect(page.get_by_text("More tools")).to_be_visible()

    await page.goto(f"{room.url}#token={link.token}")
    await expect(page).to_have_url(room.url)
    await page.reload()
    await expect(page.get_by_text("You are here as Blue")).to_be_visible()
    await page.get_by_role("link", name="Back to organising").click()
    await expect(page.get_by_text("More tools")).to_be_visible()
    await expect(page.locator("tr[aria-current=true]")).to_contain_text("North")
