"""Making a room, and routing each request in it to the module that decides it."""

from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from spider_protocol import requests
from spider_protocol.errors import Code
from spider_protocol.models import Settings
from spider_race import facts
from spider_race.facts import Fact
from spider_race.player import Player
from spider_race.races import playing
from spider_race.races.race import State
from spider_race.rooms import chat, moderating, organising, solo, starting
from spider_race.rooms.access import revoking, sight
from spider_race.rooms.access.presence import Guest
from spider_race.rooms.access.secrets import hashed, new_token
from spider_race.rooms.room import Decision, Room
from spider_race.rooms.settings import configured
from spider_race.words import Refusal

_OfAHost = requests.Revocation | requests.HostRequest | requests.OrganiserRequest
_OfAnyone = (
    requests.Begin
    | requests.Resign
    | requests.Pause
    | requests.Rename
    | requests.Ready
    | requests.Say
    | requests.Leave
    | requests.Start
)

RoomRequest = _OfAnyone | _OfAHost
"""What changes a room, apart from joining it and the actions of a game."""


def create(
    settings: Mapping[str, Any], chance: Random, owner: Player | None = None
) -> tuple[str, str, list[Fact]]:
    """Return a new room's host key, its caster key and its first facts."""
    host_key, caster_key = new_token(chance), new_token(chance)
    created = facts.Created(hashed(host_key), hashed(caster_key), owner.id if owner else "")
    return host_key, caster_key, [created, configured(Settings(), None, settings)]


def decide(room: Room, guest: Guest, request: RoomRequest, now: int, chance: Random) -> Decision:
    """Return what a request makes happen, or raise a refusal."""
    if not isinstance(request, _OfAHost):
        return Decision(_of_anyone(room, guest, request, now, chance))
    guest.require_host()
    happened, answer = _of_a_host(room, guest, request, now, chance)
    # A reason is free text, so it reaches the racers only if this host's chat would.
    hushed_in = sight.hushed_in(room, guest)
    return Decision(
        [replace(f, hushed_in=hushed_in) if isinstance(f, facts.Noted) else f for f in happened],
        answer,
    )


def _of_anyone(
    room: Room, guest: Guest, request: _OfAnyone, now: int, chance: Random
) -> list[Fact]:
    match request:
        case requests.Begin(race):
            return starting.begin(room, guest, race, now)
        case requests.Rename(seat, name):
            return moderating.rename(room, guest, room.seats[seat], name, now)
        case requests.Resign(race):
            playing.racer_for(room.track, guest.id, race)
            return playing.drop_out(room.track, guest.id, State.RESIGNED, now)
        case requests.Pause(paused, race):
            return solo.pause(room, guest.id, race, now, paused=paused)
        case requests.Ready(ready):
            if not guest.seated:
                raise Refusal(Code.FORBIDDEN, "players_only")
            changed = (room.seats[guest.id].ready_since is not None) != ready
            return [facts.Readied(guest.id, ready, now)] if changed else []
        case requests.Say(text):
            return [chat.say(room, guest, text, now)]
        case requests.Leave():
            return moderating.leave(room, guest.id, now) if guest.seated else []
        case requests.Start(untimed):
            if guest.id not in starting.starters(room, now):
                guest.require_host()
            return starting.start(room, now, chance, untimed=untimed)


def _of_a_host(room: Room, host: Guest, request: _OfAHost, now: int, chance: Random) -> Decision:
    match request:
        case requests.Kick(seat):
            return moderating.kick(room, host, seat, now, chance)
        case requests.Demote(seat):
            return revoking.demote(room, host, room.seats[seat], chance)
        case requests.ReplaceKeys():
            return revoking.replace_keys(room, host, chance)
    if isinstance(request, requests.HostRequest):
        return Decision(moderating.decide(room, host, request, now, chance))
    return organising.decide(room, host, request, now, chance)
