"""Today's deal, on a phone, by strangers who are never there together."""

import asyncio
import re
from datetime import datetime

from playwright.async_api import expect

from spider_protocol import create_player, join
from tests.browser.attempts import PHONE, leap, leave, lines, may_leap_to
from tests.browser.room import agree, button, heading, without_countdown
from tests.browser.table import Table
from tests.support.browser import assert_accessible
from tests.support.server import NO_LIMITS

VISITORS = ["Ann", "Bob", "Cat"]


def utc(text):
    return datetime.fromisoformat(f"{text}Z").timestamp() * 1000


def link(within, name):
    return within.get_by_role("link", name=name, exact=True)


def region(page, name):
    return page.get_by_role("region", name=re.compile(f"^{name}$"))


async def visit(server, name):
    """Turn a card of today's deal and give up. Return False for the rare one with no move."""
    key = await create_player(server.url, name)
    heat = await server.post("/api/today/1", {}, {"Authorization": f"Bearer {key}"})
    async with join(f"{server.url}/r/{heat.json()['room']}", player_key=key) as visitor:
        await visitor.begin()
        ranks = ["A23456789TJQK".index(column.up[-1][0]) for column in visitor.board.columns]
        moves = [(n, 1, ranks.index(rank + 1)) for n, rank in enumerate(ranks) if rank + 1 in ranks]
        if moves:
            await visitor.move(*moves[0])
        await visitor.resign()
    return bool(moves)


async def test_a_stranger_is_placed_and_next_day_has_a_streak_and_a_review(start_server, open_page):
    server = await start_server(*NO_LIMITS, "--zone", "UTC", now=utc("2027-01-05 12:00"))
    turned = all(await asyncio.gather(*(visit(server, name) for name in VISITORS)))
    place, ghost = ("4th", re.compile("Ann|Bob|Cat")) if turned else ("1st", "bot")
    page = await open_page(f"http://race.test:{server.port}", **PHONE)
    card = region(page, "Today.s deal")
    await expect(card).to_contain_text("No. 1 · 3 have played")
    await link(card, "Play").click()
    await expect(page.get_by_text("Everyone on this server will see your name")).to_be_in_viewport()
    await page.get_by_label("Your name").fill("Dee")
    await assert_accessible(page)
    await button(page, "Play").click()
    table = await Table(page).wait()
    await expect(page.get_by_role("complementary")).to_contain_text(ghost)
    await button(page, "Room menu").click()
    await expect(page.get_by_role("dialog")).not_to_contain_text(re.compile("Invite|Players|Leave"))

    await page.goto(f"http://race.test:{server.port}")
    await expect(region(page, "Recent rooms")).to_be_hidden()
    await link(card, "Continue").click()
    await (await table.wait()).deal()
    await table.settle()
    await table.resign()
    await expect(region(page, "This deal beat you")).to_contain_text(f"{place} of 4 so far")
    await expect(lines(page, "Leaders so far")).to_have_count(4)
    await expect(region(page, "How everyone did")).to_contain_text(re.compile("1 runs4you"))
    await expect(link(page, "Try 2 suits")).to_have_attribute("href", "/today/2")
    await page.evaluate("addEventListener('copy', ({ target }) => (window.copied = target.value))")
    await button(page, "Share my result").click()
    assert (await page.evaluate("window.copied")).splitlines() == [
        "Spider Race No. 1 · 1 suit",
        "⬛" * 8,
        f"{place} of 4 so far",
        f"http://race.test:{server.port}/today/1",
    ]
    await assert_accessible(page)
    await link(page, "My games").click()
    await expect(lines(page, "Results")).to_contain_text(f"{place} of 4 so far")
    await lines(page, "Results").get_by_role("link").click()
    await expect(region(page, "Leaders so far")).to_contain_text("Deeyou")
    await agree(page, "Hide my name")
    await expect(region(page, "Leaders so far")).to_contain_text("Anonymousyou")

    await leave(page)
    server.set_clock(utc("2027-01-06 12:00"))
    await server.restart()
    await page.goto(f"http://race.test:{server.port}/today")
    await expect(region(page, "Calendar")).to_contain_text("1-day streakPlay today to keep it.")
    await expect(region(page, "Yesterday")).to_contain_text("Anonymousyou")
    await expect(page.get_by_label("Your name")).to_have_value("")
    await link(page, "Your review").click()
    await expect(page).to_have_title(re.compile("^Review"))
    await expect(page.get_by_label("Player to review")).to_have_text("Anonymous")
    await expect(heading(page)).to_have_text("Spider Race #1")
    await heading(page).get_by_role("link").click()
    await expect(page).to_have_url(re.compile("/today/1/2027-01-05$"))
    await link(page, "My games").click()
    await link(lines(page, "Results"), "Spider Race #1").click()
    await expect(page).to_have_url(re.compile("/today/1/2027-01-05$"))
    await link(page, "Today\u2019s deal").click()
    await button(page, "January 5, played").click()
    await expect(page).to_have_url(re.compile("/today/1/2027-01-05$"))
    await expect(page.get_by_role("link", name="Replay: ")).to_have_count(4)
    await assert_accessible(page)
    await button(page, "Keep playing").click()
    await expect(table.moves).to_have_text("1")
    await button(page, "Back").click()
    await without_countdown(page)
    await button(page, "Race this deal").click()
    await table.wait()
    await expect(page.get_by_role("complementary")).to_contain_text(ghost)


async def test_midnight_ends_an_attempt_and_turns_a_page_that_is_open(start_server, open_page):
    clock = {"now": utc("2027-01-31 12:00"), "planted": may_leap_to(utc("2027-01-31 23:59:59"))}
    server = await start_server(*NO_LIMITS, "--zone", "UTC", **clock)
    player, reader = await open_page(**PHONE), await open_page(**PHONE)
    for page in (player, reader):
        await page.clock.install()
    server.set_clock(utc("2027-01-31 23:59:01"))
    await server.restart()
    await player.goto(f"{server.url}/today/4")
    await expect(player.get_by_text(re.compile(r"only \W*\d+ sec\W* before"))).to_be_visible()
    await button(player, "Play").click()
    await reader.goto(f"{server.url}/today/4")
    await expect(reader.get_by_text("No. 1 · Sun, Jan 31")).to_be_visible()
    await Table(player).wait()

    async def while_others_close(route):
        told = await (await route.fetch()).json()
        await route.fulfill(json=told | {"over": False})

    await player.route("**/results?day=2027-01-31", while_others_close, times=1)
    async with player.expect_response("**/results?day=2027-01-31"):
        leap(server)
    await expect(player).to_have_url(re.compile("/today/4/2027-01-31$"))
    for page in (player, reader):
        await page.clock.fast_forward(63_000)  # The last minute, and the spread of their questions.
    await expect(heading(player)).to_have_text("This deal beat you")
    await expect(link(player, "Your review")).to_be_visible()
    await expect(reader.get_by_text("No. 2 · Mon, Feb 1")).to_be_visible()
    await expect(lines(reader, "Yesterday")).to_contain_text("Anonymous")


async def test_one_who_plays_unnamed_is_so_in_the_readers_language(own_server, open_page):
    page = await open_page(f"{own_server.url}/today?lang=fr", **PHONE)
    await button(page, "Jouer").click()
    await expect(page.get_by_role("complementary")).to_contain_text("Anonyme")


async def test_a_name_that_someone_typed_is_not_translated(own_server, open_page):
    await visit(own_server, "Anonymous")
    page = await open_page(f"{own_server.url}/today?lang=fr", **PHONE)
    await expect(page.get_by_role("listitem").filter(has_text="Anonymous (2)")).to_be_visible()
    room = await own_server.create_room()
    async with join(room.url, "Anonymous"):
        await page.goto(f"{room.url}/watch?lang=fr")
        await expect(page.get_by_text("Anonymous", exact=True)).to_be_visible()


async def test_the_reminder_keeps_the_time_on_the_wall_when_clocks_change(server, open_page):
    page = await open_page(timezone_id="Europe/Berlin")
    await page.clock.set_fixed_time("2027-03-27T19:05+01:00")
    await page.goto(f"{server.url}/today")
    async with page.expect_download() as download:
        await link(page, "Add a daily reminder").click()
    entry = (await (await download.value).path()).read_text()
    assert re.search(r"^DTSTART:\d{8}T190000\nRRULE:FREQ=DAILY$", entry, re.MULTILINE)
    assert f"URL:{page.url}" in entry.splitlines()


async def test_a_server_without_it_offers_none(start_server, open_page):
    server = await start_server("--no-today")
    page = await open_page(f"{server.url}/today")
    await expect(heading(page)).to_have_text("This server has no deal of the day")

    first_visit = await open_page()
    await first_visit.route("**/api/today", lambda route: route.abort())
    await first_visit.goto(f"{server.url}/mistyped")
    await link(first_visit, "Back to the home page").click()
    await expect(button(first_visit, "Play now")).to_be_visible()
    await expect(region(first_visit, "Today.s deal")).to_be_hidden()
