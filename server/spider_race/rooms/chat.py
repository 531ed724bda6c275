"""Who may speak, and remove what was said. `sight` decides who hears it."""

from spider_protocol.errors import Code
from spider_race.facts import events
from spider_race.races.track import Phase
from spider_race.rooms import sight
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
    name, line = name_of(room, guest), clean_line(text, "message")
    hushed_in, from_gallery = sight.hushed_in(room, guest), not sight.could_tell(room, guest)
    return events.Said(now, guest.acts_as, name, role, line, hushed_in, from_gallery)


def name_of(room: Room, guest: Guest) -> str:
    """Return a guest's name now, since a seat can be renamed."""
    return room.format.entrants.get(guest.acts_as, guest.name)


def check_removal(room: Room, guest: Guest) -> None:
    """Removing a line makes everyone reconnect, which a host must not do to their own rivals."""
    guest.require_host()
    here = room.presence.players
    if room.track.phase is Phase.COUNTDOWN:
        hinders = any(room.rights.is_host(room.seats[player]) for player in here)
    else:
        rivals = (player for player in here if player != guest.acts_as)
        hinders = sight.has_racing_host(room) and any(map(room.track.still_playing, rivals))
    if hinders:
        raise Refusal(Code.NOT_NOW, "removal_would_hinder")
