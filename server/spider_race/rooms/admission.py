"""Deciding who comes in: making a room, and joining one."""

from collections.abc import Mapping
from hmac import compare_digest
from random import Random
from typing import Any, NamedTuple

from spider_protocol.errors import Code, Refused
from spider_protocol.limits import MAX_PLAYERS
from spider_protocol.models import Settings
from spider_protocol.requests import Join
from spider_race.facts import events
from spider_race.facts.events import Event
from spider_race.rooms.presence import Guest
from spider_race.rooms.room import Room
from spider_race.rooms.seats import Seat
from spider_race.rooms.secrets import hashed, new_id, new_token
from spider_race.rooms.settings import configured
from spider_race.text import clean_name, distinct, labelled_bot, likeness
from spider_race.words import Refusal

MAX_SPECTATORS = 5_000

# A spectator's token takes no seat. Their id is made from it, so nothing need be stored.
_SPECTATOR_TOKEN = "spectator-"


class Creation(NamedTuple):
    host_key: str
    caster_key: str
    events: list[Event]


class Admission(NamedTuple):
    guest: Guest
    token: str
    events: list[Event]


def create(settings: Mapping[str, Any], chance: Random) -> Creation:
    host_key, caster_key = new_token(chance), new_token(chance)
    created = events.Created(hashed(host_key), hashed(caster_key))
    return Creation(host_key, caster_key, [created, configured(Settings(), None, settings)])


def admit(room: Room, join: Join, chance: Random) -> Admission:
    key = hashed(join.key or "")
    host, caster = compare_digest(key, room.host_hash), compare_digest(key, room.caster_hash)
    if join.key and not (host or caster):
        raise Refusal(Code.FORBIDDEN, "wrong_key")
    seat = _seat_of(room, join.token) if join.token and _claims_a_seat(join) else None
    if caster and (seat or join.role == "player"):
        raise Refusal(Code.FORBIDDEN, "caster_cannot_play")
    if seat and join.token:
        return readmit(room, seat, join.token, host=host)
    if join.role == "player":
        return _sit(room, join, chance, host=host)
    return _spectate(room, join, chance, host=host, caster=caster)


def names_a_secret(join: Join) -> bool:
    """Tell whether a join can succeed only if it has a right key or token."""
    return bool(join.key) or _claims_a_seat(join)


def make_seats(room: Room, wanted: int, *, by_host: bool) -> list[Event]:
    """Refuse unless that many new players may sit down. Return what frees seats for them."""
    room.format.check_entry(by_host=by_host)
    if room.locked and not by_host:
        raise Refusal(Code.ROOM_LOCKED, "room_locked")
    lacking = len(room.format.entrants) + wanted - MAX_PLAYERS
    if lacking <= 0:
        return []
    spare = [seat for seat in room.seats if room.format.reuses_seats and _is_spare(room, seat)]
    if len(spare) < lacking:
        raise Refusal(Code.ROOM_FULL, "room_full", most=MAX_PLAYERS)
    return [events.Unseated(seat.id) for seat in spare[:lacking]]


def is_open(room: Room) -> bool:
    """Tell whether someone with only the room's link may take a seat."""
    try:
        make_seats(room, 1, by_host=False)
    except Refused:
        return False
    return True


def taken_names(room: Room) -> set[str]:
    return set(map(likeness, room.format.entrants.values()))


def readmit(room: Room, seat: Seat, token: str, *, host: bool) -> Admission:
    """Give a seat back to one who has proved that it is theirs."""
    happened: list[Event] = [events.Promoted(seat.id)] if host and not seat.host else []
    racer = room.track.still_playing(seat.id)
    if racer and not racer.appeared:
        happened.append(events.Appeared(racer.lane))
    guest = Guest(seat.id, seat.name, seated=True, acts_as=seat.id, host=host or seat.host)
    return Admission(guest, token, happened)


def _claims_a_seat(join: Join) -> bool:
    return bool(join.token) and not (join.token or "").startswith(_SPECTATOR_TOKEN)


def _seat_of(room: Room, token: str) -> Seat:
    seat = room.seats.by_token(token)
    if seat is None:
        raise Refusal(Code.FORBIDDEN, "no_seat")
    if seat.lost:
        raise Refusal(Code.FORBIDDEN, "seat_left" if seat.lost == "left" else "seat_removed")
    return seat


def _sit(room: Room, join: Join, chance: Random, *, host: bool) -> Admission:
    name = clean_name(join.name or "")
    name = distinct(labelled_bot(name) if join.bot else name, taken_names(room))
    happened = make_seats(room, 1, by_host=host)
    player, token = new_id(chance), new_token(chance)
    happened.append(events.Seated(player, name, hashed(token), host, join.bot))
    if join.token and _spectator_id(join.token) in room.muted:
        happened.append(events.Muted(player, True))
    return Admission(Guest(player, name, seated=True, acts_as=player, host=host), token, happened)


def _spectate(room: Room, join: Join, chance: Random, *, host: bool, caster: bool) -> Admission:
    if len(room.presence.spectators) >= MAX_SPECTATORS and not join.key:
        raise Refusal(Code.ROOM_FULL, "gallery_full")
    token = join.token or _SPECTATOR_TOKEN + new_token(chance)
    id_ = _spectator_id(token)
    if join.seat and (seat := room.seats.by_token(join.seat)):
        host = host or (seat.host and not seat.lost)
        return Admission(Guest(id_, seat.name, False, seat.id, host, caster), token, [])
    number = 1000 + int(id_[1:], 16) % 9000
    unnamed = "Host" if host else "Caster" if caster else f"Spectator {number}"
    name = distinct(clean_name(join.name or unnamed), taken_names(room))
    return Admission(Guest(id_, name, False, id_, host, caster), token, [])


def _spectator_id(token: str) -> str:
    """Return an id that no seat can have, since a spectator may choose their token."""
    return "s" + hashed(token)[:8].hex()


def _is_spare(room: Room, seat: Seat) -> bool:
    """A long-lived room would fill up with people who came once, so their seats are reused."""
    in_race = room.track.running is not None and seat.id in room.track.running.racers
    return not (seat.id in room.presence.players or seat.host or seat.ours or in_race)
