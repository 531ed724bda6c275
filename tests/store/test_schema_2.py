"""What release 80510bc stored opens whole. Never mend a failure here by remaking the files."""

import csv
import io
from collections import defaultdict
from http.cookies import SimpleCookie
from itertools import groupby
from statistics import median

import pytest

from spider_protocol import (
    create_player,
    fetch_games,
    fetch_races,
    fetch_record,
    fetch_table,
    join,
    requests,
)
from spider_protocol.models import Settings
from spider_race.history import archive
from spider_race.history.backfill import fill_ledger
from spider_race.store import open_store
from tests.support.released import KEEP_ALL, alter, restore
from tests.support.server import NO_LIMITS, run_command
from tests.support.snapshot import snapshot, without_additions
from tests.support.waiting import eventually
from tests.support.wire import Wire

DAY = 86_400_000
FINISHES = """
    SELECT room, seat, suits, best_runs, best_ms
    FROM results JOIN seats USING (room, seat) JOIN overviews USING (room)
    WHERE state = 'finished' AND bot IS NULL AND format = 'race' ORDER BY results.race
"""


@pytest.fixture
async def stored(database):
    return await restore(database, schema=2)


@pytest.fixture
def start_after(start_server):
    """Start a server on a released database, so many milliseconds after that was left."""

    def start(stored, database, wait=5000):
        now = stored["stopped_at"] + wait
        return start_server(*KEEP_ALL, *NO_LIMITS, database=database, now=now)

    return start


@pytest.fixture
async def old(start_after, stored, database):
    return await start_after(stored, database)


def untied(page):
    """Order a player's seats in one room and race, which that release left to the database."""
    for name in page.keys() & {"active", "rooms", "results"}:
        ties = groupby(page[name], lambda row: (row["room"], row["race"]))
        page[name] = [row for _, rows in ties for row in sorted(rows, key=lambda r: str(r["seat"]))]
    return page


async def assert_pages(server, pages, headers=None):
    for path, then in pages.items():
        answer = await server.get(path, headers)
        assert answer.status == then["status"], path
        if ".csv" in path:
            texts = answer.body.decode("utf-8-sig"), then["body"]
            now, was = (list(csv.DictReader(io.StringIO(text))) for text in texts)
            assert without_additions(now, was) == was, path
        elif answer.status == 200:
            now, was = map(untied, (answer.json(), then["body"]))
            assert without_additions(now, was) == was, path


async def assert_as_told(server, stored):
    for player in stored["players"].values():
        await assert_pages(server, player["pages"], {"Authorization": f"Bearer {player['key']}"})
    for name, room in stored["rooms"].items():
        await assert_pages(server, room["pages"])
        if name == "deleted_host":  # Its snapshot is for a seat that has gone with its player.
            continue
        now = await snapshot(server, room["code"], room["token"])
        room["told"]["welcome"].pop("edition", None)  # It counts within one process.
        assert without_additions(now, room["told"]) == room["told"], name


def enter(server, stored, room, player):
    url = f"{server.url}/r/{stored['rooms'][room]['code']}"
    return url, join(url, player_key=stored["players"][player]["key"])


async def test_each_player_and_room_is_as_it_was(old, stored):
    await assert_as_told(old, stored)


async def test_its_finishes_and_hints_count_in_a_rooms_table(start_after, stored, database):
    await alter(database, "UPDATE results SET hints = 2")
    old = await start_after(stored, database)
    solved = 0
    for name, room in stored["rooms"].items():
        url = f"{old.url}/r/{room['code']}"
        if (await old.get(f"/api/rooms/{room['code']}")).json().get("format") == "race":
            results = [r async for race in fetch_races(url) if race.counted for r in race.results]
            for line in (await fetch_table(url)).standings:
                finishes = [r for r in results if (r.id, r.state) == (line.id, "finished")]
                assert line.solved == len(finishes), name
                assert line.hints == 2 * line.played, name
                solved += line.solved
    assert solved


@pytest.mark.parametrize("schema", [1, 2])
async def test_its_finishes_count_toward_usual_times(database, schema, monkeypatch):
    monkeypatch.setattr("spider_race.rooms.usual.FEWEST", 1)
    await restore(database, schema)
    finishes = defaultdict(list)
    store = await open_store(str(database))
    try:
        await fill_ledger(store)
        for code, seat, suits, goal, ms in await store.query(FINISHES):
            finishes[code, seat, Settings(suits=suits, target_runs=goal)].append(ms)
        assert finishes
        for (code, seat, rules), times in finishes.items():
            room = await archive.read_lobby(store, code, 0)
            assert room.usuals.of(seat, rules) == round(median(times[-10:]))
    finally:
        await store.close()


async def test_a_second_start_finds_them_the_same(old, stored):
    await old.stop()
    await old.start()
    await assert_as_told(old, stored)


async def test_a_copy_of_the_file_has_them_all(start_after, path, url):
    stored = await restore(path, schema=2)
    (await run_command("copy", path, url)).check_returncode()
    await assert_as_told(await start_after(stored, url), stored)


async def test_each_secret_opens_what_it_did(old, stored):
    """But for a token that a key stood for, or whose player was deleted. Neither is kept."""
    for name, room in stored["rooms"].items():
        seats = room["seats"].values()
        ended = {t for s in seats for t in s["by_key"] + s["tokens"] * (s["player"] == "deleted")}
        for tried in room["joins"]:
            wire = await Wire.open(old)
            answer = await wire.join(room["code"], **tried["with"])
            await wire.socket.close()
            if "refused" in tried["told"] or tried["with"].get("token") in ended:
                assert answer["type"] == "error", (name, tried, answer)
                continue
            assert answer["type"] == "welcome", (name, tried, answer)
            seat = answer["you"] if answer["role"] == "player" else None
            told = {"seat": seat, "host": answer["host"], "caster": answer["caster"]}
            assert told == tried["told"], (name, tried)


async def test_an_owned_seats_token_ends_with_the_key_of_its_time(old, stored, connect):
    room, key = stored["rooms"]["friends"], stored["players"]["regular"]["key"]
    [token] = room["seats"]["Regular"]["tokens"]
    laptop, stranger = await connect(old), await create_player(old.url)
    await laptop.join(room["code"], token=token, player_key=stranger)
    assert (await fetch_games(old.url, stranger)).rooms == ()
    old.request("PUT", "/api/players/me/key", headers={"Authorization": f"Bearer {key}"})
    assert await laptop.closed() == 4002
    assert (await (await connect(old)).join(room["code"], token=token))["code"] == "forbidden"


async def test_a_browser_with_the_old_cookie_is_given_a_key_of_its_own(old, stored):
    key = stored["players"]["regular"]["key"]
    sent = {"Cookie": f"spider_player_{old.port}={key}", "X-Forwarded-Proto": "https"}
    answer = await old.get("/api/players/me", sent)
    cookies = SimpleCookie("; ".join(answer.headers.get_all("Set-Cookie")))
    own = cookies[f"__Host-spider_player_{old.port}"].value
    assert own != key
    assert await fetch_games(old.url, own) == await fetch_games(old.url, key)


async def test_the_first_to_claim_an_old_room_may_replace_its_links(old, stored):
    owners = {}
    for player in ("regular", "second_host"):
        _, joining = enter(old, stored, "friends", player)
        async with joining as client:
            owners[player] = client.members[client.you].host, client.members[client.you].owner
    assert owners == {"regular": (True, True), "second_host": (True, False)}


async def test_players_who_were_merged_get_one_line_when_they_next_come(old, stored):
    url, joining = enter(old, stored, "daily", "phone")
    before = {line.name: line for line in (await fetch_table(url)).standings}
    async with joining as client:
        after = {line.id: line for line in (await fetch_table(url)).standings}
    assert len(after) == len(before) - 1
    assert after[client.you].played >= max(before["Laptop"].played, before["Phone"].played)


async def test_an_attempt_goes_on_from_where_it_was(old, stored):
    url, joining = enter(old, stored, "daily", "regular")
    async with joining as regular:
        assert (await regular.deal()).moves == 3
        await regular.send(requests.End())
        await regular.until(lambda: regular.ended or regular.room.race == 5)
    (line,) = [p for p in (await fetch_record(url, 4)).players if p.id == regular.you]
    assert [action[1] for action in line.actions] == ["deal"] * 3


async def test_a_daily_room_that_was_left_for_days_keeps_its_past_and_deals_again(
    start_after, stored, database
):
    server = await start_after(stored, database, wait=3 * DAY)
    url, joining = enter(server, stored, "daily", "regular")
    async with joining as regular:
        assert regular.room.race == 5
        assert (await regular.begin()).moves == 0
    assert [race.race async for race in fetch_races(url)] == [4, 3, 2, 1]


async def test_an_attempt_in_an_open_challenge_gets_its_standing_unvisited(old, stored):
    async def standings():
        games = await fetch_games(old.url, stored["players"]["laptop"]["key"])
        code = stored["rooms"]["challenge"]["code"]
        return [r.attempt for r in games.active if r.room == code and r.attempt]

    await eventually(standings)
    assert [(a.state, a.place, a.racers) for a in await standings()] == [("finished", 1, 3)]


async def test_a_league_goes_on_to_its_next_champion(old, stored):
    _, joining = enter(old, stored, "league", "organiser")
    async with joining as host:
        while not host.tournament.finished:
            race = host.room.race + 1
            await host.send(requests.Start())
            await host.until(lambda r=race: host.room.race == r)
            await host.send(requests.End())
            await host.until(lambda r=race: host.tournament.rounds[-1].race == r)
        assert [line.place for line in host.tournament.standings].count(1) == 1
    past = {k: v for k, v in stored["rooms"]["league"]["pages"].items() if "event=1" in k}
    await assert_pages(old, past)
