"""A room's pages, used as a person would use them."""

import asyncio

from playwright.async_api import expect

from spider_protocol import fetch_record, join
from tests.browser.table import Table
from tests.support.games import act, won_game

GAME = won_game(1)
SIZES = [(360, 640), (844, 390), (768, 1024), (1366, 768), (1920, 1080)]
SMALL_PHONE = {"size": (360, 640), "touch": True}


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def heading(page):
    return page.get_by_role("heading", level=1)


def seat(page, name):
    """Find a player in the room's list, which after a race is folded away."""
    return page.locator(".seats > li").filter(has_text=name)


def standings(page):
    return page.get_by_role("list", name="Standings").first.get_by_role("listitem")


def results(page):
    return page.get_by_role("region", name="Results").locator("ol > li")


async def without_countdown(page):
    """Have the rooms that this page makes start their races at once."""

    async def amend(route):
        await route.continue_(post_data=route.request.post_data_json | {"countdown": 0})

    await page.route("**/api/rooms", amend)


async def play_now(page, opponent):
    """Start a game from the home page: "Alone", "Match me", or a bot such as "Easy bot"."""
    await page.get_by_label("Opponent").select_option(label=opponent)
    await button(page, "Play now").click()


async def with_friends(page, way="Race live", name="Red"):
    """Make a room from the home page."""
    await button(page, "With friends").click()
    await page.get_by_label("Your name").fill(name)
    await page.get_by_role("button", name=way).click()


async def sit(page, name):
    """Take a seat from the join screen, and wait for the lobby."""
    await page.get_by_label("Your name").fill(name)
    await button(page, "Take a seat").click()
    await expect(seat(page, name)).to_contain_text("you")
    return page


async def host(open_page, room, name="Red", *, url=None, **options):
    """Open the host's link, or the room at another ``url`` with the host's key, and sit down."""
    return await sit(await open_page(f"{url or room.url}#host={room.host_key}", **options), name)


async def crowd(stack, room, names):
    """Seat Python clients until the stack closes. One by one, each would wait for a commit."""
    return await asyncio.gather(*(stack.enter_async_context(join(room.url, n)) for n in names))


async def racing(open_page, room, url=None, **options):
    """Start a race as its host, and return the page and its table."""
    page = await host(open_page, room, url=url, **options)
    await button(page, "Start race").click()
    return page, await Table(page).wait()


async def recorded(page, room):
    """Resign a race with no rival, and return the actions that the server kept."""
    await Table(page).resign()
    await expect(results(page)).to_have_count(1)
    return [list(action[1:]) for action in (await fetch_record(room.url, 1)).players[0].actions]


async def agree(page, action):
    """Press a button, and then the one of the same name in the dialog that asks."""
    await button(page, action).click()
    await button(page.get_by_role("dialog").last, action).click()


async def say(page, text):
    await page.get_by_label("Message", exact=True).fill(text)
    await page.keyboard.press("Enter")


async def play_on(racer, runs):
    """Have a Python client go on with the winning game until so many runs are complete."""
    while racer.board.runs < runs:
        await act(racer, GAME["actions"][racer.board.moves])


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name)
