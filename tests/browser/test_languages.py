"""The pages in the language that the browser or the player asks for."""

import re

from playwright.async_api import expect

from spider_protocol import join, requests
from tests.browser.room import button, heading


async def test_the_language_is_the_browsers_until_another_is_chosen(open_page, server):
    page = await open_page(locale="de-AT")
    catalogs = []
    page.on("request", lambda asked: catalogs.extend(re.findall(r"/(es|de|fr)-", asked.url)))
    await page.goto(server.url)
    await expect(button(page, "Raum erstellen")).to_be_visible()
    await expect(page.locator("html")).to_have_attribute("lang", "de")
    assert catalogs == ["de"]

    await page.get_by_role("link", name="Spielanleitung").first.click()
    await expect(page.get_by_text("Absteigend anlegen")).to_be_visible()
    assert catalogs == ["de", "de"], "A lazy screen brings the rest of the catalog."

    await page.get_by_label("Sprache").select_option("fr")
    await expect(heading(page)).to_have_text("Comment jouer")
    await page.goto(server.url)
    await expect(button(page, "Créer un salon")).to_be_visible()
    await expect(page.locator("html")).to_have_attribute("lang", "fr")


async def test_the_servers_refusals_are_translated(open_page, server):
    page = await open_page(f"{server.url}/r/NOPE/races/1", locale="de-DE")
    await expect(page.get_by_text("Es gibt keinen Raum mit diesem Code.")).to_be_visible()


async def test_a_tournaments_log_is_translated(open_page, server):
    room = await server.create_room(format="series")
    async with join(room.url, "Red", key=room.host_key) as organiser:
        await organiser.send(requests.Lock(locked=True))
        page = await open_page(f"{room.url}/watch", locale="de-DE")
        await page.get_by_role("radio", name="Protokoll").click()
        await expect(page.get_by_text("Die Anmeldung wurde geschlossen.")).to_be_visible()
