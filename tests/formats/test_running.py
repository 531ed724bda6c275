"""Entry, rounds and exports, on a real server."""

import csv
import io
import time

import pytest

from spider_protocol import Closed, Refused, fetch_record, notices, requests
from tests.formats.venue import until


def in_ms(ms):
    return int(time.time() * 1000) + ms


async def test_a_roster_is_read_from_a_file_and_its_order_is_the_seeding(server, organise):
    upload = "Club;Name\r\nA;West\r\nB;Café\r\n".encode("cp1252")
    answer = await server.post(
        "/api/roster?encoding=cp1252", upload, {"Content-Type": "application/octet-stream"}
    )
    venue = await organise(server, answer.json()["names"])
    await venue.start()
    assert list(venue.column("seed").items()) == [("West", 1), ("Café", 2)]


async def test_a_bad_roster_is_refused_with_its_line(server):
    answer = await server.post(
        "/api/roster", b"Red\nNorth\nred\n", {"Content-Type": "application/octet-stream"}
    )
    assert (answer.status, answer.json()["code"]) == (400, "bad_roster")
    assert answer.json()["message"].startswith("Line 3")


async def test_with_entry_by_roster_only_a_personal_link_takes_a_seat(server, organise):
    venue = await organise(server, "AB", entry="roster")
    with pytest.raises(Refused, match="personal link"):
        await venue.join("Stranger")
    assert (await venue.join(token=venue.links["A"].token)).you == venue.id("A")


async def test_the_draw_seeds_those_who_came_by_link_after_the_roster(server, organise):
    venue = await organise(server, "")
    for number in range(20):
        await venue.join(f"Player {number:02}")
    await venue.enrol("AB")
    assert not venue.state.drawn
    assert "drawn" in await venue.rule(requests.Draw())
    first, second, *others = venue.column("seed")
    assert (first, second) == ("A", "B")
    assert others != sorted(others)
    await venue.start()
    assert list(venue.column("seed")) == [first, second, *others]


async def test_a_late_entrant_races_from_the_next_round(server, organise):
    venue = await organise(server, "AB", rounds=2)
    await venue.play_round("A", "B")
    await venue.enrol("C")
    await venue.arrive("C")
    await venue.play_round("CA", "B")
    assert venue.column("rounds") == {"A": (1, 1), "C": (None, 2), "B": (0, 0)}
    assert venue.state.finished


async def test_nobody_enters_a_knockout_that_has_begun(server, organise):
    venue = await organise(server, "ABC", format="knockout")
    await venue.start()
    with pytest.raises(Refused, match="no more entrants"):
        await venue.enrol("D")


async def test_a_reissued_link_replaces_the_old_one(server, organise):
    venue = await organise(server, "AB")
    answer = await venue.answer(requests.Reissue(venue.id("A")), notices.Links)
    with pytest.raises(Closed, match="link"):
        await until(venue.players["A"], lambda: False)
    with pytest.raises(Refused, match="no longer holds a seat"):
        await venue.join(token=venue.links["A"].token)
    assert (await venue.join(token=answer.links[0].token)).you == venue.id("A")
    await venue.until(lambda: "A was given a new link." in venue.log)


async def test_a_round_starts_at_the_set_time_without_the_organiser(server, organise):
    venue = await organise(server, "AB")
    at = in_ms(1500)
    await venue.rule(requests.Schedule(at))
    await venue.dealt(1)
    assert (await venue.join(role="spectator")).room.starts_at >= at


async def test_a_set_time_can_be_called_off_but_not_put_in_the_past(server, organise):
    venue = await organise(server, "AB")
    await venue.rule(requests.Schedule(at := in_ms(3_600_000)))
    assert venue.state.next_at == at
    await venue.rule(requests.Schedule(None))
    assert venue.state.next_at is None
    with pytest.raises(Refused, match="in the future"):
        await venue.rule(requests.Schedule(in_ms(-3_600_000)))


async def test_rounds_follow_by_themselves_after_a_break_unless_held(server, organise):
    venue = await organise(server, "AB", round_break=1, round_suits=[1, 2, 4])
    await venue.start()
    for race in (1, 2):
        await venue.dealt(race)
        if race == 2:
            await venue.rule(requests.Hold(True))
        for player in venue.players.values():
            await player.resign()
    await venue.ended()

    # A pong is stamped by the server's clock, so it shows when the break has run out.
    while (await venue.answer(requests.Ping(0), notices.Pong)).now < venue.state.next_at + 200:
        pass
    assert (await venue.join(role="spectator")).room.phase == "results"

    await venue.rule(requests.Hold(False))
    await venue.dealt(3)
    assert venue.host.room.settings.suits == 4
    assert [round_.suits for round_ in venue.state.rounds] == [1, 2]


async def test_a_no_show_holds_nobody_up_and_earns_nothing(server, organise):
    venue = await organise(server, "ABCD", absent="AB")
    ended = await venue.play_round("D", "C")
    assert [result.state for result in ended.results[2:]] == ["no_show", "no_show"]
    assert venue.column("points") == {"D": 3, "C": 2, "A": 0, "B": 0}


async def test_a_knockout_race_ends_once_every_match_is_decided(server, organise):
    venue = await organise(server, "ABCDEF", format="knockout")
    await venue.start()
    assert [name for name, player in venue.players.items() if player.playing] == list("CDEF")
    await venue.finish("F")
    await venue.players["D"].resign()
    assert (await venue.ended()).reason == "decided"
    opponents = venue.column("opponent")
    assert (opponents["A"], opponents["B"]) == (venue.id("E"), venue.id("F"))


async def test_standings_export_as_json_and_as_csv_with_names_kept_as_text(server, organise):
    names = ["=1+1", 'Café, "Red"', "@North"]
    venue = await organise(server, names, rounds=1)
    await venue.play_round(names[:2], names[2:])
    path = f"/api/rooms/{venue.room.code}/standings"

    exported = (await server.get(f"{path}.json")).json()
    assert exported["finished"]
    assert [(s["name"], s["place"], s["points"]) for s in exported["standings"]] == [
        (names[0], 1, 2),
        (names[1], 2, 1),
        (names[2], 3, 0),
    ]
    sheet = (await server.get(f"{path}.csv")).body.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(sheet)))
    assert [row["name"] for row in rows] == ["'=1+1", names[1], "'@North"]
    sheet = (await server.get(f"{path}.csv?separator=semicolon")).body.decode("utf-8-sig")
    assert list(csv.DictReader(io.StringIO(sheet), delimiter=";")) == [
        row | {"seconds": row["seconds"].replace(".", ",")} for row in rows
    ]


async def test_a_series_sheet_says_why_the_points_are_not_the_order(server, organise):
    venue = await organise(server, "ABC", rounds=1)
    await venue.play_round("AB", "C")
    await venue.rule(requests.Disqualify(venue.id("A"), "A solver"))
    await venue.rule(requests.Adjust(venue.id("C"), 1, "Fair play"))
    sheet = await server.get(f"/api/rooms/{venue.room.code}/standings.csv")
    rows = csv.DictReader(io.StringIO(sheet.body.decode("utf-8-sig")))
    assert [(row["name"], row["points"], row["tiebreak"], row["status"]) for row in rows] == [
        ("B", "1", "finishes", "done"),
        ("C", "1", "finishes", "done"),
        ("A", "2", "", "disqualified"),
    ]


async def test_the_public_page_outlasts_the_event(own_server, organise):
    venue = await organise(own_server, "AB", format="knockout")
    await venue.play_round("B")
    final = venue.state
    await own_server.restart()
    assert (await venue.join(role="spectator")).tournament == final
    assert (await fetch_record(venue.room.url, final.rounds[0].race)).players[0].name == "B"
