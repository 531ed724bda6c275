"""Who may speak. Who hears them is in access/test_sight.py."""

from spider_protocol import notices, requests


def heard(visitor):
    return [chat.line.text for chat in visitor.all(notices.Chat)]


def test_a_mute_holds_for_a_spectators_token_through_a_restart_and_into_a_seat(world):
    room = world.room()
    fan = room.join()
    room.host().send(requests.Mute(fan.id, True))
    world.restart()
    again = room.join(role="spectator", token=fan.welcome.token)
    assert (again.id, again.send(requests.Say("Boo"))) == (fan.id, "forbidden")
    assert room.join("Red", token=fan.welcome.token).send(requests.Say("Boo")) == "forbidden"
    assert room.join().send(requests.Say("Hello")) is None


def test_two_tabs_may_share_a_spectators_token(world):
    room = world.room()
    one = room.join()
    other = room.join(role="spectator", token=one.welcome.token)
    one.drop()
    room.host().send(requests.Say("Hello"))
    assert heard(other) == ["Hello"]


def test_a_player_who_watches_in_a_second_tab_is_still_that_player(world):
    room = world.room()
    red, blue = room.race("Red", "Blue")
    red.send(requests.Mute(blue.id, True))
    tab = room.join(seat=blue.welcome.token)
    assert tab.send(requests.Say("Boo")) == "forbidden"
    assert tab.send(requests.Watch((red.id,))) == "forbidden"
    assert (tab.welcome.board, blue.closed) == (None, None)


def test_spectators_are_told_apart(world):
    room = world.room()
    host = room.host()
    for _ in range(3):
        room.join().send(requests.Say("Hello"))
    assert len({chat.line.name for chat in host.all(notices.Chat)}) == 3


def test_the_host_can_close_the_chat_to_spectators(world):
    room = world.room()
    red, blue = room.race("Red", "Blue")
    fan = room.join()
    red.send(requests.CloseChat(True))
    assert fan.room.chat_closed
    assert (fan.send(requests.Say("Boo")), blue.send(requests.Say("Thanks"))) == ("forbidden", None)
    red.send(requests.CloseChat(False))
    assert fan.send(requests.Say("Sorry")) is None


def test_a_host_can_close_the_chat_to_players_too_and_still_speak(world):
    room = world.room()
    host, red = room.host(), room.join("Red")
    host.send(requests.CloseChat(True, to_all=True))
    world.restart()
    host, red = room.host(), room.rejoin(red)
    answers = [one.send(requests.Say("Hello")) for one in (host, red, room.join())]
    assert answers == [None, "forbidden", "forbidden"]
    host.send(requests.CloseChat(True))
    assert (red.send(requests.Say("Hello")), red.room.chat_closed_to_all) == (None, False)
