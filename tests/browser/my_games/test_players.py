"""A player who lasts: across devices, through cleared storage, and in a room's history."""

import asyncio
import json
import re

from playwright.async_api import expect

from spider_protocol import join, notices, requests
from tests.browser.players import PHONE, device_link, my_games, stay
from tests.browser.room import (
    GAME,
    agree,
    button,
    heading,
    host,
    link,
    play_on,
    racing,
    region,
    seat,
    sit,
)
from tests.browser.table import Table
from tests.browser.winning import winning_line
from tests.support.browser import assert_accessible


async def test_a_race_begun_on_a_laptop_and_finished_on_a_phone_is_under_my_games(
    server, open_page
):
    room = await server.create_room(suits=1, title="Friday")
    # A name and not loopback, which browsers trust more than they do a LAN.
    lan = server.url.replace("127.0.0.1", "lan.test")
    laptop, table = await racing(open_page, room, url=f"{lan}/r/{room.code}")
    actions = await asyncio.to_thread(winning_line, server, room)
    await table.play(actions[:5])
    await table.settle()
    await button(laptop, "Room menu").click()

    phone = await open_page(await device_link(laptop), **PHONE)
    table = await Table(await stay(phone)).wait()
    await expect(heading(laptop)).to_have_text("You are playing elsewhere")
    await expect(table.moves).to_have_text("5")
    await table.play(actions[5:])
    best = phone.get_by_text("A new best for 1 suit")
    time = (await best.inner_text()).rpartition(" ")[2]

    await phone.evaluate("localStorage.clear()")
    await phone.goto(lan)
    await expect(region(phone, "Recent rooms")).to_contain_text("Friday")
    await link(phone, "My games").click()
    await expect(region(phone, "Best times")).to_contain_text(f"{time} with free undo")
    await expect(region(phone, "Best times")).to_contain_text("Won 1 of 1 race (100%)")
    await expect(region(phone, "Results").get_by_role("listitem")).to_contain_text(["Friday"])
    await assert_accessible(phone)
    await link(phone, "Replay of race 1 in Friday").click()
    await expect(phone).to_have_url(re.compile(f"/r/{room.code}/races/1"))

    await phone.goto(f"{lan}/r/{room.code}")
    await expect(seat(phone, "Red")).to_contain_text("you")
    await expect(button(phone, "Rematch")).to_be_visible()


async def test_a_browser_with_only_old_tokens_gets_its_seats_as_it_visits_them(server, open_page):
    sat, hosted = [await server.create_room(title=title) for title in ("Sat", "Hosted")]
    async with join(sat.url, "Red") as earlier:
        pass
    held = [
        {"code": sat.code, "at": 3, "token": earlier.token},
        {"code": hosted.code, "at": 1, "host": hosted.host_key},
    ]
    page = await open_page(server.url)
    await page.evaluate("held => localStorage['spider-race:rooms'] = held", json.dumps(held))
    await page.goto(f"{server.url}/me")
    await link(page, "Room " + hosted.code).click()
    await expect(button(page, "Change rules")).to_be_visible()
    await page.goto(sat.url)
    await expect(seat(page, "Red")).to_contain_text("you")

    await page.evaluate("localStorage.clear()")
    await page.goto(f"{server.url}/me")
    await expect(region(page, "Rooms").get_by_role("link")).to_have_count(2)
    await link(page, "Hosted").click()
    await expect(button(page, "Change rules")).to_be_visible()
    await page.goto(sat.url)
    await expect(seat(page, "Red")).to_contain_text("you")


async def test_a_race_needs_no_player(server, open_page):
    room = await server.create_room()
    page = await open_page()
    await page.route("**/api/players**", lambda route: None)  # Never answered.
    await page.goto(room.url)
    await sit(page, "Red")
    assert await page.context.cookies() == []


async def test_two_players_become_one_and_one_signs_the_other_out(server, open_page):
    home, work = [await server.create_room(title=title) for title in ("Home", "Work")]
    laptop, phone = await host(open_page, home), await host(open_page, work, "Ruby")
    await laptop.goto(f"{server.url}/me")
    leaked = await device_link(laptop)
    await assert_accessible(laptop)

    await phone.goto(leaked)
    await expect(phone.get_by_text(re.compile("for Red.* of Ruby"))).to_be_visible()
    await expect(phone).to_have_url(f"{server.url}/me")
    await button(phone, "Yes, make them one").click()
    await expect(region(phone, "Rooms").get_by_role("link")).to_have_count(2)
    await link(phone, "Home").click()
    await expect(seat(phone, "Red")).to_contain_text("you")

    await button(laptop, "Close").click()
    await agree(laptop, "Sign out all others")
    await expect(region(laptop, "Devices").get_by_role("listitem")).to_have_count(1)
    await expect(heading(phone)).to_have_text("You are signed out")
    await link(phone, "Join again").click()
    await expect(phone.get_by_label("Your name")).to_have_value("")
    await phone.goto(work.url)  # Neither its token nor its host key is left.
    await expect(button(phone, "Just watch")).to_be_visible()
    await phone.goto(leaked)
    await expect(heading(phone)).to_have_text("That link no longer works")
    await laptop.goto(work.url)
    await expect(seat(laptop, "Ruby")).to_contain_text("you")


async def test_an_organiser_on_any_device_does_not_become_an_entrant(server, open_page):
    room = await server.create_room()
    desk = await open_page(f"{room.url}/watch#host={room.host_key}")
    await expect(desk.get_by_label("Lock the room")).to_be_visible()
    async with join(room.url, "Blue") as entrant:
        pass
    phone = await stay(await open_page(await device_link(await my_games(desk, server))))
    await expect(heading(phone)).to_have_text("My games")
    await phone.goto(f"{room.url}#token={entrant.token}")
    await expect(seat(phone, "Blue")).to_contain_text("you")
    await expect(phone.get_by_label("Lock the room")).to_have_count(0)
    await phone.goto(server.url)
    await phone.goto(room.url)
    await expect(phone.get_by_label("Lock the room")).to_be_visible()
    await expect(seat(phone, "Blue")).not_to_contain_text("you")
    await agree(phone, "Delete the room")
    await expect(heading(desk)).to_have_text("This room is gone")


async def test_renaming_downloading_switching_and_deleting(server, open_page):
    room = await server.create_room()
    lobby = await host(open_page, room)
    me = await my_games(lobby, server)
    await button(me, "Rename").click()
    await me.get_by_label("Your name").fill("Ruby")
    await me.keyboard.press("Enter")
    await expect(seat(lobby, "Ruby")).to_contain_text("you")
    await expect(me.get_by_role("dialog")).to_have_count(0)
    async with me.expect_download() as download:
        await link(me, "Download my data").click()
    kept = json.loads((await (await download.value).path()).read_text())
    assert (kept["name"], {mine["room"] for mine in kept["rooms"]}) == ("Ruby", {room.code})

    way_back = await device_link(me)
    await button(me, "Close").click()
    await button(me, "Switch to a new player").click()
    await button(me, "Switch").click()
    await expect(lobby).to_have_url(f"{server.url}/")
    await lobby.bring_to_front()
    await lobby.goto(room.url)
    await expect(lobby.get_by_label("Your name")).to_have_value("")
    await expect(button(lobby, "Just watch")).to_be_visible()

    await lobby.goto(way_back)
    await stay(lobby)
    await expect(region(lobby, "Rooms")).to_contain_text(room.code)
    await button(lobby, "Delete my player").click()
    await button(lobby, "Delete").click()
    await expect(lobby).to_have_url(f"{server.url}/")
    await lobby.goto(f"{server.url}/me")
    await expect(heading(lobby)).to_have_text("No games yet")


async def test_a_removed_player_stays_out_until_the_host_lets_them_back(server, open_page):
    room = await server.create_room()
    red, blue = await host(open_page, room), await sit(await open_page(room.url), "Blue")
    await button(red, "Manage Blue").click()
    await button(red, "Remove from the room").click()
    await expect(heading(blue)).to_have_text("You were removed")
    await blue.evaluate("localStorage.clear()")
    await blue.reload()
    await blue.get_by_label("Your name").fill("Disguised")
    await button(blue, "Take a seat").click()
    await expect(blue.get_by_text("until the host lets you back in")).to_be_visible()

    await red.get_by_text("Removed (1)").click()
    await button(red, "Let back in: Blue").click()
    await expect(seat(red, "Blue")).to_be_visible()
    await link(blue, "Try again").click()
    await expect(seat(blue, "Blue")).to_contain_text("you")


async def test_a_racer_with_no_local_storage_who_watches_sees_no_cards(server, open_page):
    room = await server.create_room(watch="live")
    async with join(room.url, "Blue"):
        page, _ = await racing(open_page, room)
        tab = await page.context.new_page()
        await tab.add_init_script("localStorage.removeItem('spider-race:rooms')")
        await tab.goto(f"{room.url}/watch")
        stranger = await open_page(f"{room.url}/watch")
        await expect(stranger.locator("[data-column]").first).to_be_attached()
        await expect(tab.get_by_text("Blue").first).to_be_visible()
        await expect(tab.get_by_text("Other boards stay hidden")).to_be_visible()
        await expect(tab.locator("[data-column]")).to_have_count(0)


async def test_a_rooms_history_has_its_races_its_table_and_any_two_players(server, open_page):
    room = await server.create_room(suits=1, cards=GAME["cards"], target_runs=3)
    async with (
        join(room.url, "Red", key=room.host_key) as red,
        join(room.url, "Blue") as blue,
        join(room.url, "<i>Green") as green,
    ):
        await red.send(requests.Start())
        for runs, racer in enumerate([red, green, blue], 1):
            await racer.until(lambda racer=racer: racer.playing)
            await play_on(racer, runs)
        await red.send(requests.AskHint())
        await red.wait_for(notices.Hint)
        await red.send(requests.End())
        await red.until(lambda: not red.playing)
    page = await open_page(f"{room.url}/history", **PHONE)
    lines = region(page, "Points table").locator("tbody tr")
    await expect(lines).to_have_text(["1Blue1 solved 311", "2<i>Green210", "3Red 1 hint110"])
    await page.get_by_label("Period").select_option(label="This month")
    async with page.expect_download() as download:
        await link(page, "Download CSV").click()
    assert re.fullmatch(r"table-\w+-\d{4}-\d\d.csv", (await download.value).suggested_filename)

    await page.get_by_label("One player").select_option(label="Red")
    await expect(region(page, "Head to head").get_by_role("status")).to_have_text(
        re.compile("0 . 1")
    )
    await expect(region(page, "Head to head")).to_contain_text("3rd 1 hint")
    await page.get_by_text("Race 1: Blue").click()
    await expect(page.get_by_role("row", name=re.compile("3 Red .*1 run"))).to_be_visible()
    await assert_accessible(page)
