"""The pages in the language that the browser or the player asks for."""

import json
import re

from playwright.async_api import expect

from spider_protocol import join, requests
from tests.browser.room import GAME, button, heading, play_on, with_friends, without_countdown


async def test_the_language_is_the_browsers_until_another_is_chosen(open_page, server):
    page = await open_page(locale="de-AT")
    catalogs = []
    page.on("request", lambda asked: catalogs.extend(re.findall(r"/(es|de|fr)-", asked.url)))
    await page.goto(server.url)
    await expect(button(page, "Jetzt spielen")).to_be_visible()
    await expect(page.locator("html")).to_have_attribute("lang", "de")
    assert catalogs == ["de"]

    await page.get_by_role("link", name="Spielanleitung").first.click()
    await expect(page.get_by_text("Absteigend anlegen")).to_be_visible()
    assert catalogs == ["de", "de"], "A lazy screen brings the rest of the catalog."

    await page.get_by_label("Sprache").select_option("fr")
    await expect(heading(page)).to_have_text("Comment jouer")
    await page.goto(server.url)
    await expect(button(page, "Jouer maintenant")).to_be_visible()
    await expect(page.locator("html")).to_have_attribute("lang", "fr")


async def test_the_servers_refusals_are_translated(open_page, server):
    page = await open_page(f"{server.url}/r/NOPE/races/1", locale="de-DE")
    await expect(page.get_by_text("Es gibt keinen Raum mit diesem Code.")).to_be_visible()


async def test_a_tournaments_log_is_translated(open_page, server):
    room = await server.create_room(format="series")
    async with join(room.url, "Red", key=room.host_key) as organiser:
        await organiser.send(requests.Lock(locked=True))
        page = await open_page(f"{room.url}/watch", locale="de-DE")
        await page.get_by_role("radio", name="Protokoll").click()
        await expect(page.get_by_text("Die Anmeldung wurde geschlossen.")).to_be_visible()


async def test_the_language_of_an_address_lasts_through_the_room_and_its_links(open_page, server):
    room = await server.create_room(cards=GAME["cards"])
    page = await open_page(f"{room.url}?lang=de#host={room.host_key}")
    await page.get_by_label("Dein Name").fill("Red")
    await button(page, "Platz nehmen").click()
    await expect(page).to_have_url(f"{room.url}?lang=de")
    await page.reload()
    await expect(button(page, "Rennen starten")).to_be_visible()

    await page.get_by_role("link", name="Spider Race").first.click()
    await page.get_by_role("link", name="Meine Spiele").first.click()
    await expect(heading(page)).to_have_text("Meine Spiele")
    await page.reload()
    await expect(heading(page)).to_have_text("Meine Spiele")


async def test_the_names_that_the_server_makes_up_are_translated(open_page, server):
    room = await server.create_room()
    async with (
        join(room.url, role="spectator", key=room.host_key) as organiser,
        join(room.url, role="spectator", key=room.caster_key) as caster,
        join(room.url, role="spectator") as spectator,
        join(room.url, "Caster") as person,
        join(room.url, "Hard bot"),
    ):
        page = await open_page(f"{room.url}/watch", locale="fr-FR")
        for _ in range(2):
            await organiser.send(requests.AddBot("easy"))
        for count, speaker in enumerate([organiser, caster, spectator, person], 1):
            await speaker.send(requests.Say("Salut"))
            await expect(page.locator(".chat-name")).to_have_count(count)
        await expect(page.locator(".chat-name")).to_have_text(
            ["Hôte", "Commentateur", re.compile(r"^Public \d{4}$"), "Caster"]
        )
        await expect(page.locator(".seats bdi")).to_have_text(
            ["Caster", "Hard bot", "Bot facile", "Bot facile (2)"]
        )
        assert "Easy bot" in [member.name for member in person.members.values()]


async def test_a_hebrew_name_leaves_the_words_around_it_in_order(open_page, server):
    room = await server.create_room(title="שלום")
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.Start())
        await red.until(lambda: red.playing)
        await red.send(requests.End())
        page = await open_page(f"{room.url}/watch")
        words = page.locator(".outcome .eyebrow")
        await expect(words).to_contain_text("Race 1")
        # A value that is not set apart takes the digits and punctuation after it for its own.
        assert await words.text_content() == "\u2068שלום\u2069 · Race 1"


async def test_a_mistyped_address_has_a_page_and_a_program_still_gets_json(open_page, server):
    page = await open_page(locale="de-DE")
    for path in ["/how-to-paly", "/r/ABCDEF/wach", "/r/"]:
        assert (await page.goto(server.url + path)).status == 404
        await expect(heading(page)).to_have_text("Seite nicht gefunden")
    for path, accept in [("/nope", "*/*"), ("/api/nope", "text/html")]:
        answer = await server.get(path, {"Accept": accept})
        assert (answer.status, json.loads(answer.body)["code"]) == (404, "not_found")


async def test_a_person_with_a_bots_name_keeps_it_in_a_tournament(open_page, server):
    room = await server.create_room(format="series")
    async with join(room.url, "Hard bot", key=room.host_key) as person:
        page = await open_page(f"{room.url}/watch", locale="de-DE")
        await expect(page.get_by_text("Hard bot").first).to_be_visible()
        await person.send(requests.AddBot("easy"))
        for _ in range(2):
            await expect(page.get_by_text("Bot (leicht)").first).to_be_visible()
            await expect(page.get_by_text(re.compile(r"Easy bot|Bot \(schwer\)"))).to_have_count(0)
            await page.reload()


async def test_a_bot_is_named_in_a_refusal_as_on_the_page(open_page, server):
    room = await server.create_room(format="series")
    async with join(room.url, "Red", key=room.host_key) as other:
        await other.send(requests.AddBot("easy"))
        await other.send(requests.Start())
        await other.send(requests.End())
        page = await open_page(f"{room.url}/watch#host={room.host_key}", locale="fr-FR")
        await page.get_by_role("radio", name="Classement").check()
        await button(page, "Gérer Bot facile").click()
        await button(page, "Retirer du tournoi").click()
        [bot] = [member.id for member in other.members.values() if member.bot]
        await other.send(requests.Withdraw(bot))
        await button(page.locator("form"), "Retirer du tournoi").click()
        await expect(page.get_by_text("Bot facile est déjà hors du tournoi.")).to_be_visible()


async def test_a_bots_ghost_is_named_in_each_readers_language(open_page, server):
    room = await server.create_room(cards=GAME["cards"], target_runs=1)
    async with (
        join(room.url, "Hard bot", key=room.host_key) as person,
        join(room.url, "Easy bot", bot="easy") as bot,
    ):
        await person.send(requests.Start())
        for racer in (person, bot):
            await racer.until(lambda racer=racer: racer.playing)
            await play_on(racer, 1)
        await person.until(lambda: person.ended)

    page = await open_page(f"{room.url}/races/1", locale="de-DE")
    await without_countdown(page)
    await button(page, "Dieses Blatt spielen").click()
    await page.get_by_label("Dein Name").fill("Red")
    await button(page, "Platz nehmen").click()
    await button(page, "Rennen starten").click()
    await expect(page.get_by_text("Bot (leicht)").first).to_be_attached()
    await page.goto(f"{page.url}?lang=fr")
    await expect(page.get_by_text("Bot facile").first).to_be_attached()
    await expect(page.get_by_text("Hard bot").first).to_be_attached()


async def test_a_challenges_title_does_not_begin_with_a_hebrew_name(open_page, server):
    page = await open_page(server.url)
    async with page.expect_request(lambda asked: asked.url.endswith("/api/rooms")) as made:
        await with_friends(page, "Challenge", "שלום")
    assert "Challenge from \u2068שלום\u2069" in str((await made.value).post_data)
