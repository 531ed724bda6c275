"""What a messenger is told about a link."""

from html.parser import HTMLParser

from spider_protocol import join, requests
from spider_race.web.guard import GUESS_BURST
from spider_race.words import templates


async def preview(server, path, headers=None):
    """Return a page's meta tags, by name."""
    found = {}

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attrs):
            tags = dict(attrs)
            assert tag != "img"
            if tag == "meta":
                found[tags.get("property") or tags.get("name")] = tags.get("content")

    page = await server.get(path, headers or {})
    assert page.status == 200
    Reader().feed(page.body.decode())
    return found


async def test_a_rooms_link_gives_its_title_as_text_and_takes_no_seat(server):
    title = '"><img src=x> & <!-- preview -->'
    room = await server.create_room(title=title, suits=2, target_runs=3, undo="off")
    tags = await preview(server, f"/r/{room.code}", {"X-Forwarded-Proto": "https"})
    assert tags["og:title"] == title
    assert tags["og:description"].endswith("Two suits, first to 3 runs, no undo.")
    assert tags["og:image"] == f"https://127.0.0.1:{server.port}/static/preview.png"
    assert (await server.get("/static/preview.png")).body.startswith(b"\x89PNG")
    assert (await server.get(f"/api/rooms/{room.code}")).json()["players"] == 0


async def test_behind_a_proxy_a_link_is_described_by_its_public_address(start_server, server):
    forwarded = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "race.test"}
    behind = await start_server("--trusted-proxy", "127.0.0.1")
    tags = await preview(behind, "/how-to-play?lang=de", forwarded)
    assert tags["og:image"] == "https://race.test/static/preview.png"
    assert (tags["og:url"], tags["og:type"]) == ("https://race.test/how-to-play", "website")
    assert "race.test" not in (await preview(server, "/", forwarded))["og:url"]


async def test_a_replays_link_gives_the_rules_of_that_race_once_it_has_ended(server):
    room = await server.create_room(title="Friday", suits=4, countdown=0)
    replay = f"/r/{room.code}/races/1"
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.Start())
        await red.until(lambda: red.playing)
        assert (await preview(server, replay))["og:title"] == "Spider Race"
        await red.send(requests.Resign(race=1))
        await red.until(lambda: red.room.phase != "racing")
        await red.send(requests.Configure({"suits": 1}))
        await red.until(lambda: red.room.settings.suits == 1)
    tags = await preview(server, replay)
    assert tags["og:title"] == "Friday: race 1"
    assert "Four suits" in tags["og:description"]


async def test_pages_are_no_way_round_the_limit_on_guessing_codes(start_server):
    server = await start_server()
    room = await server.create_room(title="Friday")
    assert (await preview(server, f"/r/{room.code}"))["og:title"] == "Friday"
    for _ in range(2 * GUESS_BURST):
        await server.get("/r/NOPE22")
    # A guess comes back each second, so it is spent again just before each look.
    titles = set()
    for _ in range(3):
        await server.get("/r/NOPE22")
        titles.add((await preview(server, f"/r/{room.code}"))["og:title"])
    assert "Spider Race" in titles


async def test_the_site_can_go_on_a_home_screen(server):
    assert b'rel="manifest" href="/static/manifest.json"' in (await server.get("/")).body
    icons = (await server.get("/static/manifest.json")).json()["icons"]
    assert {(await server.get(icon["src"])).headers["Content-Type"] for icon in icons} == {
        "image/png"
    }


async def test_a_link_says_that_it_is_a_challenge_or_a_daily_deal(server):
    for kind, repeat in [("A challenge", False), ("A daily deal", True)]:
        room = await server.create_room(clock="own", repeat=repeat)
        description = (await preview(server, f"/r/{room.code}"))["og:description"]
        assert description.startswith(f"{kind} at Spider Solitaire. Play when you like.")


async def test_a_link_is_described_in_the_language_of_its_address_or_else_of_its_reader(server):
    room = await server.create_room(suits=2, target_runs=3, undo="off")
    path = f"/r/{room.code}"
    for query, accepted, title in [
        ("?lang=de", "fr", "Raum"),
        ("", "nl-BE, fr-BE;q=0.8, en;q=0.5", "Salon"),
        ("?lang=xx", "es-419", "Sala"),
        ("", "en-GB,de;q=0.5", "Room"),
        ("", "*", "Room"),
    ]:
        tags = await preview(server, path + query, {"Accept-Language": accepted})
        assert tags["og:title"] == f"{title} {room.code}"
    assert (await preview(server, f"{path}?lang=es"))["og:description"] == (
        "Una carrera de Solitario Spider. Dos palos, carrera a 3 escaleras, sin deshacer."
    )


async def test_each_translation_of_a_preview_needs_only_plain_substitution(server):
    for catalog in (await server.get("/static/previews.json")).json().values():
        assert catalog.keys() == {key for key in templates() if key.startswith("preview_")}
        for sentence in catalog.values():
            assert "{" not in sentence.format(code="A", title="B", race=1, runs=2, time="5:00")
