"""Taking back what was given: deciding it, and which sockets go with it."""

from collections.abc import Set
from random import Random
from typing import NamedTuple

from spider_protocol import notices
from spider_protocol.errors import Close, Code
from spider_race import facts
from spider_race.facts import Fact
from spider_race.rooms.access.presence import Guest
from spider_race.rooms.access.seats import Seat
from spider_race.rooms.access.secrets import hashed, new_token
from spider_race.rooms.room import Decision, Room
from spider_race.words import Key, Refusal

Revokes = facts.Unseated | facts.Reissued | facts.Claimed | facts.KeysReplaced | facts.HostRevoked


class Farewell(NamedTuple):
    why: Refusal | None
    code: Close


_JOIN_AFRESH = Farewell(None, Close.RESTARTING)


def replace_keys(room: Room, asker: Guest, chance: Random) -> Decision:
    _require_owner(room, asker)
    host_key, caster_key = new_token(chance), new_token(chance)
    happened: list[Fact] = [
        facts.KeysReplaced(hashed(host_key), hashed(caster_key), room.rights.via(asker.proof)),
        *map(facts.HostRevoked, sorted(room.rights.hosts.keys() - asker.proof.holders)),
    ]
    return Decision(happened, notices.Keys(host_key, caster_key))


def demote(room: Room, asker: Guest, seat: Seat, chance: Random) -> Decision:
    """The host's key is replaced too, since they know it. Other hosts stay hosts."""
    _require_owner(room, asker)
    if seat.holder in asker.proof.holders:
        raise Refusal(Code.FORBIDDEN, "cannot_demote_yourself")
    if not room.rights.is_host(seat):
        raise Refusal(Code.NOT_NOW, "not_a_host", player=seat.id, name=seat.name)
    host_key, via = new_token(chance), room.rights.via(asker.proof)
    replaced = facts.KeysReplaced(hashed(host_key), room.rights.caster.hash, via)
    return Decision([replaced, facts.HostRevoked(seat.holder)], notices.Keys(host_key, None))


def removing(room: Room, asker: Guest, seat: Seat, chance: Random) -> Decision:
    """Return what must happen before a seat is taken from its holder, or refuse."""
    if room.rights.is_owner(seat):
        raise Refusal(Code.FORBIDDEN, "cannot_remove_the_owner")
    # Without an owner the key is all that anyone has, so it is replaced only on request.
    if room.rights.owner and room.rights.is_host(seat):
        return demote(room, asker, seat, chance)
    return Decision([])


def depends_on(room: Room) -> set[str]:
    """Return what can end outside a room: its owner, and the keys that its links were told to."""
    rights = room.rights
    links = rights.host, rights.caster, *(seat.link for seat in room.seats.ever())
    keys = set[str]().union(*(link.via for link in links), *rights.hosts.values())
    return keys | {rights.owner} if rights.owner else keys


def lapsing(ended: Set[str], room: Room, now: int) -> list[Fact]:
    """Take back all that depends on something that has ended."""
    rights = room.rights
    host, caster = (b"" if ended & {*k.via} else k.hash for k in (rights.host, rights.caster))
    is_same = (host, caster) == (rights.host.hash, rights.caster.hash)
    happened: list[Fact] = [] if is_same else [facts.KeysReplaced(host, caster)]
    happened += (facts.HostRevoked(id_) for id_, via in rights.hosts.items() if ended & {id_, *via})
    for seat in (seat for seat in room.seats.ever() if ended & {*seat.link.via}):
        happened.append(facts.Reissued(seat.id, b""))
        if seat.owner:
            happened.append(facts.Claimed(seat.id, None))
    return happened


def farewell(room: Room, fact: Revokes, guest: Guest) -> Farewell | None:
    """Return how a guest's socket ends, if a fact that is yet to be applied ends it."""
    rights, proof = room.rights, guest.proof
    match fact:
        case facts.Reissued(seat, renewed=True) if room.seats.by_id(seat).owner in proof.holders:
            pass
        # A seat's other tabs watch with its name and its rights.
        case facts.Unseated(seat) | facts.Reissued(seat) if guest.acts_as == seat:
            if not guest.seated or (isinstance(fact, facts.Unseated) and fact.how is None):
                return _JOIN_AFRESH
            key: Key = "removed" if isinstance(fact, facts.Unseated) else "link_replaced"
            return Farewell(Refusal(Code.REMOVED, key), Close.REMOVED)
        # A tab that was watching before its player sat down, or lost the seat, is judged again.
        case facts.Claimed(seat, owner) if (guest.acts_as == seat) != (owner in proof.holders):
            return _JOIN_AFRESH
        case facts.KeysReplaced(host_hash, caster_hash) if proof.key:
            stays = guest.host and rights.lets_host(proof._replace(key=None))
            if not (stays or proof.key in (host_hash, caster_hash)):
                return _no_longer(guest)
        case facts.HostRevoked(holder) if holder in proof.holders:
            if rights.hosts.keys() & proof.holders == {holder}:
                return _no_longer(guest)
    return None


def renews(room: Room, fact: Revokes, asker: Guest) -> bool:
    """Tell whether the one who asked was told the new secret, and if so let them in by it."""
    if isinstance(fact, facts.KeysReplaced) and asker.proof.key == room.rights.host.hash:
        asker.proof = asker.proof._replace(key=fact.host_hash)
        return True
    return isinstance(fact, facts.Reissued) and fact.renewed


def _no_longer(guest: Guest) -> Farewell:
    """One who has a seat keeps it, and comes straight back without the rights."""
    if guest.seated:
        return Farewell(Refusal(Code.FORBIDDEN, "no_longer_host"), Close.RESTARTING)
    key: Key = "no_longer_host" if guest.host else "caster_link_replaced"
    return Farewell(Refusal(Code.REMOVED, key), Close.REMOVED)


def _require_owner(room: Room, asker: Guest) -> None:
    if not room.rights.lets_own(asker.proof):
        raise Refusal(Code.FORBIDDEN, "owner_only")
