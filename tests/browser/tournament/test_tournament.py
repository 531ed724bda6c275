"""An organiser in a real browser, with an entrant on a phone and the public looking on."""

import json
import re
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta

from playwright.async_api import expect

from spider_protocol import join, requests
from tests.browser.organiser import download, new_tournament, rule_on, saved_links, submit, use
from tests.browser.room import button
from tests.browser.table import Table
from tests.support.browser import assert_accessible
from tests.support.server.tournament import until

ROSTER = "Spring Cup;\r\nClub;Name\r\nA;Red\r\nB;Café\r\n;\r\nA;=North\r\nB;South\r\nA;Spare\r\n"


async def enter_roster(page):
    """Upload a roster, and return the personal links by name."""
    await use(page, "Add entrants")
    await page.get_by_label("Names").fill('Red\nNorth\n"South')
    await button(page, "Preview").click()
    await expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("Line 3")
    await page.get_by_label("Upload").set_input_files(
        {"name": "roster.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("cp1252")}
    )
    await page.get_by_label("Enter line 8").uncheck()
    await assert_accessible(page)
    await button(page, "Enter 4 players").click()

    links = await saved_links(page)
    assert list(links) == ["Red", "Café", "'=North", "South"]
    await expect(page.get_by_label("Link for Red")).to_have_value(links["Red"])
    await assert_accessible(page)
    await button(page, "Close").click()
    return links


async def test_an_organiser_runs_a_series_and_its_knockout(server, open_page):
    desk = await open_page(server.url, timezone_id="UTC")
    await new_tournament(desk, "Spring Cup")
    await desk.get_by_role("spinbutton", name="Rounds").fill("1")
    await desk.get_by_label("Then a knockout").select_option("2")
    await desk.get_by_role("radio", name="By roster").check()
    await desk.get_by_label("Countdown").select_option("0")
    await assert_accessible(desk)
    await button(desk, "Create tournament").click()
    await expect(desk.get_by_role("heading", name="Spring Cup")).to_be_visible()
    public_page = f"{desk.url}/watch"

    links = await enter_roster(desk)
    phone = await open_page(links.pop("Red"), size=(360, 640), touch=True)
    up_next = phone.get_by_role("region", name="Up next")
    await expect(up_next).to_contain_text("You are seed 1 of 4")

    async with AsyncExitStack() as stack:
        others = [await stack.enter_async_context(join(link)) for link in links.values()]

        async def start(number):
            await expect(desk.get_by_role("img", name="Not here")).to_have_count(0)
            await button(desk, f"Start round {number}").click()
            await Table(phone).wait()

        await start(1)
        await button(desk, "Organise").click()
        await button(desk, "Extend the clock").click()
        await submit(desk, "Add 2 min")
        await use(desk, "Void the round")
        await submit(desk, "Void the round", Reason="Wrong room")

        await start(1)
        for other in others:
            await until(other, lambda c=other: c.playing and c.room.race == 2)
            await other.resign()
        await Table(phone).resign()

        # All four are level, so the cut goes by seeding until the organiser steps in.
        await expect(up_next).to_contain_text("You race Café")
        await desk.get_by_role("radio", name="Standings").check()
        await button(desk, "Manage South").click()
        await button(desk, "Adjust points").click()
        await desk.get_by_role("spinbutton", name="Points").fill("0")
        await desk.get_by_label("Reason").fill("Nothing")
        await button(desk, "Adjust points").click()
        await expect(desk.get_by_role("dialog")).to_contain_text("must add points or take some")
        await button(desk, "Close").click()
        await rule_on(desk, "South", "Adjust points", Points="0.5", Reason="Fair play")
        await expect(up_next).to_contain_text("You race South")
        await rule_on(desk, "=North", "Disqualify", Reason="Two seats")
        await expect(desk.get_by_role("row", name="Café")).to_contain_text("seed 2")
        await assert_accessible(desk)
        await assert_accessible(phone)

        await start(2)
        await Table(phone).resign()
        podium = phone.get_by_role("region", name="Podium")
        await expect(podium).to_contain_text("You placed 2nd of 4")
        await rule_on(desk, "Red", "Award the match", Reason="Resigned by mistake")
        await expect(podium).to_contain_text("You placed 1st of 4")

    exported = json.loads(await download(desk, "JSON"))
    assert [line["name"] for line in exported["standings"]] == ["Red", "South", "Café", "=North"]
    assert "'=North" in await download(desk, "CSV")

    public = await open_page(public_page, color_scheme="dark")
    await expect(public.get_by_role("region", name="Podium").locator("bdi")).to_have_text(
        ["Red", "South", "Café"]
    )
    await expect(public.get_by_role("region", name="Bracket")).to_contain_text("award")
    await expect(public.get_by_role("heading", name="Organiser")).to_have_count(0)
    await assert_accessible(public)
    await public.get_by_role("radio", name="Log").check()
    for act in ("2 minutes", "Wrong room", "Fair play", "Two seats", "Resigned by mistake"):
        await expect(public.get_by_role("listitem").filter(has_text=act)).to_be_visible()
    await public.get_by_role("radio", name="Rounds").check()
    replays = public.get_by_role("link", name="Replay", exact=True)
    await expect(replays).to_have_count(3)
    await expect(replays.first).to_have_attribute("href", re.compile(r"/races/3$"))


async def test_an_open_knockout_is_drawn_first_and_its_voided_final_awarded(server, open_page):
    room = await server.create_room(format="knockout")
    desk = await open_page(f"{room.url}/watch#host={room.host_key}")
    async with join(room.url, "Red"):
        await use(desk, "Add entrants")
        await desk.get_by_label("Names").fill("red\nNorth")
        await button(desk, "Preview").click()
        await expect(desk.get_by_text("Already entered, so left out: red.")).to_be_visible()
        await button(desk, "Enter 1 player").click()
        await expect(desk.get_by_label("Link for North")).to_be_visible()
        await button(desk, "Close").click()

        await button(desk, "Draw the seeding").click()
        await button(desk, "Start round 1").click()
        await expect(desk.get_by_role("dialog")).to_contain_text("Not here: North.")
        await button(desk, "Start anyway").click()
        await button(desk, "Organise").click()
        await use(desk, "Void the round")
        await submit(desk, "Void the round", Reason="North is not coming")
        await rule_on(desk, "Red", "Award the match", Reason="Agreed")
    podium = desk.get_by_role("region", name="Podium")
    await expect(podium.locator("bdi")).to_have_text(["Red", "North"])


async def test_a_start_time_is_shown_in_each_viewers_zone_and_can_be_held(server, open_page):
    room = await server.create_room(format="knockout")
    desk = await open_page(f"{room.url}/watch#host={room.host_key}", timezone_id="Asia/Tokyo")
    viewer = await open_page(f"{room.url}/watch", timezone_id="Asia/Kolkata", locale="en-GB")
    up_next = viewer.get_by_role("region", name="Up next")

    await use(desk, "Set a start time")
    await desk.get_by_role("dialog").get_by_label("Start").fill("2001-01-01T20:00")
    await button(desk, "Set the time").click()
    await expect(desk.get_by_role("dialog").get_by_role("alert")).to_contain_text("in the future")
    day = datetime.now(UTC) + timedelta(days=3)
    await submit(desk, "Set the time", Start=f"{day:%Y-%m-%d}T20:00")
    await expect(up_next).to_contain_text("16:30")

    await button(desk, "Hold next round").click()
    await expect(up_next).to_contain_text("On hold")
    await button(desk, "Lift the hold").click()
    await expect(up_next).to_contain_text("16:30")


async def test_the_role_is_shared_and_a_lost_link_is_replaced(server, open_page):
    room = await server.create_room(format="series")
    clipboard = {"permissions": ["clipboard-read", "clipboard-write"]}

    async def copied(page, label):
        await button(page, label).click()
        return await page.evaluate("navigator.clipboard.readText()")

    first = await open_page(f"{room.url}/watch#host={room.host_key}", **clipboard)
    await use(first, "Share the role")
    second = await open_page(await copied(first, "Copy the organiser’s link"), **clipboard)

    async with join(room.url, "Red") as red:
        await use(second, "Announce")
        await submit(second, "Tell everyone", Announcement="Ten minutes")
        await button(second, "Manage Red").click()
        await button(second, "Mute").click()
        await until(red, lambda: red.members[red.you].muted)
    await button(second, "Make a new link").click()
    await button(second, "Make a new link").click()
    entrant = await open_page(await copied(second, "Copy their personal link"))
    await expect(entrant.get_by_role("region", name="Up next")).to_contain_text("You are entered")
    await expect(entrant.get_by_text("Announcement: Ten minutes")).to_be_visible()


async def test_the_organiser_of_a_large_field_can_list_who_is_missing(server, open_page):
    room = await server.create_room(format="series")
    desk = await open_page(f"{room.url}/watch#host={room.host_key}")
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.Enrol(tuple(f"Player {seed}" for seed in range(1, 21))))
        await desk.get_by_label("Show only those not here (20)").check()
        await expect(desk.get_by_role("img", name="Not here")).to_have_count(20)
        await expect(desk.get_by_role("row", name="Red")).to_have_count(0)


async def test_anyone_can_be_found_in_a_bracket_of_256_on_a_phone(server, open_page):
    room = await server.create_room(format="knockout")
    async with join(room.url, role="spectator", key=room.host_key) as host:
        await host.send(requests.Enrol(tuple(f"Player {seed}" for seed in range(1, 257))))
        page = await open_page(f"{room.url}/watch", size=(360, 640), touch=True)
        await page.get_by_role("radio", name="Bracket").check()
    await page.get_by_label("Find an entrant").fill("player 200")
    match = page.get_by_role("region", name="Bracket").get_by_role("listitem")
    await expect(match.filter(has_text="Player 200").locator("bdi")).to_have_text(
        ["Player 57", "Player 200"]
    )
    assert await page.evaluate("document.documentElement.scrollWidth") == 360
    await assert_accessible(page)
