"""The home page, and the language of every page."""

from playwright.async_api import expect

from tests.browser.room import button, standings
from tests.browser.table import Table


async def test_the_suits_chosen_at_home_are_dealt_at_once_and_remembered(open_page, server):
    page = await open_page(server.url, size=(360, 640), touch=True)
    await page.get_by_role("radio", name="Four suits").tap()
    await button(page, "Alone").tap()
    table = await Table(page).wait()
    await expect(standings(page)).to_have_count(1)
    await table.deal()
    await table.settle()
    assert len({card[1] for _, up in await table.columns() for card in up}) > 2

    await page.goto(server.url)
    await expect(page.get_by_role("radio", name="Four suits")).to_be_checked()
    await expect(page.get_by_role("heading", name="Recent rooms")).to_be_in_viewport()


async def test_the_language_is_the_browsers_until_another_is_chosen(open_page, server):
    page = await open_page(locale="de-AT")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    await page.goto(server.url)
    await expect(page.locator("html")).to_have_attribute("lang", "de")
    catalogs = {code for code in ("es", "de", "fr") if any(f"/{code}-" in url for url in asked)}
    assert catalogs == {"de"}
    await page.locator("select.language").select_option("fr")
    await expect(page.locator("html")).to_have_attribute("lang", "fr")
    await page.goto(f"{server.url}/how-to-play?lang=pseudo")
    await expect(page.get_by_role("heading", level=1)).to_have_text("[Hööw töö plááý]")
