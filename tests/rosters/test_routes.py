OCTETS = {"Content-Type": "application/octet-stream"}


async def test_the_answer_says_which_lines_were_left_out(server):
    answer = await server.post("/api/roster", b"Name,Paid\nRed,5\nNorth,5\nTotal,10\n", OCTETS)
    assert answer.json() == {
        "names": ["Red", "North"],
        "left_out": [
            {"line": 1, "cells": ["Name", "Paid"], "skip": "heading"},
            {"line": 4, "cells": ["Total", "10"], "skip": "total"},
        ],
        "encoding": "ascii",
    }


async def test_the_preview_takes_an_encoding_and_is_not_stopped_by_a_repeat(server):
    upload = "Café\nCafé\n".encode("cp1252")
    sheet = (await server.post("/api/roster/preview?encoding=cp1251", upload, OCTETS)).json()
    assert [row["cells"] for row in sheet["rows"]] == [["Cafй"], ["Cafй"]]
    assert (sheet["columns"], sheet["encoding"]) == ([0], "cp1251")
    refused = await server.post("/api/roster/preview?tab=first", upload, OCTETS)
    assert (refused.status, refused.json()["code"]) == (400, "bad_roster")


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
