"""Who may run a room. Every host right is here, and each can be taken back."""

from dataclasses import dataclass, field

from spider_race import facts
from spider_race.rooms.access.presence import Proof
from spider_race.rooms.access.seats import Seat, Seats
from spider_race.rooms.access.secrets import Link


@dataclass(slots=True)
class Rights:
    host: Link = field(default_factory=Link)
    caster: Link = field(default_factory=Link)
    hosts: dict[str, facts.Via] = field(default_factory=dict)
    """The `Seat.holder` or the player of everyone who has shown the host's key, with that key's."""
    owner: str | None = None
    inherited: bool = False
    """The room is older than owners, so the first player to host it stands in for its maker."""

    def is_host(self, seat: Seat) -> bool:
        return seat.holder in self.hosts

    def is_owner(self, seat: Seat) -> bool:
        return seat.holder == self.owner

    def lets_host(self, proof: Proof) -> bool:
        return proof.key == self.host.hash or bool(self.hosts.keys() & proof.holders)

    def via(self, proof: Proof) -> facts.Via:
        """Return the player keys on which a host's rights depend, and so all that they are told."""
        granted = [self.hosts[holder] for holder in self.hosts.keys() & proof.holders]
        return tuple(sorted(set(proof.via).union(*granted or [self.host.via])))

    def lets_own(self, proof: Proof) -> bool:
        """Tell whether someone may replace the room's keys and take a host's rights away."""
        return self.owner in proof.holders if self.owner else self.lets_host(proof)

    def lets_delete(self, proof: Proof) -> bool:
        # An inherited room may have been made by a program, which has only the key.
        return self.lets_own(proof) or (self.inherited and proof.key == self.host.hash)

    def apply(self, fact: facts.RoomFact, seats: Seats) -> None:
        """Follow a fact that the seats have followed already."""
        match fact:
            case facts.Created(host_hash, caster_hash, owner):
                self.host, self.caster = Link(host_hash), Link(caster_hash)
                self.owner, self.inherited = owner or None, owner is None
                self.hosts = {owner: ()} if owner else {}
            case facts.KeysReplaced(host_hash, caster_hash, via):
                self.host = self.host.replaced(host_hash, via)
                self.caster = self.caster.replaced(caster_hash, via)
                self.inherited = False
            case facts.HostClaimed(player):
                self._add(player, self.host.via)
            case facts.HostRevoked(holder):
                self.hosts.pop(holder, None)
                if holder == self.owner:
                    self.owner, self.inherited = None, False
            case facts.Seated(seat, host=True) | facts.Promoted(seat):
                self.hosts.setdefault(seats[seat].holder, self.host.via)
            case facts.Claimed(seat, player) if player and seat in self.hosts:
                via = self.hosts.pop(seat)
                if not seats[seat].personal:  # Or the rights would outlive that link.
                    self._add(player, via)
            case facts.Reissued(seat, renewed=False):
                self.hosts.pop(seat, None)
            case facts.Unseated(seat, "removed") if not self.is_owner(seats.former[seat]):
                self.hosts.pop(seats.former[seat].holder, None)

    def _add(self, player: str, via: facts.Via) -> None:
        self.hosts.setdefault(player, via)
        if self.inherited:
            self.owner = self.owner or player
