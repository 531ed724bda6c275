"""Races, from the home page to the results."""

import asyncio
import re
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from spider_protocol import fetch_record, join, requests
from tests.browser.room import (
    GAME,
    SIZES,
    SMALL_PHONE,
    button,
    crowd,
    heading,
    host,
    play_now,
    play_on,
    racing,
    results,
    seat,
    sit,
    standings,
)
from tests.browser.table import Table
from tests.support.browser import MOVING
from tests.support.games import play

_COUNT_NOTES = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { window.notes++; start.call(this, when); };
"""


# As in a tab that has long been hidden.
_STOP_TIMERS = "() => { window.requestAnimationFrame = window.setTimeout = () => 0; }"


async def test_two_friends_race_a_whole_game_and_go_again(server, open_page):
    room = await server.create_room(cards=GAME["cards"], countdown=1, grace=0)
    red = await host(open_page, room, "Red")
    blue = await sit(await open_page(room.url), "Blue")
    await expect(blue.get_by_text("The host chose this deal")).to_be_visible()
    await button(blue, "I’m ready").click()
    await expect(red.get_by_text("Everyone is ready.")).to_be_visible()

    await button(red, "Start race").click()
    tables = [await Table(page).wait() for page in (red, blue)]
    opening = await tables[0].columns()
    assert await tables[1].columns() == opening
    *most, last = GAME["actions"]
    await asyncio.gather(*(table.play(most) for table in tables))
    await tables[1].finish(last, "You win!")
    await expect(standings(red).first).to_contain_text("Blue")
    await expect(standings(red).first.get_by_role("img", name="8 of 8 runs")).to_be_visible()
    await tables[0].finish(last, "2nd")

    await expect(heading(blue)).to_have_text("You win")
    await expect(heading(red)).to_contain_text("Solved in")
    await expect(red.get_by_text("Blue won by")).to_have_count(1)
    await expect(results(red).last).to_have_text(re.compile(r"Finished in [\d:]+\. *\d+ moves$"))
    await expect(red.locator(".chart [data-player]")).to_have_count(2)
    await expect(seat(red, "Blue")).to_contain_text("1 win")
    record = await fetch_record(room.url, 1)
    for player in record.players:
        assert [list(action[1:]) for action in player.actions] == GAME["actions"]

    await button(red, "Rematch").click()
    second = [await (await table.wait()).columns() for table in tables]
    assert second[0] == second[1] != opening


async def test_from_the_home_page_to_a_finished_race_against_a_bot(server, open_page):
    page = await open_page(server.url, **MOVING)
    await play_now(page, "Easy bot")
    table = await Table(page).wait()
    bot = standings(page).filter(has_text="Easy bot")
    await expect(page.get_by_role("log", name="Chat")).to_have_count(0)
    await expect(bot.locator(".lane-kind")).to_have_text("bot")
    await expect(bot.get_by_role("img", name=re.compile(r"^[1-9]\d* of 44 cards"))).to_be_visible()

    await table.resign()
    await button(page, "Skip to the results").click()
    await expect(heading(page)).to_have_text("Easy bot wins")
    await expect(results(page).last).to_contain_text("resigned")
    seed = (await fetch_record(page.url, 1)).seed
    async with page.context.expect_page() as opened:
        await page.get_by_role("link", name="Review").click()
    replay = await opened.value
    await expect(replay.get_by_text("match the commitment")).to_be_visible()
    await expect(replay.get_by_text(seed)).to_be_visible()


async def test_a_rival_s_run_and_finish_are_told_and_the_grace_period_counts_down(
    server, open_page
):
    room = await server.create_room(cards=GAME["cards"], target_runs=1, grace=600)
    page = await host(open_page, room)
    async with join(room.url, "Blue") as blue:
        await button(page, "Start race").click()
        await Table(page).wait()
        await blue.until(lambda: blue.playing)
        await play_on(blue, 1)
        await expect(page.locator("#announcer")).to_contain_text("Blue finished 1st in")
        await expect(page.get_by_role("timer")).to_have_text(re.compile(r"9:\d\dLeft to finish"))


async def test_the_clock_is_the_server_s_and_warns_of_the_last_minute(server, open_page):
    room = await server.create_room(time_limit=60)
    page = await open_page()
    await page.clock.set_system_time("2001-01-01T00:00:00Z")
    await page.goto(f"{room.url}#host={room.host_key}")
    await button(await sit(page, "Red"), "Start race").click()
    await expect(page.get_by_role("timer", name="Race clock")).to_have_text(
        re.compile(r"0:[1-5]\dLast minute")
    )


async def test_the_host_can_call_off_a_countdown(server, open_page):
    page = await host(open_page, await server.create_room(countdown=60))
    await button(page, "Start race").click()
    await expect(page.get_by_role("timer")).to_have_text(re.compile(r"^[1-5]\d$"))
    await button(page, "Call it off").click()
    await expect(button(page, "Start race")).to_be_visible()


async def test_a_late_arrival_watches_and_plays_the_next_race(server, open_page):
    room = await server.create_room()
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.Start())
        await red.until(lambda: red.playing)
        page = await open_page(room.url)
        await page.get_by_label("Your name").fill("Blue")
        await button(page, "Take a seat").click()
        await expect(standings(page)).to_have_count(1)
        await expect(Table(page).root).to_have_count(0)
        await red.resign()
        await expect(results(page)).to_have_count(1)
        await red.send(requests.Start())
        await Table(page).wait()


@pytest.mark.parametrize("racers", [2, 256])
async def test_the_table_clock_and_standings_fit_every_screen(server, open_page, racers):
    room = await server.create_room(cards=GAME["cards"])
    async with AsyncExitStack() as stack:

        async def enter(numbers):
            names = (f"Player {n} with a name that goes on" for n in numbers)
            return await crowd(stack, room, names)

        leader, *_ = await enter(range(racers // 2))
        page = await host(open_page, room)
        await enter(range(racers // 2, racers - 1))
        await button(page, "Start race").click()
        table = await Table(page).wait()
        await leader.until(lambda: leader.playing)
        await play(leader, GAME["actions"][:10])
        await expect(standings(page).first).to_contain_text("Player 0")
        for width, height in SIZES:
            await page.set_viewport_size({"width": width, "height": height})
            wanted = [*map(table.column, range(10)), table.stock, page.get_by_role("timer")]
            wanted += [standings(page).first, standings(page).last]
            wanted.append(standings(page).filter(has_text="(you)"))
            for part in wanted:
                await expect(part).to_be_in_viewport(ratio=0.99)
            ticker, felt = [await p.bounding_box() for p in (page.locator(".ticker"), table.root)]
            above = ticker["y"] + ticker["height"] <= felt["y"]
            assert above or ticker["x"] >= felt["x"] + felt["width"], "News is over the cards."


async def test_an_idle_racer_is_warned_before_the_race_stops_waiting(server, open_page):
    room, page = await server.create_room(), await open_page(**SMALL_PHONE)
    await page.clock.install()
    await page.goto(f"{room.url}#host={room.host_key}")
    await sit(page, "Red")
    await sit(await open_page(room.url), "Blue")  # Nobody waits for one who is alone.
    await button(page, "Start race").click()
    table = await Table(page).wait()
    warning = page.locator(".race-notes").get_by_text("Make a move within")
    await expect(warning).to_be_hidden()
    # Offline, the page cannot put its clock right by the server's.
    await page.context.set_offline(True)
    await page.clock.fast_forward(95_000)
    await expect(warning).to_be_visible()
    await table.deal()
    await expect(warning).to_be_hidden()


async def test_the_grace_period_is_spoken_as_it_is(server, open_page):
    room = await server.create_room(cards=GAME["cards"], target_runs=1, grace=180)
    async with join(room.url, "Blue") as blue:
        page, _ = await racing(open_page, room)
        await blue.until(lambda: blue.playing)
        await play_on(blue, 1)
    spoken = page.locator("#announcer").get_by_text("Left to finish")
    await expect(spoken).to_have_text(re.compile(r"finish: [23]:\d\d"))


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
