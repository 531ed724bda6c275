"""Who may run a room. Every host right is here, and each can be taken back."""

from dataclasses import dataclass, field

from spider_race.facts import events
from spider_race.rooms.presence import Proof
from spider_race.rooms.seats import Seat, Seats


@dataclass(slots=True)
class Rights:
    host_hash: bytes = b""
    caster_hash: bytes = b""
    key_numbers: tuple[int, int] = (0, 0)
    """How often each of those two has been replaced."""
    hosts: set[str] = field(default_factory=set)
    """The `Seat.holder` or the player of everyone who has shown the host's key."""
    owner: str | None = None
    inherited: bool = False
    """The room is older than owners, so the first player to host it stands in for its maker."""

    def is_host(self, seat: Seat) -> bool:
        return seat.holder in self.hosts

    def is_owner(self, seat: Seat) -> bool:
        return seat.holder == self.owner

    def lets_host(self, proof: Proof) -> bool:
        return proof.key == self.host_hash or not self.hosts.isdisjoint(proof.holders)

    def lets_own(self, proof: Proof) -> bool:
        """Tell whether someone may replace the room's keys and take a host's rights away."""
        return self.owner in proof.holders if self.owner else self.lets_host(proof)

    def lets_delete(self, proof: Proof) -> bool:
        # An inherited room may have been made by a program, which has only the key.
        return self.lets_own(proof) or (self.inherited and proof.key == self.host_hash)

    def apply(self, event: events.RoomEvent, seats: Seats) -> None:
        """Follow an event that the seats have followed already."""
        match event:
            case events.Created(host_hash, caster_hash, owner):
                self.host_hash, self.caster_hash = host_hash, caster_hash
                self.owner, self.inherited = owner or None, owner is None
                self.hosts = {owner} if owner else set()
            case events.KeysReplaced(host_hash, caster_hash):
                host, caster = self.key_numbers
                self.key_numbers = host + 1, caster + (caster_hash != self.caster_hash)
                self.host_hash, self.caster_hash, self.inherited = host_hash, caster_hash, False
            case events.HostClaimed(player):
                self._add(player)
            case events.HostRevoked(holder):
                self.hosts.discard(holder)
                if holder == self.owner:
                    self.owner, self.inherited = None, False
            case events.Seated(seat, host=True) | events.Promoted(seat):
                self.hosts.add(seats[seat].holder)
            case events.Claimed(seat, player) if player and seat in self.hosts:
                self.hosts.remove(seat)
                if not seats[seat].personal:  # Or the rights would outlive that link.
                    self._add(player)
            case events.Reissued(seat, renewed=False):
                self.hosts.discard(seat)
            case events.Unseated(seat, "removed") if not self.is_owner(seats.former[seat]):
                self.hosts.discard(seats.former[seat].holder)

    def _add(self, player: str) -> None:
        self.hosts.add(player)
        if self.inherited:
            self.owner = self.owner or player
