"""Routing a request to the module that decides it."""

from random import Random

from spider_protocol import requests
from spider_protocol.errors import Code, Refused
from spider_race.rooms import events, moderating, organising, playing, sight, starting
from spider_race.rooms.organising import Decision
from spider_race.rooms.presence import Guest
from spider_race.rooms.race import State
from spider_race.rooms.room import Room

RoomRequest = (
    requests.Resign
    | requests.Ready
    | requests.Say
    | requests.Leave
    | requests.Start
    | requests.HostRequest
    | requests.OrganiserRequest
)
"""What changes a room, apart from joining it and the actions of a game."""


def decide(room: Room, guest: Guest, request: RoomRequest, now: int, chance: Random) -> Decision:
    """Return what a request makes happen, or raise a refusal."""
    match request:
        case requests.Resign(race):
            playing.racer_for(room, guest.id, race)
            return Decision(playing.drop_out(room, guest.id, State.RESIGNED, now))
        case requests.Ready(ready):
            if not guest.seated:
                raise Refused(Code.FORBIDDEN, "Only players have a ready mark.")
            changed = room.roster.seat(guest.id).ready != ready
            return Decision([events.Readied(guest.id, ready)] if changed else [])
        case requests.Say(text):
            return Decision([sight.say(room, guest, text, now)])
        case requests.Leave():
            return Decision(
                moderating.unseat(room, guest.id, State.RESIGNED, now) if guest.seated else []
            )
        case requests.Start():
            if room.deputy(now) != guest.id:
                guest.require_host()
            return Decision(starting.start(room, now, chance))
    guest.require_host()
    if isinstance(request, requests.HostRequest):
        return Decision(moderating.decide(room, guest, request, now, chance))
    return organising.decide(room, guest, request, now, chance)
