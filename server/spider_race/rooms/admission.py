"""Deciding who comes in: making a room, and joining one."""

from collections.abc import Mapping
from hmac import compare_digest
from random import Random
from typing import Any, NamedTuple

from spider_protocol.errors import Code
from spider_protocol.models import Settings
from spider_protocol.requests import Join
from spider_race.facts import events
from spider_race.facts.events import Event
from spider_race.ledger import Player
from spider_race.rooms import seating
from spider_race.rooms.presence import Guest
from spider_race.rooms.room import Room
from spider_race.rooms.seats import Seat
from spider_race.rooms.secrets import hashed, key_behind, new_id, new_token, token_for
from spider_race.rooms.settings import configured
from spider_race.text import clean_name, distinct, labelled_bot
from spider_race.words import Key, Refusal

MAX_SPECTATORS = 5_000

# A spectator's token takes no seat. Their id is made from it, so nothing need be stored.
_SPECTATOR_TOKEN = "spectator-"
_LOST: dict[str, Key] = {"left": "seat_left", "removed": "seat_removed"}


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


def admit(room: Room, join: Join, chance: Random, player: Player | None = None) -> Admission:
    """Let someone in, or refuse. ``player`` is the holder of the ``player_key``, if any."""
    key = hashed(join.key or "")
    host, caster = compare_digest(key, room.host_hash), compare_digest(key, room.caster_hash)
    if join.key and not (host or caster):
        raise Refusal(Code.FORBIDDEN, "wrong_key")
    # A cookie that outlived its player must not lock the browser out.
    if join.player_key and player is None and not join.cookie:
        raise Refusal(Code.FORBIDDEN, "unknown_player_key")
    is_known_host = player is not None and not player.ids.isdisjoint(room.hosts)
    happened: list[Event] = []
    if host and player and not is_known_host:
        happened.append(events.HostClaimed(player.id))
    if join.role == "spectator" and not _claims_a_seat(join):
        guest, token = _spectate(room, join, chance, player, host=host or is_known_host)
        guest.caster = caster
        if player and _may_adopt(room.seats.held.get(guest.acts_as), player, host=guest.host):
            happened += _claiming(room, guest.acts_as, join, player)
        return Admission(guest, token, happened)
    if caster:
        raise Refusal(Code.FORBIDDEN, "caster_cannot_play")
    seat = _seat_for(room, join, player, host=host or is_known_host)
    if seat and player and seat.owner not in player.ids:
        # An organiser who opens an entrant's link does not become that entrant. And only the
        # seat's own token hands it over, not the one that its owner's key stands for.
        is_organiser = is_known_host and not (host or seat.host)
        player = None if is_organiser or key_behind(join.token) else player
    host = host or (is_known_host and player is not None)
    if seat and not seat.lost:
        guest, token, seated = readmit(room, seat, _token_of(room, seat, join, player), host=host)
        seated += _labelling(room, seat, join)
    else:
        guest, token, seated = _sit(room, join, chance, player, seat, host=host)
    happened += seated
    if player:
        happened += _claiming(room, guest.id, join, player)
    return Admission(guest, token, happened + room.format.arriving())


def names_a_secret(join: Join) -> bool:
    """Tell whether a join can succeed only if it has a right key or token of this room."""
    return bool(join.key) or _claims_a_seat(join)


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


def _seat_for(room: Room, join: Join, player: Player | None, *, host: bool) -> Seat | None:
    """Return the seat that a player holds, or once held and may take again, or refuse."""
    named = room.seats.by_token(join.token) if join.token and _claims_a_seat(join) else None
    own = room.seats.of(player.ids) if player else None
    # Another seat's token must not get round a removal or give a second attempt. A personal link
    # may, since the organiser handed it out.
    race = room.track.running
    is_tied = own and (own.lost in (None, "removed") or (race and own.id in race.racers))
    is_theirs = named and player and named.owner in player.ids
    if (
        named
        and not named.lost
        and (is_theirs or not is_tied or (own and own.lost and named.enrolled))
    ):
        return named
    if own and own.lost == "removed" and not host:
        raise Refusal(Code.FORBIDDEN, "seat_removed")
    if _claims_a_seat(join) and not (own and not own.lost):
        raise Refusal(Code.FORBIDDEN, _LOST.get((named and named.lost) or "", "no_seat"))
    return own


def _token_of(room: Room, seat: Seat, join: Join, player: Player | None) -> str:
    # Only a hash of the seat's own token is kept, so one who comes by key gets another.
    if player and join.player_key and hashed(join.token or "") != seat.token_hash:
        return token_for(join.player_key, room.code)
    return join.token or ""


def _may_adopt(seat: Seat | None, player: Player, *, host: bool) -> bool:
    """Tell whether a spectator's join may make a seat their player's.

    Seats are adopted that way because a player's join would throw out whoever sits in one.
    """
    if seat is None or seat.owner:
        return seat is not None and seat.owner in player.ids
    # An organiser holds the entrants' tokens too, and must not come to own their seats.
    return seat.host or not host


def _claiming(room: Room, seat_id: str, join: Join, player: Player) -> list[Event]:
    token_hash = hashed(token_for(join.player_key or "", room.code))
    seat = room.seats.held.get(seat_id)
    if seat and seat.owner in player.ids and seat.owner_token_hash == token_hash:
        return []
    return [events.Claimed(seat_id, player.id, token_hash)]


def _labelling(room: Room, seat: Seat, join: Join) -> list[Event]:
    if seat.bot or not join.program:
        return []
    return seating.rename(room, seat, labelled_bot(seat.name), bot="program")


def _sit(
    room: Room,
    join: Join,
    chance: Random,
    player: Player | None,
    former: Seat | None,
    *,
    host: bool,
) -> Admission:
    """Seat a newcomer. One who comes back keeps their id, and so their wins and their attempt."""
    id_, token = former.id if former else new_id(chance), new_token(chance)
    bot = join.bot or ("program" if join.program else None)
    name = clean_name(join.name or (former.name if former else player.name if player else ""))
    name = distinct(labelled_bot(name) if bot else name, seating.taken_names(room, but=id_))
    happened = seating.make_seats(room, 1, by_host=host)
    happened.append(events.Seated(id_, name, hashed(token), host, bot))
    if join.token and _spectator_id(join.token) in room.muted:
        happened.append(events.Muted(id_, True))
    return Admission(Guest(id_, name, seated=True, acts_as=id_, host=host), token, happened)


def _spectate(
    room: Room, join: Join, chance: Random, player: Player | None, *, host: bool
) -> tuple[Guest, str]:
    if len(room.presence.spectators) >= MAX_SPECTATORS and not (join.key or host):
        raise Refusal(Code.ROOM_FULL, "gallery_full")
    token = join.token or _SPECTATOR_TOKEN + new_token(chance)
    id_ = _spectator_id(token)
    seat = room.seats.of(player.ids) if player else None
    if seat := seat or (room.seats.by_token(join.seat) if join.seat else None):
        return Guest(id_, seat.name, False, seat.id, host or (seat.host and not seat.lost)), token
    number = 1000 + int(id_[1:], 16) % 9000
    unnamed = "Host" if host else "Caster" if join.key else f"Spectator {number}"
    name = distinct(clean_name(join.name or unnamed), seating.taken_names(room))
    return Guest(id_, name, False, id_, host), token


def _spectator_id(token: str) -> str:
    """Return an id that no seat can have, since a spectator may choose their token."""
    return "s" + hashed(token)[:8].hex()
