"""What people in a room see when a line of chat is removed, or the room deleted."""

import asyncio

from playwright.async_api import expect

from spider_protocol import join, notices, requests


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
