"""How the table looks: its fit, its options, its motion, and what axe makes of it."""

from itertools import pairwise

import pytest
from playwright.async_api import expect

from tests.browser.room import SIZES, standings
from tests.browser.table import take_over
from tests.support.browser import MOVING, assert_accessible
from tests.support.games import all_games

GAME = all_games()[21]
TO_THIRTY_CARDS = GAME["actions"][:93]

BOXES = "(all) => all.map((element) => element.getBoundingClientRect().toJSON())"
SCROLLS = """
(all) => all.some((e) => e.scrollHeight > e.clientHeight || e.scrollWidth > e.clientWidth)
"""
FACES = "(all) => all.map((card) => getComputedStyle(card, '::after').backgroundImage)"


async def tallest(table):
    columns = await table.columns()
    height, index = max((down + len(up), n) for n, (down, up) in enumerate(columns))
    assert height == 30
    return index


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
    return across > 1 and down > 1


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_a_30_card_column_fits_with_all_else(open_page, server, size):
    options = {"size": size, "touch": size[0] < 1000}
    table, _ = await take_over(open_page, server, GAME["cards"], TO_THIRTY_CARDS, page=options)
    page = table.page
    await tallest(table)
    await table.still()
    cards = await page.locator(".playing-card").evaluate_all(BOXES)
    spots = await page.locator(".spot").evaluate_all(BOXES)
    controls = await page.locator(
        ".felt-stock, .felt-runs, .tool:visible, .tally, .clock"
    ).evaluate_all(BOXES)
    controls += await standings(page).evaluate_all(BOXES)
    folded = await table.button("More").is_visible()
    assert (len(cards), len(controls)) == (104, 8 if folded else 10)
    for box in cards + controls:
        assert 0 <= box["left"] < box["right"] <= size[0]
        assert 0 <= box["top"] < box["bottom"] <= size[1]
    assert not any(overlap(spot, control) for spot in spots for control in controls)
    assert not await page.locator("html, main").evaluate_all(SCROLLS)
    felt = await table.root.bounding_box()
    stock = await table.stock.bounding_box()
    assert stock["x"] > felt["x"] + felt["width"] * 0.65
    assert stock["y"] > felt["y"] + felt["height"] * 0.75


async def test_a_squeezed_column_fans_out_on_a_press(open_page, server):
    options = {"size": (844, 390), "touch": True, **MOVING}
    table, _ = await take_over(open_page, server, GAME["cards"], TO_THIRTY_CARDS, page=options)
    index = await tallest(table)

    async def thinnest_strip():
        boxes = await table.column(index).get_by_role("button").evaluate_all(BOXES)
        return min(b["top"] - a["top"] for a, b in pairwise(boxes) if a["left"] == b["left"])

    assert await thinnest_strip() < 10
    await table.card(index, 27).tap()
    await expect(table.root.locator(".fanned")).to_have_count(1)
    assert await thinnest_strip() >= 16
    await table.card(0 if index > 4 else 9).tap()
    await expect(table.root.locator(".fanned")).to_have_count(0)

    await table.card(index, 27).hover()
    await table.page.mouse.down()
    await expect(table.root.locator(".fanned")).to_have_count(1)
    await table.page.mouse.up()
    await expect(table.moves).to_have_text("93")


async def test_a_card_lifted_from_a_fans_second_lane_goes_back(open_page, server):
    options = {"size": (844, 390), "touch": True, **MOVING}
    table, _ = await take_over(open_page, server, GAME["cards"], TO_THIRTY_CARDS, page=options)
    index = await tallest(table)
    await table.card(index, 27).tap()
    await expect(table.root.locator(".fanned")).to_have_count(1)
    column = await table.column(index).bounding_box()
    lanes = await table.column(index).locator(".movable").evaluate_all(BOXES)
    card = next(box for box in reversed(lanes) if abs(box["left"] - column["x"]) > 20)
    x, y = card["left"] + card["width"] / 2, card["top"] + 8
    await table.page.mouse.move(x, y)
    await table.page.mouse.down()
    await table.page.mouse.move(x, y + 30)
    await expect(table.root.locator(".dragging")).to_have_count(1)
    await table.page.mouse.up()
    await expect(table.root.locator(".dragging")).to_have_count(0)
    # Had it been played on the neighbour, it would have moved or been refused.
    assert await table.root.locator(".table-note.refused").count() == 0
    await expect(table.moves).to_have_text("93")


async def long_column(open_page, server):
    """Return a table on which the top four of column 1's 22 cards fit column 2."""
    game = all_games()[8]
    options = {"size": (844, 340), "touch": True, **MOVING}
    table, _ = await take_over(open_page, server, game["cards"], game["actions"][:60], page=options)
    return table


async def test_cards_dragged_straight_up_from_a_fans_second_lane_land_where_they_fit(
    open_page, server
):
    table = await long_column(open_page, server)
    await table.card(1, 21).tap()
    await expect(table.root.locator(".fanned")).to_have_count(1)
    card, neighbour = await table.card(1, 4).bounding_box(), await table.column(2).bounding_box()
    assert card["x"] == pytest.approx(neighbour["x"], abs=2)
    x, y = card["x"] + card["width"] / 2, card["y"] + 8
    await table.page.mouse.move(x, y)
    await table.page.mouse.down()
    await table.page.mouse.move(x, y - 40, steps=4)
    await expect(table.column(2).locator(".over")).to_have_count(1)
    await table.page.mouse.up()
    await expect(table.moves).to_have_text("61")


async def test_a_pause_before_dragging_a_group_loses_nothing(open_page, server):
    table = await long_column(open_page, server)
    await table.still()

    async def hold():
        await table.card(1, 4).hover()
        await table.page.mouse.down()
        await table.page.wait_for_timeout(700)
        await expect(table.root.locator(".fanned")).to_have_count(0)

    await hold()
    await table.page.mouse.up()
    await expect(table.root.locator(".fanned")).to_have_count(1)
    await expect(table.moves).to_have_text("60")
    await table.page.keyboard.press("Escape")
    await hold()
    await table.card(2).hover()
    await table.page.mouse.up()
    await expect(table.moves).to_have_text("61")


async def test_a_hints_label_covers_no_top_card(open_page, server):
    options = {"size": (568, 320), "touch": True, **MOVING}
    table, _ = await take_over(open_page, server, GAME["cards"], TO_THIRTY_CARDS, page=options)
    await table.button("Hint").click()
    await expect(table.root.locator(".hinted, .due")).not_to_have_count(0)
    (label,) = await table.note.evaluate_all(BOXES)
    tops = await table.root.locator('[data-count="1"]:not([aria-label=empty])').evaluate_all(BOXES)
    assert not any(overlap(label, top) for top in tops)


async def test_the_tools_fit_a_320_px_screen(open_page, server):
    options = {"size": (320, 568), "touch": True, **MOVING}
    table, _ = await take_over(open_page, server, GAME["cards"], page=options)
    spills = "(all) => all.some((tool) => tool.scrollWidth > tool.clientWidth)"
    assert not await table.root.locator(".tool, .tools").evaluate_all(spills)


async def test_options_change_the_cards_and_are_remembered(open_page, server):
    table, _ = await take_over(open_page, server, GAME["cards"], TO_THIRTY_CARDS)
    faces = table.root.locator(".playing-card.up")
    looks = [set(await faces.evaluate_all(FACES))]
    await table.button("Options").click()
    for option in ("Large index", "Four colours"):
        await table.page.get_by_label(option).check()
        looks.append(set(await faces.evaluate_all(FACES)))
        assert looks[-1] != looks[-2]
    await table.page.get_by_label("Sound").uncheck()

    await table.page.reload()
    await table.wait()
    assert set(await faces.evaluate_all(FACES)) == looks[-1]
    await table.button("Options").click()
    await expect(table.page.get_by_label("Sound")).not_to_be_checked()


async def test_sound_stops_when_muted(open_page, server):
    table, _ = await take_over(open_page, server, GAME["cards"])
    await table.page.evaluate(
        "() => { window.sounds = 0; AudioBufferSourceNode.prototype.start = () => sounds++;"
        " AudioScheduledSourceNode.prototype.stop = () => {}; }"
    )
    await table.deal()
    heard = await table.page.evaluate("sounds")
    await table.page.keyboard.press("m")
    await table.deal()
    await expect(table.moves).to_have_text("2")
    assert await table.page.evaluate("sounds") == heard > 0


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
async def test_a_deal_flies_unless_motion_is_reduced(open_page, server, motion, flies):
    table, _ = await take_over(open_page, server, GAME["cards"], page={"reduced_motion": motion})
    await table.still()
    in_the_air = await table.stock.evaluate(
        """async (stock) => {
          stock.click();
          await new Promise(requestAnimationFrame);
          return document.querySelector(".felt").getAnimations({ subtree: true }).length;
        }"""
    )
    assert (in_the_air > 0) == flies
    await expect(table.moves).to_have_text("1")


@pytest.mark.parametrize(("scheme", "size"), [("light", (1366, 768)), ("dark", (360, 640))])
async def test_axe_finds_nothing_at_the_table_or_in_the_guide(open_page, server, scheme, size):
    options = {"size": size, "color_scheme": scheme}
    table, _ = await take_over(open_page, server, GAME["cards"], GAME["actions"][:20], page=options)
    page = table.page
    await table.button("Hint").click()
    await expect(table.note).to_be_visible()
    await assert_accessible(page)
    await table.press("Options")
    await assert_accessible(page)
    await table.button("Keys").click()
    await expect(page.get_by_role("dialog", name="Keys")).to_be_visible()
    await assert_accessible(page)
    await page.goto(f"{server.url}/how-to-play")
    await expect(page.get_by_role("heading", name="Playing well")).to_be_visible()
    await assert_accessible(page)
