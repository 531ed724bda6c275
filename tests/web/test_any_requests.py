"""Well-formed requests in any order, from anyone, never break a room."""

import asyncio
import random
from contextlib import suppress
from typing import get_args

import msgpack
import msgspec
import pytest
from websockets.exceptions import ConnectionClosed

from spider_protocol import decode_notice, requests
from spider_race.engine import deck

KINDS = {kind.__struct_config__.tag: kind for kind in get_args(requests.Request)}
DEPARTURES = ["leave", "kick", "reissue", "withdraw", "disqualify"]
# The server's bots would play on while a room is being compared.
USUAL = [name for name in KINDS if name not in [*DEPARTURES, "add_bot"]]
TYPES = [*DEPARTURES, *USUAL * 4, *["start", "end", "resign", "deal", "begin"] * 10]
TEXTS = ["Red", "", " ", "\0", "=1", "🕷" * 40, "x" * 600]
SETTINGS = [
    *({"rounds": rounds} for rounds in (1, 2, 50)),
    *({"cut": cut} for cut in (0, 2, 256)),
    *({"format": name} for name in ("race", "series", "knockout")),
    *({"seed": seed} for seed in ("spider", None, b"bytes", "\0")),
    {"best_of": 3},
    *({"clock": clock} for clock in ("own", "shared")),
    {"repeat": True},
    {"round_suits": [4, 2]},
    {"cards": deck(1)},
    {"entry": "roster"},
    {"suits": msgpack.ExtType(1, b"")},
    {"title": "\0"},
]


def any_request(chance, players):
    choices = {
        "protocol": [2],
        "role": ["player"],
        "bot": [None],
        "level": ["easy"],
        "seeding": [[], players[::-1], ["nobody"]],
        "id": [None, 1, -(2**63)],
        "phase": [None, None, "racing", "countdown"],
        "race": [None, None, None, 1, -1, 2**64 - 1],
        "seq": [1, 1, 2, 2**64 - 1],
        "seconds": [1, 3600],
        "at": [None, 0, -(2**63), 2**64 - 1],
        "points": [0, -0.5, 10_000],
        "player": [*players, "nobody"],
        "players": [[], players[:9], players[:1] * 2, ["nobody"]],
        "names": [["North", "north"], [""], TEXTS],
        "settings": SETTINGS,
        **dict.fromkeys(["from", "to", "count", "sent"], range(1, 10)),
    }
    name = chance.choice(TYPES)
    request = {"type": name}
    for field in msgspec.structs.fields(KINDS[name]):
        otherwise = (True, False) if field.type is bool else TEXTS
        request[field.encode_name] = chance.choice(choices.get(field.encode_name, otherwise))
    return request


async def settle(wire):
    """Wait until all that the socket has sent has been dealt with."""
    await wire.send("marker")
    await wire.expect("error", where=lambda error: "request" not in error)


@pytest.mark.parametrize("kind", ["race", "series", "knockout"])
async def test_a_room_survives_any_requests_and_comes_back_the_same(own_server, connect, kind):
    async def pester(seed):
        chance = random.Random(seed)
        room = await own_server.create_room(format=kind, cut=2 * (seed % 2), rounds=2)
        host, *players = wires = [await connect(own_server) for _ in range(7)]
        await host.join(room.code, key=room.host_key)
        ids = [(await player.join(room.code, "Player"))["you"] for player in players]
        for _ in range(400):
            request = any_request(chance, ids)
            by_host = request["type"] != "leave" and chance.random() < 0.7
            wire = host if by_host else chance.choice(players)
            with suppress(ConnectionClosed):
                await wire.send(request)
                await settle(wire)
        await host.send("end")
        await settle(host)
        assert all(decode_notice(frame) for wire in wires for frame in wire.frames)
        return room

    async def lasting(room):
        welcome = await (await connect(own_server)).join(room.code)
        standings = await own_server.get(f"/api/rooms/{room.code}/standings.csv")
        return standings.body, *(welcome[key] for key in ("race", "ended", "chat", "tournament"))

    rooms = await asyncio.gather(*map(pester, range(10)))
    before = [await lasting(room) for room in rooms]
    assert sum(races for _, races, *_ in before) > len(rooms)
    await own_server.restart()
    assert [await lasting(room) for room in rooms] == before
