"""Who may speak, and who may hear them while a race runs."""

from spider_protocol.errors import Code
from spider_race.facts import events
from spider_race.races.track import Phase
from spider_race.rooms.presence import Guest
from spider_race.rooms.room import Room
from spider_race.text import clean_line
from spider_race.words import Refusal


def say(room: Room, guest: Guest, text: str, now: int) -> events.Said:
    if guest.acts_as in room.muted or guest.id in room.muted:
        raise Refusal(Code.FORBIDDEN, "muted")
    role = "host" if guest.host else "player" if guest.acts_as in room.seats else "spectator"
    if role == "spectator" and room.chat_closed:
        raise Refusal(Code.FORBIDDEN, "chat_closed")
    line = clean_line(text, "message")
    return events.Said(now, guest.acts_as, name_of(room, guest), role, line, hushed_in(room, guest))


def name_of(room: Room, guest: Guest) -> str:
    """Return a guest's name now, since a seat can be renamed."""
    return room.format.entrants.get(guest.acts_as, guest.name)


def hushed_in(room: Room, guest: Guest) -> int:
    """Return the race whose racers may not read what a guest says now; 0 if all may."""
    race = room.track.running
    if race is None or race.settings.watch == "live" or room.is_contender(guest.acts_as):
        return 0
    return 0 if guest.host and not has_racing_host(room) else race.number


def may_read(room: Room, guest: Guest, said: events.Said) -> bool:
    return not (said.hushed_in == room.track.number and room.is_contender(guest.acts_as))


def check_removal(room: Room, guest: Guest) -> None:
    """Removing a line makes everyone reconnect, which a host must not do to their own rivals."""
    guest.require_host()
    here = room.presence.players
    if room.track.phase is Phase.COUNTDOWN:
        hinders = any(room.seats[player].host for player in here)
    else:
        rivals = (player for player in here if player != guest.acts_as)
        hinders = has_racing_host(room) and any(map(room.track.still_playing, rivals))
    if hinders:
        raise Refusal(Code.NOT_NOW, "removal_would_hinder")


def has_racing_host(room: Room) -> bool:
    """Tell whether any host is in the race, or was until they left.

    Any host counts, since one person with the host's key can join several times.
    """
    racers = room.track.race.racers if room.track.race else {}
    seats = (room.seats.held.get(racer) or room.seats.former[racer] for racer in racers)
    return any(seat.host for seat in seats)
