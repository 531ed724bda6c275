"""Entry, rounds and exports, on a real server."""

import csv
import io
import time

import pytest

from spider_protocol import Closed, Refused, fetch_record, notices, requests
from tests.support.server.tournament import until


def in_ms(ms):
    return int(time.time() * 1000) + ms


async def test_a_roster_is_read_from_a_file_and_its_order_is_the_seeding(server, organise):
    upload = "Club;Name\r\nA;West\r\nB;Café\r\n".encode("cp1252")
    answer = await server.post(
        "/api/roster?encoding=cp1252", upload, {"Content-Type": "application/octet-stream"}
    )
    cup = await organise(server, answer.json()["names"])
    await cup.start()
    assert list(cup.column("seed").items()) == [("West", 1), ("Café", 2)]


async def test_a_bad_roster_is_refused_with_its_line(server):
    answer = await server.post(
        "/api/roster", b"Red\nNorth\nred\n", {"Content-Type": "application/octet-stream"}
    )
    assert (answer.status, answer.json()["code"]) == (400, "bad_roster")
    assert answer.json()["message"].startswith("Line 3")


async def test_with_entry_by_roster_only_a_personal_link_takes_a_seat(server, organise):
    cup = await organise(server, "AB", entry="roster")
    with pytest.raises(Refused, match="personal link"):
        await cup.join("Stranger")
    assert (await cup.join(token=cup.links["A"].token)).you == cup.id("A")


async def test_the_draw_seeds_those_who_came_by_link_after_the_roster(server, organise):
    cup = await organise(server, "")
    for number in range(20):
        await cup.join(f"Player {number:02}")
    await cup.enrol("AB")
    assert not cup.state.drawn
    assert "drawn" in await cup.rule(requests.Draw())
    first, second, *others = cup.column("seed")
    assert (first, second) == ("A", "B")
    assert others != sorted(others)
    await cup.start()
    assert list(cup.column("seed")) == [first, second, *others]


async def test_a_late_entrant_races_from_the_next_round(server, organise):
    cup = await organise(server, "AB", rounds=2)
    await cup.play_round("A", "B")
    await cup.enrol("C")
    await cup.arrive("C")
    await cup.play_round("CA", "B")
    assert cup.column("rounds") == {"A": (1, 1), "C": (None, 2), "B": (0, 0)}
    assert cup.state.finished


async def test_nobody_enters_a_knockout_that_has_begun(server, organise):
    cup = await organise(server, "ABC", format="knockout")
    await cup.start()
    with pytest.raises(Refused, match="no more entrants"):
        await cup.enrol("D")


async def test_a_reissued_link_replaces_the_old_one(server, organise):
    cup = await organise(server, "AB")
    answer = await cup.answer(requests.Reissue(cup.id("A")), notices.Links)
    with pytest.raises(Closed, match="link"):
        await until(cup.players["A"], lambda: False)
    with pytest.raises(Refused, match="no longer holds a seat"):
        await cup.join(token=cup.links["A"].token)
    assert (await cup.join(token=answer.links[0].token)).you == cup.id("A")
    await cup.until(lambda: "A was given a new link." in cup.log)


async def test_a_round_starts_at_the_set_time_without_the_organiser(server, organise):
    cup = await organise(server, "AB")
    at = in_ms(1500)
    await cup.rule(requests.Schedule(at))
    await cup.dealt(1)
    assert (await cup.join(role="spectator")).room.starts_at >= at


async def test_a_set_time_can_be_called_off_but_not_put_in_the_past(server, organise):
    cup = await organise(server, "AB")
    await cup.rule(requests.Schedule(at := in_ms(3_600_000)))
    assert cup.state.next_at == at
    await cup.rule(requests.Schedule(None))
    assert cup.state.next_at is None
    with pytest.raises(Refused, match="in the future"):
        await cup.rule(requests.Schedule(in_ms(-3_600_000)))


async def test_rounds_follow_by_themselves_after_a_break_unless_held(server, organise):
    cup = await organise(server, "AB", round_break=1, round_suits=[1, 2, 4])
    await cup.start()
    for race in (1, 2):
        await cup.dealt(race)
        if race == 2:
            await cup.rule(requests.Hold(True))
        for player in cup.players.values():
            await player.resign()
    await cup.ended()

    # A pong is stamped by the server's clock, so it shows when the break has run out.
    while (await cup.answer(requests.Ping(0), notices.Pong)).now < cup.state.next_at + 200:
        pass
    assert (await cup.join(role="spectator")).room.phase == "results"

    await cup.rule(requests.Hold(False))
    await cup.dealt(3)
    assert cup.host.room.settings.suits == 4
    assert [round_.suits for round_ in cup.state.rounds] == [1, 2]


async def test_a_no_show_holds_nobody_up_and_earns_nothing(server, organise):
    cup = await organise(server, "ABCD", absent="AB")
    ended = await cup.play_round("D", "C")
    assert [result.state for result in ended.results[2:]] == ["no_show", "no_show"]
    assert cup.column("points") == {"D": 3, "C": 2, "A": 0, "B": 0}


async def test_a_knockout_race_ends_once_every_match_is_decided(server, organise):
    cup = await organise(server, "ABCDEF", format="knockout")
    await cup.start()
    assert [name for name, player in cup.players.items() if player.playing] == list("CDEF")
    await cup.finish("F")
    await cup.players["D"].resign()
    assert (await cup.ended()).reason == "decided"
    opponents = cup.column("opponent")
    assert (opponents["A"], opponents["B"]) == (cup.id("E"), cup.id("F"))


async def test_standings_export_as_json_and_as_csv_with_names_kept_as_text(server, organise):
    names = ["=1+1", 'Café, "Red"', "@North"]
    cup = await organise(server, names, rounds=1)
    await cup.play_round(names[:2], names[2:])
    path = f"/api/rooms/{cup.room.code}/standings"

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
    cup = await organise(server, "ABC", rounds=1)
    await cup.play_round("AB", "C")
    await cup.rule(requests.Disqualify(cup.id("A"), "A solver"))
    await cup.rule(requests.Adjust(cup.id("C"), 1, "Fair play"))
    sheet = await server.get(f"/api/rooms/{cup.room.code}/standings.csv")
    rows = csv.DictReader(io.StringIO(sheet.body.decode("utf-8-sig")))
    assert [(row["name"], row["points"], row["tiebreak"], row["status"]) for row in rows] == [
        ("B", "1", "finishes", "done"),
        ("C", "1", "finishes", "done"),
        ("A", "2", "", "disqualified"),
    ]


async def test_the_public_page_outlasts_the_event(own_server, organise):
    cup = await organise(own_server, "AB", format="knockout")
    await cup.play_round("B")
    final = cup.state
    await own_server.restart()
    assert (await cup.join(role="spectator")).tournament == final
    assert (await fetch_record(cup.room.url, final.rounds[0].race)).players[0].name == "B"
