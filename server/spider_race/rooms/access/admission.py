"""Deciding who comes into a room, and as whom. `_seat_for` is the table of cases."""

from random import Random
from typing import Literal, NamedTuple

from spider_protocol.errors import Code
from spider_protocol.requests import Join
from spider_race import facts
from spider_race.facts import Fact
from spider_race.player import Player
from spider_race.rooms.access import seating
from spider_race.rooms.access.merging import known_as
from spider_race.rooms.access.presence import Guest, Proof
from spider_race.rooms.access.seats import Lost, Seat
from spider_race.rooms.access.secrets import hashed, new_id, new_token
from spider_race.rooms.room import Room
from spider_race.text import clean_name, distinct, labelled_bot
from spider_race.words import Refusal

MAX_SPECTATORS = 5_000

# A spectator's token takes no seat. Their id is made from it, so nothing need be stored.
_SPECTATOR_TOKEN = "spectator-"


class Admission(NamedTuple):
    guest: Guest
    token: str
    facts: list[Fact]


def names_a_secret(join: Join) -> bool:
    """Tell whether a join can succeed only if it has a right key or token of this room."""
    return bool(join.key or _seat_token(join))


def to_vouch_for(room: Room, join: Join, player: Player | None) -> str | None:
    """Return the player whose seat a join's token took before each device had its own key.

    Such a token works for as long as that player's key of the time does.
    """
    seat = _named(room, join)
    is_old = seat and seat.old_token and not seat.personal
    return seat.owner if seat and is_old and not (player and room.seats.of(player.ids)) else None


def admit(
    room: Room, join: Join, chance: Random, player: Player | None, voucher: str | None = None
) -> Admission:
    """Let someone in, or refuse. ``voucher`` is the key for which an old token stands in."""
    rights, named = room.rights, _named(room, join)
    # An owned seat answers to its player, and to no token but an organiser's link.
    if named and named.owner and not named.personal:
        # A socket depends on one key, so an old token that counts leaves the player outside.
        player, named = (None, named) if voucher else (player, None)
    key = hashed(join.key) if join.key else None
    if key not in (None, rights.host.hash, rights.caster.hash):
        raise Refusal(Code.FORBIDDEN, "wrong_key")
    as_nobody = Proof(key, via=(voucher,) if voucher else ())
    proof = Proof(key, player.ids, (player.key_hash,)) if player else as_nobody
    own, me = room.seats.of(proof.holders), player and known_as(room, player)
    is_new_host = key == rights.host.hash and me not in rights.hosts
    hosting: list[Fact] = [facts.HostClaimed(me)] if me and is_new_host else []

    if join.role == "spectator" and not _seat_token(join):
        as_seat = proof.opening(named) if named and not own else proof
        return Admission(*_spectate(room, join, chance, own or named, as_seat), hosting)
    if key == rights.caster.hash:
        raise Refusal(Code.FORBIDDEN, "caster_cannot_play")

    seat = _seat_for(room, join, own, named, host=rights.lets_host(proof))
    if seat and seat is not own and not (me and _may_own(room, seat, proof)):
        proof, me = as_nobody, None  # The seat is only borrowed.
    if seat and not seat.lost:
        guest, token, seated = _resume(room, join, seat, proof.opening(seat))
    else:
        guest, token, seated = _sit(room, join, chance, seat, proof, player.name if player else "")
    owning: list[Fact] = [facts.Claimed(guest.id, me)] if me and not (seat and seat.owner) else []
    happened = [*hosting, *seated, *owning, *room.repeats.waking(room.settings, room.track)]
    # An owner is told no secret. Their id only says, in a later join, that they expect a seat.
    return Admission(guest, guest.id if me else token, happened)


def readmit(room: Room, seat: Seat, proof: Proof, token: str = "") -> Admission:
    """Give a seat back to one who has proved that it is theirs."""
    guest = Guest(seat.id, seat.name, True, seat.id, proof, room.rights.lets_host(proof))
    racer = room.track.racer(seat.id)
    if racer and racer.playing and not racer.appeared:
        return Admission(guest, token, [facts.Appeared(racer.lane)])
    return Admission(guest, token, [])


def _seat_for(
    room: Room, join: Join, own: Seat | None, named: Seat | None, *, host: bool
) -> Seat | None:
    """Choose between a player's own seat and the one that their token names.

    None is a new seat, and a lost one is to be taken again.
    """
    has_raced = own and room.track.racer(own.id)
    match _status(own), _status(named):
        case "held" | "personal", _:
            return own
        # Only an organiser's link gets round a removal, or gives a second attempt.
        case _, "personal":
            return named
        case "removed", _ if not host:
            raise Refusal(Code.FORBIDDEN, "seat_removed")
        case status, "held":
            return own if status == "removed" or has_raced else named
        case _ if not _seat_token(join):
            return own
        case (_, "left") | ("left", None):
            raise Refusal(Code.FORBIDDEN, "seat_left")
        case (_, "removed") | ("removed", None):
            raise Refusal(Code.FORBIDDEN, "seat_removed")
    raise Refusal(Code.FORBIDDEN, "no_seat")


def _status(seat: Seat | None) -> Literal["held", "personal"] | Lost | None:
    """A ``personal`` seat is held, and its token is an organiser's link."""
    return (seat.lost or ("personal" if seat.personal else "held")) if seat else None


def _may_own(room: Room, seat: Seat, proof: Proof) -> bool:
    """An organiser holds the entrants' links too, and a host's link may have leaked."""
    if seat.owner:
        return False
    if room.rights.is_host(seat):
        return room.rights.lets_host(proof) or not seat.personal
    return bool(proof.key) or not room.rights.lets_host(proof)


def _seat_token(join: Join) -> str | None:
    return None if join.token and join.token.startswith(_SPECTATOR_TOKEN) else join.token


def _named(room: Room, join: Join) -> Seat | None:
    token = _seat_token(join) or (join.seat if join.role == "spectator" else None)
    return room.seats.by_token(token) if token else None


def _label(join: Join) -> facts.Bot | None:
    return join.bot or ("program" if join.program else None)


def _resume(room: Room, join: Join, seat: Seat, proof: Proof) -> Admission:
    guest, token, happened = readmit(room, seat, proof, join.token or "")
    if proof.key and not (seat.owner or room.rights.is_host(seat)):
        happened.append(facts.Promoted(seat.id))
    if _label(join) and not seat.bot:
        happened += seating.rename(room, seat, labelled_bot(seat.name), bot=_label(join))
    return Admission(guest, token, happened)


def _sit(
    room: Room, join: Join, chance: Random, former: Seat | None, proof: Proof, usual_name: str
) -> Admission:
    """Seat a newcomer. One who comes back keeps their id, and so their wins and their attempt."""
    id_, token = former.id if former else new_id(chance), new_token(chance)
    host, bot = room.rights.lets_host(proof), _label(join)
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
    host, caster = room.rights.lets_host(proof), proof.key == room.rights.caster.hash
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
