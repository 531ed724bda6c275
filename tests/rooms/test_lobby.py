"""Seats, the host's powers, and getting a race started."""

import pytest

from spider_protocol import notices, requests
from spider_protocol.errors import Close, Refused
from spider_race.engine import shuffle


def test_no_card_comes_before_the_countdown_ends(world):
    red, blue = world.room(countdown=5).race("Red", "Blue")
    world.wait(4.9)
    assert (red.room.phase, red.last(notices.RaceStarted)) == ("countdown", None)
    world.wait(0.2)
    assert red.last(notices.RaceStarted).board is not None
    assert red.last(notices.RaceStarted) == blue.last(notices.RaceStarted)


def test_only_those_connected_at_the_deal_are_dealt_in(world):
    room = world.room(countdown=5)
    red, blue = room.race("Red", "Blue")
    blue.drop()
    green = room.join("Green")
    world.wait(5)
    late = room.join("Late")
    assert red.last(notices.RaceStarted).players == (red.id, green.id)
    assert (late.welcome.board, late.send(requests.Deal(1))) == (None, "not_racing")


def test_a_countdown_that_everyone_has_left_deals_nothing(world):
    room = world.room(countdown=5)
    (red,), watcher = room.race("Red"), room.join()
    red.drop()
    world.wait(6)
    assert (watcher.room.phase, watcher.room.race) == ("lobby", 0)


def test_a_chosen_deal_is_declared_and_lasts_for_one_race(world):
    (red,) = world.room(seed="  cafe\u0301 ", suits=4).race("Red")
    first = red.last(notices.RaceStarted)
    assert red.room.chosen
    assert first.board.columns[0].up == (shuffle("café", 4)[50],)
    red.send(requests.End())
    red.send(requests.Start())
    assert not red.room.chosen
    assert red.last(notices.RaceStarted).board != first.board


def test_settings_change_between_races_only(world):
    (red,) = world.room().race("Red")
    assert red.send(requests.Configure({"suits": 2})) == "not_now"
    red.send(requests.End())
    assert red.send(requests.Configure({"suits": 2, "format": "series"})) == "bad_setting"
    assert red.send(requests.Configure({"suits": 2})) is None
    assert red.room.settings.suits == 2


def test_each_race_clears_the_ready_marks(world):
    red = world.room().host("Red")
    red.send(requests.Ready(True))
    world.wait(0.2)
    assert red.members["Red"].ready
    red.send(requests.Start())
    assert not red.members["Red"].ready


def test_the_longest_present_player_may_start_while_the_host_is_gone_and_nothing_more(world):
    room = world.room()
    host, red, blue = room.host(), room.join("Red"), room.join("Blue")
    host.drop()
    world.wait(29)
    assert red.send(requests.Start()) == "forbidden"
    world.wait(2)
    assert blue.room.deputy == red.id
    assert blue.send(requests.Start()) == "forbidden"
    assert red.send(requests.Start()) is None
    for request in (requests.End(), requests.Kick(blue.id), requests.Lock(True)):
        assert red.send(request) == "forbidden"
    room.host()
    assert blue.room.deputy is None


def test_a_tournament_has_no_deputy(world):
    room = world.room(format="series")
    red, _ = room.join("Red"), room.join("Blue")
    world.wait(40)
    assert red.send(requests.Start()) == "forbidden"


def test_a_kicked_player_is_out_of_the_race_and_their_token_is_void(world):
    room = world.room()
    red, blue = room.race("Red", "Blue")
    red.send(requests.Kick(blue.id))
    world.wait(0.2)
    assert (blue.closed, red.state_of(blue), list(red.members)) == (
        Close.REMOVED,
        "removed",
        ["Red"],
    )
    with pytest.raises(Refused, match="no longer"):
        room.rejoin(blue)


def test_leaving_resigns(world):
    red, blue = world.room().race("Red", "Blue")
    blue.send(requests.Leave())
    assert (blue.closed, red.state_of(blue)) == (Close.NORMAL, "resigned")


def test_a_locked_room_admits_those_with_a_seat_and_spectators(world):
    room = world.room()
    host, red = room.host(), room.join("Red")
    host.send(requests.Lock(True))
    with pytest.raises(Refused, match="locked"):
        room.join("Blue")
    assert room.rejoin(red).id == red.id
    assert room.join().welcome.role == "spectator"


def test_a_full_room_gives_away_only_the_seat_of_one_who_has_gone(world):
    room = world.room()
    players = [room.enter(f"Player {n}") for n in range(256)]
    with pytest.raises(Refused, match="256"):
        room.join("One more")
    players[7].drop()
    members = room.join("One more").members
    assert (len(members), "Player 7" in members) == (256, False)


def test_a_room_holds_5000_spectators_and_still_lets_its_caster_in(world):
    room = world.room()
    for _ in range(5000):
        room.enter()
    with pytest.raises(Refused, match="spectators"):
        room.enter()
    assert room.join(key=room.caster_key).welcome.watching == 5001


def test_a_muted_player_cannot_chat(world):
    room = world.room()
    host, red = room.host(), room.join("Red")
    assert red.send(requests.Say(" good\nluck ")) is None
    host.send(requests.Mute(red.id, True))
    assert room.rejoin(red).send(requests.Say("again")) == "forbidden"
    assert [chat.line.text for chat in host.all(notices.Chat)] == ["good luck"]


def test_a_tournaments_log_tells_of_new_settings_in_words(world):
    red, _ = world.room(format="series").race("Red", "Blue")
    red.send(requests.End())
    red.send(requests.Configure({"time_limit": 600, "hints": True, "round_suits": [1, 2]}))
    world.wait(1)
    assert red.last(notices.TournamentChanged).tournament.log[-1].text == (
        "The settings were changed: time limit set to 600 seconds; hints set to on;"
        " round suits set to 1, 2."
    )


def test_a_bots_name_always_says_that_it_is_one(world):
    room = world.room()
    host = room.host()
    for name in ("Greedy", "Greedy Bot", "Abbot"):
        room.join(name, bot="easy")
    world.wait(1)
    assert list(host.members) == ["Greedy (bot)", "Greedy Bot", "Abbot (bot)"]


def test_changing_the_format_back_and_forth_keeps_the_entrants_and_their_seeding(world):
    room = world.room()
    host = room.host("Host")
    host.send(requests.Configure({"format": "series"}))
    host.send(requests.Enrol(("A", "B")))
    host.send(requests.Configure({"format": "race"}))
    room.join("Late")
    host.send(requests.Configure({"format": "knockout"}))
    world.wait(1)
    assert [line.name for line in host.tournament.standings] == ["A", "B", "Host", "Late"]
    assert (host.tournament.undrawn, len(host.tournament.log)) == (2, 1)


def test_a_plain_room_refuses_to_take_down_the_announcement_of_a_tournament_put_aside(world):
    host = world.room(format="series").host()
    host.send(requests.Announce("Back at nine"))
    host.send(requests.Configure({"format": "race"}))
    assert host.send(requests.Announce(None)) == "not_now"
    host.send(requests.Configure({"format": "series"}))
    world.wait(1)
    assert host.tournament.announcement == "Back at nine"
