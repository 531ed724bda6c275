"""What a player key does in a room."""

import pytest

from spider_protocol import join, notices


@pytest.fixture
async def key(server):
    return (await server.post("/api/players", {})).json()["player_key"]


@pytest.fixture
async def room(server):
    return await server.create_room()


@pytest.fixture
def enter(server, connect, room):
    async def enter(name=None, **fields):
        wire = await connect(server)
        answer = await wire.join(room.code, name, **{"role": "player", **fields})
        return wire, answer

    return enter


async def done(wire, kind, **fields):
    await wire.send(kind, id=1, **fields)
    return await wire.expect("done", "error", where=lambda answer: answer.get("id") == 1)


async def test_a_key_takes_its_seat_back_with_its_rights_in_mid_race(enter, room, key):
    laptop, first = await enter("Red", key=room.host_key, player_key=key)
    await laptop.send("start")
    await laptop.expect("race_started")
    await laptop.ask("deal", seq=1)
    _, second = await enter("Another name", player_key=key)
    assert (second["you"], second["seq"], second["host"]) == (first["you"], 1, True)
    assert await laptop.closed() == 4001
    for token in (first["token"], second["token"]):
        assert (await enter(token=token))[1]["code"] == "forbidden"


async def test_a_token_and_a_host_key_are_adopted(enter, room, key):
    _, first = await enter("Red")
    await enter(token=first["token"], player_key=key)
    await enter(role="spectator", key=room.host_key, player_key=key)
    _, again = await enter(player_key=key)
    assert (again["you"], again["host"]) == (first["you"], True)


async def test_revoking_a_key_closes_its_sockets_and_says_why(server, enter, key):
    red, _ = await enter("Red", player_key=key)
    tab, _ = await enter(role="spectator", player_key=key)
    server.request("PUT", "/api/players/me/key", headers={"Authorization": f"Bearer {key}"})
    for wire in (red, tab):
        assert ((await wire.expect("error"))["key"], await wire.closed()) == ("signed_out", 4002)


async def test_only_its_maker_deletes_a_room_until_they_are_deleted(server, connect, key):
    def delete(path, key):
        return server.request("DELETE", path, headers={"Authorization": f"Bearer {key}"}).status

    async def make():
        made = (await server.post("/api/rooms", {}, {"Authorization": f"Bearer {key}"})).json()
        await (await connect(server)).join(made["room"], key=made["host_key"], player_key=other)
        return f"/api/rooms/{made['room']}", made["host_key"]

    other = (await server.post("/api/players", {})).json()["player_key"]
    (first, host_key), (second, second_key) = await make(), await make()
    assert [delete(first, one) for one in (host_key, other, key)] == [403, 403, 204]
    delete("/api/players/me", key)
    assert delete(second, second_key) == 204
    assert (await server.post("/api/rooms", {}, {"Authorization": f"Bearer {key}"})).status == 403


async def test_a_hosts_player_key_deletes_the_room_and_a_guests_does_not(server, enter, room, key):
    def delete():
        bearer = {"Authorization": f"Bearer {key}"}
        return server.request("DELETE", f"/api/rooms/{room.code}", headers=bearer).status

    await enter("Red", player_key=key)
    assert delete() == 403
    await enter(role="spectator", key=room.host_key, player_key=key)
    assert delete() == 204


async def test_an_organiser_who_opens_an_entrants_link_does_not_become_them(enter, room, key):
    _, entrant = await enter("Red")
    await enter(role="spectator", key=room.host_key, player_key=key)
    await enter(token=entrant["token"], player_key=key)
    assert not (await enter(token=entrant["token"]))[1]["host"]
    assert (await enter("Organiser", player_key=key))[1]["you"] != entrant["you"]


async def test_a_kicked_player_stays_out_until_the_host_lifts_it(enter, room, key):
    host, _ = await enter("Host", key=room.host_key)
    red, _ = await enter("Red", player_key=key)
    await done(host, "kick", player=red.id)
    _, refusal = await enter("Disguised", player_key=key)
    assert (refusal["code"], refusal["key"]) == ("forbidden", "seat_removed")
    assert (await enter(role="spectator"))[1]["room"]["removed"] == [[red.id, "Red"]]
    assert (await done(host, "reinstate", player=red.id))["type"] == "done"
    assert (await enter(player_key=key))[1]["you"] == red.id


async def test_leaving_gives_no_second_attempt(enter, room, key):
    host, _ = await enter(role="spectator", key=room.host_key)
    await done(host, "configure", settings={"clock": "own"})
    await done(host, "start")
    red, _ = await enter("Red", player_key=key)
    await done(red, "begin", race=1)
    await done(red, "leave")
    again, _ = await enter("Fresh", player_key=key)
    assert (await done(again, "begin", race=1))["code"] == "not_now"


async def test_a_racer_who_watches_in_a_second_tab_sees_no_rivals_cards(enter, room, key):
    red, _ = await enter("Red", key=room.host_key)
    await enter("Blue", player_key=key)
    await done(red, "start")
    tab, _ = await enter(role="spectator", player_key=key)
    assert (await done(tab, "watch", players=[red.id]))["code"] == "forbidden"


async def test_an_unknown_key_is_refused_and_no_key_is_shown_to_anyone(server, enter, key):
    assert (await enter("Red", player_key="k" * 25))[1]["code"] == "forbidden"
    other, _ = await enter("Blue")
    red, _ = await enter("Red", player_key=key)
    await done(other, "say", text="Hello")
    assert key not in repr(other.seen + red.seen) + server.log


async def test_a_cookie_counts_only_from_the_servers_own_pages(start_server, connect):
    server = await start_server("--allow-origin", "https://other.test")
    room = await server.create_room()
    made = await server.post("/api/players", {}, {"Origin": server.url})
    cookie = {"Cookie": made.headers["Set-Cookie"].partition(";")[0]}

    async def seat(origin, **fields):
        wire = await connect(server, origin=origin, additional_headers=cookie)
        return (await wire.join(room.code, "Red", **fields))["you"]

    mine = await seat(server.url, cookie=True)
    assert await seat(server.url, cookie=True) == mine
    assert await seat("https://other.test", cookie=True) != mine
    assert await seat(server.url) != mine


async def test_a_leaked_key_keeps_no_seat_once_it_is_replaced(server, enter, key):
    _, mine = await enter("Red", player_key=key)
    _, stolen = await enter(player_key=key)
    thief = (await server.post("/api/players", {})).json()["player_key"]
    await enter(token=stolen["token"], player_key=thief)
    bearer = {"Authorization": f"Bearer {key}"}
    new = server.request("PUT", "/api/players/me/key", headers=bearer).json()["player_key"]
    assert (await enter(token=stolen["token"]))[1]["code"] == "forbidden"
    assert (await enter("Thief", player_key=thief))[1]["you"] != mine["you"]
    assert (await enter(token=stolen["token"], player_key=new))[1]["you"] == mine["you"]


async def test_another_seats_token_does_not_get_round_a_kick(enter, room, key):
    host, _ = await enter("Host", key=room.host_key)
    red, _ = await enter("Red", player_key=key)
    _, spare = await enter("Spare")
    await done(host, "kick", player=red.id)
    assert (await enter(token=spare["token"], player_key=key))[1]["code"] == "forbidden"


async def test_a_program_that_hosts_as_a_player_comes_back_after_the_hosts_key_changed(
    enter, proxy, room, key
):
    host, _ = await enter(role="spectator", key=room.host_key)
    _, other = await enter("Blue", key=room.host_key)
    async with join(
        proxy.url_of(room), role="spectator", key=room.host_key, player_key=key
    ) as desk:
        await desk.wait_for(notices.Welcome)
        await host.send("demote", player=other["you"])
        await host.expect("keys")
        proxy.cut()
        proxy.restore()
        assert (await desk.wait_for(notices.Welcome)).host


async def test_a_host_key_that_a_stolen_key_fetched_deletes_nothing(server, enter, room, key):
    await enter(role="spectator", key=room.host_key, player_key=key)
    thief, _ = await enter(role="spectator", player_key=key)
    await thief.send("replace_keys")
    fetched = {"Authorization": f"Bearer {(await thief.expect('keys'))['host_key']}"}
    server.request("PUT", "/api/players/me/key", headers={"Authorization": f"Bearer {key}"})
    assert server.request("DELETE", f"/api/rooms/{room.code}", headers=fetched).status == 403
