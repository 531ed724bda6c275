"""What follows a player from screen to screen, and what reaches one who is not looking."""

import pytest
from playwright.async_api import expect

from spider_protocol import join, requests
from tests.browser.room import GAME, button, heading, host, play_on, results, seat, sit, standings
from tests.support.games import play

_COLOURS = """
(lines) => Object.fromEntries(lines.map((line) => [
  (line.querySelector("bdi") ?? line).textContent.trim(),
  (line.querySelector("[style*='--player']") ?? line).style.getPropertyValue("--player"),
]))
"""

_COUNT_NOTES = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { window.notes++; start.call(this, when); };
"""

# As in a tab that has long been hidden.
_STOP_TIMERS = "() => { window.requestAnimationFrame = window.setTimeout = () => 0; }"


async def colours(lines):
    await expect(lines).to_have_count(3)
    return await lines.evaluate_all(_COLOURS)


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


@pytest.mark.parametrize("muted", [False, True])
async def test_a_countdown_reaches_a_tab_whose_timers_do_not_run(server, open_page, muted):
    room, page = await server.create_room(countdown=60), await open_page()
    await page.add_init_script(_COUNT_NOTES)
    await page.goto(room.url)
    await page.evaluate("(muted) => localStorage.setItem('spider-race:muted', muted)", muted)
    await page.reload()
    await sit(page, "Blue")
    await page.evaluate(_STOP_TIMERS)
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.Start())
        await expect(page).to_have_title("Get ready! · Spider Race")
    assert (await page.evaluate("notes") == 0) is muted


async def test_a_full_lobby_keeps_the_chat_s_box_on_a_laptop_s_screen(server, open_page):
    room = await server.create_room(seed="spider")
    page = await host(open_page, room, size=(1280, 800))
    await sit(await open_page(room.url), "Blue")
    for count in range(1, 8):
        await button(page, "Add bot").click()
        await expect(seat(page, "bot")).to_have_count(count)
    await page.evaluate("scrollTo(0, 0)")
    await expect(page.get_by_label("Message", exact=True)).to_be_in_viewport(ratio=1)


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
