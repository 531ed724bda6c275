"""Host rights and owned seats, each as the fault that it once was."""

import pytest

from spider_protocol import notices, requests
from spider_protocol.errors import Close
from spider_race import facts
from spider_race.rooms.access.secrets import hashed
from spider_race.store import players
from tests.support.world.people import as_stored, back, holder, new_player, owned, parts, refusal


@pytest.fixture
def hosts(world):
    room = owned(world)
    new_player(world, "helper")
    helper = room.join("Blue", player_key="helper", key=room.host_key)
    return room, room.join("Red", player_key="maker"), helper


def test_the_maker_is_a_host_without_the_key_and_cannot_be_removed(hosts):
    _, maker, helper = hosts
    assert (maker.welcome.host, maker.welcome.owner, helper.welcome.owner) == (True, True, False)
    for request in (requests.Kick(maker.id), requests.Demote(maker.id), requests.ReplaceKeys()):
        assert helper.send(request) == "forbidden"


def test_a_host_who_is_removed_does_not_come_back_by_the_link_or_with_the_rights(hosts):
    room, maker, helper = hosts
    assert maker.send(requests.Kick(helper.id)) is None
    assert refusal(room, "Blue", player_key="helper") == "seat_removed"
    assert refusal(room, key=room.host_key) == "wrong_key"
    assert not room.join(player_key="helper").welcome.host
    maker.send(requests.Reinstate(helper.id))
    assert not back(room, "helper").welcome.host
    assert room.join(key=maker.last(notices.Keys).host_key).welcome.host


def test_a_racer_who_loses_host_rights_is_told_and_races_on(hosts):
    room, maker, helper = hosts
    caster = room.join(key=room.caster_key)
    maker.send(requests.Start())
    helper.send(requests.Deal(1))
    assert maker.send(requests.Demote(helper.id)) is None
    assert (helper.last(notices.Error).key, helper.closed) == ("no_longer_host", Close.RESTARTING)
    again = back(room, "helper")
    assert (again.welcome.host, again.welcome.seq, caster.closed) == (False, 1, None)


def test_replacing_the_keys_ends_all_that_the_old_ones_gave_even_after_a_restart(world, hosts):
    room, maker, _ = hosts
    program, desk, caster = room.host("Green"), room.host(), room.join(key=room.caster_key)
    own_tab = room.join(player_key="maker", key=room.host_key)
    maker.send(requests.ReplaceKeys())
    assert (maker.closed, own_tab.closed) == (None, None)
    assert (desk.closed, caster.closed) == (Close.REMOVED, Close.REMOVED)
    keys = maker.last(notices.Keys)
    world.restart()
    assert not room.rejoin(program).welcome.host
    assert not back(room, "helper").welcome.host
    assert {refusal(room, key=key) for key in (room.host_key, room.caster_key)} == {"wrong_key"}
    assert room.join(key=keys.caster_key).welcome.caster


def test_without_an_owner_the_hosts_key_replaces_itself_and_its_socket_stays(world):
    room = world.room()
    desk, other = room.host(), room.host()
    desk.send(requests.ReplaceKeys())
    assert (desk.send(requests.ReplaceKeys()), other.closed) == (None, Close.REMOVED)
    assert desk.room.key_numbers == (2, 2)


def test_a_room_whose_owner_was_deleted_answers_to_its_hosts(world, hosts):
    room, maker, _ = hosts
    world.run(players.delete(world.store, world.run(world.hub.keyring.identify("maker"))))
    world.wait(2)
    assert (maker.last(notices.Error).key, maker.closed) == ("signed_out", Close.REMOVED)
    assert back(room, "helper").welcome.owner


def test_a_second_player_with_a_personal_link_only_borrows_the_seat(world):
    room = owned(world, format="series", clock="own")
    desk = room.join(player_key="maker")
    desk.send(requests.Enrol(("Red", "Blue")))
    link = desk.last(notices.Links).links[0]
    first, second = new_player(world, "first"), new_player(world, "second")
    room.join(token=link.token, player_key="first", key=room.host_key)
    borrower = room.join(token=link.token, player_key="second")
    assert (borrower.id, borrower.welcome.host) == (link.id, False)
    desk.send(requests.Start())
    assert (parts(world, first), parts(world, second)) == (["turn"], [])


@pytest.mark.parametrize("claimed_before_devices", [False, True])
def test_the_rights_that_a_personal_link_gave_go_with_it(world, claimed_before_devices):
    room = owned(world, format="series")
    desk = room.join(player_key="maker")
    desk.send(requests.Enrol(("Red",)))
    [link] = desk.last(notices.Links).links
    room.join(token=link.token, key=room.host_key)
    finder = new_player(world, "finder")
    if claimed_before_devices:
        as_stored(room, facts.Claimed(link.id, finder.id, b"old"))
    else:
        assert room.join(token=link.token, player_key="finder").welcome.host
    desk.send(requests.Reissue(link.id))
    assert not room.join(player_key="finder").welcome.host


def test_an_old_room_is_owned_by_the_host_who_first_brings_their_token(world):
    room = world.room()
    as_stored(room, facts.Created(hashed(room.host_key), hashed(room.caster_key)))
    token = room.host("Red").welcome.token
    new_player(world, "maker")
    new_player(world, "helper")
    maker = room.join(token=token, player_key="maker")
    helper = room.join("Blue", player_key="helper", key=room.host_key)
    assert (maker.welcome.owner, helper.welcome.owner) == (True, False)
    assert helper.send(requests.Kick(maker.id)) == "forbidden"


def test_an_organiser_is_given_no_link_to_their_own_players_seat(world):
    room = owned(world, format="series")
    maker = room.join("Red", player_key="maker")
    maker.send(requests.Reissue(maker.id))
    assert (maker.last(notices.Links).links, maker.closed) == ((), None)


@pytest.mark.parametrize("removed", [False, True])
def test_a_name_that_the_host_gave_outlasts_the_seat(world, removed):
    room = world.room()
    host = room.host()
    new_player(world, "rude")
    rude = room.join("Rude", player_key="rude")
    host.send(requests.Rename(rude.id, "Polite"))
    if removed:
        host.send(requests.Kick(rude.id))
        host.send(requests.Reinstate(rude.id))
    else:
        rude.send(requests.Leave())
    again = room.join("Rude", player_key="rude")
    assert again.send(requests.Rename(again.id, "Rude")) == "forbidden"
    assert list(again.members) == ["Polite"]


def test_a_muted_spectator_is_listed_until_they_are_unmuted(world):
    room = world.room()
    host, fan = room.host(), room.join()
    host.send(requests.Mute(fan.id, True))
    assert fan.room.muted == (fan.id,)
    host.send(requests.Mute(fan.id, False))
    assert (fan.room.muted, fan.send(requests.Say("Thanks"))) == ((), None)


def test_a_key_for_one_visit_ends_with_its_sockets(world):
    room, player = world.room(), new_player(world, "home")
    visit = players.NewKey(hashed("library").hex(), "browser", "", 0, world.now() + 60_000)
    world.run(players.add_key(world.store, player, visit))
    library = room.join("Red", player_key="library")
    world.wait(62)
    assert (library.closed, back(room, "home").id) == (Close.REMOVED, library.id)
    assert refusal(room, player_key="library") == "unknown_player_key"


def test_an_old_token_does_not_keep_a_signed_out_players_socket_open(world, hosts):
    room, maker, _ = hosts
    old = room.join("Old")
    shared = players.NewKey(hashed("old").hex(), "shared", "", 0)
    world.run(players.create(world.store, "id-old", "", shared))
    as_stored(room, facts.Claimed(old.id, "id-old", b"old"))
    thief = room.join(token=old.welcome.token, player_key="maker")
    assert thief.id == maker.id
    world.run(players.sign_out(world.store, holder(world, "maker"), hashed("maker").hex()))
    world.wait(2)
    assert thief.closed == Close.REMOVED


def test_a_refusal_gives_the_id_of_a_seat_that_it_names_so_that_a_bots_name_is_translated(world):
    desk = owned(world, format="series").join(player_key="maker")
    desk.send(requests.Enrol(("Red",)))
    [link] = desk.last(notices.Links).links
    for request in (requests.Demote(link.id), requests.Reinstate(link.id, "Why not")):
        desk.send(request)
        assert desk.last(notices.Error).args == {"player": link.id, "name": "Red"}
