"""An organiser who mends a roster in its preview, and prints the links."""

from playwright.async_api import expect

from spider_protocol import join, notices, requests
from tests.browser.room import button
from tests.support.browser import assert_accessible

FORM = "Time,Name,Club\n19:01,Red Café,A\n19:02,North,B\n19:03,north,C\n19:04,,D\nTotal,4,\n"


async def preview(open_page, room, data):
    page = await open_page(f"{room.url}/watch#host={room.host_key}", size=(360, 640))
    await button(page, "Add entrants").click()
    await page.get_by_label("Upload").set_input_files(
        {"name": "roster.csv", "mimeType": "text/csv", "buffer": data}
    )
    return page


async def test_a_roster_is_mended_in_the_preview_and_printed_as_cards(server, open_page):
    room = await server.create_room(format="series")
    page = await preview(open_page, room, FORM.encode("cp1252"))
    dialog = page.get_by_role("dialog")
    await expect(button(page, "Enter 2 players")).to_be_visible()
    await expect(dialog).to_contain_text("Left out unless you mend them: north and D.")
    await expect(dialog).to_contain_text("Not ticked, so left out: Name and Total.")
    await expect(page.get_by_label("Enter line 2")).to_be_in_viewport()
    await expect(dialog).to_contain_text("Check the accents, as in “Red Café”.")
    await assert_accessible(page)

    first = page.get_by_label("Name on line 2")
    await page.get_by_label("Encoding").select_option("cp1251")
    await expect(first).to_have_value("Red Cafй")
    await page.get_by_label("Column 3").check()
    await expect(first).to_have_value("Red Cafй A")
    await page.get_by_label("First row").select_option("3")
    await page.get_by_label("Name on line 5").fill("Blue")
    await page.get_by_label("Enter line 4").uncheck()
    await button(page, "Enter 2 players").click()

    await page.evaluate("() => { window.print = () => {} }")
    await button(page, "Print QR cards").click()
    link = await page.get_by_label("Link for Blue").input_value()
    await page.emulate_media(media="print")
    await expect(dialog).to_be_hidden()
    await expect(page.locator("figure b")).to_have_text(["North B", "Blue"])
    await expect(page.get_by_role("img", name=f"QR code of {link}")).to_be_visible()


async def test_a_grown_list_does_not_bring_back_the_renamed_or_the_removed(server, open_page):
    room = await server.create_room(format="series")
    async with join(room.url, role="spectator", key=room.host_key) as host:
        await host.send(requests.Enrol(("North", "Esat", "South", "West")))
        _, east, south, west = (await host.wait_for(notices.Links)).links
        await host.send(requests.Rename(east.id, "Eats"))
        await host.send(requests.Rename(east.id, "East"))
        await host.send(requests.Kick(south.id))
        await host.send(requests.Rename(west.id, "Far West"))
        await host.send(requests.Kick(west.id))
        await host.until(lambda: len(host.members) == 2)
        page = await preview(open_page, room, b"North\nEsat\nSouth\nWest\nRed\n")
        await expect(page.get_by_text("Entered before, then renamed or removed")).to_have_count(3)
        await page.get_by_label("Enter line 4").check()
        await button(page, "Enter 2 players").click()
        await host.until(lambda: len(host.members) > 2)
        assert [m.name for m in host.members.values()] == ["North", "East", "West", "Red"]


async def test_a_roster_is_seeded_ahead_of_those_who_wait_for_the_draw(server, open_page):
    room = await server.create_room(format="knockout")
    async with join(room.url, "Red") as red:
        page = await preview(open_page, room, b"North\nNick\n")
        rows = page.get_by_role("table", name="Preview").locator("tbody td:first-child")
        await expect(rows).to_have_text(["1", "2"])
        await button(page, "Enter 2 players").click()
        await red.until(lambda: len(red.tournament.standings) == 3)
        assert [line.name for line in red.tournament.standings] == ["North", "Nick", "Red"]
