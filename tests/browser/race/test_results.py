"""The results of a race: who won, by how much, and in what words."""

import pytest
from playwright.async_api import expect

from spider_protocol import join, requests
from tests.browser.room import (
    GAME,
    SMALL_PHONE,
    button,
    heading,
    play_on,
    racing,
    results,
    seat,
    standings,
)
from tests.browser.table import take_over
from tests.support.games import play

_COLOURS = """
(lines) => Object.fromEntries(lines.map((line) => [
  (line.querySelector("bdi") ?? line).textContent.trim(),
  (line.querySelector("[style*='--player']") ?? line).style.getPropertyValue("--player"),
]))
"""


BROKEN_WORDS = """(element) => [...element.querySelectorAll("h1, p")].flatMap(({ firstChild }) =>
  [...(firstChild.data ?? "").matchAll(/\\S+/g)].flatMap(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(firstChild, index);
    range.setEnd(firstChild, index + word.length);
    return range.getClientRects().length > 1 ? word : [];
  }))"""


async def colours(lines):
    await expect(lines).to_have_count(3)
    return await lines.evaluate_all(_COLOURS)


async def test_a_win_over_a_bot_counts_after_skipping_to_the_results(server, open_page):
    room = await server.create_room(cards=GAME["cards"], target_runs=1)
    async with join(room.url, "Red", key=room.host_key) as red, join(room.url, "Easy", bot="easy"):
        await red.send(requests.Start())
        await red.until(lambda: red.playing)
        await play_on(red, 1)
        page = await open_page(f"{room.url}#token={red.token}")
        await button(page, "Skip to the results").click()
        await expect(heading(page)).to_have_text("You win")
        await expect(seat(page, "Red")).to_contain_text("1 win")


async def test_a_leader_who_left_is_not_announced_as_the_winner(server, open_page):
    room = await server.create_room(cards=GAME["cards"])
    async with join(room.url, "Blue") as blue:
        page, table = await racing(open_page, room)
        await blue.until(lambda: blue.playing)
        await play(blue, GAME["actions"][:5])
        await blue.send(requests.Leave())
        await table.resign()
    await expect(heading(page)).to_have_text("No winner")
    await expect(page.get_by_text("Blue placed first, but left the room.")).to_be_visible()


async def test_racing_alone_says_why_there_is_no_win(server, open_page):
    table, _ = await take_over(open_page, server, GAME["cards"], GAME["actions"][:1])
    await table.resign()
    await expect(table.page.get_by_text("A win needs a rival or a finish.")).to_be_visible()


async def test_a_colour_follows_each_player_from_the_lobby_to_the_replay(server, open_page):
    room = await server.create_room(cards=GAME["cards"], target_runs=1, watch="progress")
    async with (
        join(room.url, "Red", key=room.host_key) as red,
        join(room.url, "Blue") as blue,
        join(room.url, "Green") as green,
    ):
        page = await open_page(f"{room.url}/watch")
        seated = await colours(seat(page, ""))
        assert len(set(seated.values())) == 3

        await red.send(requests.Start())
        assert await colours(standings(page)) == seated
        for racer in (red, blue, green):
            await racer.until(lambda racer=racer: racer.playing)
            await play_on(racer, 1)
        assert await colours(results(page)) == seated
        assert await colours(page.locator(".chart-key li")) == seated

        await page.goto(f"{room.url}/overlay")
        assert await colours(page.get_by_role("listitem")) == seated
        await page.goto(f"{room.url}/races/1")
        assert (
            await colours(page.get_by_role("region", name="Results").locator("tbody tr")) == seated
        )


async def test_the_outcome_tells_the_margin_and_is_shared_with_its_replay(server, open_page):
    room = await server.create_room(cards=GAME["cards"], target_runs=1)
    page = await open_page()
    await page.add_init_script("navigator.share = async ({ text }) => { window.shared = text; }")
    async with join(room.url, "Red", key=room.host_key) as red, join(room.url, "Blue") as blue:
        await red.send(requests.Start())
        await blue.until(lambda: blue.playing)
        await play(red, GAME["actions"])
        await blue.resign()
        await page.goto(f"{room.url}/watch")
        await expect(heading(page)).to_have_text("Red wins")
    await expect(page.locator(".outcome")).to_contain_text("By 1 run")
    await button(page, "Share").click()
    shared = await page.evaluate("shared")
    assert "Red wins" in shared
    assert shared.endswith(f"{room.url}/races/1")


@pytest.mark.parametrize(
    ("name", "locale"),
    [("Wolfgangamadeus", "en"), ("Bartholomew", "es"), ("MaximilianWolfgangMuller", "de")],
)
async def test_a_phone_breaks_no_word_of_a_result_and_the_medal_stays_round(
    server, open_page, name, locale
):
    room = await server.create_room(cards=GAME["cards"])
    async with (
        join(room.url, role="spectator", key=room.host_key) as organiser,
        join(room.url, name) as winner,
        join(room.url, "Konstantinopoulos"),
    ):
        await organiser.send(requests.Start())
        await winner.until(lambda: winner.playing)
        await play_on(winner, 2)
        await organiser.send(requests.End())
        page = await open_page(f"{room.url}/watch", locale=locale, **SMALL_PHONE)
        await expect(heading(page)).to_contain_text(name)
    await page.evaluate("document.fonts.ready")
    assert await page.locator(".outcome-words").evaluate(BROKEN_WORDS) == []
    assert await page.evaluate("document.documentElement.scrollWidth") == 360
    medal = await page.locator(".medal p").bounding_box()
    figure = await page.locator(".medal b").bounding_box()
    assert medal["width"] == pytest.approx(medal["height"], abs=1)
    assert figure["width"] < medal["width"] - 8
