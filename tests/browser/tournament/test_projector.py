"""The projector view, on the smallest screen that it is made for."""

from playwright.async_api import expect

from spider_protocol import join, notices, requests
from tests.support.browser import assert_accessible
from tests.support.server.tournament import Tournament

HIDDEN_OR_SMALL = """() => [...document.querySelectorAll(".wall-line, .lane")].filter((lane) => {
  const { top, left, bottom, right } = lane.getBoundingClientRect();
  const inside = top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
  return !inside || parseFloat(getComputedStyle(lane).fontSize) < 20;
}).map((lane) => lane.textContent)"""

WIDEST_CODE_FITS = """(code) => {
  code.firstChild.data = "WWWWWW";
  const text = new Range();
  text.selectNodeContents(code);
  const lines = text.getClientRects();
  return lines.length === 1 && lines[0].width <= code.parentNode.clientWidth;
}"""


async def project(open_page, venue):
    return await open_page(f"{venue.room.url}/projector", size=(1280, 720))


def names_in(page, region):
    return page.get_by_role("region", name=region).locator("bdi")


async def test_it_follows_a_tournament_from_arrivals_to_the_podium(server, clients, open_page):
    venue = await Tournament.open(server, clients, rounds=1, cut=2)
    await venue.enrol(["Red", "North", "Blue"])
    await venue.arrive(["Red", "North"])
    page = await project(open_page, venue)
    await expect(page.get_by_role("region", name="How to join")).to_contain_text(venue.room.code)
    await expect(page.get_by_text("2 of 3 here")).to_be_visible()
    await assert_accessible(page)

    await venue.arrive(["Blue"])
    await venue.start()
    await venue.finish("Blue")
    await venue.finish("North")
    await expect(names_in(page, "Racers")).to_have_text(["Blue", "North", "Red"])
    await assert_accessible(page)
    await venue.players["Red"].resign()
    await venue.ended()
    await expect(names_in(page, "Bracket")).to_have_text(["Blue", "North"])
    await expect(page.get_by_text("Next: Final")).to_be_visible()

    await venue.play_round(["North"])
    await expect(names_in(page, "Podium")).to_have_text(["North", "Blue", "Red"])
    await assert_accessible(page)


async def test_it_serves_a_plain_room_and_shows_hints(server, clients, open_page):
    venue = await Tournament.open(server, clients, format="race", countdown=30)
    venue.players = {name: await venue.join(name) for name in ("Red", "North")}
    page = await project(open_page, venue)
    await venue.host.send(requests.Start())
    await expect(page.get_by_role("region", name="Countdown")).to_be_visible()
    await venue.host.send(requests.End())
    await venue.host.send(requests.Configure({"countdown": 0}))
    await venue.start()
    await venue.players["North"].send(requests.AskHint())
    await venue.players["North"].wait_for(notices.Hint)
    await venue.finish("North")
    await expect(page.get_by_role("listitem").first).to_contain_text("1 hint")
    await venue.players["Red"].resign()
    await expect(names_in(page, "Podium")).to_have_text(["North 1 hint", "Red"])


async def test_a_tournament_shows_the_hints_of_the_rounds_that_count(server, clients, open_page):
    venue = await Tournament.open(server, clients, rounds=1, cut=2, hints=True)
    await venue.enrol(["Red", "North"])
    await venue.arrive(["Red", "North"])
    for stage in ("voided", "series", "final"):
        await venue.start()
        await venue.players["North"].send(requests.AskHint())
        await venue.players["North"].wait_for(notices.Hint)
        await venue.players["Red"].resign()
        if stage != "final":  # There, resigning has decided it.
            await venue.finish("North")
        await venue.ended()
        if stage == "voided":
            await venue.host.send(requests.Void("A reason"))
    page = await project(open_page, venue)
    await expect(names_in(page, "Podium")).to_have_text(["North 2 hints", "Red"])
    await assert_accessible(page)
    page = await open_page(f"{venue.room.url}/watch", size=(360, 640))
    await expect(page.locator(".podium li p")).to_have_text(["North 2 hints", "Red"])
    await page.get_by_role("radio", name="Standings").check()
    await expect(page.get_by_role("rowheader")).to_have_text(["North 2 hints", "Red"])
    sheet = (await server.get(f"/api/rooms/{venue.room.code}/standings.csv")).body.decode()
    assert [line.split(",")[-1] for line in sheet.splitlines()] == ["hints", "2", "0"]


async def test_64_racers_fit_and_more_turn_while_the_leaders_stay(server, clients, open_page):
    venue = await Tournament.open(server, clients)
    await venue.enrol([f"Racer {n}" for n in range(1, 71)])
    await venue.arrive(["Racer 1", "Racer 70"])
    await venue.start()
    await venue.finish("Racer 70")
    page = await project(open_page, venue)
    racers = names_in(page, "Racers")
    await expect(racers).to_have_count(64)
    assert await page.evaluate(HIDDEN_OR_SMALL) == []
    await expect(page.get_by_text("Page 2 of 2")).to_be_visible()
    await expect(racers).to_have_count(16 + 6)
    await expect(racers.first).to_have_text("Racer 70")


async def test_it_shows_the_draw_before_the_first_round(server, clients, open_page):
    venue = await Tournament.open(server, clients, format="knockout")
    await venue.enrol(["Red", "North", "Blue", "South"])
    page = await project(open_page, venue)
    await expect(names_in(page, "The draw")).to_have_text(["Red", "South", "North", "Blue"])
    await expect(page.get_by_role("region", name="How to join")).to_be_visible()
    assert await page.evaluate(HIDDEN_OR_SMALL) == []
    await assert_accessible(page)


async def test_it_says_what_parts_two_on_equal_points(server, clients, open_page):
    venue = await Tournament.open(server, clients)
    await venue.enrol(["Red", "North"])
    await venue.arrive(["Red", "North"])
    await venue.play_round(["Red", "North"])
    await venue.play_round(["North"], ["Red"])
    page = await project(open_page, venue)
    lines = page.get_by_role("region", name="Standings").get_by_role("listitem")
    await expect(lines).to_contain_text(["2 finished", "1 finished"])


async def test_a_long_name_is_honoured_whole(server, clients, open_page):
    names = ["Red", "North", "South", "Alexandria Konstantinou"]
    venue = await Tournament.open(server, clients)
    await venue.enrol(names)
    await venue.arrive(names)
    await venue.play_round(names)
    await venue.play_round([names[-1], "Red", "North", "South"])
    page = await open_page(f"{venue.room.url}/projector?lang=es", size=(1280, 720))
    honours = page.locator(".projector-honours p")
    await expect(honours).to_contain_text([names[-1]] * 2)
    cut = "e => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight"
    assert await honours.evaluate_all(f"all => all.some({cut})") is False


async def test_between_rounds_it_names_the_winner_and_the_climber_and_can_spare_the_rest(
    server, clients, open_page
):
    venue = await Tournament.open(server, clients)
    await venue.enrol(["Red", "North", "Blue", "South"])
    await venue.arrive(venue.links)
    await venue.play_round(["Red", "North", "Blue", "South"])
    await venue.play_round(["South", "Red", "Blue", "North"])
    page = await project(open_page, venue)
    await expect(page.get_by_text("Round 2 goes to South")).to_be_visible()
    await expect(page.get_by_text("Biggest climber: South, past 2 others")).to_be_visible()
    await page.get_by_role("button", name="Leading half only").click()
    await page.reload()
    await expect(names_in(page, "Standings")).to_have_text(["Red", "South"])
    await assert_accessible(page)

    await page.goto(f"{venue.room.url}/overlay")
    await expect(page.get_by_text("Round 2 of 3 · Result")).to_be_visible()
    total = venue.column("points")["South"]
    await expect(page.get_by_role("listitem").first).to_contain_text(f"{total:g} pts")


async def test_the_leading_half_is_of_those_who_took_part(server, clients, open_page):
    venue = await Tournament.open(server, clients, rounds=2)
    await venue.enrol(["Red", "North", "Blue", "Absent 1", "Absent 2", "Absent 3"])
    await venue.arrive(["Red", "North", "Blue"])
    await venue.start()
    for name in venue.players:
        await venue.finish(name)
    await venue.host.send(requests.End())
    await venue.ended()
    page = await open_page(f"{venue.room.url}/projector?half")
    await expect(names_in(page, "Standings")).to_have_text(["Red", "North"])


async def test_in_a_rush_it_shows_how_to_join_a_latecomer_and_each_one_s_deal(server, open_page):
    room = await server.create_room(rush=True)
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.Start())
        await red.until(lambda: red.playing)
        page = await open_page(f"{room.url}/projector", size=(1280, 720))
        await expect(page.get_by_role("region", name="How to join")).to_contain_text(room.code)
        assert await page.locator(".projector-join b").evaluate(WIDEST_CODE_FITS)
        await red.next()
        async with join(room.url, "Blue"):
            lanes = page.get_by_role("region", name="Racers").get_by_role("listitem")
            await expect(lanes.filter(has_text="Red")).to_contain_text("Deal 2")
            await expect(lanes.filter(has_text="Blue")).to_contain_text("Deal 1")
            await assert_accessible(page)
