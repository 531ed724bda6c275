"""Random players on a bad network, against a server that fails and crashes, on a fake clock.

A longer run: ``python -m tests.simulation.simulation --seeds 500``.
"""

import argparse
import logging
from contextlib import closing
from random import Random

from spider_protocol import notices, requests
from spider_race import facts
from spider_race.engine import Game, Position, board_of, shuffle
from spider_race.facts import chunks
from spider_race.history import archive
from tests.simulation.player import Player
from tests.support.world import World
from tests.support.world.two_nodes import TwoNodes

STILL_IN = ("waiting", "playing", "away", "removed")


def simulate(seed, steps=1200, world=None):
    """Run one simulation and check it. Return how many actions were acknowledged."""
    chance = Random(seed)
    with closing(world or World(seed)) as world:
        room = world.room(
            suits=chance.choice((1, 2, 4)),
            undo=chance.choice(("free", "safe", "off")),
            watch=chance.choice(("live", "progress")),
            format=chance.choice(("race", "series")),
            rush=chance.random() < 0.4,
            rounds=50,
            time_limit=chance.choice((5, 600)),
        )
        players = [Player(room, f"Player {n}", None if n else room.host_key) for n in range(4)]
        for _ in range(steps):
            _step(world, players, chance)
            world.wait(chance.choice((0, 0, 0.001, 0.004, 0.05)))
            for player in players:
                player.read()
        _come_to_rest(world, players)
        _check_replay(world, room)
        for player in players:
            _check_exactly_once(world, room, player)
            _check_nothing_hidden_leaked(world, room, player)
        return sum(len(actions) for player in players for actions in player.acknowledged.values())


def _step(world, players, chance):
    player, roll = chance.choice(players), chance.random()
    if roll < 0.62:
        player.act(chance)
    elif roll < 0.80:
        player.connect()
    elif roll < 0.82:
        player.drop()
    elif roll < 0.88:
        ids = tuple(other.id for other in players if other.id)
        player.ask(
            chance.choice((requests.Watch(ids[:2]), requests.Say("hi"), requests.Ready(True)))
        )
    elif roll < 0.91:
        players[0].ask(requests.Start(untimed=roll < 0.9))
    elif roll < 0.917:
        player.ask(chance.choice((requests.Resign(), requests.End())))
    elif roll < 0.925:
        world.store.failing = chance.choice(("before", "after"))
    elif roll < 0.935 and isinstance(world, TwoNodes):
        world.stall_the_owner()
    elif roll < 0.99:
        world.store.failing = None
        world.store.commit_time = chance.choice((0.001, 0.004, 0.03))
    elif roll < 0.998:
        world.restart(after=chance.choice((0, 100)))
    else:
        world.wait(70)


def _come_to_rest(world, players):
    world.store.failing = None
    world.wait(3)
    for _ in range(3):
        world.wait(0.2)
        for player in players:
            player.read()
            player.connect()


def _check_replay(world, room):
    live = world.hub.rooms[room.code]
    while live.outbox.streams or live.head != world.store.rooms[room.code].head:
        world.wait()
    replayed = world.run(archive.read_room(world.store, room.code, world.now()))
    assert replayed == live.room, "The replayed log differs from the live room."


def _stream(world, room, race):
    return chunks.decode(world.store.rooms[room.code].streams[race])


def _stored_actions(stream, player_id):
    late = (event.starter for event in stream if isinstance(event, facts.Entered))
    lanes = [starter.id for starter in (*stream[0].starters, *late)]
    verbs = {facts.Moved: "move", facts.StockDealt: "deal", facts.Undid: "undo"}
    verbs |= {facts.Restarted: "restart", facts.MovedOn: "next"}
    return [
        [verbs[type(e)], *((e.source, e.count, e.target) if isinstance(e, facts.Moved) else ())]
        for e in stream
        if type(e) in verbs and lanes[e.lane] == player_id
    ]


def _check_exactly_once(world, room, player):
    for race, acknowledged in player.acknowledged.items():
        stream = _stream(world, room, race)
        stored = dict(enumerate(_stored_actions(stream, player.id), start=1)) if stream else {}
        assert acknowledged.items() <= stored.items(), "An acknowledged action was lost."
        if race == player.race and not player.pending:
            assert len(stored) == player.seq, "An action was applied twice."


def _check_nothing_hidden_leaked(world, room, player):
    """Each board sent was the face-up side of a stored position, and its reader was entitled."""
    last_race = world.hub.rooms[room.code].room.track.number
    deals = {race: _stream(world, room, race) for race in range(1, last_race + 1)}
    for visitor in player.visits:
        sent = b"".join(visitor.frames)
        for stream in deals.values():
            assert stream[0].seed.encode() not in sent
            assert stream[0].salt.encode() not in sent
        race, states, ended = 0, {}, False
        for notice in visitor.seen:
            if isinstance(notice, notices.Welcome | notices.RaceStarted):
                race, ended = notice.race, bool(getattr(notice, "ended", None))
                states = dict.fromkeys(getattr(notice, "players", ()), "playing")
            ended = ended or isinstance(notice, notices.RaceEnded)
            listed = (
                notice.players
                if isinstance(notice, notices.Progress)
                else getattr(notice, "progress", ())
            )
            states |= {player.id: player.state for player in listed}
            if isinstance(notice, notices.BoardShown) and not ended:
                still_in = {id_ for id_, state in states.items() if state in STILL_IN}
                is_free = states.get(visitor.id) == "finished" or (
                    deals[race][0].rules.watch == "live" and visitor.id not in still_in
                )
                is_last = still_in <= {notice.player} and not deals[race][0].rules.rush
                assert is_free or is_last, "A racer could see a rival's board."
            if board := getattr(notice, "board", None):
                owner = getattr(notice, "player", visitor.id)
                assert race in deals, "A deal was shown and never stored."
                assert set(board.columns) <= set(_board_at(deals[race], owner, board.moves).columns)


def _board_at(stream, player_id, moves):
    deal, number = stream[0], 1
    game = Game(Position.opening(deal.cards, deal.rules.layout), deal.rules.undo)
    for verb, *arguments in _stored_actions(stream, player_id)[:moves]:
        if verb in ("next", "restart"):
            number += verb == "next"
            cards = shuffle(f"{deal.seed}#{number}", deal.rules.suits) if number > 1 else deal.cards
            game = Game(Position.opening(cards, deal.rules.layout), deal.rules.undo)
        else:
            game = getattr(game, verb)(*arguments)
    return board_of(game)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=100)
    logging.disable(logging.ERROR)
    seeds = parser.parse_args().seeds
    actions = sum(simulate(n, world=TwoNodes(n) if n % 2 else None) for n in range(seeds))
    print(f"{actions} acknowledged actions held over {seeds} seeds")
