"""The HTTP routes, on a real process."""

import csv
import io
import json
import re
from hashlib import sha256

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from prometheus_client.parser import text_string_to_metric_families

from spider_protocol.models import Settings
from tests.support.games import won_game
from tests.support.markdown import read, section
from tests.support.server import run_command
from tests.support.strategies import json_values, seeded

GAME = won_game()
DEFAULTS = {
    "suits": 1,
    "layout": 54,
    "undo": "free",
    "watch": "progress",
    "rank_by": "time",
    "target_runs": 8,
    "time_limit": 1200,
    "grace": 180,
    "countdown": 5,
    "format": "race",
    "rounds": 3,
}
TOURNAMENT = {"undo": "safe", "watch": "progress", "grace": 0}


def refusal(response):
    assert response.headers.get_content_type() == "application/json"
    assert response.json().keys() == {"code", "message", "key", "args"}
    return response.status, response.json()["code"]


async def test_a_new_room_has_a_code_and_two_keys(server):
    response = await server.post("/api/rooms", {})
    assert response.status == 201
    assert response.json().keys() == {"room", "host_key", "caster_key"}
    assert len(set(response.json().values())) == 3


@pytest.mark.parametrize(
    ("given", "implied"),
    [
        ({}, {}),
        ({"format": "series", "rounds": 50}, TOURNAMENT),
        ({"format": "knockout", "undo": "free"}, TOURNAMENT),
        ({"suits": 4, "layout": 50, "undo": "off", "watch": "live", "rank_by": "score"}, {}),
        ({"target_runs": 1, "time_limit": 86400, "grace": 0, "countdown": 60}, {}),
    ],
)
async def test_a_room_has_the_settings_given_and_defaults_for_the_rest(
    server, connect, given, implied
):
    code = (await server.post("/api/rooms", given)).json()["room"]
    welcome = await (await connect(server)).join(code)
    assert welcome["room"]["settings"].items() >= (DEFAULTS | implied | given).items()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("suits", value) for value in (3, True, "1", None)),
        *(("target_runs", value) for value in (0, 9)),
        *(("time_limit", value) for value in (0, 86401)),
        *(("countdown", value) for value in (-1, 61)),
        *(("rounds", value) for value in (0, 51)),
        *(("seed", value) for value in (7, " ", "x" * 201)),
        *(("cards", value) for value in ("AS", ["AS"] * 104, GAME["cards"][1:])),
        ("layout", 52),
        ("undo", "sometimes"),
        ("watch", "delayed"),
        ("rank_by", "moves"),
        ("grace", -1),
        ("format", "no such format"),
        ("jokers", 2),
    ],
)
async def test_a_bad_or_unknown_setting_is_named(server, name, value):
    response = await server.post("/api/rooms", {name: value})
    assert refusal(response) == (400, "bad_setting")
    assert name in response.json()["message"]


async def test_a_seed_and_cards_are_not_taken_together(server):
    response = await server.post("/api/rooms", {"seed": "spider", "cards": GAME["cards"]})
    assert refusal(response) == (400, "bad_setting")


@pytest.mark.parametrize(
    "body",
    [b"{", b"[]", b"null", b"\xff", b'{"seed": "\\ud800"}', b'{"x":' + b"[" * 15_000],
    ids=["cut short", "array", "null", "not UTF-8", "lone surrogate", "deep"],
)
async def test_a_body_that_is_not_an_object_of_settings_is_refused(server, body):
    status, _ = refusal(await server.post("/api/rooms", body))
    assert status == 400


SETTING_NAMES = [*(field.name for field in msgspec.structs.fields(Settings)), "seed", "cards"]
settings_bodies = st.dictionaries(
    st.sampled_from(SETTING_NAMES), st.integers(0, 5) | json_values, max_size=3
)


def test_any_body_makes_a_room_or_is_refused(server):
    @seeded(400)
    @given((settings_bodies | json_values).map(json.dumps).map(str.encode) | st.binary())
    def check(body):
        response = server.request("POST", "/api/rooms", body, {"Content-Type": "application/json"})
        assert response.status == 201 or refusal(response)[0] == 400

    check()


def test_any_file_is_a_roster_or_is_refused(server):
    encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])
    texts = st.text('name,;\t"\r\n Red7=\0é') | st.text()

    @seeded(15)  # Each starts a process. The reader itself is tried on far more.
    @given(st.builds(str.encode, texts, encodings) | st.binary())
    def check(body):
        headers = {"Content-Type": "application/octet-stream"}
        response = server.request("POST", "/api/roster", body, headers)
        if response.status == 200:
            assert all(response.json()["names"])
        else:
            assert refusal(response) == (400, "bad_roster")

    check()


async def test_every_documented_route_answers(server, race):
    table = await race()
    await table.end()
    routes = re.findall(r"`GET (/\S*)`", section(read("protocol/PROTOCOL.md"), "HTTP"))
    assert len(routes) > 10
    for route in set(routes) - {"/ws"}:
        path = route.format(room=table.room.code, n=1, suits=1, day="2027-01-05")
        status = (await server.get(path)).status
        assert status == (403 if "/operator/" in route else 200), route


async def test_a_rooms_url_is_the_web_client(server):
    room = await server.create_room()
    home, page = await server.get("/"), await server.get(f"/r/{room.code}")
    assert page.headers.get_content_type() == "text/html"
    assert page.body.partition(b"<link")[2] == home.body.partition(b"<link")[2] != b""


async def test_a_room_can_be_looked_up_in_any_case(server, seat):
    code = (await seat(title="Friday")).room.code
    assert (await server.get(f"/api/rooms/{code.lower()}")).json() == {
        "room": code,
        "title": "Friday",
        "format": "race",
        "phase": "lobby",
        "race": 0,
        "players": 2,
        "open": True,
        "clock": "shared",
        "rush": False,
        "heat": None,
    }


@pytest.mark.parametrize("code", ["AAAAAA", "%00", "%ff", "A" * 500])
@pytest.mark.parametrize("route", ["", "/races/1", "/standings.json", "/standings.csv"])
async def test_an_unknown_room_is_not_found(server, code, route):
    status, _ = refusal(await server.get(f"/api/rooms/{code}{route}"))
    assert status == 404


@pytest.mark.parametrize("number", ["0", "-1", "2", "one", "%D9%A1%C2%B2", "9" * 30, "9" * 5000])
async def test_only_a_race_that_was_run_has_a_record(server, race, number):
    table = await race()
    await table.end()
    status, _ = refusal(await server.get(f"/api/rooms/{table.room.code}/races/{number}"))
    assert status == 404


async def test_an_unknown_route_or_method_is_refused_in_json(server):
    assert refusal(await server.get("/api/nothing")) == (404, "not_found")
    assert refusal(await server.post("/healthz", {}))[0] == 405
    assert refusal(await server.get("/ws"))[0] == 400


async def test_the_record_is_public_once_the_race_has_ended(server, race, tmp_path):
    table = await race()
    route = f"/api/rooms/{table.room.code}/races/1"
    await table.play(table.red, GAME["actions"])
    await table.play(table.blue, [["deal"], ["undo"]])
    assert refusal(await server.get(route)) == (404, "not_found")

    ended = await table.end()
    response = await server.get(route)
    record = response.json()
    assert (record["format"], record["seed"], record["cards"]) == (1, None, GAME["cards"])
    assert record["settings"].items() >= (DEFAULTS | {"countdown": 0}).items()
    assert record["ended"] == {"ms": ended["ms"], "reason": "host"}

    digest = sha256(f"{record['salt']}:{' '.join(record['cards'])}".encode()).hexdigest()
    assert digest == record["commitment"] == table.started["commitment"]

    red, blue = (player.pop("actions") for player in record["players"])
    assert record["players"] == ended["results"]
    assert [action[1:] for action in red + blue] == [*GAME["actions"], ["deal"], ["undo"]]
    times = [action[0] for action in red + blue]
    assert times == sorted(times)

    (tmp_path / "race.json").write_bytes(response.body)
    assert (await run_command("verify", tmp_path / "race.json")).returncode == 0


async def test_a_seed_is_for_one_race_and_is_told_only_when_that_ends(server, seat):
    table = await seat(seed=" cafe\u0301 ", suits=4)
    for _ in range(2):
        await table.start()
        await table.end()
    routes = [f"/api/rooms/{table.room.code}/races/{number}" for number in (1, 2)]
    first, second = [(await server.get(route)).json() for route in routes]
    assert first["seed"] == "café"
    assert " ".join(first["cards"][:10]) == "AD 2H 2D 9D 4S 7C QS 4S 6S QC"
    assert second["cards"] != first["cards"]
    assert second["salt"] != first["salt"]
    assert all(form not in repr(table.red.seen) for form in ("café", "cafe\u0301"))


async def test_points_in_a_plain_room_are_wins(server, race):
    table = await race()
    await table.play(table.blue, GAME["actions"])
    await table.end()
    answer = (await server.get(f"/api/rooms/{table.room.code}/standings.json")).json()
    assert answer["finished"] is False
    assert [(s["id"], s["name"], s["place"], s["points"]) for s in answer["standings"]] == [
        (table.blue.id, "Blue", 1, 1),
        (table.red.id, "Red", 2, 0),
    ]


async def test_names_stay_text_in_a_spreadsheet(server, connect):
    room = await server.create_room()
    formulas, others = ["=1+1", "+1", "-1", "@SUM(A1)"], ['Red, "the Ace"', "蜘蛛 🕷"]
    for name in formulas + others:
        await (await connect(server)).join(room.code, name)
    response = await server.get(f"/api/rooms/{room.code}/standings.csv")
    assert response.headers.get_content_type() == "text/csv"
    rows = csv.DictReader(io.StringIO(response.body.decode("utf-8-sig")))
    assert {row["name"] for row in rows} == {*(f"'{name}" for name in formulas), *others}


async def test_metrics_are_prometheus_text_and_name_no_room(server, race):
    table = await race()
    text = (await server.get("/metrics")).body.decode()
    assert any(family.name.startswith("spider") for family in text_string_to_metric_families(text))
    assert table.room.code not in text
