"""The table in a real page, played as a person would play it."""

import asyncio
import time

from playwright.async_api import expect

from spider_protocol import join, requests
from spider_race.engine import deck
from tests.support.games import play

DOUBLE_TAP = 0.55
"""Seconds after a deal in which the table takes a press on the stock for half a double tap."""

# Resolves once the cards that a move depends on have been named by the server.
_AIM = """
([source, count, target]) => {
  const column = (n) => document.querySelector(`.played [data-column="${n}"]`);
  if ([source, target].some((n) => column(n)?.dataset.up.includes("??") ?? true)) return null;
  const card = column(source).querySelector(`[data-count="${count}"]`).getBoundingClientRect();
  const place = column(target).getBoundingClientRect();
  return [card.x + card.width / 2, card.y + card.height / 2, place.x + place.width / 2];
}
"""

_COLUMNS = """
(columns) => columns.map(({ dataset }) => [Number(dataset.down), dataset.up.match(/\\S+/g) ?? []])
"""


class Table:
    def __init__(self, page):
        self.page = page
        self.root = page.get_by_role("region", name="Table", exact=True)
        self.stock = self.root.get_by_role("button", name="Deal,")
        self.note = self.root.locator(".table-note")
        self.score = self.root.locator(".tally dd").first
        self.moves = self.root.locator(".tally dd").last
        self._dealt_at = 0.0

    def column(self, index):
        return self.root.locator(f'[data-column="{index}"]')

    def card(self, index, count=1):
        """Locate the card that is ``count`` from the top of a column."""
        return self.column(index).locator(f'[data-count="{count}"]')

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    async def wait(self):
        """Wait for the cards to be dealt."""
        await expect(self.column(9)).to_be_visible()
        return self

    async def settle(self):
        """Wait until the server has answered every action."""
        await expect(self.root).to_have_attribute("data-pending", "0")

    async def columns(self):
        """Return each column as ``[face down, [face-up cards]]``. A card not named yet is "??"."""
        return await self.root.locator("[data-column]").evaluate_all(_COLUMNS)

    async def carry(self, source, count, target, *, off=0):
        """Drag cards over a column, or ``off`` pixels to the right of it, and keep hold of them."""
        aim = await self.page.wait_for_function(_AIM, arg=[source, count, target])
        x, y, to_x = await aim.json_value()
        await self.page.mouse.move(x, y)
        await self.page.mouse.down()
        await self.page.mouse.move(to_x + off, y)

    async def move(self, source, count, target):
        await self.carry(source, count, target)
        await self.page.mouse.up()

    async def deal(self, key=None):
        await asyncio.sleep(self._dealt_at + DOUBLE_TAP - time.monotonic())
        await (self.page.keyboard.press(key) if key else self.stock.click())
        self._dealt_at = time.monotonic()

    async def undo(self):
        await self.button("Undo").click()

    async def play(self, actions):
        """Make actions such as ``["move", 0, 1, 2]``, ``["deal"]`` and ``["undo"]``."""
        for verb, *arguments in actions:
            await getattr(self, verb)(*arguments)

    async def finish(self, action, words):
        """Make the last action, and see these words on the victory screen, which is brief."""
        shown = self.page.locator(".victory").get_by_text(words).wait_for()
        await asyncio.gather(shown, self.play([action]))

    async def press(self, name):
        """Press one of the tools that a small table keeps under More."""
        await expect(self.button(name).or_(self.button("More"))).to_be_visible()
        if await self.button("More").is_visible():
            await self.button("More").click()
        await self.button(name).click()

    async def resign(self):
        await self.press("Resign")
        await self.page.get_by_role("dialog").get_by_role("button", name="Resign").click()

    async def still(self):
        """Wait until no card is in the air."""
        await self.page.wait_for_function(
            "() => document.getAnimations().every((a) => !a.effect.target.matches('.playing-card'))"
        )


async def take_over(open_page, server, cards, actions=(), *, via=None, page=None, **settings):
    """Start a solo race on a deal, make some actions, and open a page on that seat.

    ``via`` is a proxy for the page to go through, and ``page`` holds options for `open_page`.
    """
    suits = len({card[1] for card in cards})
    room = await server.create_room(cards=cards, suits=suits, **settings)
    async with join(room.url, "Red", key=room.host_key) as client:
        await client.send(requests.Start(untimed=not settings.keys() & {"time_limit", "grace"}))
        await client.until(lambda: client.playing)
        await play(client, actions)
    url = via.url_of(room) if via else room.url
    table = Table(await open_page(f"{url}#token={client.token}", **page or {}))
    return await table.wait(), room


def deal_showing(tops, beneath="", suits=2):
    """Return a deck whose first columns show ``tops``, with ``beneath`` face down under them."""
    rest = list(deck(suits))
    placed = {}
    for depth, cards in enumerate([tops, beneath]):
        for column, card in enumerate(cards.split()):
            placed[(50 if column < 4 else 40) - 10 * depth + column] = card
            rest.remove(card)
    return [placed.get(position) or rest.pop() for position in range(104)]
