"""Following other players' boards, on raw sockets."""

import pytest

from spider_protocol.limits import MAX_WATCHED
from tests.support.games import won_game


@pytest.fixture
def spectate(server, connect):
    async def spectate(table, **fields):
        wire = await connect(server)
        await wire.join(table.room.code, **fields)
        return wire

    return spectate


async def watch(wire, player):
    """Return ``"board"``, or the code of the refusal."""
    await wire.send("watch", players=[player.id])
    return (await wire.expect("board", "error")).get("code", "board")


async def test_a_watched_board_comes_whole_now_and_after_actions(race, spectate):
    table = await race(watch="live")
    fan = await spectate(table)
    await fan.send("watch", players=[table.red.id, table.blue.id])
    shown = [await fan.expect("board") for _ in range(2)]
    assert {m["player"] for m in shown} == {table.red.id, table.blue.id}
    assert all(m["board"] == table.started["board"] for m in shown)

    await table.play(table.red, won_game()["actions"][:3])
    latest = await fan.expect("board", where=lambda m: m["board"]["moves"] == 3)
    assert (latest["player"], len(latest["board"]["columns"])) == (table.red.id, 10)


@pytest.mark.parametrize("keep_blue", [True, False])
async def test_a_new_list_replaces_the_old_and_an_empty_one_stops(race, spectate, keep_blue):
    table = await race(watch="live")
    fan, witness = await spectate(table), await spectate(table)
    assert await watch(fan, table.red) == await watch(witness, table.red) == "board"
    await fan.send("watch", players=[table.blue.id] * keep_blue)
    await fan.send("say", text="Changed")
    await fan.expect("chat")
    earlier = len(fan.seen)

    await table.play(table.red, [["deal"]])
    await witness.expect("board")
    await table.end()
    await fan.expect("race_ended")
    assert table.red.id not in [m["player"] for m in fan.seen[earlier:] if m["type"] == "board"]


async def test_there_is_a_limit_to_the_boards_watched(race, spectate):
    table = await race(watch="live")
    fan = await spectate(table)
    error = await fan.ask("watch", players=[table.red.id] * (MAX_WATCHED + 1))
    assert error["code"] == "bad_message"


@pytest.mark.parametrize(("setting", "onlooker"), [("live", "board"), ("progress", "forbidden")])
async def test_who_may_watch(race, spectate, setting, onlooker):
    table = await race(watch=setting)
    fan, caster = await spectate(table), await spectate(table, key=table.room.caster_key)
    assert await watch(table.red, table.blue) == "forbidden"
    assert await watch(caster, table.blue) == "board"
    assert await watch(fan, table.blue) == onlooker
    await table.red.send("watch", players=[])  # Or Blue's board would come once Red is out.
    await table.red.send("resign")
    assert await watch(table.red, table.red) == onlooker
    await table.end()
    assert await watch(fan, table.red) == "board"
