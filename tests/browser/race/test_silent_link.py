"""A link that drops packets and closes nothing. What was shown as done is done, or owned up to."""

from playwright.async_api import expect

from spider_protocol import fetch_record, join, requests
from tests.browser.room import (
    GAME,
    agree,
    button,
    heading,
    host,
    racing,
    results,
    say,
    seat,
    sit,
)
from tests.browser.table import Table
from tests.support.browser import assert_accessible

ACTIONS = GAME["actions"]


def waiting(page):
    return page.get_by_role("alert").filter(has_text="Waiting for the network")


async def test_a_race_loses_no_move_to_a_reload_or_a_back_while_packets_are_dropped(
    server, proxy, open_page
):
    page = await open_page(proxy.url)
    room = await server.create_room(cards=GAME["cards"])
    await page.get_by_label("Room code or link").fill(f"{room.url}#host={room.host_key}")
    await button(page, "Join").click()
    await button(await sit(page, "Red"), "Start race").click()
    table = await Table(page).wait()

    proxy.go_silent()
    await table.play([ACTIONS[0], ["undo"], ACTIONS[0]])
    await expect(waiting(page)).to_contain_text("3 moves to send")
    page.on("dialog", lambda dialog: dialog.accept())
    await page.reload()
    await expect(page.get_by_text("Your last 3 moves are kept")).to_be_visible()
    proxy.restore()
    await (await table.wait()).settle()

    *most, winning = ACTIONS[1:]
    await table.play(most)
    await table.settle()
    proxy.go_silent()
    await table.play([winning])
    await page.go_back()
    await expect(page.get_by_text("Go back to the room to send them")).to_be_visible()
    proxy.restore()
    await page.go_forward()

    await expect(heading(page)).to_contain_text("Solved in")
    (red,) = (await fetch_record(room.url, 1)).players
    assert [list(action[1:]) for action in red.actions] == [ACTIONS[0], ["undo"], *ACTIONS]


async def test_moves_and_a_resignation_say_that_they_wait_and_that_they_came_too_late(
    server, proxy, open_page
):
    room = await server.create_room(cards=GAME["cards"])
    page, table = await racing(open_page, room, proxy.url_of(room), size=(360, 640))
    proxy.go_silent()
    await table.play([ACTIONS[0], ["deal"]])
    await table.resign()
    await expect(page.get_by_role("alert")).to_contain_text("Resignation to send")
    await table.undo()
    await expect(table.note).to_have_text("Your resignation is waiting for the network.")

    async with join(room.url, role="spectator", key=room.host_key) as organiser:
        await organiser.send(requests.End())
        await organiser.until(lambda: organiser.ended)
    proxy.restore()
    await expect(results(page)).to_have_count(1)
    await expect(page.get_by_role("main")).to_contain_text("Your last 2 moves did not reach")
    await assert_accessible(page)


async def test_a_chat_line_and_new_rules_stay_where_they_were_typed(server, proxy, open_page):
    room = await server.create_room()
    page = await host(open_page, room, url=proxy.url_of(room))
    await open_page(f"{room.url}/watch")
    box = page.get_by_label("Message", exact=True)
    await button(page, "Change rules").click()  # Its code has to be fetched.
    await button(page, "Close").click()
    proxy.go_silent()
    await say(page, "Hello")
    await expect(waiting(page)).to_be_visible()
    await button(page, "Change rules").click()
    await page.get_by_label("Room name").fill("Friday")
    await button(page, "Save").click()
    proxy.restore()
    await expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("again")
    await expect(page.locator(".trouble")).to_be_hidden()

    await button(page, "Save").click()
    await expect(heading(page)).to_have_text("Friday")
    await expect(page.get_by_role("dialog")).to_be_hidden()
    await expect(box).to_have_value("Hello")
    await box.press("Enter")
    await expect(page.get_by_role("log")).to_have_text("Red host Hello")
    await expect(box).to_have_value("")


async def test_a_leave_that_never_arrived_keeps_the_seat(server, proxy, open_page):
    room = await server.create_room()
    page = await sit(await open_page(proxy.url_of(room)), "Blue")
    proxy.go_silent()
    await agree(page, "Leave")
    await expect(waiting(page)).to_be_visible()
    proxy.restore()
    await expect(page.get_by_text("dropped before the server answered")).to_be_visible()
    await page.reload()
    await expect(seat(page, "Blue")).to_contain_text("you")


async def test_a_player_who_is_removed_while_offline_is_told_so(server, proxy, open_page):
    room = await server.create_room()
    page = await sit(await open_page(proxy.url_of(room)), "Blue")
    proxy.go_silent()
    async with join(room.url, role="spectator", key=room.host_key) as organiser:
        await organiser.send(requests.Kick(*organiser.members))
        await organiser.until(lambda: not organiser.members)
    proxy.restore()
    await expect(heading(page)).to_have_text("You were removed")


async def test_a_double_click_on_a_slow_link_starts_one_race_and_no_error(server, proxy, open_page):
    room = await server.create_room(countdown=60)
    page = await host(open_page, room, url=proxy.url_of(room))
    proxy.delay = 0.3
    await button(page, "Start race").dblclick()
    await button(page, "Call it off").click()
    await expect(button(page, "Start race")).to_be_visible()
    assert not await page.locator(".toast").count()
