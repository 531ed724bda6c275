"""A room's finished events, as a real server tells of them after a kill."""

import csv

from spider_protocol import fetch_record, requests


async def test_earlier_events_stay_readable_through_a_restart(start_server, organise):
    server = await start_server()
    cup = await organise(server, ["Red", "North"], rounds=1)
    await cup.play_round(["North"], ["Red"])
    await cup.host.send(requests.RunAgain())
    await cup.until(lambda: cup.state.event == 2)
    await cup.host.send(requests.Configure({"format": "knockout"}))
    await cup.play_round(["Red"], ["North"])
    await server.restart()

    async def read(kind, query=""):
        return await server.get(f"/api/rooms/{cup.room.code}/standings.{kind}{query}")

    for query, order in [("?event=1", ["North", "Red"]), ("?event=2", ["Red", "North"])]:
        answer = (await read("json", query)).json()
        assert [line["name"] for line in answer["standings"]] == order
        assert answer["finished"]
        assert answer["tournament"]["standings"] == answer["standings"]
        assert [round_["race"] for round_ in answer["tournament"]["rounds"]] == [int(query[-1])]
        assert answer["settings"]["format"] == ("series" if query == "?event=1" else "knockout")
        sheet = await read("csv", query)
        assert f"{cup.room.code}-{query[-1]}.csv" in sheet.headers["Content-Disposition"]
        rows = csv.DictReader(sheet.body.decode("utf-8-sig").splitlines())
        assert [row["name"] for row in rows] == order

    assert (await read("json")).json() == answer
    for query in ("?event=0", "?event=3", "?event=last"):
        assert [(await read(kind, query)).status for kind in ("json", "csv")] == [404, 404]


async def test_the_public_page_outlasts_the_event(own_server, organise):
    cup = await organise(own_server, "AB", format="knockout")
    await cup.play_round("B")
    final = cup.state
    await own_server.restart()
    assert (await cup.join(role="spectator")).tournament == final
    assert (await fetch_record(cup.room.url, final.rounds[0].race)).players[0].name == "B"
