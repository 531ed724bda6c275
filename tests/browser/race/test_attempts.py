"""Challenges, daily deals and ghosts, on a phone, by people who are never there together."""

import asyncio
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.async_api import expect

from spider_protocol import fetch_record, join, requests
from spider_race.rooms.repeating import REST_AFTER
from tests.browser.attempts import PHONE, leap, leave, lines, may_leap_to
from tests.browser.room import (
    GAME,
    button,
    heading,
    host,
    play_on,
    results,
    sit,
    standings,
    with_friends,
    without_countdown,
)
from tests.browser.table import Table
from tests.browser.winning import winning_line
from tests.support.browser import assert_accessible
from tests.support.games import play
from tests.support.server import NO_LIMITS, run_command
from tests.support.waiting import eventually

ACTIONS = GAME["actions"]


def headline(page):
    return page.locator(".attempt").get_by_role("heading")


async def from_home(page, name, way):
    await without_countdown(page)
    await with_friends(page, way, name)
    await expect(button(page, "Play")).to_be_visible()
    return page.url


async def by_link(page, url, name):
    await page.goto(url)
    await expect(page.get_by_text("nothing starts until you press Play")).to_be_visible()
    await page.get_by_label("Your name").fill(name)
    await button(page, "Take a seat").click()
    await expect(button(page, "Play")).to_be_visible()


async def begin(page):
    await button(page, "Play").click()
    return await Table(page).wait()


async def turn_a_card(table):
    """Improve on the opening of a secret deal. Return False for the rare one with no move."""
    ranks = ["A23456789TJQK".index(up[-1][0]) for _, up in await table.columns()]
    for source, rank in enumerate(ranks):
        if rank + 1 in ranks:
            await table.move(source, 1, ranks.index(rank + 1))
            await table.settle()
            return True
    return False


async def close_early(page):
    await button(page, "Close now").click()
    await button(page.get_by_role("dialog"), "Close it").click()


async def test_a_challenge_is_sent_played_and_closed(server, open_page):
    # A name that is not localhost, where the browser has no clipboard API.
    ann = await open_page(server.url.replace("127.0.0.1", "race.test"), **PHONE)
    url = await from_home(ann, "Ann", "Challenge a friend")
    await expect(ann.locator(".attempt")).to_contain_text(
        "one attempt, of up to 1 hr. The clock does not pause"
    )
    await assert_accessible(ann)
    await (await begin(ann)).resign()
    await expect(headline(ann)).to_have_text("Your attempt is over")
    await expect(button(ann, "Play")).to_be_hidden()
    await expect(button(ann, "Close and open the replays")).to_be_hidden()
    await ann.evaluate("addEventListener('copy', ({ target }) => (window.copied = target.value))")
    await button(ann, "Share my result").click()
    shared = await ann.evaluate("window.copied")
    assert shared.splitlines()[2:] == ["This deal beat me. Your turn.", url]
    await leave(ann)

    bob = await open_page(**PHONE)
    await by_link(bob, url, "Bob")
    await expect(bob).to_have_title(re.compile("^Ann.s challenge"))
    await expect(headline(bob)).to_have_text("Your turn")
    table = await begin(bob)
    await expect(standings(bob).filter(has_text="Ann")).to_contain_text("ghost")
    won = await turn_a_card(table)
    await table.resign()
    await expect(headline(bob)).to_have_text("You beat Ann" if won else "You are level with Ann")
    await assert_accessible(bob)
    await leave(bob)

    await ann.goto(url.split("/r/")[0])
    answered = ann.get_by_role("region", name="In play").get_by_role("link")
    await expect(answered).to_contain_text("2nd of 2 so far" if won else "1st of 2 so far")
    await answered.click()
    await expect(headline(ann)).to_have_text("Bob beat you" if won else "You are level with Bob")
    await button(ann, "Close and open the replays").click()
    await button(ann.get_by_role("dialog"), "Close it").click()
    await expect(heading(ann)).to_have_text("Bob wins" if won else "No winner")
    await expect(results(ann)).to_have_count(2)


async def test_two_days_of_a_daily_room(server, open_page):
    ann = await open_page(server.url, **PHONE, timezone_id="Asia/Kolkata")
    url = await from_home(ann, "Ann", "Daily deal")
    await expect(ann.locator(".attempt")).to_contain_text(re.compile(r"12:00\sAM, your time"))
    bob = await open_page(**PHONE, timezone_id="UTC")
    await leave(ann)
    await by_link(bob, url, "Bob")
    await expect(bob.locator(".attempt")).to_contain_text(re.compile(r"6:30\sPM, your time"))
    await leave(bob)

    for day in (1, 2):
        for played, page in enumerate((bob, ann), start=1):
            await page.goto(url)
            await expect(lines(page, "Last deal")).to_have_count(2 if day == 2 else 0)
            await (await begin(page)).resign()
            await expect(lines(page, "Today")).to_have_count(played)
            if page is ann:
                await expect(button(ann, "Close now")).to_be_hidden()
                await ann.get_by_text(re.compile("Host.s menu")).click()
                await close_early(ann)
                await expect(button(ann, "Play")).to_be_visible()
                await expect(lines(ann, "Today")).to_have_count(0)
                await expect(ann.get_by_role("link", name="Watch the replay")).to_have_attribute(
                    "href", re.compile(f"/races/{day}$")
                )
                await assert_accessible(ann)
            await leave(page)
    first, second = [await fetch_record(url, day) for day in (1, 2)]
    assert first.cards != second.cards
    page = (await server.get(f"/api/rooms/{first.room}/races?limit=1")).json()
    assert [race["race"] for race in page["races"]] == [2]
    assert (await server.get(page["next"])).json()["next"] is None
    assert {player.name for player in second.players} == {"Ann", "Bob"}


async def test_a_double_tap_makes_one_group_and_a_second_is_asked_about(server, open_page):
    page, sent = await open_page(server.url, **PHONE), []
    page.on("request", lambda request: sent.append(request.url))
    way, answered = page.get_by_role("button", name="Your group"), asyncio.Event()

    async def slowly(route):
        await answered.wait()
        await route.continue_()

    await page.route(re.compile("/api/players/me"), slowly)
    await button(page, "With friends").click()
    await page.get_by_label("Your name").fill("Ann")
    await way.dblclick(delay=100)
    answered.set()
    await expect(button(page, "Play")).to_be_visible()
    first = page.url

    await page.goto(server.url)
    await button(page, "With friends").click()
    await way.click()
    await button(page.get_by_role("dialog", name="Start a second group?"), "Cancel").click()
    assert sent.count(f"{server.url}/api/rooms") == 1
    await way.click()
    await button(page, "Start another").click()
    await expect(button(page, "Play")).to_be_visible()
    assert page.url != first


async def test_an_attempt_outlasts_a_reload_and_a_dead_link(server, proxy, open_page):
    room = await server.create_room(clock="own", cards=GAME["cards"], target_runs=1)
    async with join(room.url, "Ann", key=room.host_key) as ann:
        await ann.send(requests.Start())
        await ann.until(lambda: ann.may_begin)
        await ann.begin()
        await play_on(ann, 1)
        moves = ann.board.moves

    page = await open_page(**PHONE)
    await by_link(page, proxy.url_of(room), "Bob")
    await expect(page.locator(".attempt")).to_contain_text("Ann finished in")
    table = await begin(page)
    await table.play(ACTIONS[:3])
    await table.settle()
    proxy.cut()
    await expect(page.get_by_role("alert").filter(has_text="Offline")).to_be_visible()
    await table.play(ACTIONS[3:4])
    page.on("dialog", lambda dialog: dialog.accept())
    await leave(page)
    proxy.restore()
    await page.goto(proxy.url_of(room))
    await (await table.wait()).settle()
    await expect(table.moves).to_have_text("4")
    await expect(standings(page).first).to_contain_text(re.compile("Ann.*ghost"))
    await expect(standings(page).first).to_have_attribute("data-state", "finished")
    await table.play(ACTIONS[4:moves])
    await expect(headline(page)).to_contain_text("You finished in")
    await expect(page.locator(".attempt")).to_contain_text(
        re.compile(r"Ann\W*: \W*Finished in .*You: \W*Finished in")
    )
    await expect(lines(page, "Who has played").last).to_contain_text(re.compile(r"\d:\d\d"))


async def test_an_attempt_runs_out_of_time_and_a_spectator_sees_no_card(server, open_page):
    room = await server.create_room(clock="own", time_limit=2)
    async with join(room.url, role="spectator", key=room.host_key) as owner:
        await owner.send(requests.Start())
        await owner.until(lambda: owner.room.phase == "racing")
    watcher = await open_page(f"{room.url}/watch", **PHONE)
    await expect(headline(watcher)).to_have_text("No results yet")
    page = await open_page(**PHONE)
    await by_link(page, room.url, "Bob")
    await button(page, "Play").click()
    await expect(headline(page)).to_have_text("Your attempt is over")
    await expect(lines(watcher, "Who has played")).to_contain_text("out of time")
    await expect(button(watcher, "Play")).to_be_hidden()
    await expect(watcher.locator("[data-column]")).to_have_count(0)


async def test_a_rush_ends_with_its_runs_and_hints_and_no_failure(server, open_page):
    room = await server.create_room(clock="own", rush=True, time_limit=3)
    async with join(room.url, "Ann", key=room.host_key) as ann:
        await ann.send(requests.Start())
        await ann.until(lambda: ann.may_begin)
        await ann.begin()
        await ann.send(requests.AskHint())
        page = await open_page(f"{room.url}#token={ann.token}", **PHONE)
    await expect(headline(page)).to_have_text("You completed no run")
    await expect(lines(page, "Who has played")).to_have_text(re.compile("Annyou1 hint0 runs$"))


async def test_a_replays_ghost_has_the_deals_that_its_player_used(server, open_page):
    room = await server.create_room()
    async with join(room.url, "Ann", key=room.host_key) as ann:
        await ann.send(requests.Start())
        await ann.until(lambda: ann.playing)
        await play(ann, [["deal"], ["deal"], ["resign"]])
        await ann.until(lambda: ann.ended)

    page = await open_page(f"{room.url}/races/1", **PHONE)
    await without_countdown(page)
    await button(page, "Race this deal").click()
    await sit(page, "Bob")
    await button(page, "Start race").click()
    ghost = standings(page).filter(has_text="Ann")
    await expect(ghost.get_by_role("img", name="2 of 5 deals")).to_be_visible()


async def test_racing_a_replays_deal_brings_its_players_as_ghosts(server, open_page):
    room = await server.create_room(cards=GAME["cards"], target_runs=1)
    async with join(room.url, "Ann", key=room.host_key) as ann:
        await ann.send(requests.Start())
        await ann.until(lambda: ann.playing)
        await play_on(ann, 1)
        await ann.until(lambda: ann.ended)

    page = await open_page(f"{room.url}/races/1", **PHONE)
    await without_countdown(page)
    await button(page, "Race this deal").click()
    await page.get_by_label("Your name").fill("Bob")
    await button(page, "Take a seat").click()
    await expect(page.get_by_text("You race 1 ghost.")).to_be_visible()
    await button(page, "Start race").click()
    table = await Table(page).wait()
    await expect(standings(page).first).to_contain_text(re.compile("Ann.*ghost"))
    await expect(standings(page).first).to_have_attribute("data-state", "finished")
    await table.resign()
    await expect(results(page)).to_have_count(1)
    await expect(page.get_by_text("ghosts, you placed 2nd of 2")).to_be_visible()


@pytest.mark.parametrize("zone", ["Etc/Unknown", "Mars/Olympus"])
async def test_a_device_in_an_unknown_zone_makes_a_room_daily_in_the_rooms(server, open_page, zone):
    room = await server.create_room(zone="Asia/Tokyo")
    page = await host(open_page, room)
    await page.evaluate(
        "timeZone => { Intl.DateTimeFormat.prototype.resolvedOptions = () => ({ timeZone }) }", zone
    )
    await button(page, "Change rules").click()
    await page.get_by_role("radio", name="Daily").check()
    await button(page, "Save").click()
    await expect(page.get_by_role("dialog")).to_be_hidden()
    async with join(room.url, role="spectator") as visitor:
        assert (visitor.room.settings.repeat, visitor.room.settings.zone) == (True, "Asia/Tokyo")


async def test_a_room_becomes_daily_and_its_next_rules_change_meanwhile(server, open_page):
    page = await host(open_page, await server.create_room(), **PHONE, timezone_id="Europe/Paris")
    await button(page, "Change rules").click()
    await page.get_by_role("radio", name="Daily").check()
    await expect(page.get_by_text("midnight in Europe/Paris")).to_be_visible()
    await button(page, "Save").click()
    await button(page, "Start race").click()
    await expect(page.locator(".attempt")).to_contain_text("of up to 1 hr")
    await page.get_by_text("Players and rules").click()
    await button(page, "Change rules").click()
    await page.get_by_role("radio", name="Two").check()
    await button(page, "Save").click()
    await expect(page.get_by_text("changed the rules for the next deal")).to_be_visible()

    await begin(page)
    await button(page, "Room menu").click()
    await close_early(page)
    await expect(page.get_by_text("The host closed this deal").first).to_be_visible()
    await expect(page.locator(".attempt")).to_contain_text("2 suits")


async def test_a_resting_room_says_so_and_its_host_can_wake_it(server, open_page):
    room = await server.create_room(clock="own", repeat=True)
    async with join(room.url, role="spectator", key=room.host_key) as owner:
        await owner.send(requests.Start())
        for race in range(1, REST_AFTER + 1):
            await owner.until(lambda race=race: owner.room.race == race)
            await owner.send(requests.End(race))
        await owner.until(lambda: owner.room.phase == "results")
    page = await open_page(f"{room.url}/watch#host={room.host_key}", **PHONE)
    await expect(headline(page)).to_have_text("This room is resting")
    await button(page, "Open a new deal").click()
    await expect(headline(page)).to_have_text("No results yet")


async def test_midnight_ends_an_attempt_and_its_deal_has_one_date(start_server, open_page):
    zone = ZoneInfo("America/Los_Angeles")

    def clock(text):
        return datetime.fromisoformat(text).replace(tzinfo=zone).timestamp() * 1000

    planted = may_leap_to(clock("2027-01-31 23:59:53"))
    server = await start_server(*NO_LIMITS, now=clock("2027-01-31 00:30"), planted=planted)
    ann = await open_page(server.url, **PHONE, timezone_id=zone.key)
    url = await from_home(ann, "Ann", "Daily deal")
    await leave(ann)
    await server.stop()
    server.set_clock(clock("2027-01-31 23:59:01"))
    await server.start()

    await ann.goto(url)
    await expect(ann.locator(".attempt")).to_contain_text(re.compile(r"only \W*\d+ sec\W* before"))
    await begin(ann)
    await expect(ann.get_by_role("timer")).to_contain_text("Last minute")
    leap(server)

    async def has_followed():
        await ann.evaluate("dispatchEvent(new Event('online'))")  # It then asks for the time.
        return (await ann.get_by_role("timer").inner_text()).startswith("0:0")

    await eventually(has_followed)
    await expect(ann.get_by_text("The next deal has opened").first).to_be_visible()
    await expect(button(ann, "Play")).to_be_visible()
    await expect(lines(ann, "Last deal")).to_have_count(1)
    await expect(ann.get_by_role("region", name="Last deal")).to_contain_text("Jan 31, 2027")
    calendar = ann.get_by_role("region", name="Calendar")
    await expect(calendar).to_contain_text("1-day streakPlay today to keep it.")
    await button(calendar, "Previous month").click()
    await button(calendar, "January 31, played").click()
    await expect(lines(ann, "Deal no. 1")).to_contain_text("Ann")
    await expect(ann.locator(".attempt")).to_contain_text("No. 2")
    table = ann.get_by_role("region", name="Points table")
    await expect(table).to_contain_text("1 day")
    await table.get_by_label("Period").select_option(label="January 2027")
    await expect(table.get_by_role("columnheader", name="Streak")).to_have_count(0)
    (await run_command("verify", f"{url}/races/1")).check_returncode()

    await ann.goto(f"{server.url}/me")
    await expect(lines(ann, "Results")).to_contain_text("Jan 31, 2027")
    for page in ("history", "races/1"):
        west = await open_page(f"{url}/{page}", timezone_id="Pacific/Honolulu")
        await expect(west.get_by_role("main")).to_contain_text("Jan 31, 2027")


async def test_any_room_is_made_in_its_makers_zone_if_the_server_knows_it(server, open_page):
    for told, kept in (("America/Los_Angeles",) * 2, ("Etc/Unknown", "UTC")):
        page = await open_page(server.url)
        await page.evaluate(
            "timeZone => { Intl.DateTimeFormat.prototype.resolvedOptions = () => ({ timeZone }) }",
            told,
        )
        await with_friends(page)
        await page.wait_for_url(re.compile("/r/"))
        async with join(page.url, role="spectator") as visitor:
            assert visitor.room.settings.zone == kept


async def test_an_attempt_is_a_result_and_a_best_at_once(server, open_page):
    room = await server.create_room(clock="own")
    async with join(room.url, role="spectator", key=room.host_key) as owner:
        await owner.send(requests.Start())
        await owner.until(lambda: owner.room.phase == "racing")
    page = await open_page(**PHONE)
    await by_link(page, room.url, "Bob")
    actions = await asyncio.to_thread(winning_line, server, room)
    await (await begin(page)).play(actions)
    time = (await page.get_by_text("A new best for 1 suit").inner_text()).rpartition(" ")[2]
    await page.goto(server.url)
    await expect(page.get_by_role("region", name="In play")).to_contain_text(time)
    await page.goto(f"{server.url}/me")
    best = page.get_by_role("region", name="Best times").get_by_role("link", name=time)
    await expect(best).to_have_attribute("href", f"/r/{room.code}")
    await expect(lines(page, "Results")).to_contain_text("First to play")
    await expect(lines(page, "Results").get_by_role("link", name="Replay")).to_have_count(0)
    await assert_accessible(page)


async def test_nobody_is_named_for_a_race_that_nobody_won(server, open_page):
    room = await server.create_room(cards=GAME["cards"])
    async with join(room.url, "Ann", key=room.host_key) as ann, join(room.url, "Bob"):
        await ann.send(requests.Start())
        await ann.until(lambda: ann.playing)
        await play_on(ann, 1)
        await ann.send(requests.End())
        await ann.until(lambda: ann.ended)
    page = await open_page(f"{room.url}/overlay")
    await expect(page.get_by_text("Race 1 · No winner")).to_be_visible()
    await expect(page.locator(".lane-gap").first).to_be_empty()
    await page.goto(f"{room.url}/history")
    summary = lines(page, "Races").locator("summary")
    await expect(summary).to_contain_text("no winner")
    await expect(summary).not_to_contain_text("Ann")
