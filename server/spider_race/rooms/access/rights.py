"""Who may run a room. Every host right is here, and each can be taken back."""

from dataclasses import dataclass, field

from spider_race import facts
from spider_race.rooms.access.seats import Seat, Seats
from spider_race.rooms.presence import Proof


@dataclass(slots=True)
class Rights:
    host_hash: bytes = b""
    caster_hash: bytes = b""
    key_numbers: tuple[int, int] = (0, 0)
    """How often each of those two has been replaced."""
    host_via: facts.Via = ()
    caster_via: facts.Via = ()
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
        return proof.key == self.host_hash or bool(self.hosts.keys() & proof.holders)

    def via(self, proof: Proof) -> facts.Via:
        """Return the player keys on which a host's rights depend, and so all that they are told."""
        granted = [self.hosts[holder] for holder in self.hosts.keys() & proof.holders]
        return tuple(sorted(set(proof.via).union(*granted or [self.host_via])))

    def lets_own(self, proof: Proof) -> bool:
        """Tell whether someone may replace the room's keys and take a host's rights away."""
        return self.owner in proof.holders if self.owner else self.lets_host(proof)

    def lets_delete(self, proof: Proof) -> bool:
        # An inherited room may have been made by a program, which has only the key.
        return self.lets_own(proof) or (self.inherited and proof.key == self.host_hash)

    def apply(self, fact: facts.RoomFact, seats: Seats) -> None:
        """Follow an event that the seats have followed already."""
        match fact:
            case facts.Created(host_hash, caster_hash, owner):
                self.host_hash, self.caster_hash = host_hash, caster_hash
                self.owner, self.inherited = owner or None, owner is None
                self.hosts = {owner: ()} if owner else {}
            case facts.KeysReplaced(host_hash, caster_hash, via):
                host, caster = self.key_numbers
                if host_hash != self.host_hash:
                    self.host_hash, self.host_via, host = host_hash, via, host + 1
                if caster_hash != self.caster_hash:
                    self.caster_hash, self.caster_via, caster = caster_hash, via, caster + 1
                self.key_numbers, self.inherited = (host, caster), False
            case facts.HostClaimed(player):
                self._add(player, self.host_via)
            case facts.HostRevoked(holder):
                self.hosts.pop(holder, None)
                if holder == self.owner:
                    self.owner, self.inherited = None, False
            case facts.Seated(seat, host=True) | facts.Promoted(seat):
                self.hosts.setdefault(seats[seat].holder, self.host_via)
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
