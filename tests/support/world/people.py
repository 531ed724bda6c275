"""Players with keys, their rooms, and what the ledger says of them."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from spider_protocol import requests
from spider_protocol.errors import Refused
from spider_race.history import player_history
from spider_race.history.tables import Tables
from spider_race.rooms.access.secrets import hashed
from spider_race.store import players
from tests.support.world import Venue


def new_player(world, key):
    first = players.NewKey(hashed(key).hex(), "program", "", 0)
    world.run(players.create(world.store, f"id-{key}", "", first))
    return holder(world, key)


def holder(world, key):
    return world.run(players.identify(world.store, hashed(key).hex()))


def parts(world, player):
    return [room.part for room in world.run(player_history.active_rooms(world.store, player))]


def table(venue, month=None):
    world = venue.world
    return world.run(Tables(world.store).of(venue.code, month, world.now()))


def points(venue, month=None):
    return {line.name: line.points for line in table(venue, month).standings}


def go_to(world, text, zone="UTC"):
    """Have no server until then."""
    at = datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone))
    world.restart(after=at.timestamp() - world.now() / 1000)
    world.wait(2)


def daily(world, text, zone="UTC", **settings):
    go_to(world, text, zone)
    room = world.room(clock="own", repeat=True, zone=zone, **settings)
    room.host().send(requests.Start())
    return room


def take_part(room, name, actions=None, **fields):
    """Begin the open deal as the player of that name, and resign unless there are actions."""
    if not holder(room.world, name):
        new_player(room.world, name)
    player = room.join(name, player_key=name, **fields)
    assert player.send(requests.Begin(player.room.race)) is None
    if actions is None:
        player.send(requests.Resign())
    else:
        player.play(actions)
    return player


def owned(world, **settings):
    maker = new_player(world, "maker")
    return Venue(world, world.run(world.hub.create({"countdown": 0, **settings}, maker)))


def back(room, key):
    return room.join(role="player", player_key=key)


def as_stored(room, *happened):
    """Put events in the log that only an earlier release would have."""
    room.join().drop()
    room.world.loop.call_soon(room.world.hub.rooms[room.code].amend, lambda *_: happened)
    room.world.wait()


def refusal(room, name=None, **fields):
    with pytest.raises(Refused) as refused:
        room.join(name, **fields)
    return refused.value.key
