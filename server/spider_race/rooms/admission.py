"""Deciding who comes in: making a room, and joining one."""

from collections.abc import Mapping
from hmac import compare_digest
from random import Random
from typing import Any, NamedTuple

from spider_protocol.errors import Code, Refused
from spider_protocol.limits import MAX_PLAYERS
from spider_protocol.models import Settings
from spider_protocol.requests import Join
from spider_race.rooms import events
from spider_race.rooms.events import Event
from spider_race.rooms.presence import Guest
from spider_race.rooms.room import Room
from spider_race.rooms.roster import Seat
from spider_race.rooms.secrets import hashed, new_id, new_token
from spider_race.rooms.settings import configured
from spider_race.text import clean_name, distinct, labelled_bot

MAX_SPECTATORS = 5_000

# Every welcome has a token, but a spectator has no seat to take back.
_SPECTATOR_TOKEN = "spectator-"


class Founding(NamedTuple):
    host_key: str
    caster_key: str
    events: list[Event]


class Admission(NamedTuple):
    guest: Guest
    token: str
    events: list[Event]


def found(settings: Mapping[str, Any], chance: Random) -> Founding:
    host_key, caster_key = new_token(chance), new_token(chance)
    created = events.Created(hashed(host_key), hashed(caster_key))
    return Founding(host_key, caster_key, [created, configured(Settings(), None, settings)])


def admit(room: Room, join: Join, chance: Random) -> Admission:
    key = hashed(join.key or "")
    host, caster = compare_digest(key, room.host_hash), compare_digest(key, room.caster_hash)
    if join.key and not (host or caster):
        raise Refused(Code.FORBIDDEN, "That key is not for this room.")
    seat = None
    if join.token and _claims_a_seat(join):
        seat = room.roster.holder(join.token)
        if seat is None:
            raise Refused(Code.FORBIDDEN, "That link or token no longer holds a seat here.")
    if caster and (seat or join.role == "player"):
        raise Refused(Code.FORBIDDEN, "A caster sees every board, and so cannot play.")
    if seat and join.token:
        return readmit(room, seat, join.token, host=host)
    if join.role == "player":
        return _sit(room, join, chance, host=host)
    if len(room.presence.spectators) >= MAX_SPECTATORS and not join.key:
        raise Refused(Code.ROOM_FULL, "This room has as many spectators as it can hold.")
    unnamed = "Host" if host else "Caster" if caster else "Spectator"
    name = distinct(clean_name(join.name or unnamed), room.roster.taken_names())
    guest = Guest(new_id(chance), name, seated=False, host=host, caster=caster)
    return Admission(guest, _SPECTATOR_TOKEN + new_token(chance), [])


def names_a_secret(join: Join) -> bool:
    """Tell whether a join can succeed only if it has a right key or token."""
    return bool(join.key) or _claims_a_seat(join)


def make_seats(room: Room, wanted: int, *, by_host: bool) -> list[Event]:
    """Refuse unless that many new players may sit down. Return what frees seats for them."""
    if room.is_tournament and room.races:
        outlook = room.tournament.outlook
        if outlook.finished or outlook.stage == "knockout":
            raise Refused(
                Code.ROOM_LOCKED, "This tournament takes no more entrants. You can watch."
            )
    if room.locked and not by_host:
        raise Refused(Code.ROOM_LOCKED, "The host has locked this room. You can still watch.")
    if room.is_tournament and room.settings.entry == "roster" and not by_host:
        raise Refused(Code.ROOM_LOCKED, "Entry is by personal link. Ask the organiser for yours.")
    lacking = len(room.tournament.entrants) + wanted - MAX_PLAYERS
    if lacking <= 0:
        return []
    spare = [] if room.is_tournament else [s for s in room.roster if _is_spare(room, s)]
    if len(spare) < lacking:
        raise Refused(Code.ROOM_FULL, f"A room holds {MAX_PLAYERS} players. You can still watch.")
    return [events.Unseated(seat.id) for seat in spare[:lacking]]


def is_open(room: Room) -> bool:
    """Tell whether someone with only the room's link may take a seat."""
    try:
        make_seats(room, 1, by_host=False)
    except Refused:
        return False
    return True


def readmit(room: Room, seat: Seat, token: str, *, host: bool) -> Admission:
    """Give a seat back to one who has proved that it is theirs."""
    happened: list[Event] = [events.Promoted(seat.id)] if host and not seat.host else []
    racer = room.still_playing(seat.id)
    if racer and not racer.appeared:
        happened.append(events.Appeared(racer.lane))
    return Admission(
        Guest(seat.id, seat.name, seated=True, host=host or seat.host), token, happened
    )


def _claims_a_seat(join: Join) -> bool:
    return bool(join.token) and not (join.token or "").startswith(_SPECTATOR_TOKEN)


def _sit(room: Room, join: Join, chance: Random, *, host: bool) -> Admission:
    name = clean_name(join.name or "")
    name = distinct(labelled_bot(name) if join.bot else name, room.roster.taken_names())
    freed = make_seats(room, 1, by_host=host)
    guest, token = Guest(new_id(chance), name, seated=True, host=host), new_token(chance)
    seated = events.Seated(guest.id, name, hashed(token), host, join.bot)
    return Admission(guest, token, [*freed, seated])


def _is_spare(room: Room, seat: Seat) -> bool:
    """A long-lived room would fill up with people who came once, so their seats are reused."""
    in_race = room.running is not None and seat.id in room.running.racers
    return not (seat.id in room.presence.players or seat.host or seat.resident or in_race)
