"""Playing at the table: by mouse, finger and key, and ahead of a slow server."""

import re
import time

import msgpack
import pytest
from playwright.async_api import expect

from spider_protocol import join, requests
from tests.browser.room import SMALL_PHONE, results
from tests.browser.table import deal_showing, take_over
from tests.support.browser import MOVING
from tests.support.games import all_games, won_game
from tests.support.waiting import eventually

DEAL = deal_showing("7S 8H 8S 9S KS 2H 2S KH 4S 4H", beneath="QH 5S 6S")


def game_named(start):
    return next(game for game in all_games() if game.get("name", "").startswith(start))


async def shows(table, columns):
    """Wait for columns, given by index, to have these face-up cards."""
    for index, cards in columns.items():
        await expect(table.column(index)).to_have_attribute("data-up", cards)


async def recorded(server, room):
    """Return the actions that the server stored, once the race has ended."""

    async def record():
        answer = await server.get(f"/api/rooms/{room.code}/races/1")
        return answer.status == 200 and answer.json()

    return [action[1:] for action in (await eventually(record))["players"][0]["actions"]]


async def double_click(table, locator):
    """Click twice, stamped 370 ms apart however slow the machine is."""
    box = await locator.bounding_box()
    debugger = await table.page.context.new_cdp_session(table.page)
    now = time.time()
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + 8, "button": "left"}
    for click in (1, 2):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "clickCount": click, "timestamp": now + click * 0.37}
            await debugger.send("Input.dispatchMouseEvent", point | event)


class Gate:
    """Stands between a page and the real server, and holds back the page's actions."""

    def __init__(self):
        self.held = []

    async def install(self, table):
        await table.page.route_web_socket("**/ws?*", self._connect)
        await table.page.reload()
        await table.wait()

    def release(self):
        while self.held:
            self._server.send(msgpack.packb(self.held.pop(0)))

    def _connect(self, route):
        self._server = route.connect_to_server()
        route.on_message(self._from_page)

    def _from_page(self, frame):
        message = msgpack.unpackb(frame)
        if "seq" in message:
            self.held.append(message)
        else:
            self._server.send(frame)


@pytest.fixture
async def table(open_page, server):
    return (await take_over(open_page, server, DEAL, page=MOVING))[0]


async def test_a_drag_marks_the_legal_columns_and_moves_the_card(table):
    await table.carry(0, 1, 1)
    marked = table.root.locator("[data-column]:has(.target)")
    assert await marked.evaluate_all("(all) => all.map((c) => c.dataset.column)") == ["1", "2"]
    await expect(table.card(1)).to_have_class(re.compile("over"))
    await table.page.mouse.up()
    await shows(table, {0: "QH", 1: "8H 7S"})
    await expect(table.score).to_have_text("499")
    await expect(table.page.locator("#announcer")).to_contain_text(
        "Moved 7 of spades to column 2.Column 1 shows queen of hearts."
    )


async def test_a_drop_that_only_clips_a_legal_column_lands_on_it(table):
    pitch = (await table.column(0).bounding_box())["width"]
    await table.carry(0, 1, 2, off=0.7 * pitch)
    await table.page.mouse.up()
    await shows(table, {2: "8S 7S", 3: "9S"})


async def test_an_illegal_drop_says_why_and_the_card_goes_back(table):
    await table.still()
    places = "(all) => all.map((card) => card.style.transform)"
    before = await table.root.locator(".playing-card").evaluate_all(places)
    await table.move(0, 1, 5)
    await expect(table.note).to_have_text("The 7 goes only on an 8.")
    await expect(table.root.locator(".held")).to_have_count(0)
    assert await table.root.locator(".playing-card").evaluate_all(places) == before
    await expect(table.moves).to_have_text("0")


async def test_a_finger_taps_to_the_best_place_and_drags_elsewhere(open_page, server):
    table, _ = await take_over(open_page, server, DEAL, page=SMALL_PHONE | MOVING)
    await table.card(0).tap()
    await shows(table, {0: "QH", 1: "8H", 2: "8S 7S"})

    start, end = [await table.card(column).bounding_box() for column in (2, 1)]
    debugger = await table.page.context.new_cdp_session(table.page)
    for kind, boxes in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
        points = [{"x": box["x"] + 15, "y": box["y"] + 20} for box in boxes]
        await debugger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    await shows(table, {1: "8H 7S", 2: "8S"})

    await table.card(1, 2).tap()
    await expect(table.note).to_contain_text("only if they descend in one suit")
    await expect(table.root.locator(".playing-card.dim")).to_have_count(1)


async def test_a_pen_drags(table):
    debugger = await table.page.context.new_cdp_session(table.page)
    pen = {"pointerType": "pen", "button": "left"}
    for kind, column in (("mousePressed", 0), ("mouseMoved", 1), ("mouseReleased", 1)):
        box = await table.card(column).bounding_box()
        point = {"type": kind, "x": box["x"] + box["width"] / 2, "y": box["y"] + 20}
        await debugger.send("Input.dispatchMouseEvent", pen | point)
    await shows(table, {0: "QH", 1: "8H 7S"})


async def test_a_double_click_moves_one_card(open_page, server):
    # The second click would fall on the 8, which could go on the 9.
    table, _ = await take_over(open_page, server, DEAL, [["move", 0, 1, 1]], page=MOVING)
    await double_click(table, table.card(1))
    await table.settle()
    await shows(table, {1: "8H", 2: "8S 7S"})
    await expect(table.moves).to_have_text("2")


async def test_a_double_tap_on_the_stock_deals_once(table):
    await double_click(table, table.stock)
    await table.settle()
    await expect(table.stock).to_have_accessible_name("Deal, 4 deals left")
    await expect(table.moves).to_have_text("1")


async def test_arrows_space_and_enter_move_cards(table):
    async def press(*keys):
        for key in keys:
            await table.page.keyboard.press(key)

    await press("ArrowDown")
    await expect(table.card(0)).to_be_focused()
    await expect(table.card(0)).to_have_accessible_name("7 of spades")
    await press("Space", "ArrowRight", "Space")
    await shows(table, {0: "QH", 1: "8H 7S"})
    await press("Enter")
    await shows(table, {1: "8H", 2: "8S 7S"})
    await press("ArrowUp", "Space", "Escape", "Enter")
    await shows(table, {2: "6S", 3: "9S 8S 7S"})
    await expect(table.card(3)).to_be_focused()
    await press("Control+z", "u")
    await shows(table, {1: "8H 7S", 2: "8S", 3: "9S"})
    await press("?")
    await expect(table.page.get_by_role("dialog", name="Keys")).to_be_visible()


async def test_a_held_key_undoes_one_move(open_page, server):
    table, _ = await take_over(open_page, server, DEAL, [["move", 0, 1, 1], ["move", 1, 1, 2]])
    for _ in range(3):
        await table.page.keyboard.down("u")
    await table.page.keyboard.up("u")
    await table.settle()
    await shows(table, {1: "8H 7S"})


async def test_letter_keys_go_by_position_on_a_cyrillic_layout(table):
    await table.page.locator("body").dispatch_event("keydown", {"key": "в", "code": "KeyD"})
    await expect(table.stock).to_have_accessible_name("Deal, 4 deals left")


async def test_no_key_plays_behind_a_dialog_that_has_lost_the_focus(table):
    await table.button("Options").click()
    await table.page.evaluate("document.activeElement.blur()")
    await table.page.keyboard.press("d")
    await table.page.keyboard.press("Escape")
    await table.move(0, 1, 2)
    await shows(table, {0: "QH", 2: "8S 7S"})


async def test_keys_typed_in_the_chat_do_not_play(open_page, server):
    table, room = await take_over(open_page, server, DEAL)
    async with join(room.url, "Blue") as blue:  # One who is alone has no chat.
        await blue.send(requests.Say("Good luck"))
        await expect(table.page.get_by_text("Good luck").first).to_be_visible()
    await table.page.get_by_label("Message", exact=True).press_sequentially("13 d")
    await table.card(0).click()
    await table.page.keyboard.press("u")
    await expect(table.moves).to_have_text("2")
    await shows(table, {0: "7S"})
    await expect(table.page.get_by_label("Message", exact=True)).to_have_value("13 d")


async def test_a_whole_game_is_won_by_keyboard(open_page, server):
    game = won_game(1)
    table, room = await take_over(open_page, server, game["cards"])
    keyboard = table.page.keyboard
    for verb, *move in game["actions"]:
        await table.settle()
        if verb == "deal":
            await table.deal(key="d")
            continue
        source, count, target = move
        await keyboard.press(str((source + 1) % 10))
        picked = await table.root.locator(".picked").get_attribute("data-count")
        for _ in range(int(picked) - count):
            await keyboard.press("ArrowDown")
        await keyboard.press(str((target + 1) % 10))
    assert await recorded(server, room) == game["actions"]


async def test_moves_and_undos_show_before_the_server_has_seen_them(table):
    gate = Gate()
    await gate.install(table)
    await table.play([["move", 0, 1, 2], ["move", 2, 2, 3], ["undo"], ["move", 1, 1, 3]])
    await shows(table, {0: "??", 1: "??", 2: "8S 7S", 3: "9S 8H"})
    await eventually(lambda: len(gate.held) == 4)
    gate.release()
    await shows(table, {0: "QH", 1: "5S", 2: "8S 7S", 3: "9S 8H"})
    await expect(table.score).to_have_text("496")


async def test_a_refusal_rolls_back_and_says_why(table):
    gate = Gate()
    await gate.install(table)
    opening = await table.columns()
    await table.play([["move", 0, 1, 2], ["move", 2, 2, 3]])
    await shows(table, {3: "9S 8S 7S"})
    await eventually(lambda: len(gate.held) == 2)
    # The page checks its moves, so it takes a changed one for the server to refuse.
    gate.held[0]["to"] = 5
    gate.release()
    await expect(table.note).to_have_text("A card goes only on a card one rank higher.")
    assert await table.columns() == opening
    await expect(table.score).to_have_text("500")

    await table.move(0, 1, 1)
    await eventually(lambda: gate.held)
    gate.release()
    await shows(table, {0: "QH", 1: "8H 7S"})


async def test_a_game_is_dragged_to_a_win_over_a_300_ms_round_trip(open_page, server, proxy):
    game = won_game(1)
    table, room = await take_over(open_page, server, game["cards"], via=proxy, page=MOVING)
    proxy.delay = 0.15
    *earlier, last = game["actions"]
    await table.play(earlier)
    await table.finish(last, "Finished!")
    await expect(results(table.page)).to_have_count(1)
    await expect(table.page.locator(".victory")).to_have_count(0)
    assert await recorded(server, room) == game["actions"]


async def test_a_refused_deal_marks_the_empty_columns(open_page, server):
    game = game_named("same, K turned up")
    table, _ = await take_over(open_page, server, game["cards"], game["actions"])
    await table.deal()
    marked = table.root.locator("[data-column]:has(.refused)")
    await expect(marked).to_have_count(2)
    await expect(marked.first).to_have_accessible_name("Column 5, empty")
    await expect(table.note).to_have_text("Fill every empty column before you deal.")


async def test_a_dead_end_is_said_unasked(open_page, server):
    game = game_named("two cards left")
    table, _ = await take_over(open_page, server, game["cards"], game["actions"])
    await expect(table.note).to_contain_text("dead end")


async def test_a_hint_marks_a_move_and_gives_its_reason(table):
    await table.button("Hint").click()
    await expect(table.note).to_contain_text(re.compile("turns a card|builds in suit", re.I))
    await expect(table.root.locator(".hinted")).to_have_count(2)
    said = await table.page.locator("#announcer p", has_text="Hint:").text_content()
    source, target = (
        int(n) - 1 for n in re.search(r"from column (\d+) to column (\d+)", said).groups()
    )
    for column in (source, target):
        await expect(table.card(column)).to_have_class(re.compile("hinted"))
    await table.move(source, 1, target)
    await expect(table.moves).to_have_text("1")
    await expect(table.root.locator(".hinted")).to_have_count(0)


async def test_a_hint_to_deal_says_so_and_can_be_put_away(open_page, server):
    table, _ = await take_over(open_page, server, deal_showing("KS KH KS KH 2S 2H 2S 2H 9S 9H"))
    await table.button("Hint").click()
    await expect(table.note).to_contain_text("Deal")
    await table.button("Dismiss").click()
    await expect(table.note).to_have_count(0)
    await table.page.keyboard.press("h")
    await expect(table.note).to_contain_text("Deal")
    await table.page.keyboard.press("Escape")
    await expect(table.note).to_have_count(0)


async def test_a_strict_room_offers_no_hint_and_explains_its_undo(open_page, server):
    table, _ = await take_over(
        open_page, server, DEAL, [["move", 0, 1, 2]], hints=False, undo="safe"
    )
    await expect(table.button("Hint")).to_have_count(0)
    await expect(table.button("Undo")).to_be_disabled()
    await table.page.keyboard.press("h")
    await expect(table.note).to_have_text("Hints are off in this race.")
    await table.page.keyboard.press("u")
    await expect(table.note).to_contain_text("cannot go back past a turned card")


async def test_resigning_asks_first(table):
    await table.button("Resign").click()
    await table.page.get_by_role("button", name="Cancel").click()
    await table.move(0, 1, 2)
    await shows(table, {0: "QH"})
    await table.resign()
    await expect(results(table.page)).to_contain_text(re.compile("resigned", re.I))
