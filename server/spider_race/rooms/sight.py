"""Who may see and hear what while a race runs."""

from collections.abc import Sequence

from spider_protocol.errors import Code, Refused
from spider_protocol.models import ChatLine
from spider_race.rooms import events
from spider_race.rooms.presence import Guest
from spider_race.rooms.room import Room
from spider_race.text import clean_line


def check_watch(room: Room, guest: Guest, players: Sequence[str]) -> None:
    """Refuse unless the guest may see those boards.

    Within a race this can only go from no to yes, so a watch is checked once, and ends with it.
    """
    if not players:
        return
    if room.still_playing(guest.id):
        raise Refused(Code.FORBIDDEN, "You can watch other boards once your own race is over.")
    race = room.race
    if room.settings.watch == "progress" and not guest.caster and (room.racing or race is None):
        raise Refused(Code.FORBIDDEN, "In this room only casters see the boards.")
    if race is None:
        raise Refused(Code.NOT_RACING, "There is no race to watch yet.")
    if any(player not in race.racers for player in players):
        raise Refused(Code.NO_SUCH_PLAYER, "That player is not in this race.")


def is_racing_host(room: Room, guest: Guest) -> bool:
    """Tell whether a host is, or may be, in the race.

    A racer who has the host's key can open a second socket with it, so a host without a seat is
    taken to be in the race whenever any host is.
    """
    racers = room.race.racers if room.race else {}
    if guest.seated:
        return guest.id in racers
    return any(seat.host and seat.id in racers for seat in room.roster)


def say(room: Room, guest: Guest, text: str, now: int) -> events.Said:
    if room.roster.seat(guest.id).muted if guest.seated else guest.muted:
        raise Refused(Code.FORBIDDEN, "The host has muted you.")
    role = "host" if guest.host else "player" if guest.seated else "spectator"
    line = ChatLine(now, guest.id, guest.name, role, clean_line(text, "message"))
    if not room.racing or room.settings.watch == "live" or room.still_playing(guest.id):
        return events.Said(line)
    impartial = guest.host and not is_racing_host(room, guest)
    return events.Said(line, hushed_in=0 if impartial else room.races)


def may_read(room: Room, guest: Guest, said: events.Said) -> bool:
    return not (said.hushed_in == room.races and room.still_playing(guest.id))
