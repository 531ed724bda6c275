"""What people in a room see when text is taken out of it, or the room deleted."""

import asyncio

from playwright.async_api import expect

from spider_protocol import join, notices, requests
from tests.support.server.callers import KEY, rooms
from tests.support.server.racing import start_race


async def test_a_removed_line_leaves_every_screen_and_a_deleted_room_says_so(server, open_page):
    room = await server.create_room()
    url = f"{server.url}/r/{room.code}"
    async with join(url, "Red", key=room.host_key) as red, join(url, "Blue") as blue:
        await blue.send(requests.Say("Something rude"))
        await blue.send(requests.Say("Good luck"))
        await red.wait_for(notices.Chat, lambda chat: chat.line.text == "Good luck")
    host = await open_page(f"{url}#token={red.token}")
    guest = await open_page(f"{url}#token={blue.token}")
    await expect(guest.get_by_role("log")).to_contain_text("Something rude")
    await expect(guest.get_by_role("log").get_by_role("button")).to_have_count(0)

    await host.get_by_role("button", name="Remove what Blue said").first.click()
    await host.get_by_role("dialog").get_by_role("button", name="Remove").click()
    for page in (host, guest):
        await expect(page.get_by_role("log")).not_to_contain_text("Something rude")
        await expect(page.get_by_role("log")).to_contain_text("Good luck")
        await expect(page.locator(".toast")).to_have_count(0)

    bearer = {"Authorization": f"Bearer {room.host_key}"}
    await asyncio.to_thread(server.request, "DELETE", f"/api/rooms/{room.code}", None, bearer)
    await expect(guest.get_by_role("heading", name="This room is gone")).to_be_visible()
    await expect(guest.get_by_text("This room was deleted by its host")).to_be_visible()


async def test_a_redacted_name_leaves_the_results_that_are_on_screen(start_server, open_page):
    server = await start_server("--operator-key", KEY)
    room = await server.create_room()
    url = f"{server.url}/r/{room.code}"
    async with join(url, "Red", key=room.host_key) as red, join(url, "Rude") as rude:
        await start_race(red, red, rude)
        for player in (red, rude):
            await player.deal()
        await red.send(requests.End())
        await red.until(lambda: red.ended)
    page = await open_page(f"{url}#token={red.token}")
    await expect(page.locator(".chart-key")).to_contain_text("Rude")
    (await rooms(server, "redact", room.code, "--name", "Rude")).check_returncode()
    await expect(page.locator(".chart-key")).to_contain_text("Player 2")
    assert "Rude" not in await page.content()
