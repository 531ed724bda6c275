"""The home page."""

import re

from playwright.async_api import expect

from spider_protocol import join, requests
from tests.browser.room import (
    button,
    heading,
    play_now,
    results,
    seat,
    standings,
    with_friends,
    without_countdown,
)
from tests.browser.table import Table
from tests.support.browser import assert_accessible


async def test_the_suits_chosen_at_home_are_dealt_at_once_and_remembered(open_page, server):
    page = await open_page(server.url, size=(360, 640), touch=True)
    await page.get_by_role("radio", name="Four suits").tap()
    await without_countdown(page)
    await play_now(page, "Alone")
    table = await Table(page).wait()
    await expect(standings(page)).to_have_count(1)
    await table.deal()
    await table.settle()
    assert len({card[1] for _, up in await table.columns() for card in up}) > 2

    await page.goto(server.url)
    await expect(page.get_by_role("radio", name="Four suits")).to_be_checked()
    await expect(page.get_by_role("heading", name="Waiting for you")).to_be_in_viewport()


async def test_a_game_against_a_bot_has_no_chat_until_someone_is_invited(open_page, server):
    page = await open_page(server.url)
    await expect(page.get_by_role("heading", name="Today’s deal")).to_be_visible()
    controls = page.locator("main :is(a, button, select, input:not([name=suits]))")
    assert await controls.count() <= 7
    await without_countdown(page)
    await play_now(page, "Hard bot")
    await Table(page).wait()
    await expect(page).to_have_title(re.compile("Against the hard bot"))
    await expect(page.get_by_label("Message", exact=True)).to_have_count(0)

    await button(page, "Room menu").click()
    await expect(page.get_by_label("Lock the room")).to_have_count(0)
    await expect(page.get_by_role("link", name="Projector")).to_have_count(0)
    await button(page, "Invite someone").click()
    await page.get_by_label("Your name").fill("Red")
    await button(page, "Get the link").click()
    async with join(await page.get_by_label("Invite link").input_value(), "Blue") as blue:
        assert "Red" in [member.name for member in blue.members.values()]
        await expect(seat(page, "Blue")).to_be_attached()
        await expect(page.get_by_label("Message", exact=True)).to_be_attached()


async def test_someone_who_comes_uninvited_brings_the_chat_and_the_question_of_a_name(
    open_page, server
):
    page = await open_page(server.url)
    await without_countdown(page)
    await play_now(page, "Alone")
    table = await Table(page).wait()
    async with join(page.url, role="spectator") as fan:
        await expect(page.get_by_label("Message", exact=True)).to_be_visible()
        await table.resign()
        await expect(page.get_by_text("Others see you as Player")).to_be_visible()
        await page.reload()
        await button(page, "Give your name").click()
        await page.get_by_label("Your name", exact=True).fill("Red")
        await button(page, "Save").click()
        await fan.until(lambda: [member.name for member in fan.members.values()] == ["Red"])
        await expect(button(page, "Give your name")).to_have_count(0)


async def test_custom_rules_hold_as_they_are_shown(open_page, server):
    page = await open_page(server.url, size=(844, 390))
    await page.get_by_label("Rules").select_option("custom")
    await expect(page.get_by_label("Time limit").locator(":checked")).to_have_text("No limit")
    await expect(page.get_by_role("radio", name="Four suits")).to_be_in_viewport()

    await button(page, "With friends").click()
    form = page.get_by_role("dialog")
    await expect(form.get_by_label("Time limit").locator(":checked")).to_have_text("20 min")
    await form.get_by_label("Your name").fill("Red")
    await form.get_by_label("Room name").fill("Cousins")
    await form.get_by_label("Countdown").select_option("10")
    await form.get_by_role("button", name="Challenge a friend").click()
    await expect(button(page, "Play")).to_be_visible()
    async with join(page.url, role="spectator") as fan:
        rules = fan.room.settings
        assert (rules.title, rules.time_limit, rules.countdown) == ("Cousins", 1200, 10)


async def test_alone_one_may_choose_the_usual_limit_or_none(open_page, server):
    page = await open_page(server.url)
    for choice, clock in ("20 min", r"(20:00|19:\d\d) left$"), ("No limit", r"^0:\d\d$"):
        await page.goto(server.url)
        await page.get_by_label("Rules").select_option("custom")
        await page.get_by_label("Time limit").select_option(label="10 min")
        await page.get_by_label("Time limit").select_option(label=choice)
        await page.get_by_label("Countdown").select_option("0")
        await button(page, "Play now").click()
        await expect(page.get_by_role("timer")).to_have_text(re.compile(clock))


async def test_a_second_daily_room_is_asked_about_first(open_page, server):
    page = await open_page(server.url)
    await with_friends(page, "daily deal")
    await expect(button(page, "Play")).to_be_visible()
    first = page.url
    await page.goto(server.url)
    await with_friends(page, "daily deal")
    await expect(page.get_by_text("You already have a daily deal in Red’s")).to_be_visible()
    await button(page, "Cancel").click()
    await page.get_by_role("dialog").get_by_role("link", name="Red’s daily deal").click()
    await expect(page).to_have_url(first)


async def test_a_latecomer_to_a_rush_plays_at_once_and_gets_a_strip_of_deals(open_page, server):
    room = await server.create_room(rush=True)
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.Start())
        await red.until(lambda: red.playing)
        await red.next()
        page = await open_page(room.url, size=(360, 640), touch=True)
        await page.get_by_label("Your name").fill("Blue")
        await button(page, "Play now").tap()
        await Table(page).wait()
        await red.send(requests.End())
        deals = results(page).filter(has=page.get_by_text("Red", exact=True)).get_by_role("link")
        await expect(deals).to_have_count(2)
        await expect(results(page).filter(has_text="joined at")).to_contain_text("Blue")
        await expect(deals.first).to_have_accessible_name(re.compile("0 runs, .*moved on"))
        await expect(deals.last).to_have_attribute("href", re.compile(f"#deal/2/{red.you}$"))
    await assert_accessible(page)


async def test_a_tournament_is_planned_to_fit_the_time_that_there_is(open_page, server):
    page = await open_page(f"{server.url}/#tournament")
    await page.get_by_label("How long do you have?").select_option(label="20 min")
    await expect(page.get_by_role("main")).to_contain_text("rush: most runs in 5 min")
    await button(page, "Create tournament").click()
    await expect(heading(page)).to_contain_text("Tournament")
    await expect(page.get_by_text("Series of 2 rounds. At most 12 min")).to_be_visible()
    likely = ["Add entrants", "Projector view", "Set a start time"]
    await expect(page.locator(".event-likely > *")).to_have_text(likely)
