"""Who sees and hears what while a race runs. The settings are the defaults unless a test says."""

import pytest

from spider_protocol import notices, requests
from spider_protocol.errors import Close
from spider_race.rooms.access import sight
from tests.support.games import won_game
from tests.support.world.people import new_player

GAME = won_game()


@pytest.fixture
def room_with(world):
    return lambda **settings: world.room(cards=GAME["cards"], target_runs=1, **settings)


def sees(visitor, *racers):
    """Return those of the racers whose boards a visitor gets by asking now."""
    earlier = len(visitor.seen)
    refusal = visitor.send(requests.Watch(tuple(racer.id for racer in racers)))
    shown = {n.player for n in visitor.seen[earlier:] if isinstance(n, notices.BoardShown)}
    assert refusal == (None if shown else "forbidden")
    assert all(visitor.mirror.sight.shows(racer.id) == (racer.id in shown) for racer in racers)
    return [racer for racer in racers if racer.id in shown]


def boards(visitor):
    return [(shown.player, shown.board.moves) for shown in visitor.all(notices.BoardShown)]


def heard(visitor):
    lines = (*visitor.welcome.chat, *(chat.line for chat in visitor.all(notices.Chat)))
    return [line.text for line in lines]


def finish(racer):
    racer.play(GAME["actions"])
    assert racer.state_of(racer) == "finished"


def begun(room, name):
    racer = room.join(name)
    racer.send(requests.Begin(1))
    return racer


# Boards


def test_a_private_window_shows_a_racer_no_board(room_with):
    room = room_with()
    racers = room.race("Red", "Blue")
    for window in (room.join(), room.join("Late"), room.host(), *racers):
        assert sees(window, *racers) == []


@pytest.mark.parametrize("clock", ["shared", "own"])
def test_finishing_shows_every_board_and_resigning_does_not(room_with, clock):
    room = room_with(clock=clock)
    racers = red, blue, *_ = room.race("Red", "Blue", "Green", "Gold")
    for racer in racers:
        racer.send(requests.Begin(1))
    finish(red)
    blue.send(requests.Resign())
    assert (sees(red, *racers), sees(blue, *racers)) == (racers, [])


@pytest.mark.parametrize("watch", ["progress", "live"])
@pytest.mark.parametrize("out", [requests.Kick, requests.Withdraw])
def test_a_removed_racer_sees_no_board_with_any_key(room_with, watch, out):
    room = room_with(format="series", watch=watch)
    red, blue = room.race("Red", "Blue")
    red.send(out(blue.id))
    for key in (None, room.host_key, room.caster_key):
        assert sees(room.join(seat=blue.welcome.token, key=key), red) == []


def test_one_who_was_removed_before_their_attempt_is_no_caster(room_with):
    room = room_with(clock="own")
    red, blue = room.race("Red", "Blue")
    red.send(requests.Begin(1))
    red.send(requests.Kick(blue.id))
    assert sees(room.join(seat=blue.welcome.token, key=room.caster_key), red) == []


def test_a_casters_tab_stops_being_one_when_its_player_takes_a_seat(world, room_with):
    room = room_with(clock="own")
    room.host().send(requests.Start())
    red, _ = begun(room, "Red"), new_player(world, "blue")
    tab, other = room.join(key=room.caster_key, player_key="blue"), room.join(key=room.caster_key)
    assert sees(tab, red) == [red]
    room.join("Blue", player_key="blue")
    assert (tab.closed, other.closed) == (Close.RESTARTING, None)
    assert sees(room.join(key=room.caster_key, player_key="blue"), red) == []


def test_the_last_persons_board_comes_by_itself_and_the_rest_at_the_end(world, room_with):
    room = room_with()
    red, blue = room.race("Red", "Blue")
    fan = room.join()
    assert sees(fan, red, blue) == []
    blue.send(requests.Resign())
    world.wait(1)
    assert (fan.mirror.sight.only, boards(fan)) == (red.id, [(red.id, 0)])
    red.send(requests.End())
    assert (blue.id, 0) in boards(fan)


def test_a_removed_racer_still_counts_as_a_person(room_with):
    room = room_with()
    red, blue = room.race("Red", "Blue")
    red.send(requests.Kick(blue.id))
    assert sees(room.join(), red, blue) == []


def test_the_servers_bots_are_not_persons_but_a_program_is(world, room_with):
    room = room_with()
    red, program = room.host("Red"), room.join("Mine", bot="hard")
    red.send(requests.AddBot("easy"))
    world.wait(1)
    bot = red.members["Easy bot"]
    red.send(requests.Start())
    assert sees(room.join(), red, program, bot) == []
    program.send(requests.Resign())
    assert sees(room.join(), red, program, bot) == [red]
    assert sees(red, program, bot) == []
    red.send(requests.Resign())
    assert sees(room.join(), red, program, bot) == [red, program, bot]


@pytest.mark.parametrize("watch", ["progress", "live"])
def test_on_own_clocks_even_a_lone_racer_is_hidden_from_those_who_could_play(room_with, watch):
    room = room_with(clock="own", watch=watch)
    host = room.host()
    host.send(requests.Start())
    red = begun(room, "Red")
    for barred in (host, room.join(), room.join("Later")):
        assert sees(barred, red) == []
    blue = begun(room, "Blue")
    assert sees(blue, red) == []
    blue.send(requests.Resign())
    assert sees(blue, red) == ([red] if watch == "live" else [])
    assert sees(room.join(key=room.caster_key), red) == [red]


def test_a_watch_from_the_lobby_carries_on_from_race_to_race(world):
    room = world.room(watch="live")
    red, _, fan = room.host("Red"), room.join("Blue"), room.join()
    assert fan.send(requests.Watch((red.id,))) is None
    for _ in range(2):
        red.send(requests.Start())
        red.play([["deal"]])
        red.send(requests.End())
    assert [moves for _, moves in boards(fan)] == [0, 1, 0, 1]


@pytest.mark.parametrize(("watch", "role"), [("live", "rival"), ("progress", "fan")])
def test_a_watch_stops_at_a_deal_that_forbids_it(world, watch, role):
    room = world.room(watch=watch)
    red, rival = room.race("Red", "Blue")
    watcher = rival if role == "rival" else room.join()
    red.send(requests.End())
    watcher.send(requests.Watch((red.id,)))
    red.send(requests.Start())
    red.play([["deal"]])
    world.wait(1)
    assert boards(watcher) == [(red.id, 0)]


def test_racers_are_told_of_casters_but_not_of_a_key_that_shows_nothing(room_with):
    room = room_with()
    red, blue = room.race("Red", "Blue")
    room.join(seat=red.welcome.token, key=room.caster_key)
    assert (blue.room.casters, blue.room.caster_looked) == (0, False)
    caster = room.join(key=room.caster_key)
    assert blue.room.casters == caster.welcome.room.casters == 1
    caster.drop()
    assert blue.room.casters == 0


def test_a_casters_look_is_told_to_whoever_comes_later_in_that_race(world, room_with):
    room = room_with(clock="own", repeat=True)
    [red] = room.race("Red")
    red.send(requests.Begin(1))
    red.drop()
    room.join(key=room.caster_key).drop()
    world.restart()
    late = room.join("Late")
    assert (late.room.casters, late.room.caster_looked) == (0, True)
    room.host().send(requests.End())
    assert (late.room.race, late.room.caster_looked) == (2, False)


# Chat


def test_a_spectator_who_sees_no_rivals_board_may_cheer(room_with):
    room = room_with()
    red, _ = room.race("Red", "Blue")
    room.join().send(requests.Say("Go on"))
    assert heard(red) == ["Go on"]


def test_what_a_caster_or_a_finisher_says_waits_until_a_racer_finishes(world, room_with):
    room = room_with()
    red, blue, green = room.race("Red", "Blue", "Green")
    finish(green)
    fan = room.join()
    green.send(requests.Say("Look left"))
    room.join(key=room.caster_key).send(requests.Say("Look right"))
    said = ["Look left", "Look right"]
    assert (heard(red), heard(fan), heard(green)) == ([], [], said)
    world.restart()
    red, blue, fan = room.rejoin(red), room.rejoin(blue), room.join()
    red.send(requests.Resign())
    assert (heard(red), heard(blue), heard(fan)) == ([], [], [])
    finish(blue)
    assert heard(red) == heard(blue) == heard(fan) == said


def test_a_seat_that_resigns_to_listen_hears_only_the_gallery(room_with):
    room = room_with(format="series")
    _, blue, green, second_seat, _ = room.race("Red", "Blue", "Green", "Second", "Gold")
    second_seat.send(requests.Resign())
    finish(green)
    green.send(requests.Say("Look left"))
    room.join(key=room.caster_key).send(requests.Say("Look right"))
    room.join().send(requests.Say("Go on"))
    finish(blue)
    assert (heard(second_seat), heard(blue)) == (["Go on"], ["Look left", "Look right", "Go on"])


def test_a_tournaments_spectators_talk_among_themselves(room_with):
    room = room_with(format="series")
    red, _ = room.race("Red", "Blue")
    fan = room.join()
    room.join().send(requests.Say("Go on"))
    assert (heard(red), heard(fan)) == ([], ["Go on"])


@pytest.mark.parametrize("watch", ["progress", "live"])
def test_on_own_clocks_talk_of_the_deal_reaches_only_those_who_have_played(room_with, watch):
    room = room_with(clock="own", watch=watch)
    host, early = room.race("Host", "Early")
    red, blue, fan = begun(room, "Red"), begun(room, "Blue"), room.join()
    early.send(requests.Say("Hello"))
    caster = room.join(key=room.caster_key)
    red.send(requests.Say("Look left"))
    caster.send(requests.Say("Look right"))
    assert heard(caster) == ["Hello", "Look right"]
    for barred in (early, blue, fan, room.join(), room.join("Late")):
        assert heard(barred) == ["Hello"]
    assert heard(red) == ["Hello", "Look left"]
    red.send(requests.Resign())
    everything = ["Hello", "Look left", "Look right"]
    assert heard(red) == everything
    assert heard(room.join(key=room.caster_key, seat=red.welcome.token)) == everything
    host.send(requests.End())
    assert sorted(heard(caster)) == everything
    assert heard(red) == heard(early) == heard(fan) == everything


def test_talk_that_was_stored_unmarked_is_held_back_too(world, room_with, monkeypatch):
    monkeypatch.setattr(sight, "could_tell", lambda *_: True)
    monkeypatch.setattr(sight, "hushed_in", lambda *_: 0)
    room = room_with(clock="own", watch="live")
    red, _ = room.race("Red", "Blue")
    red.send(requests.Say("Hello"))
    red.send(requests.Begin(1))
    red.send(requests.Say("Look left"))
    monkeypatch.undo()
    world.restart()
    assert heard(room.join("Late")) == ["Hello"]


def test_a_daily_rooms_talk_comes_out_with_the_next_deal(room_with):
    room = room_with(clock="own", repeat=True)
    red, blue = room.race("Red", "Blue")
    red.send(requests.Begin(1))
    red.send(requests.Say("Look left"))
    assert heard(blue) == []
    red.send(requests.End())
    assert (blue.room.race, heard(blue)) == (2, ["Look left"])


def test_a_second_seat_does_not_make_a_racing_host_impartial(world):
    room = world.room()
    _, blue = room.race("Red", "Blue")
    again = room.host("Red")
    again.send(requests.Say("A king is under column 3"))
    assert not blue.all(notices.Chat)
    again.send(requests.End())
    assert not blue.last(notices.RaceEnded).counted


# Other words that everyone reads


def test_an_organiser_who_has_raced_cannot_announce_to_those_still_playing(world):
    red, blue = world.room(format="series").race("Red", "Blue")
    red.send(requests.Resign())
    assert red.send(requests.Announce("A king is under column 3")) == "not_now"
    blue.send(requests.Resign())
    assert red.send(requests.Announce("Well played")) is None


@pytest.mark.parametrize("watch", ["progress", "live"])
def test_an_organiser_who_has_begun_neither_announces_nor_gives_reasons(world, watch):
    red, blue = world.room(format="series", clock="own", watch=watch).race("Red", "Blue")
    red.send(requests.Begin(1))
    assert red.send(requests.Announce("Look left")) == "not_now"
    assert red.send(requests.Adjust(blue.id, 1, "Look left")) is None
    world.wait(1)
    assert "Look left" not in repr(blue.seen)
    red.send(requests.End())
    assert "Look left" in repr(blue.tournament.log)


def test_one_who_could_tell_keeps_their_name_until_the_end(world, room_with):
    room, _ = room_with(), new_player(world, "blue")
    blue = room.join("Blue", player_key="blue")
    red, green = room.race("Red", "Green")
    finish(blue)
    assert blue.send(requests.Rename(blue.id, "Look left")) == "not_now"
    blue.send(requests.Leave())
    blue = room.join("Look left", player_key="blue")
    assert "Blue" in blue.members
    assert green.send(requests.Rename(green.id, "Lime")) is None
    red.send(requests.End())
    assert blue.send(requests.Rename(blue.id, "Navy")) is None
