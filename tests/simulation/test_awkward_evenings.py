"""Random people and a random host, on the rules alone: whatever they do, the room stays sound."""

from contextlib import suppress
from random import Random

import pytest
from msgspec import json

from spider_protocol import Refused, requests
from spider_race import facts
from spider_race.facts import chunks
from spider_race.player import Player
from spider_race.races import playing
from spider_race.races.verify import check, parse
from spider_race.rooms import decisions, schedule
from spider_race.rooms.access import admission
from spider_race.rooms.access.presence import Guest, Presence, Proof
from spider_race.rooms.room import Room
from spider_race.runtime.room.audience import Audience, Connection
from spider_race.runtime.room.outbox import Outbox
from spider_race.runtime.room.publisher import Publisher
from tests.support.games import won_game
from tests.support.records import record_of
from tests.support.world import EPOCH, request_for

GAME = won_game()
HOST = Guest("host", "Host", seated=False, acts_as="host", proof=Proof(), host=True)
RULES = [
    {**format_, **clock}
    for format_ in (
        {"format": "race", "grace": 60},
        {"format": "series", "rounds": 2},
        {"format": "series", "rounds": 2, "cut": 4, "round_break": 30},
        {"format": "knockout", "best_of": 3, "rank_by": "score"},
        {"format": "knockout"},
    )
    for clock in ({"clock": "shared"}, {"clock": "own"})
] + [{"clock": "own", "repeat": True}]
RULINGS = {
    "withdraw": requests.Withdraw,
    "disqualify": requests.Disqualify,
    "reinstate": requests.Reinstate,
    "award": requests.Award,
    "adjust": lambda player, reason: requests.Adjust(player, 0.5, reason),
}


def view_of(room):
    return room.tournament and room.tournament.view


class Evening:
    def __init__(self, seed, rules):
        self.chance, self.now, self.streams = Random(seed), EPOCH, {}
        self.room = Room("ACDEFG", Presence(self.now))
        rules = {"target_runs": 1, "time_limit": 300, "window": 600, "countdown": 3, **rules}
        self.record(decisions.create(rules, self.chance)[-1])

    def record(self, happened):
        for _ in range(100):
            for event in happened:
                self.streams.setdefault(self.room.apply(event), []).append(chunks.encode([event]))
                if isinstance(event, facts.Unseated):
                    self.room.presence.seated.pop(event.seat, None)
            if not (happened := schedule.due(self.room, self.now, self.chance)):
                return
        pytest.fail("Something is due for ever.")

    def ask(self, guest, request):
        try:
            happened, _ = decisions.decide(self.room, guest, request, self.now, self.chance)
        except Refused:
            return False
        self.record(happened)
        return True

    def come(self):
        key = f"key{self.chance.randrange(7)}"
        join = requests.Join(1, "", "player", "Player", player_key=key)
        with suppress(Refused):
            player = Player(key, frozenset([key]), "", 0, "", "program", None, None)
            admitted = admission.admit(self.room, join, self.chance, player)
            self.room.presence.enter(admitted.guest)
            self.record(admitted.facts)

    def play(self, guest):
        for _ in range(self.chance.choice((1, 5, 50))):
            self.now += 300
            self.record([])
            with suppress(Refused):
                race, racer = playing.racer_for(self.room.track, guest.id, None)
                made = racer.game.moves
                action = request_for(GAME["actions"][made], made + 1)
                self.record([playing.act(race, racer, action, self.now)])

    def rule(self):
        view = view_of(self.room)
        if view and view.standings:
            line = self.chance.choice(view.standings)
            kind = self.chance.choice([*RULINGS, *line.may[:2]])
            assert self.ask(HOST, RULINGS[kind](line.id, "A reason")) == (kind in line.may)

    def step(self):
        room, chance = self.room, self.chance
        here = list(room.presence.seated.values())
        anyone = chance.choice([*room.seats.held, *room.seats.former, "nobody"])
        roll = chance.random()
        if roll < 0.1 or not here:
            self.come()
        elif roll < 0.4:
            self.ask(guest := chance.choice(here), requests.Begin())
            self.play(guest)
        elif roll < 0.48:
            self.ask(
                chance.choice(here), chance.choice([requests.Resign()] * 4 + [requests.Leave()])
            )
        elif roll < 0.52:
            room.presence.leave(chance.choice(here), self.now)
        elif roll < 0.65:
            self.ask(HOST, requests.Configure({"cards": GAME["cards"]}))
            self.ask(HOST, chance.choice([requests.Start(), requests.RunAgain()]))
        elif roll < 0.73:
            self.rule()
        elif roll < 0.83:
            rounds = requests.Configure({"rounds": chance.randint(1, 3)})
            about = [
                requests.Kick(anyone),
                requests.Reinstate(anyone),
                requests.Rename(anyone, "New"),
            ]
            timing = [requests.End(), requests.Void("A reason"), requests.Extend(60), rounds]
            self.ask(HOST, chance.choice(about + timing))
        else:
            self.now += chance.choice((1, 10, 100, 400)) * 1000
            self.record([])

    def replayed(self):
        room = Room(self.room.code, Presence(self.now))
        for stream in dict.fromkeys((facts.ROOM_STREAM, facts.CHAT_STREAM, self.room.track.number)):
            for event in chunks.decode(self.streams.get(stream, ())):
                room.apply(event)
        return room


def spend(seed, rules):
    """Return the number of records that the evening gave, all of them sound."""
    evening = Evening(seed, rules)
    for step in range(300):
        evening.step()
        Publisher(evening.room, Outbox(Audience()), evening.now).welcome(
            Connection(HOST, None, past=True), "", evening.now
        )
        if step % 50 == 49:
            replayed = evening.replayed()
            assert replayed == evening.room
            assert view_of(replayed) == view_of(evening.room)
    streams = (chunks.decode(stored) for race, stored in evening.streams.items() if race > 0)
    records = list(filter(None, (record_of("", 1, stream) for stream in streams)))
    for record in records:
        check(parse(json.encode(record)))
    return len(records)


@pytest.mark.parametrize("rules", RULES, ids=lambda rules: "-".join(map(str, rules.values())))
def test_records_verify_the_log_replays_and_what_is_offered_is_accepted(rules):
    assert sum(spend(seed, rules) for seed in range(4)) > 4
