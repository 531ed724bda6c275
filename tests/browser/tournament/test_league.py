"""A league, run from a phone, with the projector view on a second screen."""

import re
from datetime import UTC, datetime

from playwright.async_api import expect

from spider_protocol import join, requests
from tests.browser.organiser import download, new_tournament, rule_on, saved_links, submit, use
from tests.browser.room import GAME, button, play_on, seat, sit, with_friends
from tests.browser.table import Table
from tests.support.browser import assert_accessible
from tests.support.server.tournament import Tournament, until

PHONE = {"size": (360, 740), "touch": True}
NAMES = [
    f"{given} {family}"
    for given in ("Amber", "Coral", "Indigo", "Olive", "Écru", "Violet")
    for family in ("North", "South", "Eastwood-Marsh", "West")
]
FORM = "Timestamp,Email Address,What is your name?,Coming?\r\n" + "".join(
    f"2027/01/04 19:{n:02}:00,p{n}@club.test,{name},Yes\r\n" for n, name in enumerate(NAMES)
)


async def play_round(desk, number, players, winner):
    """Start a round from the desk, in which one player finishes and the others resign."""
    [some, *_] = players.values()
    race = some.room.race + 1
    await expect(desk.get_by_role("img", name="Not here")).to_have_count(0)
    await button(desk, f"Start round {number}").click()
    for player in players.values():
        await until(player, lambda p=player: p.playing and p.room.race == race)
    await play_on(players[winner], 1)
    for name in players.keys() - {winner}:
        await players[name].resign()


async def test_a_form_export_becomes_two_evenings_of_a_league(server, clients, open_page):
    desk = await open_page(server.url, **PHONE, permissions=["clipboard-read", "clipboard-write"])
    await new_tournament(desk, "Tuesday League")
    await desk.get_by_role("radio", name="By roster").check()
    await desk.get_by_label("Goal").select_option("1")
    await desk.get_by_label("Countdown").select_option("0")
    await button(desk, "Create tournament").click()
    await use(desk, "Add entrants")
    await desk.get_by_label("Upload").set_input_files(
        {"name": "responses.csv", "mimeType": "text/csv", "buffer": FORM.encode("cp1252")}
    )
    await button(desk, "Enter 24 players").click()
    links = await saved_links(desk)
    assert list(links) == NAMES
    await button(desk, "Close").click()

    # The address is the one to pass on, and a reload keeps the organiser at the desk.
    assert re.search(r"/r/\w+$", desk.url)
    await desk.reload()
    await use(desk, "Share the role")
    await button(desk, "Copy the organiser’s link").click()
    shared = await desk.evaluate("navigator.clipboard.readText()")
    await button(desk, "Close").click()
    dealer = await clients.enter_async_context(join(shared, role="spectator"))
    wall = await open_page(f"{desk.url}/projector", size=(1280, 720))
    players = {name: await clients.enter_async_context(join(url)) for name, url in links.items()}
    await expect(wall.get_by_text("24 here")).to_be_visible()
    champion = wall.get_by_role("region", name="Podium").locator("[data-place='1'] bdi")

    async def rig_the_deal():
        await dealer.send(requests.Configure({"cards": GAME["cards"]}))
        await until(dealer, lambda: dealer.room.chosen)

    await rig_the_deal()
    await play_round(desk, 1, players, "Olive West")
    leader = wall.get_by_role("region", name="Standings").locator("bdi").first
    await expect(leader).to_have_text("Olive West")
    await expect(desk.get_by_role("region", name="Pace")).to_contain_text("Round 1: Olive West")
    await rule_on(desk, "Olive West", "Disqualify", Reason="Wrong row")
    await expect(leader).not_to_have_text("Olive West")
    await button(desk, "Show all 24").click()
    await rule_on(desk, "Olive West", "Reinstate", Reason="A slip of the thumb")
    await expect(desk.get_by_role("row", name="Olive West")).to_contain_text("23")

    await use(desk, "End the series")
    await submit(desk, "End the series")
    await expect(champion).to_have_text(["Olive West"])
    await button(desk, "Reopen the series").click()
    await expect(wall.get_by_text("Next: Round 2 of 3")).to_be_visible()
    await use(desk, "End the series")
    await submit(desk, "End the series")

    await button(desk, "Run again").click()
    await desk.get_by_role("radio", name="By the season table").check()
    await submit(desk, "Open the next event")
    await expect(wall.get_by_role("region", name="How to join")).to_be_visible()
    await expect(wall.get_by_text("Next: Round 1 of 3")).to_be_visible()

    del players["Olive West"]
    phone = await open_page(links["Olive West"], **PHONE)
    await expect(phone.get_by_role("region", name="Up next")).to_contain_text("seed 1 of 24")
    await rule_on(desk, "Olive West", "Rename", Name="Olive Weston")
    await rule_on(desk, "Olive Weston", "Withdraw")
    await use(desk, "Change format")
    await submit(desk, "Save", Rounds="1")
    await rig_the_deal()
    await play_round(desk, 1, players, "Amber South")
    await expect(champion).to_have_text(["Amber South"])

    await phone.get_by_label("Event", exact=True).select_option("1")
    await expect(phone.get_by_role("row").nth(1)).to_contain_text("Olive West")
    await expect(phone.get_by_role("link", name="CSV")).to_have_count(0)
    await desk.get_by_label("Event", exact=True).select_option("1")
    await expect(desk.get_by_role("row").nth(1)).to_contain_text("Olive West")
    assert "1,Olive West,23" in await download(desk, "CSV")
    await phone.get_by_role("radio", name="Log").check()
    await expect(phone.get_by_text("was reinstated: A slip of the thumb")).to_be_visible()
    assert await phone.evaluate("document.documentElement.scrollWidth") == 360
    await assert_accessible(phone)

    # Level with 22 others earns 12, and first of 24 earns 24. An absence earns nothing.
    await phone.goto(await phone.get_by_role("link", name="Season table").evaluate("a => a.href"))
    season = phone.get_by_role("region", name="Season table")
    await expect(season.get_by_role("row", name="Amber South")).to_contain_text("36")
    await expect(season.get_by_role("row", name="Olive Weston")).to_contain_text("24")
    await expect(season.get_by_role("link", name="CSV")).to_have_count(0)
    await desk.goto(phone.url)
    assert "Amber South,36" in await download(desk, "CSV")


async def test_a_round_over_days(server, clients, open_page):
    venue = await Tournament.open(
        server, clients, title="Cup; A, B", countdown=0, cards=GAME["cards"]
    )
    await venue.enrol(["Red", "North", "Blue"])
    url = venue.room.url
    desk = await open_page(f"{url}/watch#host={venue.room.host_key}", **PHONE, color_scheme="dark")
    wall = await open_page(f"{url}/projector", size=(1280, 720))
    await use(desk, "Change format")
    await desk.get_by_role("radio", name="In their own time").check()
    await desk.get_by_label("A round is open for").select_option(label="2 days")
    await submit(desk, "Save")
    await button(desk, "Start round 1").click()
    waiting = desk.get_by_role("group").filter(has_text="Yet to play")
    await expect(waiting).to_contain_text("Red, North, and Blue")
    await button(desk, "Extend the deadline").click()
    await submit(desk, "Add 1 day")

    phone = await open_page(f"{url}#token={venue.links['Red'].token}", **PHONE)
    await expect(phone.get_by_text("Open for 2 days 23 hr")).to_be_visible()
    closes = datetime.fromtimestamp(venue.host.room.ends_at // 1000, UTC)
    entry = (await download(phone, "Add to calendar")).splitlines()
    assert f"DTSTART:{closes:%Y%m%dT%H%M%SZ}" in entry
    assert r"SUMMARY:Last chance to play: Cup\; A\, B\, Round 1 of 3" in entry
    assert f"URL:{url}" in entry
    await assert_accessible(phone)
    await button(phone, "Play").click()
    await (await Table(phone).wait()).resign()
    await expect(waiting).to_have_text("Yet to play (2)North and Blue")
    await expect(wall.get_by_text("Deadline: Round 1 of 3")).to_be_visible()
    lanes = wall.get_by_role("region", name="Racers").get_by_role("listitem")
    await expect(lanes.filter(has_text="yet to play").locator("bdi")).to_have_text(
        ["North", "Blue"]
    )
    await assert_accessible(desk)

    await button(desk, "Close now").click()
    await button(desk, "Close it").click()
    await expect(phone.get_by_role("region", name="Up next")).to_contain_text("You are 1st of 3")


async def test_a_playing_organiser_renews_their_own_link_and_keeps_their_place(server, open_page):
    room = await server.create_room(format="series")
    page = await open_page(f"{room.url}#host={room.host_key}")
    await page.get_by_label("Your name").fill("Red")
    await button(page, "Take a seat").click()
    await button(page, "Manage Red").click()
    await button(page, "Make a new link").click()
    await button(page, "Make a new link").click()
    await expect(page.get_by_text("Your own seat needs none")).to_be_visible()
    await page.reload()
    await expect(page.get_by_role("region", name="Up next")).to_contain_text("You are entered")
    await expect(button(page, "Manage Red")).to_be_visible()


async def test_slips_before_and_in_a_knockout(server, clients, open_page):
    venue = await Tournament.open(server, clients, format="knockout")
    long = "Indigo Eastwood-Marsh"
    await venue.enrol([long, "North", "Blue", "South"])
    desk = await open_page(f"{venue.room.url}/watch#host={venue.room.host_key}", **PHONE)
    await rule_on(desk, "South", "Remove")
    await use(desk, "Undo a removal")
    await submit(desk, "Reinstate")
    await venue.arrive([long, "North", "South"])
    await venue.join(token=venue.links["Blue"].token, program=True)
    await button(desk, "Manage Blue (bot)").click()
    await expect(button(desk, "Make a new link")).to_be_visible()
    await button(desk, "Close").click()
    await venue.start()
    await venue.rule(requests.Disqualify(venue.id("South"), "Wrong row"))
    await venue.finish("North")
    await venue.ended()

    name = desk.get_by_role("region", name="Bracket").get_by_text(long).first
    assert await name.evaluate("name => name.scrollWidth <= name.clientWidth")
    await desk.get_by_role("radio", name="Standings").check()
    await button(desk, "Manage South").click()
    await expect(button(desk, "Reinstate")).to_be_visible()
    await venue.play_round([long])
    await expect(desk.get_by_role("dialog")).to_contain_text("void that race first")
    await expect(button(desk, "Reinstate")).to_have_count(0)

    replay = await open_page(f"{venue.room.url}/races/2")
    await expect(replay.get_by_role("row", name=long).first).to_contain_text("faster than a person")


async def test_a_host_makes_a_plain_room_without_a_seat_and_can_take_one(server, open_page):
    page = await open_page(server.url)
    await with_friends(page)
    await page.get_by_label("Host only").click()
    await expect(page.get_by_text("Waiting for players.")).to_be_visible()
    await sit(await open_page(page.url), "North")
    await page.reload()
    await expect(page.get_by_text("0 of 1 player ready.")).to_be_visible()
    await page.get_by_label("Host only").click()
    await expect(seat(page, "Red")).to_contain_text("you, host")
    await expect(button(page, "Start race")).to_be_visible()


async def test_the_next_event_can_be_a_knockout_over_days(server, clients, open_page):
    venue = await Tournament.open(server, clients, rounds=1)
    await venue.enrol(["Red", "North", "Blue"])
    await venue.arrive(venue.links)
    await venue.play_round(["Red"], ["North", "Blue"])
    page = await open_page(f"{venue.room.url}/overlay")
    await expect(page.get_by_role("listitem")).to_have_count(3)
    await venue.host.send(requests.RunAgain())
    await expect(page.get_by_text("Starting soon")).to_be_visible()
    await expect(page.get_by_role("listitem")).to_have_count(0)

    await venue.host.send(requests.Configure({"format": "knockout", "clock": "own"}))
    await venue.host.send(requests.Start())
    await page.goto(f"{venue.room.url}#token={venue.links['North'].token}")
    await expect(page.get_by_text("You race Blue")).to_be_visible()
    await expect(button(page, "Play")).to_be_visible()
