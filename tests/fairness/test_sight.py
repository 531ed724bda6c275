"""Who may watch a board, who gets which chat, and what a watcher sees."""

import pytest

from spider_protocol import join, requests
from tests.fairness.scene import RACERS, Scene, drain
from tests.support.games import play, won_game
from tests.support.wire import Wire
from tests.support.world.site import on_the_fake_clock

STILL_PLAYING = {"racer", "rival", "playing host", "returning"}
ONLOOKERS = {"host", "caster", "spectator", "late spectator", "late arrival", "done"}
KNOW_CARDS = {"caster", "done"}


async def mid_race(site, watch):
    scene = Scene(site, Wire.open)
    await scene.open(watch=watch)
    await scene.start()
    await scene.resign("done")
    await scene.reconnect("returning")
    await scene.arrive_late()
    return scene


@pytest.mark.parametrize(("watch", "allowed"), [("live", ONLOOKERS), ("progress", {"caster"})])
@on_the_fake_clock
async def test_who_may_watch_a_running_race(site, watch, allowed):
    scene = await mid_race(site, watch)
    await scene.everyone_asks_to_watch()
    for role in STILL_PLAYING | ONLOOKERS:
        refusals = [m["code"] for m in scene.heard(role, "error") if m["request"] == "watch"]
        expected = (len(RACERS), []) if role in allowed else (0, ["forbidden"])
        assert (len(scene.heard(role, "board")), refusals) == expected, role


@pytest.mark.parametrize(
    ("watch", "allowed"),
    [("live", {"host", "caster", "spectator", "late spectator"}), ("progress", {"caster"})],
)
@on_the_fake_clock
async def test_a_watch_goes_on_into_the_next_race_only_where_allowed(site, watch, allowed):
    scene = await mid_race(site, watch)
    await scene.wires["host"].send("end")
    await scene.wires["host"].expect("race_ended")
    await scene.everyone_asks_to_watch()
    earlier = {role: len(scene.heard(role, "board")) for role in scene.wires}
    assert set(earlier.values()) == {len(RACERS)}

    rival, caster = scene.wires["rival"], scene.wires["caster"]
    await scene.wires["host"].send("start")
    await rival.expect("race_started", where=lambda message: message["race"] == 2)
    await rival.ask("deal", seq=1)
    await caster.expect("board", where=lambda message: message["board"]["moves"] == 1)
    for role, wire in scene.wires.items():
        await drain(wire)
        assert (len(scene.heard(role, "board")) > earlier[role]) == (role in allowed), role


@on_the_fake_clock
async def test_the_casters_key_takes_no_seat(site):
    room = await site.create_room()
    answer = await (await Wire.open(site)).join(room.code, "Red", key=room.caster_key)
    assert answer["code"] == "forbidden"


@on_the_fake_clock
async def test_a_racer_cannot_come_back_as_a_caster(site):
    scene = await mid_race(site, "progress")
    token = scene.wires["racer"].welcome["token"]
    answer = await (await Wire.open(site)).join(
        scene.room.code, token=token, key=scene.room.caster_key
    )
    assert answer["code"] == "forbidden"


def speakers_heard_by(scene, role):
    wire = scene.wires[role]
    lines = wire.welcome["chat"] + [message["line"] for message in scene.heard(role, "chat")]
    return {line["name"] for line in lines}


@on_the_fake_clock
async def test_in_a_live_room_everyone_gets_all_chat(site):
    scene = await mid_race(site, "live")
    await scene.everyone_sends("say", text="Hello")
    for role in scene.wires:
        assert speakers_heard_by(scene, role) == STILL_PLAYING | ONLOOKERS, role


@on_the_fake_clock
async def test_in_a_progress_room_chat_follows_the_cards(site):
    scene = await mid_race(site, "progress")
    await scene.everyone_sends("say", text="The ace is in column 3")
    await scene.reconnect("racer")
    cheering = {"spectator", "late spectator", "late arrival"}
    for role in STILL_PLAYING:
        assert speakers_heard_by(scene, role) == STILL_PLAYING | cheering, role
    for role in ONLOOKERS - KNOW_CARDS:
        assert speakers_heard_by(scene, role) == STILL_PLAYING | ONLOOKERS - KNOW_CARDS, role
    assert speakers_heard_by(scene, "caster") == STILL_PLAYING | ONLOOKERS
    assert speakers_heard_by(scene, "done") == STILL_PLAYING | ONLOOKERS - {"caster"}


@on_the_fake_clock
async def test_a_host_who_is_not_in_the_race_reaches_the_racers(site):
    room = await site.create_room(watch="progress")
    host, racer = await Wire.open(site), await Wire.open(site)
    await host.join(room.code, key=room.host_key)
    await racer.join(room.code, "Red")
    await host.send("start")
    await racer.expect("race_started")
    await host.send("say", text="Five minutes left")
    assert (await racer.expect("chat"))["line"]["text"] == "Five minutes left"


@on_the_fake_clock
async def test_a_spectator_who_joins_in_mid_race_sees_exactly_the_players_board(site):
    game = won_game(2)
    room = await site.create_room(suits=2, cards=game["cards"])
    async with join(room.url, "Red", key=room.host_key) as red:
        await red.send(requests.Start())
        await red.until(lambda: red.playing)
        await play(red, [*game["actions"][:70], ["undo"]])
        async with join(room.url, role="spectator") as spectator:
            await spectator.watch(red.you)
            await spectator.until(lambda: red.you in spectator.boards)
            assert spectator.boards[red.you] == red.board

            await play(red, game["actions"][69:90])
            await spectator.until(lambda: spectator.boards[red.you].moves == red.board.moves)
            assert spectator.boards[red.you] == red.board
            assert red.board.runs > 0
