"""Two deals that differ only in cards that someone may not see must look the same to them.

The scenes are played over sockets and routes on the fake clock, and one on a real process too.
"""

import asyncio
import sys
from functools import partial
from textwrap import dedent
from types import SimpleNamespace
from zlib import crc32

import pytest
from aiohttp import web
from msgspec import to_builtins
from msgspec.structs import replace

from spider_protocol import create_player
from spider_race.engine import Position, ack_of, board_of, is_deck, shuffle
from spider_race.history import archive
from spider_race.rooms import views
from spider_race.rooms.access import sight
from spider_race.web.routes.rooms import room_in
from tests.fairness.scene import PAGES, RACERS, RESOURCES, Scene, drain, entry, hear
from tests.fairness.transcript import told_in, transcripts
from tests.support.games import won_game
from tests.support.server import NO_COUNTDOWN_TODAY, NO_LIMITS
from tests.support.wire import Wire
from tests.support.world import think_at_once

CARDS = won_game(4)["cards"]
TURN, SECOND_TURN = [
    ["move", *move]
    for move in {move[0]: move for move in Position.opening(CARDS, 54).legal_moves()}.values()
][:2]


def beneath(move):
    """Return the place in the dealing order of the card that an opening move turns up."""
    return max(range(move[1], 54, 10)) - 10


SEEN_BY_RACERS = {*range(44, 54), beneath(TURN), *range(54, 64)}
SEEN_BY_RIVAL = SEEN_BY_RACERS | {beneath(SECOND_TURN), *range(64, 74)}


def differing_outside(seen):
    """Return a deal with the same cards in these places, and another card in every other."""
    places = sorted(set(range(104)) - seen, key=CARDS.__getitem__)
    cards = list(CARDS)
    # A card comes twice in the deck, so two steps along the sorted list is always another.
    for place, source in zip(places, places[2:] + places[:2], strict=True):
        cards[place] = CARDS[source]
    return cards


OTHER_HIDDEN_CARDS = differing_outside(SEEN_BY_RIVAL)
OTHER_CARDS_FOR_THE_RIVAL = differing_outside(SEEN_BY_RACERS)
OTHER_SUITS = [card.translate(str.maketrans("SHDC", "HDCS")) for card in CARDS]


async def told(server, connect, cards, **settings):
    """Race the script on these cards, and return what each role was told before the end."""
    scene = Scene(server, connect)
    await scene.open(cards=cards, suits=4, undo="free", hints=True, **settings)
    await scene.fetch_everything()
    await scene.start()
    await scene.everyone_asks_to_watch()
    for action in (TURN, ["undo"]):
        await scene.act(action)
    for action in (SECOND_TURN, ["deal"]):
        await scene.act(action, ["rival"])
    await scene.act(["deal"])
    await scene.wires["racer"].send("ask_hint")
    await hear(scene.wires["racer"], "hint", bool)
    await scene.resign("done")
    await scene.reconnect("returning")
    await scene.arrive_late()
    await scene.everyone_asks_to_watch()
    await scene.act(["undo"], [role for role in RACERS if role != "done"])
    await scene.everyone_sends("move", **{"seq": 5, "from": 0, "count": 5, "to": 1})
    await scene.everyone_sends("say", text="Any aces?")
    await scene.fetch_everything()
    return transcripts(scene)


BEGIN = ("racer", "rival", "done")


async def told_on_own_clocks(server, connect, cards, **settings):
    """As `told`, where only some have begun, and the others do all that they can to see."""
    scene = Scene(server, connect)
    await scene.open(cards=cards, suits=4, undo="free", hints=True, clock="own", **settings)
    await scene.start()
    await scene.everyone_asks_to_watch()
    for role in BEGIN:
        await scene.begin(role)
        await scene.act(TURN, [role])
    await scene.act(["deal"], ["rival"])
    await scene.resign("done")
    await scene.reconnect("returning")
    await scene.arrive_late()
    await scene.everyone_sends("watch", players=[scene.wires[role].id for role in BEGIN])
    await scene.act(["undo"], ["racer"])
    await scene.wires["late arrival"].send("ask_hint")
    await scene.everyone_sends("move", **{"seq": 1, "from": 0, "count": 5, "to": 1})
    await scene.everyone_sends("say", text="Any aces?")
    await scene.fetch_everything()
    return transcripts(scene)


async def who_can_tell(server, connect, *deals, script=told, **settings):
    """Return, for each deal, the roles who were told anything else than on `CARDS`."""
    base, *others = await asyncio.gather(
        *(script(server, connect, cards, **settings) for cards in (CARDS, *deals))
    )
    return [{role for role in base if base[role] != other[role]} for other in others]


def who_can_tell_in(world, *deals, **how):
    world.think = think_at_once
    return world.run(who_can_tell(world.site, Wire.open, *deals, **how))


def test_the_deals_differ_in_every_card_that_is_not_seen():
    for cards, seen in [
        (OTHER_HIDDEN_CARDS, SEEN_BY_RIVAL),
        (OTHER_CARDS_FOR_THE_RIVAL, SEEN_BY_RACERS),
        (OTHER_SUITS, set()),
    ]:
        assert is_deck(cards, 4)
        assert {place for place in range(104) if cards[place] == CARDS[place]} == seen


SEE_BOARDS = {
    "live": {"caster", "spectator", "late spectator", "late arrival", "host", "done"},
    "default": {"caster"},
}


DEALS = OTHER_HIDDEN_CARDS, OTHER_CARDS_FOR_THE_RIVAL, OTHER_SUITS
EVENTS = pytest.mark.parametrize("event", [{}, {"format": "series"}], ids=["race", "tournament"])


def may_tell(watch):
    """Return, for each of `DEALS`, who may see a card in which it differs."""
    return [
        set(),
        {"rival", *SEE_BOARDS[watch]},
        {*RACERS, "returning, before", *SEE_BOARDS[watch]},
    ]


@EVENTS
@pytest.mark.parametrize("watch", SEE_BOARDS)
def test_nobody_is_told_of_a_card_that_they_may_not_see(world, watch, event):
    settings = event if watch == "default" else event | {"watch": watch}
    assert who_can_tell_in(world, *DEALS, **settings) == may_tell(watch)


async def test_a_real_process_tells_no_more(server, connect):
    assert await who_can_tell(server, connect, *DEALS) == may_tell("default")


@EVENTS
def test_on_own_clocks_only_those_who_begin_see_any_card(world, event):
    deals = OTHER_HIDDEN_CARDS, OTHER_SUITS
    hidden, any_card = who_can_tell_in(world, *deals, script=told_on_own_clocks, **event)
    assert hidden == set()
    assert any_card == {*BEGIN, "caster"}


@pytest.fixture
def plant(monkeypatch):
    """Put a leak in a function's place, in every module that has it. It is given the honest one."""

    def plant(honest, leak):
        for name, module in list(sys.modules.items()):
            if name.startswith("spider_race") and vars(module).get(honest.__name__) is honest:
                monkeypatch.setattr(module, honest.__name__, partial(leak, honest))

    return plant


def with_card(view, card):
    return replace(view, score=crc32(card.encode()))


def a_stock_card_in_the_score(honest, game):
    return with_card(honest(game), game.position.stock[-1])


def a_stock_card_in_an_ack(honest, game, *rest):
    return to_builtins(honest(game, *rest)) | {"next": game.position.stock[-1]}


def a_face_down_card_in_the_counters(honest, race, racer, now):
    return with_card(honest(race, racer, now), racer.game.position.piles[0].down[0])


def a_racer_who_may_watch(*_):
    return sight.EVERY_BOARD


async def the_cards_before_the_end(honest, call):
    room = await archive.read_room(call.store, call.path["room"], 0)
    if room.track.race and call.request.path.endswith("/races/1"):
        raise web.HTTPOk(text=str(room.track.race.deal.cards))
    return await honest(call)


PLANTED = {
    "a stock card in the score": (board_of, a_stock_card_in_the_score, OTHER_HIDDEN_CARDS, "racer"),
    "a stock card in an ack": (ack_of, a_stock_card_in_an_ack, OTHER_HIDDEN_CARDS, "racer"),
    "a face-down card in the counters": (
        views.progress,
        a_face_down_card_in_the_counters,
        OTHER_HIDDEN_CARDS,
        "spectator",
    ),
    "a racer who may watch": (
        sight.boards_for,
        a_racer_who_may_watch,
        OTHER_CARDS_FOR_THE_RIVAL,
        "playing host",
    ),
    "the cards before the end": (room_in, the_cards_before_the_end, OTHER_HIDDEN_CARDS, "http"),
}


@pytest.mark.parametrize(("honest", "leak", "deal", "victim"), PLANTED.values(), ids=PLANTED)
def test_a_planted_leak_is_found(world, plant, honest, leak, deal, victim):
    plant(honest, leak)
    [can_tell] = who_can_tell_in(world, deal)
    assert victim in can_tell


def test_opening_cards_planted_in_a_welcome_before_the_attempt_are_found(world, plant):
    plant(sight.board_shown, lambda *_: True)
    [can_tell] = who_can_tell_in(world, OTHER_SUITS, script=told_on_own_clocks, format="series")
    assert "returning" in can_tell


LATER_DEALS = {"base": CARDS, "hidden": OTHER_HIDDEN_CARDS, "other": OTHER_SUITS}


@pytest.fixture
def stacked(plant):
    """Whatever its seed, a rush begins with `CARDS`, and goes on to the deal that it names."""

    def deal(honest, seed, suits):
        name, later, _ = seed.partition("#")
        return tuple(LATER_DEALS[name] if later else CARDS)

    plant(shuffle, deal)


async def told_in_a_rush(server, connect, cards):
    """As `told`, where the rival alone moves on to a second deal, of these cards."""
    scene = Scene(server, connect)
    [seed] = (seed for seed, later in LATER_DEALS.items() if later is cards)
    await scene.open(rush=True, seed=seed, suits=4)
    await scene.start()
    await scene.everyone_asks_to_watch()
    await scene.act(TURN)
    for action in (["next"], ["deal"], ["restart"]):
        await scene.act(action, ["rival"])
    await scene.act(["restart"], ["racer"])
    await scene.resign("done")
    await scene.reconnect("returning")
    await scene.arrive_late()
    await scene.everyone_asks_to_watch()
    await scene.fetch_everything()
    return transcripts(scene)


def test_no_card_of_a_later_deal_reaches_one_who_has_not_got_to_it(world, stacked):
    hidden, any_card = who_can_tell_in(
        world, OTHER_HIDDEN_CARDS, OTHER_SUITS, script=told_in_a_rush
    )
    assert hidden == set()
    assert any_card == {"rival", "caster"}


def test_a_later_deal_planted_in_the_counters_is_found(world, stacked, plant):
    def peek(honest, race, racer, now):
        return with_card(honest(race, racer, now), race.deals._opening(2).piles[0].up[0])

    plant(views.progress, peek)
    [can_tell] = who_can_tell_in(world, OTHER_SUITS, script=told_in_a_rush)
    assert "racer" in can_tell


@pytest.mark.parametrize("deal", [{}, {"seed": "a seed of the host's"}], ids=["secret", "chosen"])
async def test_the_seed_and_the_salt_come_out_only_at_the_end(server, connect, deal):
    scene = Scene(server, connect)
    await scene.open(**deal)
    await scene.start()
    await scene.arrive_late()
    await scene.everyone_asks_to_watch()
    await scene.fetch_everything()
    public = repr([wire.seen for wire in scene.wires.values()] + [r.body for r in scene.responses])

    await scene.wires["host"].send("end")
    await scene.wires["host"].expect("race_ended")
    record = (await server.get(f"/api/rooms/{scene.room.code}/races/1")).json()
    assert record["commitment"] in public
    for secret in (record["seed"], record["salt"], scene.room.host_key, scene.room.caster_key):
        assert secret not in public + server.log


async def told_of_today(start, connect):
    """Return what all are told who have not begun, while one has resigned and one is playing."""
    server, scene = await start(), SimpleNamespace(wires={}, gone={}, responses=[])
    keys, rooms = {}, {}
    for role in ("done", "racer", "waiting"):
        keys[role] = await create_player(server.url, role)
        entered = await server.post("/api/today/4", {}, {"Authorization": f"Bearer {keys[role]}"})
        rooms[role] = entered.json()["room"]
        for who, key in ((role, keys[role]), (f"{role}'s spectator", None)):
            scene.wires[who] = wire = await connect(server)
            await wire.join(rooms[role], role if key else None, player_key=key)
            await hear(scene.wires[role], "members", bool)
    for role in ("done", "racer"):
        await scene.wires[role].send("begin")
    for role in ("done", "racer"):
        wire, spectator = scene.wires[role], scene.wires[f"{role}'s spectator"]
        await hear(wire, "attempt_started", bool)
        await hear(spectator, "progress", entry("players", state="playing"))
        await wire.ask("deal", seq=1)
        await hear(spectator, "progress", entry("players", moves=1))
    await scene.wires["done"].send("resign")
    await hear(scene.wires["done's spectator"], "progress", entry("players", state="resigned"))
    random = {}
    for role, room in rooms.items():
        wire = scene.wires[role]
        random |= {room: role, wire.id: role, wire.welcome["room"]["commitment"]: "<commitment>"}
        for asker in (wire, scene.wires[f"{role}'s spectator"]):
            await asker.send("watch", players=[wire.id])
            await drain(asker)
    paths = [f"/r/{room}{page}" for room in rooms.values() for page in PAGES]
    paths += [f"/api/rooms/{room}{resource}" for room in rooms.values() for resource in RESOURCES]
    paths += [f"/api/today{page}" for page in ("", "/calendar", "/4/results", "/4/deal")]
    paths += [f"/api/players/me{page}" for page in ("", "/stats", "/export")]
    mine = {"Authorization": f"Bearer {keys['done']}"}
    scene.responses = [await server.get(path, mine) for path in paths]
    return told_in(scene, random | {str(server.port): "<port>"})


LEAKS_OF_TODAY = {
    "none": ("", set()),
    "the seed before midnight": (
        """
        from spider_race.history import today
        async def is_public(*_):
            return True
        today.is_public = is_public
        """,
        {"http"},
    ),
}


@pytest.mark.parametrize(("leak", "victims"), LEAKS_OF_TODAY.values(), ids=LEAKS_OF_TODAY)
async def test_only_those_who_begin_todays_deal_can_tell_one_from_another(
    start_server, connect, leak, victims
):
    start = partial(start_server, *NO_LIMITS, planted=NO_COUNTDOWN_TODAY + dedent(leak))
    one, other = await asyncio.gather(*(told_of_today(start, connect) for _ in range(2)))
    assert {role for role in one if one[role] != other[role]} == {"done", "racer", *victims}
