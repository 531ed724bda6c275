"""The home page."""

from playwright.async_api import expect

from tests.browser.room import play_now, standings
from tests.browser.table import Table


async def test_the_suits_chosen_at_home_are_dealt_at_once_and_remembered(open_page, server):
    page = await open_page(server.url, size=(360, 640), touch=True)
    await page.get_by_role("radio", name="Four suits").tap()
    await play_now(page, "Alone")
    table = await Table(page).wait()
    await expect(standings(page)).to_have_count(1)
    await table.deal()
    await table.settle()
    assert len({card[1] for _, up in await table.columns() for card in up}) > 2

    await page.goto(server.url)
    await expect(page.get_by_role("radio", name="Four suits")).to_be_checked()
    await expect(page.get_by_role("heading", name="Waiting for you")).to_be_in_viewport()
