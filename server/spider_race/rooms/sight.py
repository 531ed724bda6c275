"""Who may see and hear what while a race runs."""

from collections.abc import Sequence

from spider_protocol.errors import Code, Refused
from spider_protocol.models import ChatLine
from spider_race.rooms import events
from spider_race.rooms.presence import Guest
from spider_race.rooms.room import Room
from spider_race.text import clean_line


def may_watch(room: Room, guest: Guest) -> bool:
    """Tell whether a guest may see boards. Only a deal can turn this from yes to no."""
    if room.still_playing(guest.id):
        return False
    has_ended = room.race is not None and not room.racing
    return guest.caster or room.settings.watch == "live" or has_ended


def check_watch(room: Room, guest: Guest, players: Sequence[str]) -> None:
    if not players:
        return
    if room.still_playing(guest.id):
        raise Refused(Code.FORBIDDEN, "You can watch other boards once your own race is over.")
    if not may_watch(room, guest):
        raise Refused(Code.FORBIDDEN, "In this room only casters see the boards.")
    racers = room.race.racers if room.race else {}
    if any(player not in racers and player not in room.roster.seats for player in players):
        raise Refused(Code.NO_SUCH_PLAYER, "That player is not in this room.")


def has_racing_host(room: Room) -> bool:
    """Tell whether any host is in the race. With the key, one person can be several hosts."""
    racers = room.race.racers if room.race else {}
    return any(seat.host and seat.id in racers for seat in room.roster)


def reaches_racers(room: Room, guest: Guest) -> bool:
    """Tell whether what a guest says now may be read by those who are still playing."""
    if not room.racing or room.settings.watch == "live" or room.still_playing(guest.id):
        return True
    return guest.host and not has_racing_host(room)


def say(room: Room, guest: Guest, text: str, now: int) -> events.Said:
    muted = room.roster.seat(guest.id).muted if guest.seated else guest.muted
    if muted:
        raise Refused(Code.FORBIDDEN, "The host has muted you.")
    role = "host" if guest.host else "player" if guest.seated else "spectator"
    line = ChatLine(now, guest.id, guest.name, role, clean_line(text, "message"))
    return events.Said(line, hushed_in=0 if reaches_racers(room, guest) else room.races)


def may_read(room: Room, guest: Guest, said: events.Said) -> bool:
    return not (said.hushed_in == room.races and room.still_playing(guest.id))
