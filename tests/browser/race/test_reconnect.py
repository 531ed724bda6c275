"""Nothing is lost in a browser: refreshes, restarts, dead links and second tabs."""

import re

from playwright.async_api import expect

from spider_protocol import join
from tests.browser.room import GAME, button, heading, host, racing, recorded, standings
from tests.browser.table import Table
from tests.support.waiting import eventually

ACTIONS = GAME["actions"]


def offline(page):
    return page.get_by_role("alert").filter(has_text="Offline")


async def race_seconds(page):
    minutes, seconds = (await page.locator(".clock b").inner_text()).split(":")
    return 60 * int(minutes) + int(seconds)


async def test_a_refresh_restores_the_board_and_the_clock(server, open_page):
    room = await server.create_room(cards=GAME["cards"])
    page, table = await racing(open_page, room)
    await table.play(ACTIONS[:6])
    await table.settle()
    await expect(page.locator(".clock b")).not_to_have_text(re.compile("0:0[0-2]"))
    columns, seconds = await table.columns(), await race_seconds(page)

    await page.reload()
    assert await (await table.wait()).columns() == columns
    assert await race_seconds(page) >= seconds - 1
    await table.play(ACTIONS[6:9])
    assert await recorded(page, room) == ACTIONS[:9]


async def test_a_race_carries_on_after_the_server_is_killed(own_server, open_page):
    room = await own_server.create_room(cards=GAME["cards"])
    page, table = await racing(open_page, room)
    await table.play(ACTIONS[:6])
    await table.settle()

    await own_server.kill()
    await expect(offline(page)).to_be_visible()
    await table.play(ACTIONS[6:7])
    await own_server.start()
    await expect(offline(page)).to_be_hidden()
    await table.play(ACTIONS[7:10])
    assert await recorded(page, room) == ACTIONS[:10]


async def test_moves_made_during_a_drop_are_applied_exactly_once(server, proxy, open_page):
    room = await server.create_room(cards=GAME["cards"])
    page, table = await racing(open_page, room, proxy.url_of(room))
    async with join(room.url, role="spectator") as watcher:
        # The first is stored, but its ack is lost. The second never leaves the browser.
        proxy.lose_answers = True
        await table.deal()
        await watcher.until(lambda: any(p.moves == 1 for p in watcher.progress.values()))
        proxy.cut()
        await expect(offline(page)).to_be_visible()
        await table.deal()
        await expect(offline(page)).to_contain_text("2 moves to send")

    proxy.restore()
    await table.settle()
    assert await recorded(page, room) == [["deal"], ["deal"]]


async def test_a_page_with_unsent_moves_asks_before_it_closes(server, proxy, open_page):
    room = await server.create_room(cards=GAME["cards"])
    page, table = await racing(open_page, room, proxy.url_of(room))
    proxy.cut()
    await expect(offline(page)).to_be_visible()
    await table.deal()
    async with page.expect_event("dialog") as asked:
        await page.close(run_before_unload=True)
    await (await asked.value).dismiss()

    proxy.restore()
    await table.settle()
    assert await recorded(page, room) == [["deal"]]


async def test_a_link_that_dies_without_closing_is_noticed_and_replaced(server, proxy, open_page):
    room = await server.create_room(cards=GAME["cards"])
    page, table = await racing(open_page, room, proxy.url_of(room))
    proxy.lose_requests = True
    await table.play(ACTIONS[:1])
    await eventually(lambda: proxy.lost)
    await expect(offline(page)).to_be_visible()

    proxy.cut()
    proxy.restore()
    await table.settle()
    assert await recorded(page, room) == ACTIONS[:1]


async def test_the_others_see_who_is_offline(server, open_page):
    room = await server.create_room()
    page = await host(open_page, room)
    async with join(room.url, "Blue"):
        await button(page, "Start race").click()
        await expect(standings(page)).to_have_count(2)
        await expect(standings(page).filter(has_text="offline")).to_have_count(0)
    await expect(standings(page).filter(has_text="offline")).to_contain_text("Blue")


async def test_a_second_tab_takes_the_seat_until_the_first_asks_for_it(server, open_page):
    room = await server.create_room(cards=GAME["cards"])
    first, table = await racing(open_page, room)
    await table.play(ACTIONS[:2])
    await table.settle()

    second = await first.context.new_page()
    await second.goto(room.url)
    await expect(heading(first)).to_have_text("You are playing elsewhere")
    await (await Table(second).wait()).play(ACTIONS[2:4])
    await Table(second).settle()

    await first.bring_to_front()
    await first.get_by_role("link", name="Play here instead").click()
    await expect(heading(second)).to_have_text("You are playing elsewhere")
    await (await table.wait()).play(ACTIONS[4:6])
    assert await recorded(first, room) == ACTIONS[:6]
