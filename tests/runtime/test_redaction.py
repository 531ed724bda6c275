"""Taking text out of a live room. tests/cluster/test_redaction.py searches a real server for it."""

import asyncio

import pytest

from spider_protocol import notices, requests
from spider_protocol.codec import encode
from spider_protocol.errors import Close, Refused
from spider_race import facts
from spider_race.rooms.redaction import Chat, Name, Planner, Title
from spider_race.rooms.room import CHAT_KEPT
from spider_race.runtime.node.chat_removal import BURST
from spider_race.store import StoreError
from tests.support.world.cup import ACTIONS, GAME, Cup


def redact(room, target):
    return room.world.run(room.world.hub.redactor.redact(room.code, target))


def stored(room):
    return b"".join(map(b"".join, room.world.store.rooms[room.code].streams.values()))


def removal(visitor, **fields):
    line = visitor.last(notices.Chat).line
    return requests.RemoveChat(line.at, line.sender, line.text, **fields)


def test_every_name_of_a_seat_leaves_a_tournament_and_its_places_stay(world):
    cup = Cup(world, ["Rude one", "B"])
    rude = cup.players["Rude one"]
    rude.send(requests.Say("Hello"))
    cup.host.send(requests.Announce("Welcome, RUDE ONE!"))
    cup.start()
    cup.host.send(requests.Rename(rude.id, "Rude two"))
    rude.play(ACTIONS)
    cup.host.send(requests.Disqualify(rude.id, "Rude two is no name"))
    places = [(line.id, line.place) for line in cup.state.standings]

    redact(cup.room, Name("rude one"))

    assert b"rude" not in stored(cup.room).lower()
    after = cup.room.join()
    assert [(line.id, line.place) for line in after.tournament.standings] == places
    assert [(line.name, line.text) for line in after.welcome.chat] == [
        ("Player 1", "Hello"),
        ("Host", "Welcome, ***!"),
    ]
    assert "Player 1 was disqualified: *** is no name" in [e.text for e in after.tournament.log]


def test_a_name_leaves_an_own_clock_race_and_its_holder_cannot_take_it_back(world):
    room = world.room(clock="own")
    room.race("Red")
    rude = room.join("Rude")
    assert rude.send(requests.Begin()) is None
    redact(room, Name(rude.id))
    assert room.rejoin(rude).send(requests.Rename(rude.id, "Rude")) == "forbidden"
    assert b"Rude" not in stored(room)


def test_a_spectators_name_and_a_ghosts_go_too(world):
    room = world.room(cards=GAME["cards"], ghosts=[{"name": "Rude", "marks": [[900, 0, 43]]}])
    room.join("Rude", role="spectator").send(requests.Say("Hello"))
    room.race("Red")
    assert len(redact(room, Name("Rude")).aliases) == 2
    assert b"Rude" not in stored(room)


def test_an_id_spares_the_player_whose_name_was_copied(world):
    room = world.room()
    sam, copy = room.join("Sam"), room.join("Sam")
    sam.send(requests.Say("I am Sam"))
    redact(room, Name(copy.id))
    after = room.join()
    assert list(after.members) == ["Sam", "Player 2"]
    assert [line.text for line in after.welcome.chat] == ["I am Sam"]


def test_every_title_goes(world):
    cup = Cup(world, "AB", format="series", title="Rude one")
    cup.play("A", "B")
    assert cup.host.send(requests.Configure({"title": "Rude two"})) is None
    redact(cup.room, Title())
    assert b"Rude" not in stored(cup.room)


def test_a_sentence_of_version_1_loses_the_name_and_keeps_its_own_words():
    def written(text):
        return facts.Noted(0, "log_as_written", {"text": text})

    planner = Planner(Name("was"))
    planner.read([facts.Seated("p1", "was", b"")])
    redaction = planner.finish()
    before = [written("was was withdrawn: was washed out"), written("Round 1 was ended early.")]
    assert redaction.of(before) == [written("Player 1 was withdrawn: *** washed out"), before[1]]


@pytest.mark.parametrize("target", [Name("Nobody"), Name(""), Title(), Chat("unsaid"), Chat(" ")])
def test_what_matches_nothing_is_refused_and_disturbs_nobody(world, target):
    room = world.room()
    red = room.join("Red")
    red.send(requests.Say("Hello there"))
    with pytest.raises(Refused) as refusal:
        redact(room, target)
    assert (refusal.value.code, red.closed) == ("not_found", None)


def test_a_slow_rewrite_is_not_race_time_and_joins_wait_for_it(world, monkeypatch):
    room = world.room(cards=GAME["cards"])
    red, _ = room.race("Red", "Rude")
    red.play(ACTIONS[:3])
    world.wait(0.5)
    elapsed, rewrite = world.now() - red.room.starts_at, world.store.rewrite

    async def slowly(*arguments):
        await asyncio.sleep(20)
        return await rewrite(*arguments)

    monkeypatch.setattr(world.store, "rewrite", slowly)
    redacting = world.loop.create_task(world.hub.redactor.redact(room.code, Name("Rude")))
    world.wait()
    back = room.rejoin(red)
    assert redacting.result().aliases
    assert (back.seq, list(back.members)) == (3, ["Red", "Player 2"])
    assert back.welcome.now - back.room.starts_at == pytest.approx(elapsed, abs=50)


def test_a_host_removes_an_announcement_from_the_chat_and_the_log(world):
    cup = Cup(world, "AB")
    cup.players["A"].send(requests.Say("Kept"))
    cup.host.send(requests.Announce("Rude"))
    assert cup.players["A"].send(removal(cup.host)) == "forbidden"
    assert cup.host.send(removal(cup.host, id=7)) is None
    assert cup.host.seen[-1] == notices.Done(7)
    for stayer in (cup.host, cup.players["A"]):
        assert (stayer.closed, stayer.last(notices.ChatRemoved).line.text) == (None, "Rude")
        assert stayer.tournament.announcement is None
    assert b"Rude" not in stored(cup.room)
    before_restart = cup.room.join()
    world.restart()
    for after in (before_restart, cup.room.join()):
        assert [line.text for line in after.welcome.chat] == ["Kept"]
        assert after.tournament.log[-1].text == "An announcement was removed."


def test_of_two_lines_in_one_millisecond_only_the_chosen_one_goes(world):
    room = world.room()
    host = room.host("Red")
    world.loop.call_soon(host.line.receive, encode(requests.Say("Kept")))
    host.send(requests.Say("Rude"))
    assert len({chat.line.at for chat in host.all(notices.Chat)}) == 1
    host.send(removal(host))
    assert [line.text for line in room.join().welcome.chat] == ["Kept"]


def test_a_host_is_told_when_the_line_could_not_be_removed(world, monkeypatch):
    async def failing(*arguments, **more):
        raise StoreError("The disk is full.")

    room = world.room()
    host = room.host("Red")
    host.send(requests.Say("Rude"))
    assert host.send(requests.RemoveChat(1, host.id, "Rude")) == "not_found"
    assert host.closed is None
    monkeypatch.setattr(world.store, "rewrite", failing)
    assert host.send(removal(host)) == "unavailable"
    assert [line.text for line in room.join().welcome.chat] == ["Rude"]


def test_the_limit_on_removals_is_the_rooms_and_not_a_sockets(world):
    room, answers = world.room(), []
    for _ in range(BURST + 1):
        host = room.host()
        host.send(requests.Say("Rude"))
        answers.append(host.send(removal(host)))
    assert answers == [None] * BURST + ["rate_limited"]


@pytest.mark.parametrize("by_owner", [True, False])
def test_those_in_a_deleted_room_are_told_why_and_not_to_come_back(world, by_owner):
    room = world.room()
    visitors = [room.join("Red"), room.join()]
    world.run((world.hub if by_owner else world.store).delete(room.code))
    world.wait(0 if by_owner else 1)
    for visitor in visitors:
        assert (visitor.seen[-1].key, visitor.closed) == ("room_deleted", Close.REMOVED)


def test_a_host_who_races_removes_a_line_and_no_rival_is_disturbed(world):
    red, blue = world.room().race("Red", "Blue")
    red.send(requests.Say("Rude"))
    assert red.send(removal(red)) is None
    assert (blue.closed, blue.send(requests.Deal(1))) == (None, None)


def test_a_line_that_is_removed_while_held_back_never_reaches_the_racers(world):
    room = world.room()
    caster, (red, blue) = room.join(key=room.caster_key), room.race("Red", "Blue")
    caster.send(requests.Say("Column three"))
    assert red.send(removal(caster)) is None
    red.send(requests.End())
    assert caster.last(notices.ChatRemoved)
    assert not any(b"Column three" in frame for frame in blue.frames)


def test_a_line_that_is_older_than_a_welcome_holds_is_removed_too(world):
    room = world.room()
    host = room.host("Red")
    host.send(requests.Say("Rude"))
    rude = removal(host)
    for number in range(CHAT_KEPT):
        host.send(requests.Say(f"Line {number}"))
    assert host.send(rude) is None
    assert (host.last(notices.ChatRemoved).line.text, b"Rude" in stored(room)) == ("Rude", False)


def test_an_organiser_who_does_not_race_removes_a_line_during_a_round(world):
    cup = Cup(world, "AB")
    cup.start()
    cup.players["A"].send(requests.Say("Rude"))
    assert cup.host.send(removal(cup.host)) is None
    assert b"Rude" not in stored(cup.room)
