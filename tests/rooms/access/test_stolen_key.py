"""What was fetched with a player's key ends when that key is signed out, and little else does."""

import pytest

from spider_protocol import notices, requests
from spider_protocol.errors import Close
from spider_race import facts
from spider_race.rooms.access.secrets import hashed
from spider_race.store import players
from tests.support.world.people import as_stored, back, holder, new_player, owned, refusal


def row(key, **fields):
    return players.NewKey(hashed(key).hex(), "program", "", 0, **fields)


def link(world, key, by="maker", **fields):
    world.run(players.add_key(world.store, holder(world, by), row(key, **fields)))


def sign_out(world, key, by):
    world.run(players.sign_out(world.store, holder(world, by), hashed(key).hex()))


def ask(visitor, request):
    assert visitor.send(request) is None
    return visitor.last(notices.Keys) or visitor.last(notices.Links).links[0]


@pytest.fixture
def room(world):
    room = owned(world, format="series")
    link(world, "stolen")
    new_player(world, "thief")
    new_player(world, "honest")
    return room


@pytest.fixture(params=["one", "all", "unloaded"])
def take_back(request, world):
    def take_back():
        if request.param == "all":
            world.run(players.replace_keys(world.store, holder(world, "maker"), row("fresh")))
            link(world, "maker", by="fresh")
        else:
            sign_out(world, "stolen", by="maker")
        if request.param == "unloaded":
            world.restart()
        else:
            world.wait(2)

    return take_back


def test_the_rooms_links_end_with_all_that_they_gave(room, take_back):
    keys = ask(room.join(player_key="stolen"), requests.ReplaceKeys())
    desk, caster = room.join(key=keys.host_key), room.join(key=keys.caster_key)
    own, seated = (
        room.join(key=keys.host_key, player_key="thief"),
        room.join("X", key=keys.host_key),
    )
    entered = ask(own, requests.Reissue(room.join("Y").id))
    take_back()
    assert all(visitor.closed for visitor in (desk, caster, own, seated))
    assert {refusal(room, key=key) for key in (keys.host_key, keys.caster_key)} == {"wrong_key"}
    assert refusal(room, token=entered.token) == "no_seat"
    assert not room.join(player_key="thief").welcome.host
    assert not room.rejoin(seated).welcome.host
    new = ask(room.join(player_key="maker"), requests.ReplaceKeys())
    assert room.join(key=new.host_key).welcome.host


def test_earlier_hosts_and_the_casters_link_stay(room, take_back):
    room.join(key=room.host_key, player_key="honest")
    other = room.join("Other", key=room.host_key)
    keys = ask(room.join(player_key="stolen"), requests.Demote(other.id))
    take_back()
    assert refusal(room, key=keys.host_key) == "wrong_key"
    assert room.join(player_key="honest").welcome.host
    assert room.join(key=room.caster_key).welcome.caster


@pytest.mark.parametrize("leaves", [False, True])
def test_a_seat_that_was_taken_by_a_new_link_is_lost_with_it(room, take_back, leaves):
    entrant = room.join("Red", player_key="honest")
    new = ask(room.join(player_key="stolen"), requests.Reissue(entrant.id))
    taken = room.join(token=new.token, player_key="thief")
    if leaves:
        taken.send(requests.Leave())
    take_back()
    assert taken.closed
    assert refusal(room, token=new.token) == "no_seat"
    assert room.join("Thief", player_key="thief").id != entrant.id


def test_printed_cards_outlast_the_key_that_entered_them(room, take_back):
    """A first link takes a seat from nobody, and no key can ask for it again."""
    card = ask(room.join(player_key="stolen"), requests.Enrol(("Red",)))
    take_back()
    assert room.join(token=card.token).id == card.id


def test_renewing_a_taken_seats_link_does_not_keep_it(room, take_back):
    new = ask(room.join(player_key="stolen"), requests.Reissue(room.join("Red").id))
    renewed = ask(room.join(token=new.token, key=room.host_key), requests.Reissue(new.id))
    take_back()
    assert refusal(room, token=renewed.token) == "no_seat"


def test_a_seat_that_was_only_renewed_stays_with_its_holder(room, take_back):
    keys = ask(room.join(player_key="stolen"), requests.ReplaceKeys())
    helper = room.join("Red", key=keys.host_key)
    renewed = ask(helper, requests.Reissue(helper.id))
    take_back()
    welcome = room.join(token=renewed.token).welcome
    assert (welcome.you, welcome.host) == (helper.id, False)


def test_a_new_link_outlasts_a_former_host_whose_player_expires(world, room):
    helper = room.join(key=room.host_key, player_key="honest")
    card = ask(helper, requests.Reissue(room.join("Red").id))
    ask(room.join(player_key="maker"), requests.ReplaceKeys())
    world.run(players.expire(world.store, world.now() + 1))
    assert refusal(room, player_key="honest") == "unknown_player_key"
    assert room.join(token=card.token).id == card.id


def test_another_devices_links_stay(world, room):
    keys = ask(room.join(player_key="maker"), requests.ReplaceKeys())
    card = ask(room.join(player_key="maker"), requests.Reissue(room.join("Red").id))
    sign_out(world, "stolen", by="maker")
    assert room.join(key=keys.host_key).welcome.host
    assert room.join(token=card.token).id == card.id


def test_cards_outlast_a_shared_computer_that_signs_itself_out(world, room):
    card = ask(room.join(player_key="stolen"), requests.Reissue(room.join("Red").id))
    sign_out(world, "stolen", by="stolen")
    assert room.join(token=card.token).id == card.id


def test_a_key_that_the_stolen_one_made_hides_nothing(world, room, take_back):
    link(world, "between", by="stolen")
    link(world, "last", by="between")
    keys = ask(room.join(player_key="between"), requests.ReplaceKeys())
    sign_out(world, "between", by="between")
    take_back()
    assert refusal(room, key=keys.host_key) == "wrong_key"
    assert refusal(room, player_key="last") == "unknown_player_key"


def test_a_device_may_sign_out_the_one_that_linked_it(world, room):
    link(world, "tablet", by="stolen")
    laptop = room.join("Red", player_key="maker")
    sign_out(world, "maker", by="stolen")
    world.wait(2)
    assert (laptop.closed, back(room, "tablet").id) == (Close.REMOVED, laptop.id)


def test_a_new_key_makes_nodes_check_their_sockets_only_if_it_ends_another(world, room):
    before = world.run(players.key_changes(world.store, 0))
    for number in range(players.MAX_DEVICES - 2):
        link(world, f"key {number}")
    assert world.run(players.key_changes(world.store, 0)) == before
    link(world, "one too many")
    assert world.run(players.key_changes(world.store, 0)) > before


def test_a_link_got_by_an_old_token_ends_with_the_key_that_vouched_for_it(world, room):
    old = room.join("Old")
    world.run(
        players.create(
            world.store, "id-old", "", players.NewKey(hashed("old").hex(), "shared", "", 0)
        )
    )
    link(world, "new", by="old")
    as_stored(room, facts.Claimed(old.id, "id-old", b"old"), facts.HostClaimed("id-old"))
    entered = ask(room.join(token=old.welcome.token), requests.Reissue(room.join("Y").id))
    sign_out(world, "old", by="new")
    world.wait(2)
    assert refusal(room, token=entered.token) == "no_seat"


def test_a_socket_whose_old_token_ends_as_it_joins_depends_on_its_own_key(world, room, monkeypatch):
    old, shared_key = room.join("Old"), players.shared_key
    first = players.NewKey(hashed("old").hex(), "shared", "", 0)
    world.run(players.create(world.store, "id-old", "", first))
    as_stored(room, facts.Claimed(old.id, "id-old", b"old"))
    new_player(world, "phone")
    link(world, "laptop", by="phone")

    async def meanwhile(*arguments):
        world.hub.rooms[room.code].amend(lambda *_: [facts.Reissued(old.id, b"new")])
        return await shared_key(*arguments)

    monkeypatch.setattr(players, "shared_key", meanwhile)
    watcher = room.join(seat=old.welcome.token, player_key="phone")
    sign_out(world, "phone", by="laptop")
    world.wait(2)
    assert watcher.closed == Close.REMOVED
