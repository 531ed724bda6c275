"""One race in Firefox. Every other browser test runs in Chromium."""

import re

from spider_protocol import fetch_record
from tests.support.firefox import firefox
from tests.support.waiting import eventually


async def test_from_the_home_page_to_the_results(start_server, tmp_path):
    server = await start_server()
    async with firefox(tmp_path) as page:
        await page.open(server.url)
        await page.click("button", "Play now")
        await page.select('[data-column="9"]')
        await page.press("d")
        await page.click("button", "Resign")
        await page.select("dialog[open]")
        await page.click("button", "Resign")
        await page.click("button", "Skip to the results")

        async def shows_results():
            if await page.shows("button", "End it"):  # It asks unless the bot is already ahead.
                await page.click("button", "End it")
            return await page.shows("region", "Results")

        await eventually(shows_results)
        assert not page.errors

    code = re.search(r'"room": "(\w+)"', server.log)[1]
    record = await fetch_record(f"{server.url}/r/{code}", 1)
    [player] = [player for player in record.players if not player.bot]
    assert player.actions[0][1] == "deal"
