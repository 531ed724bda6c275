"""The organiser's desk, used as a person would use it."""

import csv
import re

from playwright.async_api import expect

from spider_protocol import join
from tests.browser.room import (
    button,
)
from tests.support.browser import assert_accessible


async def new_tournament(page, title):
    """Go from the home page to the form, with all of the plan on show."""
    await button(page, "With friends").click()
    await page.get_by_role("link", name="Run a tournament").click()
    await page.get_by_label("Title").fill(title)
    await page.get_by_text("Change the plan").click()
    await page.get_by_role("radio", name="Classic").check()
    await page.get_by_role("radio", name="Custom").check()
    await page.get_by_label("Next round starts").select_option(label="By hand")


async def use(page, tool):
    """Press one of the desk's tools, whether it is on the desk or in its menu."""
    if await page.locator(".event-more").get_attribute("open") is None:
        await page.get_by_text("More tools").click()
    await button(page, tool).click()


async def submit(page, action, **fields):
    """Fill in the open dialog, send it and wait until the server has agreed."""
    dialog = page.locator("dialog:not(:has(dialog)):has(form)")
    for label, value in fields.items():
        await dialog.get_by_label(re.compile(f"^{label}")).fill(value)
    await assert_accessible(page)
    await button(dialog, action).click()
    await expect(dialog).to_be_hidden()


async def rule_on(page, name, ruling, **fields):
    await page.get_by_role("radio", name="Standings").check()
    await button(page, f"Manage {name}").click()
    await button(page, ruling).click()
    await submit(page, ruling, **fields)


async def download(page, link):
    async with page.expect_download() as saving:
        await page.get_by_role("link", name=link).click()
    return (await (await saving.value).path()).read_text("utf-8-sig")


async def saved_links(page):
    """Save the personal links from their open dialog, and return them by name."""
    rows = csv.DictReader((await download(page, "Save as CSV")).splitlines())
    return {row["name"]: row["link"] for row in rows}


def as_organiser(room):
    return join(room.url, role="spectator", key=room.host_key)


async def open_desk(open_page, room):
    page = await open_page(f"{room.url}/watch#host={room.host_key}")
    await expect(page.get_by_text("More tools")).to_be_visible()
    return page
