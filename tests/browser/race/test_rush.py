"""A rush at the table, and afterwards."""

import asyncio
import re

from playwright.async_api import expect

from spider_protocol import fetch_record, join, requests
from spider_race.engine import Game, Position, board_of, shuffle
from tests.browser.boards import shows
from tests.browser.room import (
    GAME,
    SMALL_PHONE,
    agree,
    button,
    racing,
    recorded,
    sit,
    without_countdown,
)
from tests.browser.table import Table, take_over
from tests.browser.winning import SEED, play_well
from tests.support.browser import assert_accessible

FIRST_LOOK = 0.8
"""Seconds in which a press on Next deal is taken to be meant for the deal before."""

_PRESS_ON_SECOND_DEAL = """
() => {
  const which = document.querySelector(".which-deal");
  if (!which.textContent.includes("Deal 2")) return false;
  which.querySelector("button").click();
  return true;
}
"""


def opening(deal):
    return board_of(Game(Position.opening(shuffle(f"{SEED}#{deal}", 1), 54)))


def face_down(board):
    return sum(column.down for column in board.columns)


async def start(client):
    await client.send(requests.Start())
    await client.until(lambda: client.playing)


async def test_a_latecomer_is_told_the_aim_and_moves_on_once_for_a_double_tap(server, open_page):
    room = await server.create_room(rush=True, suits=1, seed=SEED)
    async with join(room.url, "Blue", key=room.host_key) as blue:
        await start(blue)
        page = await open_page(room.url, **SMALL_PHONE)
        await page.get_by_label("Your name").fill("Red")
        await button(page, "Play now").click()
        table = await Table(page).wait()
        await expect(table.note).to_contain_text("as many runs as you can")
        await expect(page.get_by_role("timer", name="Time left")).to_be_visible()
        await expect(page.locator(".fuse")).to_be_hidden()
        await assert_accessible(page)

        await table.button("Next deal").dblclick()
        await shows(table.root, opening(2))
        await expect(table.root.get_by_text("Deal 2")).to_be_visible()
        await table.settle()
        await blue.until(lambda: any(p.moves for p in blue.progress.values()))
        assert [p.moves for p in blue.progress.values()] == [0, 1]


async def test_a_cleared_table_moves_on_and_the_replay_takes_either_deal(server, open_page):
    room = await server.create_room(rush=True, suits=1, seed=SEED)
    async with join(room.url, "Red", key=room.host_key) as red:
        await start(red)
        await play_well(red, until=lambda board: board.runs == 8)
    page = await open_page(f"{room.url}#token={red.token}")
    table = await Table(page).wait()
    await shows(table.root, opening(2))
    await expect(page.locator(".clock .total")).to_have_text("8 runs")
    await table.deal()
    await agree(page, "Restart")
    await shows(table.root, opening(2))
    assert (await recorded(page, room))[-3:] == [["next"], ["deal"], ["restart"]]

    await page.goto(f"{room.url}/races/1#deal/2/{red.you}")
    board = page.get_by_role("region", name="Red", exact=True)
    await shows(board, opening(2))
    await page.keyboard.press("End")
    await expect(board).to_contain_text("Restarted.")
    await button(page, "Proof").click()
    await expect(page.get_by_text("The moves in deal 2 fit")).to_be_in_viewport()
    await assert_accessible(page)
    await page.get_by_role("link", name="Review").click()
    await expect(page.get_by_text("A win was still there at the end.")).to_be_visible()
    await page.get_by_role("link", name="Deal 1 8 runs").click()
    await expect(page.get_by_text("Red reached the goal.")).to_be_visible()

    await page.get_by_role("link", name="Deal 2").click()
    await without_countdown(page)
    await button(page, "Race this deal").click()
    await sit(page, "Green")
    await button(page, "Start race").click()
    await shows((await Table(page).wait()).root, opening(2))


async def test_a_rush_that_ends_on_a_cleared_table_leaves_nothing_to_play(server, open_page):
    room = await server.create_room(rush=True, suits=1, seed=SEED)
    async with join(room.url, "Red", key=room.host_key) as red:
        await start(red)
        await play_well(red, until=lambda board: board.runs == 8)
        await red.resign()
    page = await open_page(f"{room.url}#token={red.token}")
    await expect(page.get_by_role("link", name="Review")).to_be_visible()
    await expect(button(page, "Keep playing")).to_be_hidden()


async def test_the_proof_says_when_a_later_deal_is_not_the_seeds(server, open_page):
    room = await server.create_room(rush=True, suits=1, seed=SEED)
    async with join(room.url, "Red", key=room.host_key) as red:
        await start(red)
        await red.next()
        await play_well(red, until=lambda board: board.moves > 10)
        await red.resign()
        await red.until(lambda: red.ended)
    record = (await server.get(f"/api/rooms/{room.code}/races/1")).json() | {"seed": "another"}
    page = await open_page()
    await page.route("**/api/rooms/*/races/1", lambda route: route.fulfill(json=record))
    await page.goto(f"{room.url}/races/1#deal/2/review/{red.you}")
    await expect(page.get_by_text("The moves in deal 2 do not fit")).to_be_visible()


async def test_leaving_asks_when_a_run_is_close_and_survives_a_drop(server, proxy, open_page):
    room = await server.create_room(rush=True, suits=1, seed=SEED)
    async with join(room.url, "Red", key=room.host_key) as red:
        await start(red)
        nine = "9S 8S 7S 6S 5S 4S 3S 2S AS|KS QS JS TS 9S 8S 7S 6S 5S"
        await play_well(
            red, until=lambda board: any(re.search(nine, " ".join(c.up)) for c in board.columns)
        )
    page = await open_page(f"{proxy.url_of(room)}#token={red.token}")
    table = await Table(page).wait()
    proxy.cut()
    await page.keyboard.press("n")
    await button(page.get_by_role("dialog"), "Next deal").click()
    await table.deal("d")
    await expect(table.note).to_have_text("The next deal is on its way.")
    await asyncio.sleep(FIRST_LOOK)
    proxy.restore()
    await page.wait_for_function(_PRESS_ON_SECOND_DEAL)
    await shows(table.root, opening(2))
    await table.resign()
    await expect(table.root).to_be_hidden()
    (player,) = (await fetch_record(room.url, 1)).players
    assert [action[1] for action in player.actions[red.board.moves :]] == ["next"]


async def test_the_next_deal_is_offered_at_a_dead_end_and_by_a_hint(server, open_page):
    room = await server.create_room(rush=True, suits=4, seed="dead end 281")
    async with join(room.url, "Red", key=room.host_key) as red:
        await start(red)
        while red.board.stock:
            await red.deal()
    table = await Table(await open_page(f"{room.url}#token={red.token}", **SMALL_PHONE)).wait()
    await expect(button(table.note, "Next deal")).to_be_visible()
    await assert_accessible(table.page)
    await table.button("Dismiss").click()
    await table.undo()
    await table.deal()
    await expect(table.note).to_contain_text("This is a dead end.")
    await table.button("Hint").click()
    await expect(table.note).to_contain_text("Nothing useful is left")
    await button(table.note, "Next deal").click()
    await expect(table.root.get_by_text("Deal 2")).to_be_visible()


async def test_the_last_thirty_seconds_are_seen_and_heard(server, open_page):
    page, _ = await racing(open_page, await server.create_room(rush=True, time_limit=30))
    await expect(page.locator(".fuse")).to_be_visible()
    await expect(page.locator("#announcer")).to_contain_text("seconds left.")
    await assert_accessible(page)


async def test_each_card_of_a_new_deal_shows_while_the_best_position_stands(server, open_page):
    room = await server.create_room(rush=True, suits=1, seed=SEED)
    async with join(room.url, "Red", key=room.host_key) as red:
        await start(red)
        await play_well(red, lambda board: face_down(board) == 40)
        page = await open_page(f"{room.url}/overlay")
        thread = page.get_by_role("img", name="cards turned")
        await expect(thread).to_have_accessible_name("4 of 44 cards turned")
        best = await thread.get_attribute("style")
        await red.next()
        await play_well(red, lambda board: face_down(board) == 43)
        await expect(thread).to_have_accessible_name("1 of 44 cards turned")
        await expect(thread.locator(".marker-ring")).to_be_visible()
        await expect(thread).to_have_attribute("style", best)


async def test_runs_that_were_taken_back_are_told_from_those_that_count(server, open_page):
    room = await server.create_room(rush=True, suits=1, seed=SEED)
    async with join(room.url, "Red", key=room.host_key) as red:
        await start(red)
        await play_well(red, lambda board: board.runs == 3)
        await red.restart()
        await red.next()
        await play_well(red, lambda board: board.runs == 1)
    table = await Table(await open_page(f"{room.url}#token={red.token}")).wait()
    await expect(table.page.locator(".total")).to_have_text("1 best 3")
    await table.resign()
    deals = table.page.locator(".strip a")
    await expect(deals).to_contain_text(["Deal 1: 3 runs,", "Deal 2: 1 run, not counted"])


async def test_the_best_rush_is_under_my_games(server, open_page):
    room = await server.create_room(rush=True, suits=1, time_limit=300)
    page, _ = await racing(open_page, room)
    (cookie,) = await page.context.cookies()
    async with join(room.url, player_key=cookie["value"]) as red:
        while not red.board.runs:
            await red.next()
            await play_well(red, until=lambda board: board.runs)
        await red.resign()
    await page.reload()
    await expect(page.get_by_text(f"A new best for 1 suit: {red.board.runs} run")).to_be_visible()
    await page.goto(f"{server.url}/me")
    await expect(page.get_by_role("region", name="Best rushes")).to_contain_text(
        f"1 suit · Rush, 5 min{red.board.runs} run"
    )
    await assert_accessible(page)


async def test_a_phone_restarts_any_race_with_free_undo(server, open_page):
    table, room = await take_over(open_page, server, GAME["cards"], [["deal"]], page=SMALL_PHONE)
    await table.press("Restart")
    await button(table.page.get_by_role("dialog", name="Restart this deal?"), "Restart").click()
    await expect(table.stock).to_have_accessible_name("Deal, 5 deals left")
    assert await recorded(table.page, room) == [["deal"], ["restart"]]
