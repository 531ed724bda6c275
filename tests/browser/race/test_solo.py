"""Pausing, playing on after the end, and practising while one waits."""

import pytest
from playwright.async_api import expect

from spider_protocol import fetch_record, join, requests
from tests.browser.room import GAME, agree, button, heading, play_on, sit
from tests.browser.table import Table, take_over
from tests.support.browser import assert_accessible

ACTIONS = GAME["actions"]


async def start_alone(room):
    """Return the racer's token."""
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.Start())
        await red.until(lambda: red.playing)
    return red.token


async def test_a_pause_hides_the_cards_and_outlasts_a_reload(server, open_page):
    table, _ = await take_over(open_page, server, GAME["cards"], ACTIONS[:2])
    page = table.page
    await expect(page.get_by_role("timer")).not_to_contain_text("left")
    await button(page, "Pause").click()
    await expect(button(page, "Resume")).to_be_focused()
    stood = await page.get_by_role("timer").inner_text()
    await page.reload()
    await expect(button(page, "Resume")).to_be_visible()
    await expect(page.locator(".playing-card")).to_have_count(0)
    await assert_accessible(page)
    assert await page.get_by_role("timer").inner_text() == stood

    await button(page, "Resume").click()
    await (await table.wait()).play(ACTIONS[2:4])
    await button(page, "Pause").click()
    await expect(button(page, "Resume")).to_be_visible()
    await agree(page, "Restart")
    await (await table.wait()).play(ACTIONS[:1])
    await table.settle()
    await expect(table.moves).to_have_text("6")
    await button(page, "Room menu").click()
    await agree(page, "New deal")
    await expect(heading(page)).to_have_text("Race 2")


async def test_an_action_that_a_pause_holds_back_is_not_blamed_on_the_network(server, open_page):
    table, _ = await take_over(open_page, server, GAME["cards"], ACTIONS[:2])
    page = table.page
    await button(page, "Restart").click()
    # As when the game pauses itself under the question.
    await page.locator(".race-buttons [aria-pressed]").dispatch_event("click")
    await expect(page.locator(".paused")).to_be_visible()
    await button(page.get_by_role("dialog"), "Restart").click()
    await page.wait_for_timeout(1500)  # Longer than an answer may take before that is said.
    assert await page.locator(".ticker.offline").count() == 0
    await button(page, "Resume").click()
    await (await table.wait()).settle()
    await expect(table.moves).to_have_text("3")


async def test_a_result_with_no_run_shows_the_cards_turned_and_no_log_line(server, open_page):
    table, _ = await take_over(open_page, server, GAME["cards"], ACTIONS[:6])
    turned = 44 - sum(down for down, _ in await table.columns())
    await table.resign()
    await expect(table.page.locator(".medal b")).to_have_text(f"{turned} cards")
    await expect(table.page.get_by_text("Everyone was done")).to_have_count(0)


async def test_one_who_plays_alone_is_told_why_a_limit_has_come(server, open_page):
    table, room = await take_over(open_page, server, GAME["cards"], ACTIONS[:2])
    async with join(room.url, "Blue"):
        await expect(table.page.get_by_text("Another player has come")).to_be_visible()
        await expect(table.page.get_by_role("timer")).to_contain_text("left")
        await expect(button(table.page, "Pause")).to_have_count(0)


@pytest.mark.parametrize("bot", [None, "hard"])
async def test_one_who_has_paused_is_told_that_someone_waits(server, open_page, bot):
    table, room = await take_over(open_page, server, GAME["cards"], ACTIONS[:2])
    await button(table.page, "Pause").click()
    await expect(button(table.page, "Resume")).to_be_visible()
    warning = table.page.get_by_text("Someone is waiting to play")
    await expect(warning).to_have_count(0)
    async with join(room.url, "Blue", bot=bot):
        await expect(warning).to_be_visible()
    await expect(warning).to_have_count(0)


@pytest.mark.parametrize(("size", "buttons"), [((844, 390), 3), ((1366, 768), 2)])
async def test_pause_leaves_a_long_rushs_clock_its_room(server, open_page, size, buttons):
    room = await server.create_room(rush=True, time_limit=3700)
    token = await start_alone(room)
    async with join(room.url, role="spectator"):
        page = await open_page(f"{room.url}?lang=es#token={token}", size=size, touch=True)
        await expect(page.locator(".race-buttons button")).to_have_count(buttons)
        figures, pressable, [ticker] = [
            [await each.bounding_box() for each in await page.locator(parts).all()]
            for parts in ("[role=timer] b, .total span", ".race-buttons button", ".ticker")
        ]
    assert max(box["x"] + box["width"] for box in figures) <= pressable[0]["x"]
    assert max(box["y"] + box["height"] for box in figures) <= ticker["y"]
    assert pressable[-1]["x"] + pressable[-1]["width"] <= size[0]


@pytest.mark.parametrize(
    ("rules", "goal"),
    [({"rush": True, "time_limit": 3700}, "Rush"), ({"rank_by": "score"}, "Mejor puntuación")],
)
async def test_a_chosen_deal_is_said_whole_on_a_small_phone(server, open_page, rules, goal):
    room = await server.create_room(seed="chosen", **rules)
    token = await start_alone(room)
    async with join(room.url, role="spectator"):
        page = await open_page(f"{room.url}?lang=es#token={token}", size=(360, 640), touch=True)
        await expect(page.locator(".race-buttons button")).to_have_count(3)
        line = page.locator(".ticker > span")
        await expect(line).to_have_text(f"{goal} · reparto elegido")
        assert await line.evaluate("line => line.scrollHeight - line.clientHeight") <= 3


async def test_one_plays_on_from_where_the_race_ended_for_nothing(server, open_page):
    table, room = await take_over(open_page, server, GAME["cards"], ACTIONS[:3])
    page, left = table.page, await table.columns()
    await table.resign()
    await button(page, "Keep playing").click()
    assert await (await table.wait()).columns() == left
    await table.undo()
    await table.play(ACTIONS[2:5])
    further = await table.columns()
    assert further != left
    await page.set_viewport_size({"width": 360, "height": 640})
    await table.button("More").click()
    await expect(page.get_by_role("dialog").get_by_role("button", name="Options")).to_be_visible()
    await expect(button(page, "Resign")).to_have_count(0)
    await assert_accessible(page)

    await page.reload()
    await button(page, "Keep playing").click()
    assert await (await table.wait()).columns() == further
    assert (await fetch_record(room.url, 1)).players[0].moves == 3


async def test_a_practice_deal_is_not_the_races_and_gives_way_to_it(server, open_page):
    room = await server.create_room(cards=GAME["cards"], countdown=1)
    async with join(room.url, "Blue", key=room.host_key) as blue:
        page = await sit(await open_page(room.url), "Red")
        await button(page, "Practice deal").click()
        table = await Table(page).wait()
        practised = await table.columns()
        await blue.send(requests.Start())
        await expect(heading(page)).to_have_text("Race 1")
        assert await (await table.wait()).columns() != practised
        await expect(button(page, "Pause")).to_have_count(0)

        await table.resign()
        await button(page, "Practice deal").click()
        await expect(page.get_by_text("The others are still playing.")).to_be_visible()
        assert await (await table.wait()).columns() == practised


async def test_after_a_rush_one_plays_on_in_the_deal_that_one_was_on(server, open_page):
    room = await server.create_room(rush=True)
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.Start())
        await red.until(lambda: red.playing)
        await red.next()
        await red.deal()
    table = await Table(await open_page(f"{room.url}#token={red.token}")).wait()
    left = await table.columns()
    await table.resign()
    await button(table.page, "Keep playing").click()
    assert await (await table.wait()).columns() == left
    await expect(button(table.page, "Next deal")).to_have_count(0)


async def test_a_slower_finish_in_a_challenge_is_the_headline_with_the_usual(server, open_page):
    room = await server.create_room(clock="own", target_runs=1, countdown=0)
    async with join(room.url, "Red", key=room.host_key) as red, join(room.url, "Blue") as blue:
        for _ in range(4):
            if red.room.phase == "racing":
                await red.send(requests.End())
            await red.send(requests.Configure({"cards": GAME["cards"]}))
            await red.send(requests.Start())
            await red.until(lambda: red.may_begin)
            await red.send(requests.Begin())
            await red.until(lambda: red.playing)
            await blue.until(lambda: blue.may_begin)
            await blue.send(requests.Begin())
            await blue.until(lambda: blue.playing)
            await play_on(blue, 1)
            await play_on(red, 1)
    page = await open_page(f"{room.url}#token={red.token}", size=(360, 640))
    await expect(page.locator(".attempt h2")).to_contain_text("You finished in")
    await expect(page.locator(".attempt")).to_contain_text("your usual")
    await expect(page.get_by_role("region", name="Who has played")).to_contain_text("usual")


async def test_the_lobby_promises_no_limit_only_against_the_servers_own_bots(server, open_page):
    room = await server.create_room()
    page = await sit(await open_page(f"{room.url}#host={room.host_key}"), "Red")
    rules = page.locator(".rules")
    await button(page, "Add bot").click()
    await expect(rules).to_contain_text("Time limitoff")
    async with join(room.url, "Visiting", bot="hard"):
        await expect(rules).to_contain_text("Time limit20 min")
