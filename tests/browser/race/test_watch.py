"""Watching a race: as a spectator, as a player who is done, as a caster, and on a stream."""

import re
from contextlib import AsyncExitStack

import msgpack
import pytest
from playwright.async_api import expect

from spider_protocol import join, requests
from tests.browser.boards import shows
from tests.browser.room import (
    GAME,
    SIZES,
    SMALL_PHONE,
    button,
    heading,
    host,
    play_on,
    racing,
    sit,
    standings,
)
from tests.browser.table import Table
from tests.browser.winning import SEED, play_well
from tests.support.browser import MOVING, assert_accessible
from tests.support.games import play

ACTIONS = GAME["actions"]

CUT_SHORT = """() => {
  const all = (boxes) => [...document.querySelectorAll(`.race-side :is(${boxes})`)];
  const spills = (e) => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight + 3;
  const cut = all("ol, .lane-gap, .ticker > span").filter(spills);
  cut.push(...all(".lane-facts > *").filter((e) => e.offsetWidth > e.parentNode.offsetWidth));
  return cut.map((e) => e.textContent);
}"""

# The names of those whose lanes slide.
NOTE_SLIDES = """
window.slid = new Set();
const animate = Element.prototype.animate;
Element.prototype.animate = function (...given) {
  if (this.matches(".lane-name")) slid.add(this.textContent);
  return animate.apply(this, given);
};
"""


@pytest.fixture
async def race(server):
    """Start a race: ``room, red, blue = await race("Red", "Blue", **settings)``."""
    async with AsyncExitStack() as stack:

        async def start(*names, **settings):
            room = await server.create_room(cards=GAME["cards"], grace=0, **settings)
            racers = [await stack.enter_async_context(join(room.url, name)) for name in names]
            async with join(room.url, role="spectator", key=room.host_key) as host:
                await host.send(requests.Start())
                for racer in racers:
                    await racer.until(lambda racer=racer: racer.playing)
            return room, *racers

        yield start


def followed(page):
    return page.get_by_role("region", name="Followed player")


def others(page):
    return page.get_by_role("list", name="Other players").locator("> li")


def feed(page):
    return page.get_by_role("region", name="As it happens").get_by_role("listitem")


def overhear(page):
    """Return a list that gathers the type of each message that the page sends or receives."""
    kinds = []

    def listen(socket):
        for event in ("framesent", "framereceived"):
            socket.on(event, lambda frame: kinds.append(msgpack.unpackb(frame)["type"]))

    page.on("websocket", listen)
    return kinds


async def test_a_spectator_joins_in_mid_race_and_follows_the_leader_or_a_choice(race, open_page):
    room, red, blue, green = await race("Red", "Blue", "Green", watch="live")
    await play_on(blue, 1)
    await play(red, [["deal"]])
    page = await open_page(room.url)
    await button(page, "Just watch").click()
    name = followed(page).get_by_role("heading")
    await expect(name).to_have_text("1st Blue")
    await shows(followed(page), blue.board)
    await shows(others(page).filter(has_text="Red"), red.board)
    await expect(feed(page)).to_have_text([re.compile(r"\d:\d\dBlue is first to run 1")])
    await expect(page.get_by_text("1 watching")).to_be_visible()
    async with join(room.url, role="spectator"):
        await expect(page.get_by_text("2 watching")).to_be_visible()
    await expect(page.get_by_text("1 watching")).to_be_visible()

    await play_on(green, 2)
    await expect(name).to_have_text("1st Green")
    await shows(followed(page), green.board)
    await expect(page.get_by_role("option", selected=True).first).to_have_text("Leader")

    await others(page).get_by_role("button", name="Red").click()
    await expect(name).to_have_text("3rd Red")
    await expect(followed(page)).to_be_focused()
    await red.deal()
    await shows(followed(page), red.board)

    await play_on(green, 8)
    await expect(feed(page).filter(has_text="Green finishes 1st")).to_be_visible()
    await expect(name).to_have_text("3rd Red")
    await page.get_by_role("combobox", name="Follow").select_option(label="Best still racing")
    await expect(name).to_have_text("2nd Blue")


async def test_a_crowd_shows_nine_boards_and_anyone_can_be_followed(race, open_page):
    names = (f"Player {n} with a name that goes on" for n in range(11))
    room, *racers = await race(*names, watch="live")
    for racer in racers[:-1]:
        await play(racer, ACTIONS[:5])
    await racers[-1].deal()
    page = await open_page(f"{room.url}/watch", size=SIZES[0])
    await expect(others(page)).to_have_count(8)
    await others(page).last.get_by_role("button").click()
    await expect(followed(page)).to_be_in_viewport(ratio=0.99)
    await assert_accessible(page)

    await page.get_by_role("combobox", name="Follow").select_option(racers[-1].you)
    await shows(followed(page), racers[-1].board)
    for width, height in SIZES:
        await page.set_viewport_size({"width": width, "height": height})
        await followed(page).scroll_into_view_if_needed()
        await expect(followed(page)).to_be_in_viewport(ratio=0.99)
        assert (await followed(page).get_by_role("heading").bounding_box())["width"] > 90, width
        assert await page.locator(".watch").evaluate("(e) => e.scrollWidth <= e.clientWidth")


async def test_a_player_who_finishes_becomes_a_spectator(race, open_page):
    room, red, blue = await race("Red", "Blue")
    await play(red, ACTIONS[:-1])
    await play(blue, ACTIONS[:5])
    page = await open_page(f"{room.url}#token={red.token}", color_scheme="dark")
    table = await Table(page).wait()
    await expect(followed(page)).to_have_count(0)
    await table.play(ACTIONS[-1:])
    await expect(followed(page).get_by_role("heading")).to_have_text("2nd Blue")
    await shows(followed(page), blue.board)
    await assert_accessible(page)
    await blue.resign()
    await expect(heading(page)).to_have_text("You win")


async def test_a_spectator_gets_the_track_and_a_reason_until_one_racer_is_left(race, open_page):
    room, red, blue = await race("Red", "Blue")
    page = await open_page(size=SIZES[0])
    kinds = overhear(page)
    await page.goto(f"{room.url}/watch")
    await expect(page.get_by_text("boards stay hidden until one player is left")).to_be_visible()
    await play_on(blue, 3)
    await play_on(red, 1)
    await expect(standings(page)).to_contain_text(["Blue3/8Leader", "Red1/82 runs behind"])
    await expect(page.get_by_role("list", name="Standings")).to_have_count(1)
    await expect(page.get_by_role("heading", name="Blue leads by 2 runs")).to_be_visible()
    await expect(page.locator(".playing-card")).to_have_count(0)
    assert "progress" in kinds
    assert not {"watch", "board"} & set(kinds)
    await assert_accessible(page)

    await blue.resign()
    await expect(page.get_by_text("Only Red\N{RIGHT SINGLE QUOTATION MARK}s board")).to_be_visible()
    await shows(followed(page), red.board)
    await expect(others(page)).to_have_count(0)
    await assert_accessible(page)


async def test_a_racer_is_told_the_gap_the_stock_used_and_a_lost_lead(race, open_page):
    room, red, blue = await race("Red", "Blue")
    await play(red, ACTIONS[:5])
    page = await open_page(f"{room.url}#token={red.token}", size=SIZES[0])
    rival = standings(page).filter(has_text="Blue")
    await expect(rival).to_contain_text(re.compile(r"\d cards? behind"))
    await blue.deal()
    await expect(rival.get_by_role("img", name="1 of 5 deals")).to_be_visible()
    await blue.undo()
    await play(blue, ACTIONS[:15])
    await expect(rival).to_contain_text(re.compile(r"\d cards? ahead"))
    await expect(page.locator("#announcer")).to_contain_text("Blue takes the lead")
    await blue.resign()
    await expect(rival).to_contain_text(re.compile(r"resigned\d cards? ahead"))
    await assert_accessible(page)


@pytest.mark.parametrize(("rush", "racers"), [(False, 3), (True, 3), (True, 2)])
async def test_no_language_cuts_a_lane_s_words_short(server, open_page, rush, racers):
    room = await server.create_room(suits=1, seed=SEED, rush=rush)
    async with AsyncExitStack() as stack:
        names = ["Alexandria", "Mirabel", "Konstantin"][:racers]
        last, own, *ahead = [await stack.enter_async_context(join(room.url, n)) for n in names]
        async with join(room.url, role="spectator", key=room.host_key) as organiser:
            await organiser.send(requests.Start())
        for racer in (last, own, *ahead):
            await racer.until(lambda racer=racer: racer.playing)
        await play_well(own, lambda board: board.runs == 2)
        await play(last, [["next"]] * 11 * rush)
        for first in ahead:
            await play_well(first, lambda board: board.runs == 4)
            await first.resign()
        page = await open_page(f"{room.url}#token={own.token}")
        await expect(standings(page).last).to_contain_text("2 runs behind")
        for language in ("de", "es", "fr", "en"):
            await page.goto(f"{room.url}?lang={language}")
            await expect(page.locator(".lane")).to_have_count(racers)
            await page.evaluate("document.fonts.ready")
            wide = "rail" if ahead else "climb"
            for size, shape in [((360, 640), "strip"), ((844, 390), "rail"), ((1366, 768), wide)]:
                await page.set_viewport_size({"width": size[0], "height": size[1]})
                await expect(page.locator(".track")).to_have_attribute("data-shape", shape)
                assert await page.evaluate(CUT_SHORT) == [], (language, size)


async def test_a_tournament_s_crowd_leaves_a_laptop_its_chat(race, open_page):
    room, *racers = await race(*(f"P{n}" for n in range(10)), format="series")
    page = await open_page(f"{room.url}#token={racers[0].token}", size=(1366, 768))
    await expect(button(page, "Tournament")).to_be_visible()
    await expect(page.get_by_label("Message", exact=True)).to_be_in_viewport(ratio=0.99)


async def test_in_a_crowd_only_the_lanes_at_the_front_slide(race, open_page):
    room, *racers = await race(*(f"P{n}" for n in range(12)))
    page = await open_page(f"{room.url}/projector", **MOVING)
    await expect(standings(page)).to_have_count(12)
    await page.evaluate(f"() => {{{NOTE_SLIDES}}}")
    await play(racers[-1], ACTIONS[:5])
    await expect(standings(page).first).to_contain_text("P11")
    assert await page.evaluate("[...slid]") == [f"P{n}" for n in range(7)]


async def test_in_a_knockout_the_table_s_track_is_one_s_own_match(race, open_page):
    room, red, *_ = await race("Red", "Blue", "Green", "Gold", format="knockout")
    page = await open_page(f"{room.url}#token={red.token}", size=(1366, 768))
    await expect(standings(page)).to_have_count(2)
    await expect(standings(page).filter(has_text="vs you")).to_have_count(1)
    await expect(page.get_by_role("button", name="All 4 racers")).to_be_visible()


async def test_the_host_shows_the_boards_with_one_tap_and_racers_are_told(server, open_page):
    room = await server.create_room(cards=GAME["cards"])
    red = await host(open_page, room)
    blue = await sit(await open_page(room.url, size=SIZES[0]), "Blue")
    told = blue.get_by_text("Spectators see every board.")
    await expect(told).to_have_count(0)
    await red.get_by_label("Spectators see the boards").click()
    await expect(told).to_be_visible()
    await expect(blue.get_by_label("Spectators see the boards")).to_have_count(0)
    fan = await open_page(f"{room.url}/watch")
    await button(red, "Start race").click()
    await expect(others(fan)).to_have_count(1)
    await expect(followed(fan).locator(".playing-card.up")).to_have_count(10)


async def test_racers_are_told_of_a_caster_however_brief_the_look(race, open_page):
    room, red, _ = await race("Red", "Blue")
    page = await open_page(f"{room.url}#token={red.token}", size=SIZES[0])
    await Table(page).wait()
    async with join(room.url, role="spectator", key=room.caster_key):
        await expect(page.get_by_text("A caster sees every board.")).to_be_visible()
    await expect(page.get_by_text("A caster has looked at the boards.")).to_be_visible()
    await page.reload()
    await expect(page.get_by_text("A caster has looked at the boards.")).to_be_visible()
    await assert_accessible(page)


async def test_a_racer_s_own_browser_is_no_caster(server, open_page):
    room = await server.create_room()
    async with join(room.url, "Blue") as blue:
        page, _ = await racing(open_page, room)
        tab = await page.context.new_page()
        await tab.goto(f"{room.url}/watch#caster={room.caster_key}")
        for _ in range(2):
            await expect(tab.get_by_text("hidden while you are in the race")).to_be_visible()
            await tab.reload()
        assert blue.room.casters == 0


async def test_the_big_screens_are_no_casters_even_in_a_caster_s_tab(race, open_page):
    room, red = await race("Red")
    page = await open_page(f"{room.url}/watch#caster={room.caster_key}")
    await red.until(lambda: red.room.casters == 1)
    for screen in ("projector", "overlay"):
        await page.goto(f"{room.url}/{screen}")
        await expect(page.get_by_text("Red", exact=True)).to_be_visible()
        await red.until(lambda: red.room.casters == 0)
        await expect(page.locator(".playing-card")).to_have_count(0)


async def test_a_caster_has_the_track_and_no_cards_at_the_start_of_each_race(race, open_page):
    room, red = await race("Red")
    await red.deal()
    page = await open_page(f"{room.url}/watch#caster={room.caster_key}")
    faces, track = page.locator(".playing-card.up"), page.get_by_role("region", name="Progress")
    await expect(page.get_by_text("A live stream shows them to the racers too")).to_be_visible()
    await expect(track).to_contain_text("Red")
    await expect(faces).to_have_count(0)
    assert room.caster_key not in page.url
    await assert_accessible(page)

    await button(page, "Show cards").click()
    await expect(page.get_by_text("The cards are showing.")).to_be_visible()
    await shows(followed(page), red.board)
    await expect(faces).to_have_count(20)

    async with join(room.url, role="spectator", key=room.host_key) as host:
        await red.resign()
        await host.send(requests.Start())
        await red.until(lambda: red.playing)
    await expect(track).to_contain_text("Red")
    await expect(faces).to_have_count(0)
    await page.reload()
    await expect(button(page, "Show cards")).to_be_visible()


async def test_the_overlay_is_transparent_and_has_runs_and_gaps_but_no_cards(race, open_page):
    room, red, blue, green = await race("Red", "<b>Blue</b>", "Green", title="Cup", target_runs=2)
    page = await open_page(size=(800, 200), color_scheme="dark")
    kinds = overhear(page)
    await page.goto(f"{room.url}/overlay?rows=2")
    await expect(heading(page)).to_have_text("Cup")
    rows, gaps = page.get_by_role("listitem"), page.locator(".lane-gap")

    await play_on(blue, 1)
    await expect(rows.first).to_contain_text("1<b>Blue</b>1/2")
    await expect(gaps).to_have_text(["Leader", "1 run behind"])
    await play_on(blue, 2)
    await play_on(red, 2)
    await expect(gaps).to_have_text([re.compile(r"^\d:\d\d\.\d$")] * 2)
    await green.resign()
    await expect(page.get_by_text("Race 1 · Result")).to_be_visible()

    await expect(rows.last).to_be_in_viewport(ratio=0.99)
    for layer in ("html", "body", "main"):
        await expect(page.locator(layer)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    await expect(page.locator("html")).to_have_css("color-scheme", "normal")
    assert "progress" in kinds
    assert not {"watch", "board"} & set(kinds)
    await assert_accessible(page)


async def test_the_overlay_keeps_the_rules_of_the_race_that_it_shows(server, open_page):
    room = await server.create_room(cards=GAME["cards"], target_runs=1)
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.Start())
        await red.until(lambda: red.playing)
        await play_on(red, 1)
        await red.send(requests.Configure({"target_runs": 8, "title": "Next"}))
        page = await open_page(f"{room.url}/overlay")
        await expect(heading(page)).to_have_text("Next")
    await expect(page.get_by_role("img", name="1 of 1 runs")).to_be_visible()


async def test_a_seated_player_who_missed_the_start_is_told_why_they_watch(server, open_page):
    room = await server.create_room()
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.Start())
        async with join(room.url, "Blue") as blue:
            page = await open_page(f"{room.url}#token={blue.token}", **SMALL_PHONE)
        await expect(page.get_by_text("This race began without you")).to_be_visible()
        await assert_accessible(page)
