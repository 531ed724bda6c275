"""The footer's links, and the page on what the server keeps."""

from playwright.async_api import expect

from tests.support.browser import assert_accessible


async def test_it_gives_this_servers_own_periods_and_contact(start_server, open_page):
    contact = "mailto:operator@race.test"
    server = await start_server("--contact", contact, "--keep-raced", 90, "--keep-unraced", 0)
    page = await open_page(server.url)
    footer = page.get_by_role("contentinfo")
    await expect(footer.get_by_role("link", name="Contact")).to_have_attribute("href", contact)
    await footer.get_by_role("link", name="Privacy").click()
    await page.reload()
    await expect(page.get_by_text("has raced is deleted after 90 days")).to_be_visible()
    await expect(page.get_by_text("never raced is kept until someone deletes it")).to_be_visible()
    await assert_accessible(page)
