"""The server's bots through whole races, on the fake clock."""

import pytest

from spider_protocol import notices, requests
from spider_race.bots import Memory, think
from spider_race.bots.matching import STRANGER
from spider_race.bots.playing import TOO_SOON
from spider_race.facts import chunks
from spider_race.races import deals, playing
from spider_race.rooms.access.secrets import hashed
from spider_race.store import StoreError, players
from tests.support.records import record_of
from tests.support.world import request_for, think_at_once


@pytest.fixture(autouse=True)
def thinking_in_place(world):
    world.think = think_at_once


def against(world, level, player_key=None, **settings):
    """Start a race of one person and one bot, and return the room and the person."""
    room = world.room(**settings)
    person = room.join("Red", key=room.host_key, player_key=player_key)
    person.send(requests.AddBot(level))
    person.send(requests.Start())
    return room, person


def the_bot(person):
    return next(racer for racer in person.mirror.progress.values() if racer.id != person.id)


def play_well(person, seconds, actions):
    """Play well, with so many seconds to an action, and then resign."""
    memory = Memory("hard")
    for _ in range(actions):
        advice, memory = think(memory, person.mirror.board)
        person.world.wait(seconds)
        action = ["move", *advice.move] if advice.move else ["deal"]
        assert person.send(request_for(action, person.seq + 1)) is None
    person.send(requests.Resign())


def moves_in_a_minute(person):
    person.world.wait(60)
    return the_bot(person).moves


def bots_actions(room):
    stream = chunks.decode(room.world.run(room.world.store.read(room.code, 1)))
    (bot,) = (player for player in record_of(room.code, 1, stream).players if player.bot)
    return bot.actions


def test_a_bot_moves_on_from_a_cleared_table(world):
    _, person = against(world, "hard", rush=True, seed="pace 0")
    world.wait(600)
    (result, _) = person.last(notices.RaceEnded).results
    assert result.moved_on[0][1] == 8 < result.runs
    assert result.state == "playing"


def test_a_bot_that_is_added_in_mid_rush_plays_the_rest(world):
    (person,) = world.room(rush=True).race("Red")
    world.wait(300)
    person.send(requests.AddBot("hard"))
    assert moves_in_a_minute(person) > 10


def test_a_bot_that_is_withdrawn_and_reinstated_plays_on(world):
    _, person = against(world, "hard", format="series", rush=True)
    person.send(requests.Withdraw(the_bot(person).id))
    before = moves_in_a_minute(person)
    person.send(requests.Reinstate(the_bot(person).id))
    assert moves_in_a_minute(person) > before + 10


def test_a_bot_plays_the_last_deal_out_and_resigns(world, monkeypatch):
    monkeypatch.setattr(deals, "MAX_DEALS", 3)
    _, person = against(world, "easy", rush=True, suits=4, time_limit=3600, undo="off")
    world.wait(1800)
    bot = the_bot(person)
    assert (bot.state, len(bot.moved_on), bot.stock) == ("resigned", 2, 0)


def test_a_bot_resigns_after_its_last_allowed_action(world, monkeypatch):
    monkeypatch.setattr(playing, "MAX_ACTIONS", 12)
    _, person = against(world, "hard", rush=True)
    assert (moves_in_a_minute(person), the_bot(person).state) == (12, "resigned")


@pytest.mark.parametrize("settings", [{"rush": True}, {}, {"rush": True, "clock": "own"}])
def test_a_bot_that_can_do_no_more_concedes_a_match_only_once_passed(world, monkeypatch, settings):
    monkeypatch.setattr(playing, "MAX_ACTIONS", 12)
    _, person = against(world, "hard", format="knockout", seed="pace 0", **settings)
    assert (moves_in_a_minute(person), the_bot(person).state) == (12, "playing")
    if person.mirror.may_begin:
        person.send(requests.Begin())
    monkeypatch.setattr(playing, "MAX_ACTIONS", 100)
    memory = Memory("hard")
    while person.mirror.playing:
        advice, memory = think(memory, person.mirror.board)
        person.play([["move", *advice.move] if advice.move else ["deal"]])
        world.wait(1)
    first, second = person.last(notices.RaceEnded).results
    assert (first.id, second.state) == (person.id, "resigned")
    assert second.best.down - first.best.down <= 1


def test_a_bot_that_leads_at_a_dead_end_wins_its_match(world):
    _, person = against(world, "hard", format="knockout", suits=4, seed="soon 14", undo="off")
    person.play([["deal"]])
    world.wait(1300)
    assert person.tournament.bracket[0].winner == the_bot(person).id


@pytest.mark.parametrize("undo", ["safe", "off"])
def test_a_bot_that_is_soon_stuck_and_cannot_restart_looks_harder(world, undo):
    _, person = against(world, "easy", suits=4, seed="soon 10", undo=undo)
    person.play([["deal"]])
    world.wait(1000)
    # By its own short sight it has nothing left after 23 actions, with 39 cards face down.
    assert the_bot(person).best.down < 30


@pytest.mark.parametrize("undo", ["free", "safe"])
def test_a_bot_that_is_soon_stuck_starts_again_if_it_may(world, undo):
    room, person = against(world, "easy", suits=4, seed="hopeless", undo=undo, time_limit=3600)
    world.wait(3000)
    person.send(requests.Resign())
    kinds = [action[1] for action in bots_actions(room)]
    assert the_bot(person).state == "resigned"
    assert ("restart" in kinds) is (len(kinds) >= TOO_SOON) is (undo == "free")


def test_a_hint_at_a_dead_end_of_a_rush_is_to_move_on(world):
    (person,) = world.room(rush=True, suits=4, seed="dead end 281").race("Red")
    person.play([["deal"]] * 5)
    person.send(requests.AskHint())
    hint = person.last(notices.Hint)
    assert (hint.action, hint.reason) == ("next", "nothing useful is left")


@pytest.mark.parametrize("rush", [False, True])
def test_match_me_starts_gently_and_follows_a_seat_from_race_to_race(world, rush):
    _, person = against(world, "match", rush=rush, seed="pace 0")
    play_well(person, seconds=1, actions=60)
    assert the_bot(person).moves < 15
    world.wait(1200)
    person.send(requests.Start())
    assert moves_in_a_minute(person) > 30


def test_match_me_follows_a_player_to_a_new_room_with_as_many_suits(world):
    first = players.NewKey(hashed("key").hex(), "program", "", 0)
    world.run(players.create(world.store, "red", "", first))
    _, person = against(world, "match", "key", seed="pace 0")
    play_well(person, seconds=1, actions=60)
    person.send(requests.End())
    assert not person.last(notices.RaceEnded).counted
    assert moves_in_a_minute(against(world, "match", "key")[1]) > 30
    assert moves_in_a_minute(against(world, "match", "key", suits=2)[1]) < 15
    assert moves_in_a_minute(against(world, "match")[1]) < 15


def test_match_me_plays_alike_whatever_its_rival_does(world):
    def actions_beside(moves):
        room = world.room(seed="pace 0", time_limit=100)
        person = room.host("Red")
        world.chance.seed(0)
        person.send(requests.AddBot("match"))
        person.send(requests.Start())
        person.play([["deal"]] * moves)
        world.wait(101)
        return [(ms // 100, *action) for ms, *action in bots_actions(room)]

    assert len(actions := actions_beside(0)) > 5
    assert actions_beside(5) == actions


def test_match_me_gives_up_only_when_its_rival_has_and_it_is_up_to_par(world):
    _, staying = against(world, "match", seed="pace 0")
    _, leaving_at_once = against(world, "match", seed="pace 0")
    staying.play([["deal"]])
    leaving_at_once.send(requests.Resign())
    world.wait(800)
    assert (the_bot(leaving_at_once).state, the_bot(leaving_at_once).runs) == ("resigned", 1)
    assert the_bot(staying).state == "playing"
    assert the_bot(staying).runs > STRANGER.enough[0]


@pytest.mark.parametrize("settings", [{"clock": "own"}, {"format": "knockout"}])
def test_match_me_plays_on_if_a_rival_may_yet_begin_or_resigning_concedes(world, settings):
    host = world.room(seed="pace 0", **settings).host()
    for request in (requests.AddBot("match"), requests.AddBot("match"), requests.Start()):
        assert host.send(request) is None
    world.wait(800)
    assert [bot.state for bot in host.mirror.progress.values()] == ["playing", "playing"]


@pytest.mark.parametrize("hangs", [False, True])
def test_match_me_races_without_results_that_the_store_does_not_give(world, monkeypatch, hangs):
    async def query(*_, **__):
        if hangs:
            await world.loop.create_future()
        raise StoreError("The database is gone.")

    monkeypatch.setattr("spider_race.runtime.node.bots.recent_results", query)
    _, person = against(world, "match")
    person.play([["deal"]])
    assert person.seq == 1
    assert moves_in_a_minute(person) > 2
