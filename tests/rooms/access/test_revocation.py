"""Through any sequence of giving and taking back, on two nodes, a revoked secret opens nothing.

The test keeps its own account of what each secret is worth, and after every step tries them all.
"""

from dataclasses import dataclass, field
from random import Random

import pytest

from spider_protocol import notices, requests
from spider_protocol.errors import Refused
from spider_race.rooms.access import admission, revoking
from spider_race.rooms.access.secrets import hashed
from spider_race.runtime.node import keyring
from spider_race.store import players
from tests.support.world import Venue
from tests.support.world.two_nodes import TwoNodes

STEPS = 40


@dataclass(eq=False)
class Person:
    keys: list
    seat: str | None = None
    host: bool = False
    host_via: str | None = None
    """The player key that fetched the link by which they host."""
    removed: bool = False
    results: set = field(default_factory=set)
    """The seats whose results are theirs."""


class Evening:
    def __init__(self, seed):
        self.world, self.chance = TwoNodes(seed), Random(seed)
        self.store, self.people = self.world.store, []
        self.made = 0
        self.dead_keys, self.dead_links, self.tokens = [], [], set()
        self.made_by, self.host_via, self.caster_via = {}, None, None
        self.sockets = []
        """Each with the player key and the room's key that it came by."""
        self.owner = self.new_person()
        self.owner.host = True
        settings = {"countdown": 0, "time_limit": 60}
        made = self.world.run(self.world.hub.create(settings, self.player(self.owner.keys[0])))
        self.room = Venue(self.world, made)
        self.sit(self.owner)

    def new_key(self):
        self.made += 1
        key = f"key {self.made}"
        return key, players.NewKey(hashed(key).hex(), "program", "", 0)

    def new_person(self):
        key, row = self.new_key()
        self.world.run(players.create(self.store, f"id {self.made}", "", row))
        self.people.append(Person([key]))
        return self.people[-1]

    def player(self, key):
        return self.world.run(players.identify(self.store, hashed(key).hex()))

    def as_player(self, person):
        return self.player(self.chance.choice(person.keys))

    def join(self, name=None, player_key=None, key=None, **fields):
        try:
            visitor = self.room.join(name, player_key=player_key, key=key, **fields)
        except Refused:
            return None
        self.sockets.append((visitor, player_key, key))
        return visitor

    def ask(self, request):
        desk = self.join(player_key=self.owner.keys[0])
        assert desk.send(request) is None
        if keys := desk.last(notices.Keys):
            self.dead_links += [self.room.host_key] + [self.room.caster_key] * bool(keys.caster_key)
            self.room.host_key = keys.host_key
            self.room.caster_key = keys.caster_key or self.room.caster_key
            self.host_via = self.owner.keys[0]
            self.caster_via = self.host_via if keys.caster_key else self.caster_via

    def revoke(self, person, keys):
        self.end_keys(person, keys)
        self.dead_links += [self.room.host_key] * (self.host_via in keys)
        self.dead_links += [self.room.caster_key] * (self.caster_via in keys)
        for other in self.people:
            other.host &= other.host_via not in keys

    def made_by_way_of(self, key, asker):
        made = [other for other, maker in self.made_by.items() if maker == key and other != asker]
        return [key, *(later for other in made for later in self.made_by_way_of(other, asker))]

    def end_keys(self, person, keys):
        self.dead_keys += keys
        person.keys = [key for key in person.keys if key not in keys]

    # The steps

    def arrive(self, _):
        self.sit(self.new_person())

    def sit(self, person):
        if visitor := self.join("Someone", self.chance.choice(person.keys)):
            assert person.seat in (None, visitor.id)
            person.seat = visitor.id
            person.results.add(visitor.id)
            self.tokens.add(visitor.welcome.token)
        assert bool(visitor) != person.removed

    def take_over_a_token(self, _):
        token, person = self.join("Program").welcome.token, self.new_person()
        self.join(token=token, player_key=person.keys[0])
        self.tokens.add(token)
        self.sit(person)

    def open_host_link(self, person):
        if not (person.removed or self.room.host_key in self.dead_links):
            self.join(player_key=self.chance.choice(person.keys), key=self.room.host_key)
            person.host, person.host_via = True, person.host_via if person.host else self.host_via

    def open_a_link_as_nobody(self, _):
        self.join(key=self.chance.choice([self.room.host_key, self.room.caster_key]))

    def link(self, person):
        key, row = self.new_key()
        self.made_by[key] = self.chance.choice(person.keys)
        self.world.run(players.add_key(self.store, self.player(self.made_by[key]), row))
        person.keys.append(key)
        self.join(player_key=key)

    def sign_out(self, person):
        if len(person.keys) > 1:
            key, asker = self.chance.choices(person.keys, k=2)
            self.world.run(players.sign_out(self.store, self.player(asker), hashed(key).hex()))
            if key == asker:
                self.end_keys(person, [key])
            else:
                self.revoke(person, self.made_by_way_of(key, asker))

    def replace(self, person):
        key, row = self.new_key()
        self.world.run(players.replace_keys(self.store, self.as_player(person), row))
        fetchers = [self.host_via, self.caster_via, *(other.host_via for other in self.people)]
        self.revoke(person, [*person.keys, *filter(None, fetchers if person is self.owner else ())])
        person.keys = [key]

    def delete(self, person):
        if person is not self.owner:
            self.world.run(players.delete(self.store, self.as_player(person)))
            self.end_keys(person, person.keys)
            self.people.remove(person)

    def merge(self, person):
        other = self.chance.choice(self.people)
        if other in (person, self.owner) or person.removed or other.removed:
            return
        if person.host and other.host and person.host_via != other.host_via:
            return  # Which link the one person then hosts by is not laid down.
        person.host_via = person.host_via if person.host else other.host_via
        pair = self.chance.sample([self.as_player(other), self.as_player(person)], 2)
        self.world.run(players.merge(self.store, pair[0], into=pair[1]))
        self.people.remove(other)
        person.keys += other.keys
        person.host, person.results = person.host or other.host, person.results | other.results
        person.seat = self.join("Someone", person.keys[0]).id
        assert person.seat in person.results

    def remove(self, person):
        if person is not self.owner:
            self.ask((requests.Reinstate if person.removed else requests.Kick)(person.seat))
            person.host, person.removed = False, not person.removed

    def demote(self, person):
        if person.host and person is not self.owner:
            self.ask(requests.Demote(person.seat))
            person.host = False

    def replace_links(self, _):
        self.ask(requests.ReplaceKeys())
        for person in self.people:
            person.host = person is self.owner

    def race(self, _):
        self.sit(self.owner)
        self.ask(requests.Start())
        self.ask(requests.End())

    def restart(self, _):
        self.world.restart(after=6)

    # What must hold

    def check(self):
        self.world.wait(2)
        hosts = {key for person in self.people if person.host for key in person.keys}
        self.sockets = [socket for socket in self.sockets if not socket[0].closed]
        for visitor, player_key, key in self.sockets:
            assert player_key not in self.dead_keys, "A revoked key has a socket open."
            if visitor.welcome.host or visitor.welcome.caster:
                assert player_key in hosts or (key and key not in self.dead_links), "Rights last."
        stranger = self.new_person()
        self.people.remove(stranger)
        for key in self.dead_keys[-3:]:
            assert not self.join("Thief", key)
        for key in self.dead_links[-3:]:
            assert not self.join(key=key), "A dead link opens."
        for token in sorted(self.tokens):
            assert not self.join(token=token), "An owned seat answers to a token."
            assert not self.join(token=token, player_key=stranger.keys[0])
        for person in self.people:
            tab = self.join(player_key=person.keys[-1])
            assert tab.welcome.host == person.host
            tab.drop()
            self.check_results(person)

    def check_results(self, person):
        rows = self.world.run(self.store.query("SELECT seat, player FROM results"))
        ids = self.as_player(person).ids
        assert all((player in ids) == (seat in person.results) for seat, player in rows)

    def run(self):
        steps = [
            *(self.arrive, self.sit, self.take_over_a_token, self.race, self.restart),
            *(self.link, self.sign_out, self.replace, self.delete, self.merge),
            *(self.open_host_link, self.open_host_link, self.open_a_link_as_nobody),
            *(self.remove, self.demote, self.replace_links),
        ]
        try:
            for _ in range(STEPS):
                self.chance.choice(steps)(self.chance.choice(self.people))
                self.check()
        finally:
            self.world.close()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_a_revoked_secret_can_do_nothing_and_results_stay_with_their_owner(seed, caplog):
    Evening(seed).run()
    assert not [record for record in caplog.records if record.exc_info]


def _any_token(room, join, chance, player, voucher, admit=admission.admit):
    return admit(room, join, chance, player, "any")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("where", "name", "hole", "found"),
    [
        (keyring.Keyring, "watch", lambda *_: None, "revoked key"),
        (revoking, "_no_longer", lambda _: None, "Rights last"),
        (revoking, "lapsing", lambda *_: [], "Rights last|A dead link"),
        (admission, "admit", _any_token, "answers to a token"),
    ],
    ids=["socket", "rights", "link", "token"],
)
def test_a_planted_hole_is_found(monkeypatch, where, name, hole, found):
    monkeypatch.setattr(where, name, hole)
    with pytest.raises(AssertionError, match=found):  # noqa: PT012
        for seed in range(12):
            Evening(seed).run()
