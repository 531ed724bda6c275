"""The leak test for each row of "Who sees what", on the real hub with a fake clock.

Two deals differ only in one row of the stock, which one racer deals. Everyone asks for every board
and passes on what they learn by every means. Whoever is then sent different bytes can tell.
"""

from contextlib import closing

import pytest

from spider_protocol import notices, requests
from spider_race.races.race import Racer
from spider_race.rooms.access import sight
from tests.support.world import World

SPADES = [rank + "S" for rank in "KQJT98765432A"]
# Ten of a run lie on top of the columns from the fifth on, and its last three just beneath them.
RUN = dict(zip([*range(44, 54), 35, 36, 37], SPADES, strict=True))
MAKE_THE_RUN = [["move", (4 + n) % 10, 1, 4] for n in (*range(1, 10), 1, 2, 3)]
SECRETS = ("AD", "KC")


def deal_with(secret):
    """Return a deal whose stock begins with one of `SECRETS` and ends with the other."""
    [other] = set(SECRETS) - {secret}
    placed = RUN | {54: secret, 103: other}
    rest = [rank + suit for suit in "SHDC" * 2 for rank in "A23456789TJQK"]
    for card in placed.values():
        rest.remove(card)
    return [placed.get(place) or rest.pop() for place in range(104)]


class Cast:
    """A race, and everyone in the room by their role."""

    def __init__(self, world, secret, settings):
        self.world, self.secret = world, secret
        self.room = world.room(cards=deal_with(secret), suits=4, target_runs=1, **settings)
        self.roles = {"host": self.room.host(), "spectator": self.room.join()}

    def start(self, *racers, waiting=()):
        for role in (*racers, *waiting):
            self.roles[role] = self.room.host(role) if role == "finisher" else self.room.join(role)
        self.roles["host"].send(requests.Start())
        for role in racers:
            self.roles[role].send(requests.Begin(1))
        return [self.roles[role] for role in racers]

    def remove(self, role):
        """They come back to watch, with the best key there is."""
        self.roles["host"].send(requests.Kick(self.roles[role].id))
        seat = self.roles[role].welcome.token
        self.roles[role] = self.room.join(seat=seat, key=self.room.caster_key)

    def gossip(self):
        racers = tuple(self.roles["host"].mirror.progress)
        for visitor in self.roles.values():
            visitor.send(requests.Watch(racers))
        for visitor in [*self.roles.values()] * 2:
            if visitor.mirror.playing and visitor.room.settings.clock == "shared":
                continue  # Those who race side by side may tell each other.
            word = f"Psst {self.secret}" if self._knows(visitor) else "No idea"
            visitor.send(requests.Say(word))
            visitor.send(requests.Rename(visitor.id, word))
            visitor.send(requests.Announce(word))
            visitor.send(requests.Adjust(racers[0], 1, word))
        self.roles["late spectator"] = self.room.join()
        self.roles["late arrival"] = self.room.join("Late")
        self.world.wait(4)

    def told(self):
        commitment = self.roles["host"].room.commitment.encode()
        return {
            role: [frame.replace(commitment, b"") for frame in visitor.frames]
            for role, visitor in self.roles.items()
        }

    def _knows(self, visitor):
        boards = [visitor.mirror.board, *visitor.mirror.boards.values()]
        said = repr(visitor.all(notices.Chat))
        return "Psst" in said or any(board and board.stock < 50 for board in boards)


def who_can_tell(script, **settings):
    told = []
    for secret in SECRETS:
        with closing(World()) as world:
            cast = Cast(world, secret, settings)
            script(cast)
            cast.gossip()
            assert cast.roles["host"].room.phase == "racing"
            told.append(cast.told())
    return {role for role in told[0] if told[0][role] != told[1][role]}


def a_full_field(cast):
    racers = "dealer", "racer", "finisher", "resigner", "removed"
    dealer, _, finisher, resigner, _ = cast.start(*racers, waiting=["idler", "removed idler"])
    cast.roles["caster"] = cast.room.join(key=cast.room.caster_key)
    seat = cast.roles["racer"].welcome.token
    cast.roles["racer's tab"] = cast.room.join(seat=seat, key=cast.room.caster_key)
    dealer.play([["deal"]])
    finisher.play(MAKE_THE_RUN)
    resigner.send(requests.Resign())
    cast.remove("removed")
    cast.remove("removed idler")


# One who has resigned gets no board, but reads what the finisher and the caster say.
IN_THE_KNOW = {"dealer", "finisher", "caster"}
ONLOOKERS = {"host", "spectator"}
ROOMS = {
    "race": {},
    "tournament": {"format": "series"},
    "challenge": {"clock": "own"},
    "daily": {"clock": "own", "repeat": True},
    "league": {"clock": "own", "format": "series"},
    "challenge with watch live": {"clock": "own", "watch": "live"},
}


@pytest.mark.parametrize("settings", ROOMS.values(), ids=ROOMS)
def test_a_card_reaches_only_casters_and_those_who_are_done(settings):
    attempt_over = {"resigner"} if "clock" in settings else set()
    assert who_can_tell(a_full_field, **settings) == IN_THE_KNOW | attempt_over


def the_dealer_is_left(cast):
    dealer, resigner = cast.start("dealer", "resigner")
    dealer.play([["deal"]])
    resigner.send(requests.Resign())


def another_is_left(cast):
    dealer, _ = cast.start("dealer", "racer")
    dealer.play([["deal"]])
    dealer.send(requests.Resign())


def a_removed_racer_is_left_too(cast):
    dealer, _ = cast.start("dealer", "removed")
    dealer.play([["deal"]])
    cast.remove("removed")


def only_a_bot_is_left(cast):
    cast.roles["host"].send(requests.AddBot("easy"))
    [dealer] = cast.start("dealer")
    dealer.play([["deal"]])
    dealer.send(requests.Resign())


@pytest.mark.parametrize(
    ("script", "can_tell"),
    [
        (the_dealer_is_left, {"dealer", "resigner", *ONLOOKERS}),
        (another_is_left, {"dealer"}),
        (a_removed_racer_is_left_too, {"dealer"}),
        (only_a_bot_is_left, {"dealer", *ONLOOKERS}),
    ],
)
def test_anyone_sees_the_only_person_left_and_every_board_if_there_is_none(script, can_tell):
    assert who_can_tell(script) - {"late spectator", "late arrival"} == can_tell


def test_on_own_clocks_nobody_is_ever_the_only_one_left():
    assert who_can_tell(the_dealer_is_left, clock="own") == {"dealer", "resigner"}


PLANTED = {
    "boards for all": (sight, "boards_for", lambda *_: sight.EVERY_BOARD, {}, "spectator"),
    "a removal is for good": (Racer, "may_be_readmitted", False, {}, "removed"),
    "no way back before an attempt": (
        *(sight, "_could_enter", lambda room, race, player: room.may_begin(player)),
        *({"clock": "own"}, "removed idler"),
    ),
    "nobody could tell": (sight, "could_tell", lambda *_: False, {}, "racer"),
    "everyone reads": (sight, "may_read", lambda *_: True, {"clock": "own"}, "late arrival"),
    "an organiser is never hushed": (sight, "hushed_in", lambda *_: 0, ROOMS["league"], "idler"),
}


@pytest.mark.parametrize(
    ("owner", "name", "leak", "settings", "victim"), PLANTED.values(), ids=PLANTED
)
def test_a_planted_leak_is_found(monkeypatch, owner, name, leak, settings, victim):
    monkeypatch.setattr(owner, name, leak)
    assert victim in who_can_tell(a_full_field, **settings)


def test_a_person_mistaken_for_a_bot_is_found(monkeypatch):
    monkeypatch.setattr(sight, "_is_our_bot", lambda *_: True)
    assert "racer" in who_can_tell(another_is_left)
