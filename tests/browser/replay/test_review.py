"""The review of an ended race, and practice from its positions."""

import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from spider_protocol import join, requests
from spider_race.engine import Position
from tests.browser.boards import shows
from tests.browser.room import SIZES, button
from tests.browser.table import Table, deal_showing
from tests.support.browser import assert_accessible
from tests.support.games import DATA, act, play, won_game
from tests.support.waiting import eventually

GAME = won_game(2)
EFFORT = 500_000

# Resolves to the solver's action once it is drawn on the board that has so many moves.
_ARROW = """
(moves) => {
  const table = document.querySelector(".played");
  if (table.querySelector(".tally div:last-child dd").textContent !== String(moves)) return null;
  const status = document.querySelector(".practice [role=status]").textContent;
  if (!status.endsWith("keeps a win.")) return null;
  if (status.startsWith("Deal")) return ["deal"];
  const said = document.querySelector("#announcer").textContent;
  const [, from, to] = [...said.matchAll(/from column (\\d+) to column (\\d+)/g)].at(-1) ?? [];
  const at = (column) => table.querySelector(`[data-column="${column - 1}"] .hinted`);
  const fresh = said.endsWith("keeps a win.") && at(from) && at(to);
  return fresh && ["move", from - 1, Number(at(from).dataset.count), to - 1];
}
"""

# The banner is brief.
_KEEP_BANNER = """
() => new MutationObserver(() => {
  window.banner ??= document.querySelector(".victory")?.textContent;
}).observe(document.body, { childList: true, subtree: true })
"""

_CENTRES = "(all) => all.map((e) => e.getBoundingClientRect()).map((b) => b.x + b.width / 2)"


def careless(cards, opening):
    """Play an opening, then make the first moves to hand before each deal, and after the last."""
    position, actions = Position.opening(cards, 54), []

    def make(action):
        nonlocal position
        position = position.deal() if action == ["deal"] else position.move(*action[1:])
        actions.append(action)

    for action in opening:
        make(action)
    seen = {position}
    while True:
        for _ in range(4 if position.stock else 30):
            if move := next(
                (m for m in position.legal_moves() if position.move(*m) not in seen), None
            ):
                make(["move", *move])
                seen.add(position)
        if not position.can_deal():
            return actions
        make(["deal"])


@pytest.fixture
async def lost(server):
    """A two-suit race that Red won. Blue began with an undo, played carelessly and resigned."""
    room = await server.create_room(cards=GAME["cards"], suits=2)
    actions = [["deal"], ["undo"], *careless(GAME["cards"], GAME["actions"][:40])]
    async with join(room.url, "Red", key=room.host_key) as red, join(room.url, "Blue") as blue:
        await red.send(requests.Start())
        await blue.until(lambda: blue.playing)
        boards = [blue.board] + [await act(blue, action) for action in actions]
        await play(red, GAME["actions"])
        if blue.playing:
            await blue.resign()
        await red.until(lambda: red.ended)
    return room, blue, boards


def first_release_record():
    """Return it as a server gives it today, which adds the day."""
    return json.loads((DATA / "record-format-1.json").read_bytes()) | {"day": "2026-01-05"}


def findings(page):
    return page.get_by_role("region", name="Review", exact=True)


def board(page, name):
    return page.get_by_role("region", name=name, exact=True)


async def turning_move(page):
    title = findings(page).get_by_role("heading", name="A win was still there before move")
    return int(re.search(r"\d+", await title.text_content())[0])


async def test_a_loser_finds_the_turning_point_takes_over_there_and_wins(lost, open_page):
    room, blue, boards = lost
    results = await open_page(f"{room.url}#token={blue.token}")
    async with results.context.expect_page() as opened:
        await results.get_by_role("link", name="Review").click()
    page = await opened.value
    await expect(findings(page)).to_contain_text("This deal could be won.")
    move = await turning_move(page)
    await expect(findings(page)).to_contain_text("need not have been a mistake")
    await expect(page.locator(".scrub .mark.turning")).to_have_count(1)
    await shows(board(page, "Blue"), boards[move - 1])
    await expect(board(page, "Blue").locator(".drawn .hint-arrow")).to_have_count(2)
    await findings(page).get_by_role("button", name="Blue played").click()
    await shows(board(page, "Blue"), boards[move])
    await expect(page.locator(".drawn")).to_have_count(0)

    await button(findings(page), "Play from here").click()
    table = await Table(page).wait()
    await shows(table.root, boards[move - 1])
    await page.get_by_label("Show the way").check()
    moves = move - 1
    await page.evaluate(_KEEP_BANNER)
    while await page.get_by_text("You won from here.").count() == 0:
        arrow = await page.wait_for_function(_ARROW, arg=moves)
        await table.play([await arrow.json_value()])
        moves += 1
        await expect(table.moves).to_have_text(str(moves))
    await expect(table.root.get_by_role("img", name="8 of 8 runs")).to_be_attached()
    banner = await (await page.wait_for_function("window.banner")).json_value()
    assert f"{moves} moves · score {await table.score.text_content()}" in banner.replace(",", "")

    await page.go_back()
    assert await turning_move(page) == move


async def test_a_winning_line_is_one_more_board_and_hidden_cards_can_be_shown(lost, open_page):
    room, _, boards = lost
    page = await open_page(f"{room.url}/races/1#review")
    move = await turning_move(page)
    await button(page, "Watch the win").click()
    await button(page, "Pause").click()
    await page.keyboard.press("End")
    await expect(board(page, "Winning line").locator('[data-up=""]')).to_have_count(10)
    await shows(board(page, "Blue"), boards[-1])
    await findings(page).get_by_role("button", name="Show the position").click()
    await shows(board(page, "Winning line"), boards[move - 1])

    await page.keyboard.press("Home")
    blue = board(page, "Blue")
    await expect(blue.locator(".see-through")).to_have_count(0)
    await button(page, "Show hidden cards").click()
    await expect(blue.locator(".playing-card.up.see-through")).to_have_count(44)
    await expect(blue.get_by_role("list", name="deals to come").get_by_role("img")).to_have_count(
        50
    )
    await button(page, "Show hidden cards").click()
    await expect(blue.locator(".playing-card.up")).to_have_count(10)


async def test_a_link_points_at_a_move_and_practice_has_undo_and_a_verdict(lost, open_page):
    room, blue, boards = lost
    last = len(boards) - 1
    page = await open_page(f"{room.url}/races/1#replay/{blue.you}/5")
    await shows(board(page, "Blue"), boards[5])
    await expect(findings(page)).to_have_count(0)
    assert not page.workers
    await button(board(page, "Blue"), "Play from here").click()
    table = await Table(page).wait()
    await table.deal()
    await expect(table.moves).to_have_text("6")
    await table.undo()
    await shows(table.root, boards[5])
    await page.get_by_label("Can I win?").check()
    await expect(page.get_by_role("main").get_by_role("status")).to_have_text(
        "A win is still there."
    )
    await expect(table.root.locator(".hinted")).to_have_count(0)
    await assert_accessible(page)
    await button(page, "Back").click()

    await page.goto(f"{room.url}/races/1#review/{blue.you}/{last}")
    await turning_move(page)
    await shows(board(page, "Blue"), boards[last])
    await button(board(page, "Blue"), "Play from here").click()
    await page.get_by_label("Can I win?").check()
    await expect(page.get_by_role("main").get_by_role("status")).to_have_text(
        "There is no win without undoing."
    )


async def open_game(server, open_page, cards, actions, view="review", **options):
    """Open the replay of a race in which Blue alone made these actions."""
    record = first_release_record()
    timed = [[1000 * number, *action] for number, action in enumerate(actions, 1)]
    blue = {"id": "blue", "name": "Blue", "runs": 0, "state": "resigned", "actions": timed}
    record["settings"] |= {"layout": 54, "target_runs": 8}
    record |= {"cards": cards, "players": [record["players"][0] | blue]}
    page = await open_page(**options)
    await page.route("**/api/rooms/*/races/1", lambda route: route.fulfill(json=record))
    await page.goto(f"{server.url}/r/{record['room']}/races/1#{view}")
    return page


async def test_no_move_is_marked_while_unsure_and_searching_harder_moves_the_board(
    server, open_page
):
    page = await open_game(server, open_page, GAME["cards"], GAME["actions"][:20], view="replay")

    async def weaken(route):
        """Let the solver search from the deal, and when told to go harder."""
        guard = f"""addEventListener("message", ({{ data }}) => {{
          if (data.board.moves > 0 && data.effort <= {EFFORT}) data.effort = 0;
        }});"""
        await route.fulfill(
            content_type="text/javascript", body=guard + await (await route.fetch()).text()
        )

    await page.context.route("**/static/solver-*", weaken)
    await page.get_by_role("link", name="Review").click()
    await expect(findings(page)).to_contain_text("cannot tell where the win was lost")
    await expect(page.locator(".mark.turning, .made")).to_have_count(0)
    await board(page, "Blue").locator(".drawn").wait_for()
    await page.keyboard.press("ArrowRight")
    await button(page, "Search harder").click()
    await expect(findings(page)).to_contain_text("A win was still there at the end.")
    await expect(board(page, "Blue")).to_contain_text("20 of 20")
    await expect(page.locator(".mark.turning, .made")).to_have_count(0)


async def test_a_deal_that_keeps_the_win_is_drawn_and_said(server, open_page):
    no_moves = deal_showing("KS KS KH KH 2S 2S 2H 2H 5S 5H")
    page = await open_game(server, open_page, no_moves, [])
    await expect(board(page, "Blue").locator(".deal-ring")).to_be_visible()
    await button(findings(page), "Play from here").click()
    await page.get_by_label("Show the way").check()
    await expect(page.get_by_role("main").get_by_role("status")).to_have_text(
        "Deal: that keeps a win."
    )


@pytest.mark.parametrize("size", [(360, 640), (844, 390), (1366, 768)])
async def test_the_stock_and_the_numbers_line_up_and_practice_covers_no_card(
    server, open_page, size
):
    page = await open_game(server, open_page, GAME["cards"], [], view="replay/blue/0", size=size)

    async def assert_in_line(row):
        places = await page.locator(".felt-places i:not(.solid)").evaluate_all(_CENTRES)
        assert await row.evaluate_all(_CENTRES) == pytest.approx(places, abs=1.5)

    next_deal = page.locator(".open-stock li:first-child img")
    await button(page, "Show hidden cards").click()
    await assert_in_line(next_deal)
    await assert_in_line(page.locator(".column-numbers span"))
    await button(page, "Play from here").click()
    table = await Table(page).wait()
    await page.get_by_label("Show the way").check()
    await expect(page.get_by_role("main").get_by_role("status")).to_contain_text("keeps a win.")
    await expect(table.root.locator(".hinted, .due")).not_to_have_count(0)
    await expect(table.note).to_have_count(0)
    await button(page, "Show hidden cards").click()
    await assert_in_line(next_deal)


async def test_the_search_can_be_stopped_and_says_when_it_cannot_run(lost, open_page):
    room, _, _ = lost
    page = await open_page()
    answers = asyncio.Queue()

    async def serve_solver(route):
        await route.fulfill(content_type="text/javascript", **await answers.get())

    await page.context.route("**/static/solver-*", serve_solver)
    answers.put_nowait({"body": "/* It never answers. */"})
    await page.goto(f"{room.url}/races/1#review")
    await expect(page.get_by_role("progressbar", name="Looking for a win…")).to_be_visible()
    await expect(page.get_by_role("region", name="What Blue could have seen")).to_contain_text(
        "Deal last."
    )
    await eventually(lambda: page.workers)
    await button(page, "Stop").click()
    await eventually(lambda: not page.workers)
    answers.put_nowait({"status": 404})
    await button(page, "Search again").click()
    await expect(findings(page)).to_contain_text("The solver could not run.")
    await page.context.unroute("**/static/solver-*")
    await button(page, "Try again").click()
    await turning_move(page)


async def test_a_record_of_the_first_release_is_reviewed_on_every_screen(server, open_page):
    record = first_release_record()
    page = await open_page()
    await page.route("**/api/rooms/*/races/1", lambda route: route.fulfill(json=record))
    await page.goto(f"{server.url}/r/{record['room']}/races/1")
    await page.get_by_role("link", name="Review").click()
    await expect(findings(page).get_by_role("button", name="Watch 1 run in")).to_be_visible()
    await expect(findings(page).get_by_role("button", name="Show the position")).to_be_visible(
        timeout=120_000
    )
    await assert_accessible(page)
    for width, height in SIZES:
        await page.set_viewport_size({"width": width, "height": height})
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), width
    await page.get_by_label("Player to review").select_option(label="2nd · Hard bot")
    await expect(findings(page)).to_contain_text("Hard bot reached the goal.")
    times = page.get_by_role("region", name="Where the time went")
    await expect(times.get_by_role("columnheader")).to_have_text(["Hard bot", "Medium bot"])
    await expect(times.get_by_role("row", name="Run 1").get_by_role("cell")).to_have_text(
        ["0:07", "0:04"]
    )
    await page.get_by_label("Player to review").select_option(label="4th · 蜘蛛")
    await expect(findings(page)).to_contain_text("A win was still there at the end.")
    await button(page, "Dark theme").click()
    await assert_accessible(page)


async def test_places_come_from_the_record_even_for_a_finisher_who_was_removed(server, open_page):
    record = first_release_record()
    first, *others = record["players"]
    players = [*others, first | {"place": 8, "state": "removed"}]
    record |= {"format": 2, "players": players, "settings": record["settings"] | {"clock": "own"}}
    page = await open_page()
    await page.route("**/api/rooms/*/races/1", lambda route: route.fulfill(json=record))
    await page.goto(f"{server.url}/r/{record['room']}/races/1#review/{first['id']}")
    await expect(findings(page)).to_contain_text("Medium bot reached the goal.")
    results = page.get_by_role("region", name="Results")
    await expect(results.get_by_role("row").last).to_contain_text(re.compile("^8.*Medium bot"))
    await expect(results.locator("> p")).to_have_text("The host ended the race")
