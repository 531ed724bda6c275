"""Deciding who comes in: making a room, and joining one.

A join for a seat may bring a player's key and a token. The first case that fits decides:

    The player's own seat    The token's seat      They get
    -----------------------  --------------------  -------------------------------
    is held                  any                   their own
    was removed, or raced    an organiser's link   the token's
    was removed              any other             a refusal, unless they are a host
    raced, and was left      is held               their own again
    any other, or none       is held               the token's
    any other, or none       is gone, or unknown   a refusal
    any other, or none       (no token)            their own again, or a new one

"Raced" is in the running race. A player who gets a seat that is nobody's comes to own it, and from
then on its token opens nothing unless it is an organiser's link. Another's seat is only borrowed.
"""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from spider_protocol.errors import Code
from spider_protocol.models import Settings
from spider_protocol.requests import Join
from spider_race import facts
from spider_race.facts import Fact
from spider_race.player import Player
from spider_race.rooms.access import seating
from spider_race.rooms.access.merging import known_as
from spider_race.rooms.access.seats import Seat
from spider_race.rooms.access.secrets import hashed, new_id, new_token
from spider_race.rooms.presence import Guest, Proof
from spider_race.rooms.room import Room
from spider_race.rooms.settings import configured
from spider_race.text import clean_name, distinct, labelled_bot
from spider_race.words import Refusal

MAX_SPECTATORS = 5_000

# A spectator's token takes no seat. Their id is made from it, so nothing need be stored.
_SPECTATOR_TOKEN = "spectator-"


class Creation(NamedTuple):
    host_key: str
    caster_key: str
    facts: list[Fact]


class Admission(NamedTuple):
    guest: Guest
    token: str
    facts: list[Fact]


class Caller(NamedTuple):
    """What the store knows of a join's secrets."""

    player: Player | None = None
    voucher: str | None = None
    """The hash of the key for which the token may stand in, if `to_vouch_for` named its player."""


def create(settings: Mapping[str, Any], chance: Random, owner: Player | None = None) -> Creation:
    host_key, caster_key = new_token(chance), new_token(chance)
    created = facts.Created(hashed(host_key), hashed(caster_key), owner.id if owner else "")
    return Creation(host_key, caster_key, [created, configured(Settings(), None, settings)])


def names_a_secret(join: Join) -> bool:
    """Tell whether a join can succeed only if it has a right key or token of this room."""
    return bool(join.key) or _claims_a_seat(join)


def to_vouch_for(room: Room, join: Join, player: Player | None) -> str | None:
    """Return the player whose seat a join's token took before each device had its own key.

    Such a token works for as long as that player's key of the time does.
    """
    seat = _named(room, join)
    is_old = seat and seat.old_token and not seat.personal
    return seat.owner if seat and is_old and not (player and room.seats.of(player.ids)) else None


def admit(room: Room, join: Join, chance: Random, caller: Caller) -> Admission:
    """Let someone in, or refuse."""
    rights, player, named = room.rights, caller.player, _named(room, join)
    if named and named.owner and not named.personal:
        # A socket depends on one key, so an old token that counts leaves the player outside.
        player, named = (None, named) if caller.voucher else (player, None)
    via = (caller.voucher,) if caller.voucher else (player.key_hash,) if player else ()
    ids = player.ids if player else frozenset()
    proof = Proof(hashed(join.key) if join.key else None, ids, via)
    if proof.key not in (None, rights.host_hash, rights.caster_hash):
        raise Refusal(Code.FORBIDDEN, "wrong_key")
    own = room.seats.of(proof.holders)
    me = known_as(room, player) if player else None
    is_new_host = proof.key == rights.host_hash and me not in rights.hosts
    hosting: list[Fact] = [facts.HostClaimed(me)] if me and is_new_host else []

    if join.role == "spectator" and not _claims_a_seat(join):
        as_seat = proof if own or not named else _with_token(proof, named)
        return Admission(*_spectate(room, join, chance, own or named, as_seat), hosting)
    if proof.key == rights.caster_hash:
        raise Refusal(Code.FORBIDDEN, "caster_cannot_play")

    seat = _seat_for(room, own, named, has_token=_claims_a_seat(join), host=rights.lets_host(proof))
    if seat is None or seat.lost:
        admitted = _sit(room, join, chance, seat, proof, player.name if player else "")
    elif seat is own or (me and _may_own(room, seat, proof)):
        admitted = _resume(room, join, seat, _with_token(proof, seat))
    else:
        admitted, me = _resume(room, join, seat, _with_token(Proof(proof.key), seat)), None
    guest, token, seated = admitted
    owning: list[Fact] = [facts.Claimed(guest.id, me)] if me and not (seat and seat.owner) else []
    # An owner is told no secret. Their id only says, in a later join, that they expect a seat.
    happened = [*hosting, *seated, *owning, *room.format.arriving()]
    return Admission(guest, guest.id if me else token, happened)


def readmit(room: Room, seat: Seat, proof: Proof, token: str = "") -> Admission:
    """Give a seat back to one who has proved that it is theirs."""
    guest = Guest(seat.id, seat.name, True, seat.id, proof, room.rights.lets_host(proof))
    racer = room.track.still_playing(seat.id)
    is_late = racer and not racer.appeared
    return Admission(guest, token, [facts.Appeared(racer.lane)] if racer and is_late else [])


def _seat_for(
    room: Room, own: Seat | None, named: Seat | None, *, has_token: bool, host: bool
) -> Seat | None:
    """Go through the table at the top. None is a new seat, and a lost one is to be taken again."""
    held = named if named and not named.lost else None
    if own and not own.lost:
        return own
    # Another seat's token must not get round a removal or give a second attempt.
    if own and (own.lost == "removed" or room.track.racer(own.id)):
        if held and held.personal:
            return held
        if own.lost == "removed" and not host:
            raise Refusal(Code.FORBIDDEN, "seat_removed")
        if held:
            return own
    if held or not has_token:
        return held or own
    gone = named or own
    match gone and gone.lost:
        case "left":
            raise Refusal(Code.FORBIDDEN, "seat_left")
        case "removed":
            raise Refusal(Code.FORBIDDEN, "seat_removed")
    raise Refusal(Code.FORBIDDEN, "no_seat")


def _claims_a_seat(join: Join) -> bool:
    return bool(join.token) and not (join.token or "").startswith(_SPECTATOR_TOKEN)


def _named(room: Room, join: Join) -> Seat | None:
    if _claims_a_seat(join):
        return room.seats.by_token(join.token or "")
    return room.seats.by_token(join.seat) if join.seat and join.role == "spectator" else None


def _with_token(proof: Proof, seat: Seat) -> Proof:
    """An organiser's link opens a seat, but gives none of its owner's rights."""
    opened = () if seat.lost else (seat.id if seat.personal else seat.holder,)
    return proof._replace(holders=proof.holders.union(opened))


def _may_own(room: Room, seat: Seat, proof: Proof) -> bool:
    """An organiser holds the entrants' links too, and a host's link may have leaked."""
    is_host, hosts_seat = room.rights.lets_host(proof), room.rights.is_host(seat)
    if seat.owner:
        return False
    return bool(proof.key or hosts_seat) if is_host else not (hosts_seat and seat.personal)


def _resume(room: Room, join: Join, seat: Seat, proof: Proof) -> Admission:
    guest, token, happened = readmit(room, seat, proof, join.token or "")
    if proof.key and not (seat.owner or room.rights.is_host(seat)):
        happened.append(facts.Promoted(seat.id))
    if (join.bot or join.program) and not seat.bot:
        happened += seating.rename(room, seat, labelled_bot(seat.name), bot=join.bot or "program")
    return Admission(guest, token, happened)


def _sit(
    room: Room, join: Join, chance: Random, former: Seat | None, proof: Proof, usual_name: str
) -> Admission:
    """Seat a newcomer. One who comes back keeps their id, and so their wins and their attempt."""
    id_, token = former.id if former else new_id(chance), new_token(chance)
    host, bot = room.rights.lets_host(proof), join.bot or ("program" if join.program else None)
    is_fixed = former and (former.named_by_host or id_ in room.muted or room.track.racer(id_))
    name = clean_name((None if is_fixed else join.name) or (former.name if former else usual_name))
    name = distinct(labelled_bot(name) if bot else name, seating.taken_names(room, but=id_))
    happened = seating.make_seats(room, 1, by_host=host)
    happened.append(facts.Seated(id_, name, hashed(token), host, bot))
    if join.token and _spectator_id(join.token) in room.muted:
        happened.append(facts.Muted(id_, True))
    proof = proof._replace(holders=proof.holders | {id_})
    return Admission(Guest(id_, name, True, id_, proof, host), token, happened)


def _spectate(
    room: Room, join: Join, chance: Random, seat: Seat | None, proof: Proof
) -> tuple[Guest, str]:
    host, caster = room.rights.lets_host(proof), proof.key == room.rights.caster_hash
    if len(room.presence.spectators) >= MAX_SPECTATORS and not (host or caster):
        raise Refusal(Code.ROOM_FULL, "gallery_full")
    token = join.token or _SPECTATOR_TOKEN + new_token(chance)
    id_ = _spectator_id(token)
    if seat:
        removed = seat.lost == "removed"
        return Guest(id_, seat.name, False, seat.id, proof, host, caster, removed), token
    number = 1000 + int(id_[1:], 16) % 9000
    unnamed = "Host" if host else "Caster" if caster else f"Spectator {number}"
    name = distinct(clean_name(join.name or unnamed), seating.taken_names(room))
    return Guest(id_, name, False, id_, proof, host, caster), token


def _spectator_id(token: str) -> str:
    """Return an id that no seat can have, since a spectator may choose their token."""
    return "s" + hashed(token)[:8].hex()
