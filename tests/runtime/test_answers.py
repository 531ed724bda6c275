"""What a client is told of its own requests, and of a seat that it has lost."""

import pytest

from spider_protocol import Refused, notices, requests


def test_a_request_with_an_id_is_done_only_once_it_is_stored(world):
    red = world.room().host("Red")
    red.send(requests.Say("One"))
    red.send(requests.Say("Two", id=7))
    world.store.failing = "before"
    red.send(requests.Say("Three", id=8))
    assert red.all(notices.Done) == [notices.Done(7)]


def test_a_refusal_repeats_the_id_and_names_its_sentence(world):
    red = world.room().host("Red")
    red.send(requests.Configure({"suits": 3}, id=0))
    error = red.last(notices.Error)
    assert (error.id, error.key) == (0, "setting_choice")
    assert error.args == {"name": "suits", "choices": [1, 2, 4]}
    assert error.message == 'The setting "suits" must be one of 1, 2, 4.'
    assert not red.all(notices.Done)


def test_leave_is_done_before_the_socket_closes(world):
    red = world.room().host("Red")
    red.send(requests.Leave(id=1))
    assert (red.seen[-1], red.closed) == (notices.Done(1), 1000)


def test_a_request_with_an_answer_of_its_own_gets_no_done(world):
    [red] = world.room().race("Red")
    red.send(requests.Deal(1, id=1))
    red.send(requests.Ping(5, id=2))
    assert (red.seq, red.all(notices.Done)) == (1, [])


def test_a_player_who_was_kicked_while_offline_is_told_so(world):
    room = world.room()
    red, blue = room.host("Red"), room.join("Blue")
    blue.drop()
    red.send(requests.Kick(blue.id))
    with pytest.raises(Refused, match="host removed you") as refusal:
        room.rejoin(blue)
    assert refusal.value.code == "forbidden"


def test_a_member_shows_which_of_their_links_is_current(world):
    host = world.room(format="series").host()
    host.send(requests.Enrol(("Red",)))
    [first] = host.last(notices.Links).links
    host.send(requests.Reissue(first.id))
    [second] = host.last(notices.Links).links
    world.wait(1)
    assert host.members["Red"].link == second.number != first.number
