"""Who may speak. `sight` decides who hears it."""

from spider_protocol.errors import Code
from spider_race import facts
from spider_race.rooms.access import sight
from spider_race.rooms.access.presence import Guest
from spider_race.rooms.room import Room
from spider_race.text import clean_line
from spider_race.words import Key, Refusal


def say(room: Room, guest: Guest, text: str, now: int) -> facts.Said:
    if guest.acts_as in room.muted or guest.id in room.muted:
        raise Refusal(Code.FORBIDDEN, "muted")
    role = "host" if guest.host else "player" if guest.acts_as in room.seats else "spectator"
    if role != "host" and room.chat_closed_to_all:
        raise Refusal(Code.FORBIDDEN, "chat_closed_to_all")
    if role == "spectator" and room.chat_closed:
        raise Refusal(Code.FORBIDDEN, "chat_closed")
    name, line = name_of(room, guest), clean_line(text, "message")
    hushed_in, from_gallery = sight.hushed_in(room, guest), not sight.could_tell(room, guest)
    return facts.Said(now, guest.acts_as, name, role, line, hushed_in, from_gallery)


def close(room: Room, wanted: facts.ChatClosed, now: int) -> list[facts.Fact]:
    if (wanted.closed, wanted.to_all) == (room.chat_closed, room.chat_closed_to_all):
        return []
    key: Key = "log_chat_closed_to_all" if wanted.to_all else "log_chat_closed"
    return [wanted, *room.note(now, key if wanted.closed else "log_chat_opened")]


def name_of(room: Room, guest: Guest) -> str:
    """Return a guest's name now, since a seat can be renamed."""
    return room.entrants.get(guest.acts_as, guest.name)
