"""What a real server hands out after an awkward race."""

import csv
import io

from spider_protocol import join, notices, requests
from spider_race.races.verify import check, parse
from tests.support.games import play, won_game

GAME = won_game()


async def record_after_a_kick(server, actions):
    room = await server.create_room(cards=GAME["cards"], target_runs=1)
    async with join(room.url, "Red", key=room.host_key) as red, join(room.url, "Blue") as blue:
        await red.send(requests.Start())
        await blue.until(lambda: blue.playing)
        await red.until(lambda: red.playing)
        await play(red, GAME["actions"][:1])
        await play(blue, actions)
        await red.send(requests.Kick(blue.you))
        await red.resign()
        await red.until(lambda: red.ended)
    return parse((await server.get(f"/api/rooms/{room.code}/races/1")).body)


async def test_a_record_is_of_format_2_only_if_a_removal_changed_it(server):
    for actions, format_ in (([], 1), (GAME["actions"][:10], 2), (GAME["actions"], 2)):
        record = await record_after_a_kick(server, actions)
        check(record)
        assert record.format == format_
        assert [(player.name, player.place) for player in record.players] == [
            ("Red", 1),
            ("Blue", 2),
        ]


async def test_a_hint_asked_again_on_a_new_socket_counts_once(server):
    room = await server.create_room()
    token = None
    for _ in range(2):
        async with join(room.url, "Red", key=room.host_key, token=token) as red:
            if not token:
                await red.send(requests.Start())
            token = red.token
            await red.until(lambda: red.playing)
            await red.send(requests.AskHint())
            await red.wait_for(notices.Hint)
    async with join(room.url, token=token) as red:
        await red.resign()
        await red.until(lambda: red.ended)
        assert red.ended.results[0].hints == 1


async def test_a_knockouts_sheet_has_statuses_and_no_place_for_those_still_in(server):
    room = await server.create_room(format="knockout")
    async with join(room.url, role="spectator", key=room.host_key) as host:
        await host.send(requests.Enrol(("North", "East", "South", "West")))
        links = (await host.wait_for(notices.Links)).links
        await host.send(requests.Disqualify(links[3].id, "A reason", id=1))
        await host.wait_for(notices.Done)
    sheet = (await server.get(f"/api/rooms/{room.code}/standings.csv")).body.decode("utf-8-sig")
    assert [(row["place"], row["status"]) for row in csv.DictReader(io.StringIO(sheet))] == [
        ("", "bye"),
        ("", "racing"),
        ("", "racing"),
        ("4", "disqualified"),
    ]
