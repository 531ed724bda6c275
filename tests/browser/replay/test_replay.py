"""The replay of an ended race."""

import json
import re

import pytest
from playwright.async_api import expect

from spider_protocol import fetch_record, join, requests
from tests.browser.boards import shows
from tests.browser.room import GAME, SIZES, button, heading, sit
from tests.browser.table import Table
from tests.support.browser import assert_accessible
from tests.support.games import DATA, act

ACTIONS = GAME["actions"]
FORK = 3
"""The first action in which Blue differs from Red."""


@pytest.fixture
async def raced(server):
    """A room in which Red has won and Blue has resigned, and each one's board after each action."""
    room = await server.create_room(cards=GAME["cards"], time_limit=900, watch="progress")
    async with join(room.url, "Red", key=room.host_key) as red, join(room.url, "Blue") as blue:
        await red.send(requests.Start())
        boards = {}
        for name, racer, actions in (
            ("Blue", blue, [*ACTIONS[: FORK - 1], ["deal"], ["undo"]]),
            ("Red", red, ACTIONS),
        ):
            await racer.until(lambda racer=racer: racer.playing)
            boards[name] = [racer.board] + [await act(racer, action) for action in actions]
        await blue.resign()
        await red.until(lambda: red.ended)
    return room, boards


@pytest.fixture
def open_kept(server, open_page):
    """Open the replay of the kept record with some fields changed, on a page with a fake clock."""

    async def opened(**changes):
        record = json.loads((DATA / "record-format-1.json").read_bytes())
        record |= {"day": "2026-01-05", **changes}
        page = await open_page()
        await page.clock.install(time=0)
        await page.route("**/api/rooms/*/races/1", lambda route: route.fulfill(json=record))
        # Not localhost, which a browser trusts as it does https.
        await page.goto(f"http://lan.test:{server.port}/r/{record['room']}/races/1")
        await expect(slider(page)).to_be_visible()
        return page

    return opened


def board(page, name):
    return page.get_by_role("region", name=name, exact=True)


def slider(page):
    return page.get_by_role("slider", name="Race time")


async def test_scrubbing_steps_and_marks_show_the_boards_as_they_were(raced, open_page):
    room, boards = raced
    page = await open_page(f"{room.url}/races/1")

    async def is_after(**counts):
        for name, count in counts.items():
            await expect(board(page, name).locator(".viewer-caption .muted")).to_have_text(
                f"{count} of {len(boards[name]) - 1} · score {boards[name][count].score}"
            )
            await shows(board(page, name), boards[name][count])

    await is_after(Red=0, Blue=0)
    await button(page, "Next action").click()
    await is_after(Red=0, Blue=1)
    await page.keyboard.press("ArrowRight")
    await is_after(Red=0, Blue=2)
    await button(page, "Previous action").click()
    await is_after(Red=0, Blue=1)

    times = [action[0] for action in (await fetch_record(room.url, 1)).players[0].actions]
    track = await slider(page).bounding_box()
    await page.mouse.move(track["x"] + 10, track["y"] + 10)
    await page.mouse.down()
    for share in (0.9, 0.4):
        await page.mouse.move(track["x"] + share * track["width"], track["y"] + 10)
        ms = int(await slider(page).input_value())
        assert ms == pytest.approx(share * times[-1], abs=times[-1] / 50)
        await is_after(Red=sum(time <= ms for time in times))
    await page.mouse.up()
    await page.keyboard.press("End")
    await is_after(Red=len(ACTIONS), Blue=FORK + 1)

    runs = [n for n, now in enumerate(boards["Red"]) if n and now.runs > boards["Red"][n - 1].runs]
    deals = [n for n, action in enumerate(ACTIONS, start=1) if action == ["deal"]]
    for kind, count in (("run", len(runs)), ("deal", len(deals) + 1), ("fork", 2)):
        await expect(page.locator(f".scrub .mark.{kind}")).to_have_count(count)
    await button(page, "Previous mark").click()
    await is_after(Red=sorted({*runs, *deals})[-2])

    await expect(page.get_by_text(f"Red and Blue first differed at action {FORK}.")).to_be_visible()
    await button(page, "Blue: Dealt.").click()
    await is_after(Red=0, Blue=FORK)
    await button(page, "Next mark").click()
    await is_after(Red=FORK, Blue=FORK + 1)


async def test_it_plays_at_the_chosen_speed_pauses_and_starts_again(open_kept):
    page = await open_kept()
    await page.clock.pause_at(3600)

    async def time_after(ms):
        await page.clock.run_for(ms)
        return pytest.approx(int(await slider(page).input_value()), abs=100)

    await button(page, "Play").click()
    assert await time_after(1000) == 1000
    await page.get_by_label("Speed").select_option("4")
    assert await time_after(500) == 3000
    await button(page, "Pause").click()
    assert await time_after(1000) == 3000

    await page.keyboard.press("k")
    assert await time_after(2000) == int(await slider(page).get_attribute("max"))
    await button(page, "Play").click()
    assert await time_after(250) == 1000


async def test_boards_can_be_added_changed_and_removed(open_kept):
    page = await open_kept()
    boards = page.locator(".viewer-board")
    for _ in range(2):
        await button(page, "Add a board").click()
    await expect(boards).to_have_count(4)
    await expect(button(page, "Add a board")).to_have_count(0)
    await page.get_by_label("Player on board 1").select_option(label="7th · Grey")
    await expect(page.get_by_text("Grey and Red never chose differently.")).to_be_visible()
    await button(page, "Remove Red's board").click()
    names = await boards.evaluate_all("(boards) => boards.map((board) => board.ariaLabel)")
    assert names == ["Grey", "Hard bot", "蜘蛛"]


async def test_the_deal_is_checked_in_the_browser_over_plain_http(open_kept):
    for changes, commitment, shuffle in [
        ({}, "match", "are"),
        ({"salt": "other"}, "do not match", "are"),
        ({"seed": "other"}, "match", "are not"),
    ]:
        page = await open_kept(**changes)
        assert await page.evaluate("crypto.subtle") is None
        await expect(page.locator(".verdict")).to_have_text(
            [f"The cards {commitment} the commitment.", f"The cards {shuffle} the seed's shuffle."]
        )
        await page.close()


async def test_race_this_deal_opens_a_room_on_the_same_cards(raced, open_page):
    room, boards = raced
    page = await open_page(f"{room.url}/races/1")
    await button(page, "Race this deal").click()
    await sit(page, "Green")
    assert room.code not in page.url
    await expect(page.get_by_text("The host chose this deal")).to_be_visible()
    await button(page, "Start race").click()
    table = await Table(page).wait()
    await shows(table.root, boards["Red"][0])
    await table.resign()
    await expect(page.get_by_role("link", name="Review")).to_be_visible()
    record = await fetch_record(page.url, 1)
    assert (list(record.cards), record.chosen) == (GAME["cards"], True)
    assert (record.settings.time_limit, record.settings.watch) == (900, "progress")


async def test_a_replay_links_to_the_room_s_other_races_once_they_have_ended(raced, open_page):
    room, _ = raced
    async with join(room.url, "Green", key=room.host_key) as green:
        await green.send(requests.Start())
        await green.until(lambda: green.playing)
        page = await open_page(f"{room.url}/races/2")
        await expect(heading(page)).to_have_text("No replay here")
        await assert_accessible(page)
        await green.resign()
        await green.until(lambda: green.ended)
    await button(page, "Try again").click()
    await page.get_by_role("link", name="Previous race").click()
    await expect(heading(page)).to_have_text(re.compile("Race 1$"))
    await page.get_by_role("link", name="Next race").click()
    await expect(board(page, "Green")).to_contain_text("0 of 0")
    await expect(page.get_by_role("link", name="Next race")).to_have_count(0)


async def test_the_replay_is_accessible_and_fits_every_screen(open_kept):
    page = await open_kept()
    await assert_accessible(page)
    for width, height in reversed(SIZES):
        await page.set_viewport_size({"width": width, "height": height})
        for control in (slider(page), button(page, "Play"), page.get_by_label("Speed")):
            await expect(control).to_be_in_viewport(ratio=0.99)
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), width
    await button(page, "Dark theme").click()
    await assert_accessible(page)
