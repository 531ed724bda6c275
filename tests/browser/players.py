"""A player's own pages, used as a person would use them."""

from tests.browser.room import (
    button,
)

PHONE = {"size": (390, 760), "touch": True}


async def device_link(page):
    await button(page, "Use on another device").click()
    return await page.get_by_label("Your private link").input_value()


async def stay(page):
    await button(page, "Stay signed in").click()
    return page


async def my_games(page, server):
    """Open My games in another tab of a page's browser.

    The page is then drawn once a second, so bring it to the front before clicking in it.
    """
    tab = await page.context.new_page()
    await tab.goto(f"{server.url}/me")
    return tab
