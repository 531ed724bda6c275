"""Whom the server believes, and what it keeps to itself."""

import pytest
from websockets.exceptions import InvalidStatus

from spider_protocol import fetch_record


async def may_use(server, connect, origin, **headers):
    """Tell whether a page from an origin may open a socket and make a room. Both must agree."""
    made = await server.post("/api/rooms", {}, {"Origin": origin, **headers})
    try:
        await connect(server, origin=origin, additional_headers=headers)
    except InvalidStatus as refused:
        statuses = refused.response.status_code, made.status
    else:
        statuses = 101, made.status
    assert statuses in [(101, 201), (403, 403)]
    return made.status == 201


async def test_only_the_servers_own_pages_may_use_it(server, connect):
    assert await may_use(server, connect, server.url)
    for origin in ["https://other.example", "null", "http://127.0.0.1:1", f"{server.url}.example"]:
        assert not await may_use(server, connect, origin), origin


async def test_an_operator_may_allow_another_origin(start_server, connect):
    server = await start_server("--allow-origin", "https://club.example")
    assert await may_use(server, connect, "https://club.example")
    assert not await may_use(server, connect, "http://club.example")


@pytest.mark.parametrize(("proxy", "believed"), [("192.0.2.0/24", False), ("127.0.0.1", True)])
async def test_a_forwarded_host_is_believed_only_from_a_proxy(
    start_server, connect, proxy, believed
):
    server = await start_server("--trusted-proxy", proxy)
    forwarded = {"X-Forwarded-Host": "race.example"}
    assert await may_use(server, connect, "https://race.example", **forwarded) == believed


async def rooms_made_for(server, *forwarded):
    headers = [{"X-Forwarded-For": addresses} for addresses in forwarded]
    return [(await server.post("/api/rooms", {}, each)).status == 201 for each in headers]


async def test_a_client_cannot_choose_its_own_address(start_server):
    server = await start_server("--per-address", "1")
    assert await rooms_made_for(server, "192.0.2.1", "192.0.2.2") == [True, False]
    assert server.log.count("proxy not trusted") == 1


async def test_behind_a_proxy_the_address_is_the_one_that_the_proxy_saw(start_server):
    server = await start_server("--per-address", "1", "--trusted-proxy", "127.0.0.1")
    made = await rooms_made_for(server, "192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1")
    assert made == [True, True, False]
    assert await rooms_made_for(server, "2001:db8::1", "2001:db8::2") == [True, False]
    assert "proxy not trusted" not in server.log


@pytest.mark.parametrize("path", ["/", "/r/AAAAAA/overlay", "/api/server", "/nothing"])
async def test_every_answer_has_a_strict_content_security_policy(server, path):
    headers = (await server.get(path)).headers
    policy = headers["Content-Security-Policy"]
    assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert not any(lax in policy for lax in ("unsafe", "*", "http"))
    assert headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize("path", ["../__init__.py", "..%2F__init__.py", "%2e%2e/py.typed", ""])
async def test_only_the_bundle_is_served_as_static_files(server, path):
    assert (await server.get(f"/static/{path}")).status == 404


async def test_no_secret_is_logged_and_no_key_or_token_is_stored(start_server, connect):
    server = await start_server("--log-level", "debug")
    room = await server.create_room(seed="a seed that is secret")
    red, caster = await connect(server), await connect(server)
    await red.join(room.code, "Red", key=room.host_key)
    token = red.welcome["token"]
    await caster.join(room.code, "Cheat", key=room.caster_key)
    await caster.send(b"\xc1" + token.encode())
    await caster.expect("error")
    await caster.join(room.code, key=room.caster_key)
    await server.get(f"/r/{room.code}?host={room.host_key}")
    await server.get(f"/r/{room.code}", {"X-Broken\0": token})
    await red.send("start")
    await red.send("resign")
    await red.expect("race_ended")
    record = await fetch_record(room.url, 1)
    await server.kill()

    stored = b"".join(path.read_bytes() for path in server.database.parent.glob("spider.db*"))
    assert b"Red" in stored
    for secret in (room.host_key, room.caster_key, token):
        assert secret.encode() not in stored
        assert secret not in server.log
    assert record.seed not in server.log
    assert record.salt not in server.log


@pytest.mark.parametrize("key", ["", "not base64", "é"])
async def test_a_broken_handshake_is_a_plain_refusal(server, key):
    upgrade = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": "13"}
    answer = await server.get("/ws", {**upgrade, "Sec-WebSocket-Key": key})
    assert (answer.status, answer.json()["code"]) == (400, "bad_message")


async def test_an_offered_subprotocol_is_not_logged(server, connect):
    room = await server.create_room()
    wire = await connect(server, subprotocols=["a-secret-in-here"])
    await wire.join(room.code)
    assert "a-secret-in-here" not in server.log
