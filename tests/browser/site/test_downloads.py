"""A downloaded sheet has the separator of its reader's spreadsheet."""

import asyncio

from spider_protocol import join, requests

SEPARATORS = {"en-GB": ",", "de-DE": ";", "fr-FR": ";", "es-ES": ";", "es-MX": ","}
SEPARATORS |= {"de-CH": ";", "it-IT": ";"}


async def test_a_rooms_table_opens_in_columns_in_each_language(server, open_page):
    room = await server.create_room()
    async with join(room.url, "Red", key=room.host_key) as red, join(room.url, "Blue"):
        await red.send(requests.Start())
        await red.until(lambda: red.playing)
        await red.deal()
        await red.send(requests.End())
        await red.until(lambda: not red.playing)
    for locale, separator in SEPARATORS.items():
        page = await open_page(f"{room.url}/history", locale=locale)
        async with page.expect_download() as download:
            await page.locator("a[download][href*='table.csv']").click()
        sheet = await asyncio.to_thread(
            (await (await download.value).path()).read_text, "utf-8-sig"
        )
        assert sheet.startswith(f"place{separator}name{separator}"), locale
        await page.close()
