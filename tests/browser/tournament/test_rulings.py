"""What people see when a host takes something or someone out, and puts them back."""

import pytest
from playwright.async_api import expect

from spider_protocol import join, requests
from tests.browser.organiser import submit, use
from tests.browser.room import GAME, button, heading, host, sit
from tests.browser.table import Table
from tests.support.browser import assert_accessible
from tests.support.server.tournament import Tournament


async def desk_of(open_page, venue):
    return await open_page(f"{venue.room.url}/watch#host={venue.room.host_key}")


async def test_one_who_is_reinstated_in_mid_race_plays_on(server, clients, open_page):
    venue = await Tournament.open(server, clients, countdown=0)
    await venue.enrol(["Red", "North"])
    await venue.arrive(["North"])
    page = await open_page(f"{venue.room.url}#token={venue.links['Red'].token}")
    await expect(page.get_by_text("You are entered")).to_be_visible()
    await venue.start()
    table = await Table(page).wait()
    await venue.rule(requests.Withdraw(venue.id("Red")))
    await expect(table.root).to_be_hidden()
    await venue.rule(requests.Reinstate(venue.id("Red")))
    await table.wait()
    await table.play(GAME["actions"][:1])
    await venue.until(lambda: venue.host.progress[venue.id("Red")].moves == 1)


@pytest.mark.parametrize("watches", [False, True])
async def test_a_removed_racer_is_told_when_let_back_and_led_to_their_table(
    server, open_page, watches
):
    room = await server.create_room(countdown=0, cards=GAME["cards"])
    red = await host(open_page, room)
    blue = await sit(await open_page(room.url), "Blue")
    await button(red, "Start race").click()
    await Table(blue).wait()
    await button(red, "Room menu").click()
    await button(red, "Manage Blue").click()
    await button(red, "Remove from the room").click()
    await expect(red.get_by_text("They place last in this race")).to_be_visible()
    await button(red, "Remove").click()
    await expect(heading(blue)).to_have_text("You were removed")
    if watches:
        await blue.get_by_role("link", name="Watch").click()
        await expect(button(blue, "Room menu")).to_be_visible()
    await red.get_by_text("Removed (1)").click()
    await button(red, "Let back in: Blue").click()
    await expect(blue.get_by_role("dialog", name="You are back in")).to_be_visible()
    await assert_accessible(blue)
    await blue.get_by_role("link", name="Go to your table").click()
    table = await Table(blue).wait()
    await table.play(GAME["actions"][:1])
    await expect(table.moves).to_have_text("1")


async def test_one_who_was_let_back_during_a_cut_is_told_after_it(server, open_page):
    room = await server.create_room()
    blue, is_cut = await open_page(), False

    async def connect(socket):
        if is_cut:
            await socket.close()
        else:
            socket.connect_to_server()

    await blue.route_web_socket("**/ws?*", connect)
    async with join(room.url, "Red", key=room.host_key) as red:
        await blue.goto(room.url)
        await sit(blue, "Blue")
        await red.until(lambda: len(red.members) == 2)
        [_, seat] = red.members
        is_cut = True
        await red.send(requests.Kick(seat))
        await expect(heading(blue)).to_have_text("You were removed")
        await red.send(requests.Reinstate(seat))
        is_cut = False
        await blue.get_by_role("link", name="Take a seat").click()
        await red.until(lambda: red.members[seat].connected)


async def test_an_announcement_is_taken_down(server, clients, open_page):
    venue = await Tournament.open(server, clients)
    desk = await desk_of(open_page, venue)
    wall = await open_page(f"{venue.room.url}/projector")
    await use(desk, "Announce")
    await submit(desk, "Tell everyone", Announcement="Back at nine")
    await expect(wall.get_by_text("Back at nine")).to_be_visible()
    await button(desk, "Take the announcement down").click()
    await expect(wall.get_by_text("Back at nine")).to_be_hidden()
    await expect(button(desk, "Take the announcement down")).to_be_hidden()


async def test_an_earlier_event_has_its_own_podium_and_format(server, clients, open_page):
    venue = await Tournament.open(server, clients, rounds=1)
    await venue.enrol(["Red", "North", "Blue"])
    await venue.arrive(["Red", "North"])
    await venue.play_round(["Red"], ["North"])
    await venue.host.send(requests.RunAgain())
    await venue.host.send(requests.Configure({"format": "knockout"}))
    await venue.until(lambda: venue.state.event == 2)
    await venue.rule(requests.Withdraw(venue.id("Blue")))
    await venue.play_round(["North"])
    desk = await desk_of(open_page, venue)
    podium = desk.get_by_role("region", name="Podium").locator("bdi")
    await expect(podium).to_have_text(["North", "Red"])
    await desk.get_by_label("Event", exact=True).select_option("1")
    await expect(podium).to_have_text(["Red", "North"])
    await expect(desk.get_by_text("Series of 1 round")).to_be_visible()
    await expect(desk.get_by_role("row", name="Blue")).to_contain_text("not raced")
    await expect(button(desk, "Void the round")).to_be_hidden()
