"""Every main screen in the pseudo-language: no text is left in English, and none overflows."""

from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from spider_protocol import join, requests
from tests.browser.room import GAME, button, play_on

# An address, with a room from `links` below; what shows once it has loaded; and the English names
# of any buttons to press, each of which leads to one more screen to check.
SCREENS = [
    # First, since it lasts only a minute.
    ("{countdown}/watch", ".countdown"),
    ("/", "h1", "With friends"),
    ("/#tournament", "h1"),
    ("/how-to-play", "h1"),
    ("/privacy", "h1"),
    ("/today", ".calendar"),
    ("/r/NOPE", "h1"),
    ("{lobby}", "main input"),
    ("{lobby}/watch#host={lobby_key}", ".seats", "Change rules", "Close", "More links"),
    ("{racing}#token={racing_seat}", ".played", "Options", "Close", "Room menu"),
    ("{racing}/watch", ".watch-large"),
    ("{hidden}/watch", ".feed li"),
    ("{racing}/overlay", "li"),
    ("{racing}/projector", "li"),
    ("{ended}/watch#host={ended_key}", ".chart"),
    ("{ended}/races/1", ".deal-check"),
    ("{ended}/races/1#review/{ended_player}", ".scrub"),
    ("{ended}/history", "table"),
    ("/me", "h1"),
    ("{knockout}/watch#host={knockout_key}", ".event-desk"),
    ("{challenge}#token={challenge_seat}", ".attempt"),
]
SIZES = [(360, 640), (844, 390), (1366, 768)]

# Names and titles are Greek, so that any Latin letter on a page is the client's own.
NAMES, TITLE = ["Κόκκινο", "Πράσινο"], "Κύπελλο"

_PLAIN, _ACCENTED = "aceinouyACEINOUY", "áçéîñöüýÅÇÉÎÑÖÜÝ"

# A word with a letter that the pseudo-language would have accented was not translated. What stands
# in a message's brackets is exempt: it may be a date or a list, which Intl wrote.
_FIND_ENGLISH = r"""
(plain) => {
  const exempt = /\[.*\]|Spider Race|http\S+|\d+ (days?|hr|min|sec)\b|\b[A-Z][a-z]{2} \d/gs;
  const texts = [document.title];
  for (const element of document.body.querySelectorAll("*")) {
    if (element.closest("code, kbd, time, style, noscript, #too-old, .language")) continue;
    // A sentence of the server's, which the pseudo-language does not have.
    if (element.matches("p.watch-notice")) continue;
    for (const name of ["aria-label", "placeholder", "alt"]) texts.push(element.getAttribute(name));
    const own = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
    texts.push(own.map((node) => node.data).join(""));
  }
  const english = new RegExp(`[a-z][${plain}]|[${plain}][a-z]`);
  return texts.filter((text) => english.test((text ?? "").replace(exempt, "")));
}
"""

_FIND_OVERFLOW = """
() => {
  const wide = (element) => element.scrollWidth > element.clientWidth + 1;
  // The home page's stage crops its picture.
  const boxes = "html, dialog, .panel, .stage:not(.hero), .btn, .race-side, .played";
  const found = [...document.querySelectorAll(boxes)].filter(wide);
  return found.map((box) => `${box.className}: ${box.textContent.slice(0, 60)}`);
}
"""


def pseudo(text):
    """Disguise a text as src/i18n/pseudo.ts does."""
    doubled = "".join(letter * 2 if letter in "aeiou" else letter for letter in text)
    return f"[{doubled.translate(str.maketrans(_PLAIN, _ACCENTED))}]"


async def faults(page):
    found = [f"English: {text}" for text in await page.evaluate(_FIND_ENGLISH, _PLAIN)]
    for width, height in SIZES:
        await page.set_viewport_size({"width": width, "height": height})
        # The table and the watch page lay themselves out in the frame after a resize.
        await page.evaluate(
            "async () => { for (const _ of 'abc') await new Promise(requestAnimationFrame) }"
        )
        found += [f"Overflow at {width}: {box}" for box in await page.evaluate(_FIND_OVERFLOW)]
    return found


@pytest.fixture
async def links(own_server):
    """Rooms of every kind and phase, each with two players: the address, host's key and a seat."""
    kinds = {
        "lobby": {},
        "racing": {"watch": "live"},
        "hidden": {},
        "ended": {"target_runs": 1},
        "knockout": {"format": "knockout"},
        "challenge": {"clock": "own"},
        "countdown": {"countdown": 60},
    }
    made = {}
    async with AsyncExitStack() as stack:
        for kind, settings in kinds.items():
            room = await own_server.create_room(title=TITLE, cards=GAME["cards"], **settings)
            racers = [
                await stack.enter_async_context(join(room.url, name, key=room.host_key))
                for name in NAMES
            ]
            made |= {
                kind: f"/r/{room.code}",
                f"{kind}_key": room.host_key,
                f"{kind}_seat": racers[0].token,
                f"{kind}_player": racers[0].you,
            }
            if kind in ("countdown", "racing", "hidden", "ended", "challenge"):
                await racers[0].send(requests.Start())
            if kind in ("racing", "hidden", "ended"):
                for racer in racers:
                    await racer.until(lambda racer=racer: racer.playing)
                    await play_on(racer, 1)
        yield made


async def test_no_screen_is_left_in_english_or_overflows(own_server, open_page, links):
    found = []
    for address, loaded, *presses in SCREENS:
        path, mark, secret = address.format(**links).partition("#")
        url = f"http://lan.test:{own_server.port}{path}?lang=pseudo{mark}{secret}"
        page = await open_page(url)
        await expect(page.locator(loaded).first).to_be_visible()
        found += [f"{address}: {fault}" for fault in await faults(page)]
        for name in presses:
            await button(page, pseudo(name)).click()
            await expect(page.get_by_role("dialog")).to_have_count(int(name != "Close"))
            found += [f"{address}, {name}: {fault}" for fault in await faults(page)]
        await page.context.close()
    assert not found, "\n".join(dict.fromkeys(found))


async def test_the_check_finds_what_is_planted(server, open_page):
    page = await open_page(f"{server.url}/how-to-play?lang=pseudo")
    await page.locator("h1").evaluate("""(title) => {
      title.textContent = "Rules";
      title.style.width = "400px";
    }""")
    found = await faults(page)
    assert "English: Rules" in found
    assert any(fault.startswith("Overflow at 360") for fault in found)
