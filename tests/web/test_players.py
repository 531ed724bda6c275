"""Player keys over HTTP, and the cookie that only our own pages can use."""

import asyncio
from functools import partial
from http.cookies import SimpleCookie

import pytest

from spider_protocol import Refused, create_player, fetch_games
from tests.support.server.callers import ME, Device


async def test_a_key_is_stored_only_as_a_hash_and_is_forbidden_once_deleted(own_server):
    made = await own_server.post("/api/players", {})
    key = made.json()["player_key"]
    assert made.status == 201
    games = await fetch_games(own_server.url, key)
    assert games.rooms == games.results == ()
    stored = b"".join(file.read_bytes() for file in own_server.database.parent.iterdir())
    assert key.encode() not in stored

    bearer = {"Authorization": f"Bearer {key}"}
    assert (await Device(own_server).ask("DELETE", ME, **bearer)).status == 204
    for method in ("GET", "DELETE"):
        assert (await Device(own_server).ask(method, ME, **bearer)).json()["code"] == "forbidden"


async def test_the_cookie_is_hidden_from_scripts_and_secure_only_over_https(server):
    device = Device(server)
    key = await device.become("Red")
    cookie = device.cookie
    assert (cookie["httponly"], cookie["samesite"], cookie["secure"]) == (True, "Strict", "")
    assert await device.name() == "Red"
    assert cookie.value == key
    await device.ask("POST", "/api/players", Origin=server.url.replace("http", "https"))
    assert (device.cookie["secure"], device.cookie.key[:7]) == (True, "__Host-")


async def test_a_cookie_that_another_host_could_have_set_makes_nobody_its_player(server):
    device, other = Device(server), Device(server)
    await device.become("Red")
    await other.ask("POST", "/api/players", X_Forwarded_Proto="https")
    ours, planted = (f"{device.cookie.key}={d.cookie.value}" for d in (device, other))
    for both in (f"{ours}; {planted}", f"{planted}; {ours}"):
        assert (await device.ask("GET", ME, Cookie=both)).json()["key"] == "two_cookies"
        made = await device.ask("POST", "/api/players", Cookie=both)
        assert "Set-Cookie" not in made.headers
    over_https = await other.ask("GET", ME, X_Forwarded_Proto="https", Cookie=planted)
    assert over_https.json()["key"] == "no_player_key"
    beside = await device.ask("GET", ME, Cookie=f"__Host-{ours}; {planted}")
    assert beside.json()["name"] == "Red"


@pytest.mark.parametrize("port", [True, False], ids=["same port", "usual port"])
async def test_a_player_follows_a_server_from_http_to_https(server, port):
    device = Device(server)
    await device.become("Red")
    plain, host = device.cookie.key, f"127.0.0.1:{server.port}" if port else "127.0.0.1"
    both = f"spider_player_1=another-servers; {plain}={device.cookie.value}"
    moved = await server.get(ME, {"Cookie": both, "Host": host, "X-Forwarded-Proto": "https"})
    assert moved.json()["name"] == "Red"
    jar = SimpleCookie("; ".join(moved.headers.get_all("Set-Cookie")))
    [kept] = [cookie for cookie in jar.values() if cookie.value]
    assert (kept.key[:7], kept.value, jar[plain].value) == ("__Host-", device.cookie.value, "")


async def test_no_other_site_can_use_the_cookie_even_one_that_is_allowed(start_server):
    friend = "http://friend.test"
    server = await start_server("--allow-origin", friend)
    device = Device(server)
    key = await device.become("Red")
    theirs = {"Authorization": f"Bearer {await create_player(server.url, 'Thief')}"}
    for origin in (friend, f"http://127.0.0.1:{server.port + 1}", "null"):
        for method, path in [("POST", "/key"), ("PUT", "/key"), ("DELETE", ""), ("GET", "")]:
            assert (await device.ask(method, ME + path, Origin=origin)).status == 403
        taken = await device.ask("POST", f"{ME}/devices", {"merge": True}, Origin=origin, **theirs)
        assert taken.status == 403
        await device.ask("POST", "/api/players", Origin=origin)
    assert (await device.ask("GET", ME, Sec_Fetch_Site="same-site")).status == 403
    assert (device.cookie.value, await device.name()) == (key, "Red")
    assert (await device.ask("GET", ME, Origin=friend, **theirs)).json()["name"] == "Thief"


async def test_an_allowed_site_may_read_the_export_which_is_sent_in_parts(start_server):
    server = await start_server("--allow-origin", "http://friend.test")
    key = {"Authorization": f"Bearer {await create_player(server.url, 'Red')}"}
    export = await server.get(f"{ME}/export", {"Origin": "http://friend.test", **key})
    assert export.headers.get("Access-Control-Allow-Origin") == "http://friend.test"
    assert export.json()["name"] == "Red"


@pytest.mark.parametrize("merge", [True, False])
async def test_a_second_device_takes_the_key_and_a_new_key_shuts_it_out(server, merge):
    laptop, phone = Device(server), Device(server)
    key, phones = await laptop.become("Red"), await phone.become("Blue")
    await phone.ask("POST", f"{ME}/devices", {"merge": merge}, Authorization=f"Bearer {key}")
    await phone.ask("PATCH", ME, {"name": " Scarlet "})
    assert await laptop.name() == "Scarlet"
    assert (await fetch_games(server.url, phones)).name == ("Scarlet" if merge else "Blue")

    assert (await laptop.ask("PUT", f"{ME}/key")).json()["player_key"] != key
    assert (await laptop.name(), await phone.name()) == ("Scarlet", None)
    await laptop.ask("DELETE", ME)
    assert not laptop.cookie.value


async def test_a_link_works_once_and_each_device_can_be_signed_out(server):
    laptop, phone, late = Device(server), Device(server), Device(server)
    await laptop.become("Red")
    link = await laptop.link()
    assert [device["kind"] for device in await laptop.devices()] == ["browser", "link"]
    firefox = "Mozilla/5.0 (Android 14; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0"
    await phone.ask("POST", f"{ME}/devices", Authorization=f"Bearer {link}", User_Agent=firefox)
    assert (await phone.name(), (await late.open(link)).status) == ("Red", 403)

    [other] = [device for device in await laptop.devices() if not device["current"]]
    assert other["label"] == "Firefox, Android"
    stranger = Device(server)
    await stranger.become("Blue")
    await stranger.ask("DELETE", f"{ME}/devices/{other['id']}")
    assert await phone.name() == "Red"
    await laptop.ask("DELETE", f"{ME}/devices/{other['id']}")
    assert (await phone.ask("GET", f"{ME}?optional")).json()["key"] == "signed_out"
    assert (await laptop.ask("DELETE", f"{ME}/cookie")).json() == {"dropped": False}
    assert (await phone.ask("DELETE", f"{ME}/cookie")).json() == {"dropped": True}
    assert (await laptop.name(), phone.cookie.value) == ("Red", "")


async def test_a_lost_answer_loses_neither_the_player_nor_the_link(server):
    laptop, phone = Device(server), Device(server)
    old = await laptop.become("Red")
    link, cookie = await laptop.link(), laptop.cookie
    await Device(server).open(link)
    await phone.open(link)
    assert await phone.name() == "Red"

    await laptop.ask("PUT", f"{ME}/key")
    laptop.cookie = cookie
    assert (await laptop.name(), await phone.name()) == ("Red", None)
    await laptop.ask("PUT", f"{ME}/key")
    assert [device["current"] for device in await laptop.devices()] == [True]
    with pytest.raises(Refused):
        await fetch_games(server.url, old)


def as_program(server, method, path, key):
    return server.request(method, ME + path, headers={"Authorization": f"Bearer {key}"})


async def test_a_leaked_key_can_do_nothing_once_it_is_replaced(server):
    ask, leaked = partial(as_program, server), await create_player(server.url, "Red")
    new = ask("PUT", "/key", leaked).json()["player_key"]
    assert (ask("PUT", "/key", leaked).status, ask("POST", "/key", leaked).status) == (403, 403)
    assert ask("GET", "", new).json()["name"] == "Red"


async def test_a_program_can_change_its_key_in_steps_that_survive_a_lost_answer(server):
    ask, old = partial(as_program, server), await create_player(server.url, "Red")
    lost, new = (ask("POST", "/key", old).json()["player_key"] for _ in range(2))
    [first] = [d for d in ask("GET", "/devices", old).json()["devices"] if d["current"]]
    for _ in range(2):
        assert ask("DELETE", f"/devices/{first['id']}", new).status == 204
    assert [ask("GET", "", key).status for key in (old, lost, new)] == [403, 403, 200]


async def test_a_player_cannot_pile_up_keys_but_can_always_replace_them(start_server):
    """Each key leaves a row, and all of a player's are revoked in one transaction."""
    server = await start_server("--per-address", "3")
    ask, key = partial(as_program, server), await create_player(server.url, "Red")
    assert [ask("POST", "/key", key).status for _ in range(3)] == [200, 200, 429]
    assert (ask("POST", "/devices", key).status, ask("PUT", "/key", key).status) == (429, 200)


async def test_a_visit_keeps_no_cookie_and_cannot_sign_the_owner_out(server):
    laptop, library = Device(server), Device(server)
    await laptop.become("Red")
    await library.open(await laptop.link(), visit=True)
    assert (await library.name(), library.cookie["max-age"]) == ("Red", "")
    [home] = [device["id"] for device in await library.devices() if not device["current"]]
    for method, path in [("PUT", "/key"), ("DELETE", f"/devices/{home}"), ("DELETE", "")]:
        assert (await library.ask(method, ME + path)).status == 403
    assert (await library.ask("DELETE", f"{ME}/devices/this")).status == 204
    assert await laptop.name() == "Red"


async def test_a_visit_cannot_be_made_to_last(server):
    laptop, library, next_user = Device(server), Device(server), Device(server)
    await laptop.become("Red")
    await library.open(await laptop.link(), visit=True)
    await next_user.become("Blue")
    link = await library.link()
    assert (await next_user.open(link, merge=True)).json()["key"] == "only_visiting"
    assert (await library.open(await next_user.link(), merge=True)).status == 403
    await next_user.open(link)
    assert (await next_user.name(), next_user.cookie["max-age"]) == ("Red", "")


async def test_a_dead_cookie_from_before_the_prefix_hears_that_it_is_signed_out(server):
    https = {"Cookie": f"spider_player_{server.port}=ended", "X-Forwarded-Proto": "https"}
    assert (await server.get(f"{ME}?optional", https)).json()["key"] == "signed_out"
    assert server.request("DELETE", f"{ME}/cookie", None, https).json() == {"dropped": True}


async def test_making_keys_is_limited(start_server):
    server = await start_server("--per-address", "3")
    with pytest.raises(Refused, match="too many players"):
        await asyncio.gather(*(create_player(server.url) for _ in range(20)))


async def test_bad_input_is_refused_plainly(server):
    device, room = Device(server), await server.create_room()
    await device.become("Red")
    api = f"/api/rooms/{room.code}"
    for status, method, path, body, headers in [
        (400, "POST", "/api/players", b"[", {}),
        (400, "POST", "/api/players", {"name": 3}, {}),
        (400, "PATCH", ME, {"name": "x" * 99}, {}),
        (400, "PATCH", ME, {}, {}),
        (400, "GET", f"{ME}?results=1-%00-1", None, {}),
        (403, "GET", ME, None, {"Authorization": b"Bearer \xff"}),
        (403, "GET", ME, None, {"Authorization": "Bearer"}),
        (400, "GET", f"{api}/races?before={10**30}", None, {}),
        (400, "GET", f"{api}/races?limit=0", None, {}),
        (400, "GET", f"{api}/table.json?month=2026-13", None, {}),
        (404, "GET", f"{api}/versus/p1/p2", None, {}),
        (404, "GET", "/api/rooms/AAAAAA/races", None, {}),
    ]:
        answer = await device.ask(method, path, body, **headers)
        assert (answer.status, bool(answer.json()["message"])) == (status, True), path
    assert await device.name() == "Red"
