"""Screens say what is so, to awkward people at awkward moments."""

import re

from playwright.async_api import expect

from spider_protocol import join, notices, requests
from tests.browser.room import (
    GAME,
    agree,
    button,
    heading,
    host,
    play_on,
    racing,
    say,
    seat,
    sit,
)
from tests.browser.table import Table, take_over
from tests.support.browser import assert_accessible
from tests.support.games import play
from tests.tournaments.venue import until

PHONE = {"size": (360, 640), "touch": True}


def organiser(room):
    return join(room.url, role="spectator", key=room.host_key)


async def desk_of(open_page, room):
    page = await open_page(f"{room.url}/watch#host={room.host_key}")
    await expect(page.get_by_text("More tools")).to_be_visible()
    return page


async def test_a_win_over_a_bot_counts_after_skipping_to_the_results(server, open_page):
    room = await server.create_room(cards=GAME["cards"], target_runs=1)
    async with join(room.url, "Red", key=room.host_key) as red, join(room.url, "Easy", bot="easy"):
        await red.send(requests.Start())
        await red.until(lambda: red.playing)
        await play_on(red, 1)
        page = await open_page(f"{room.url}#token={red.token}")
        await button(page, "Skip to the results").click()
        await expect(heading(page)).to_have_text("You win")
        await expect(seat(page, "Red")).to_contain_text("1 win")


async def test_a_leader_who_left_is_not_announced_as_the_winner(server, open_page):
    room = await server.create_room(cards=GAME["cards"])
    async with join(room.url, "Blue") as blue:
        page, table = await racing(open_page, room)
        await blue.until(lambda: blue.playing)
        await play(blue, GAME["actions"][:5])
        await blue.send(requests.Leave())
        await table.resign()
    await expect(heading(page)).to_have_text("No winner")
    await expect(page.get_by_text("Blue placed first, but left the room.")).to_be_visible()


async def test_racing_alone_says_why_there_is_no_win(server, open_page):
    table, _ = await take_over(open_page, server, GAME["cards"], GAME["actions"][:1])
    await table.resign()
    await expect(table.page.get_by_text("A win needs a rival or a finish.")).to_be_visible()


async def test_an_idle_racer_is_warned_before_the_race_stops_waiting(server, open_page):
    room, page = await server.create_room(), await open_page(**PHONE)
    await page.clock.install()
    await page.goto(f"{room.url}#host={room.host_key}")
    await sit(page, "Red")
    await sit(await open_page(room.url), "Blue")  # Nobody waits for one who is alone.
    await button(page, "Start race").click()
    table = await Table(page).wait()
    warning = page.locator(".race-notes").get_by_text("Make a move within")
    await expect(warning).to_be_hidden()
    # Offline, the page cannot put its clock right by the server's.
    await page.context.set_offline(True)
    await page.clock.fast_forward(95_000)
    await expect(warning).to_be_visible()
    await table.deal()
    await expect(warning).to_be_hidden()


async def test_the_grace_period_is_spoken_as_it_is(server, open_page):
    room = await server.create_room(cards=GAME["cards"], target_runs=1, grace=180)
    async with join(room.url, "Blue") as blue:
        page, _ = await racing(open_page, room)
        await blue.until(lambda: blue.playing)
        await play_on(blue, 1)
    spoken = page.locator("#announcer").get_by_text("Left to finish")
    await expect(spoken).to_have_text(re.compile(r"finish: [23]:\d\d"))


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
            page = await open_page(f"{room.url}#token={blue.token}", **PHONE)
        await expect(page.get_by_text("This race began without you")).to_be_visible()
        await assert_accessible(page)


async def test_a_chosen_seed_is_not_shown_as_random(server, open_page):
    page = await host(open_page, await server.create_room(seed="spider"))
    await button(page, "Change rules").click()
    await page.get_by_role("radio", name="Custom").check()
    await expect(page.get_by_label("Seed")).to_have_attribute("placeholder", re.compile("Chosen"))


async def test_a_locked_room_warns_its_host_and_lets_in_one_who_waits(server, open_page):
    room = await server.create_room()
    red = await host(open_page, room)
    await open_page(f"{room.url}/watch")
    await red.get_by_label("Lock the room").click()
    await expect(red.get_by_text("Locked", exact=True)).to_be_visible()
    blue = await open_page(room.url)
    await expect(blue.get_by_text("locked or full")).to_be_visible()
    await button(red, "Leave").click()
    await expect(red.get_by_role("dialog")).to_contain_text("The room is locked")
    await button(red, "Cancel").click()
    await red.get_by_label("Lock the room").click()
    await sit(blue, "Blue")


async def test_a_spectator_keeps_their_name_and_mute_and_the_chat_can_be_closed(server, open_page):
    room = await server.create_room()
    red, page = await host(open_page, room), await open_page(f"{room.url}/watch")
    await say(page, "Boo")
    await expect(red.get_by_role("log")).to_contain_text(re.compile(r"Spectator \d+"))
    await page.keyboard.press("Escape")
    await expect(page.get_by_label("Message", exact=True)).not_to_be_focused()
    await red.get_by_label("Who may chat").select_option("Players")
    await expect(page.get_by_placeholder("The chat is closed")).to_be_disabled()
    blue = await sit(await open_page(room.url), "Blue")
    await red.get_by_label("Who may chat").select_option("Hosts")
    await expect(blue.get_by_placeholder("The host has closed the chat")).to_be_disabled()
    await red.get_by_label("Who may chat").select_option("Everyone")
    await red.get_by_role("log").get_by_role("button", name="Mute").click()
    await button(red.get_by_role("dialog"), "Mute").click()

    await page.reload()
    await expect(page.get_by_placeholder("The host has muted you")).to_be_disabled()


async def test_a_muted_player_cannot_chat_as_a_spectator(server, open_page):
    room = await server.create_room()
    page = await sit(await open_page(room.url), "Blue")
    async with organiser(room) as red:
        await red.send(requests.Mute(*red.members, muted=True))
        await expect(page.get_by_placeholder("The host has muted you")).to_be_visible()
    await page.goto(f"{room.url}/watch")
    await expect(page.get_by_placeholder("The host has muted you")).to_be_disabled()


async def test_a_knockout_says_what_resigning_and_removing_do(server, open_page):
    room = await server.create_room(format="knockout")
    async with join(room.url, "Blue"), organiser(room) as desk:
        page = await open_page(f"{room.url}#host={room.host_key}")
        await page.get_by_label("Your name").fill("Red")
        await button(page, "Take a seat").click()
        await until(desk, lambda: len(desk.members) == 2)
        await desk.send(requests.Start())
        await (await Table(page).wait()).button("Resign").click()
        await expect(page.get_by_role("dialog")).to_contain_text("concedes")
        await button(page, "Cancel").click()
        await button(page, "Room menu").click()
        await button(page, "Manage Blue").click()
        await button(page, "Remove from the tournament").click()
        await expect(page.get_by_role("dialog").last).to_contain_text("withdrawn")


async def test_an_announcement_is_shown_whole_in_a_race_and_on_the_podium(server, open_page):
    room = await server.create_room(format="series", rounds=1)
    text = "The hall closes at ten, so please bring your cups back to the counter. " * 3 + "Thanks!"
    async with join(room.url, "Red", key=room.host_key) as red, join(room.url, "Blue") as blue:
        page = await open_page(f"{room.url}#token={blue.token}", **PHONE)
        await expect(page.get_by_role("region", name="Up next")).to_be_visible()
        await red.send(requests.Start())
        await Table(page).wait()
        await red.send(requests.Announce(text))
        await expect(page.locator(".race-notes bdi")).to_have_text(text)
        await expect(page.locator(".race-notes bdi")).to_be_in_viewport(ratio=0.99)

        late = await open_page(room.url)
        await expect(late.get_by_role("heading", level=1)).to_be_visible()
        await expect(late.get_by_text("play the next")).to_have_count(0)
        await red.send(requests.End())
    await expect(page.get_by_role("region", name="Podium")).to_be_visible()
    await expect(page.get_by_text(f"Announcement: {text}")).to_be_visible()


async def test_a_round_that_starts_leaves_a_half_typed_ruling_open(server, open_page):
    room = await server.create_room(format="series")
    async with join(room.url, "Red", key=room.host_key) as red, join(room.url, "Blue"):
        await red.send(requests.Start())
        await red.until(lambda: red.playing)
        await red.send(requests.End())
        desk = await desk_of(open_page, room)
        await button(desk, "Manage Blue").click()
        await button(desk, "Disqualify").click()
        await desk.get_by_label("Reason").fill("Two se")
        await red.send(requests.Start())
        await expect(desk.locator(".race")).to_be_visible()
        await desk.keyboard.type("ats")
        await desk.keyboard.press("Enter")
        await expect(desk.get_by_role("dialog")).to_be_hidden()
        await red.send(requests.End())
        await until(red, lambda: any("Two seats" in line.text for line in red.tournament.log))


async def test_a_link_that_another_device_replaced_is_not_handed_out(server, open_page):
    room = await server.create_room(format="series")
    async with join(room.url, "Red") as red, organiser(room) as other:
        desk = await desk_of(open_page, room)
        await button(desk, "Manage Red").click()
        await agree(desk, "Make a new link")
        await expect(button(desk, "Copy their personal link")).to_be_visible()
        await other.send(requests.Reissue(red.you))
        await expect(button(desk, "Copy their personal link")).to_be_hidden()


async def test_an_organiser_who_opens_an_entrant_s_link_keeps_their_own_place(server, open_page):
    room = await server.create_room(format="series")
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.Enrol(("Blue",)))
        (link,) = (await red.wait_for(notices.Links)).links
    page = await open_page(f"{room.url}#host={room.host_key}")
    await page.get_by_label("Your name").fill("North")
    await button(page, "Take a seat").click()
    await expect(page.get_by_text("More tools")).to_be_visible()

    await page.goto(f"{room.url}#token={link.token}")
    await expect(page).to_have_url(room.url)
    await page.reload()
    await expect(page.get_by_text("You are here as Blue")).to_be_visible()
    await page.get_by_role("link", name="Back to organising").click()
    await expect(page.get_by_text("More tools")).to_be_visible()
    await expect(page.locator("tr[aria-current=true]")).to_contain_text("North")
