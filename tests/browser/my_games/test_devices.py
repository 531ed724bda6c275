"""What the list of devices says and offers."""

from playwright.async_api import expect

from tests.browser.players import device_link, my_games
from tests.browser.room import button, host, region


async def test_an_unopened_link_is_no_second_device_and_a_visitor_signs_none_out(server, open_page):
    me = await my_games(await host(open_page, await server.create_room()), server)
    link = await device_link(me)
    await button(me, "Close").click()
    await button(me, "Switch to a new player").click()
    await expect(me.get_by_role("dialog")).to_contain_text("This is your only device")

    library = await open_page(link)
    await button(library, "This visit only").click()
    await expect(region(library, "Devices").get_by_role("listitem")).to_have_count(2)
    await expect(library.get_by_role("button", name="Sign out")).to_have_count(0)
