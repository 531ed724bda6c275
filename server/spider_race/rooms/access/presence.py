"""Who is connected. None of this is logged: a room that is loaded starts with nobody."""

from dataclasses import dataclass
from typing import NamedTuple

from spider_protocol.errors import Code
from spider_race.rooms.access.seats import Seat
from spider_race.words import Refusal

AWAY_AFTER = 60_000
DEPUTY_AFTER = 30_000


class Proof(NamedTuple):
    """What let a socket into its room, so that it can be judged again when that is revoked."""

    key: bytes | None = None
    """The hash of the host's or the caster's key."""
    holders: frozenset[str] = frozenset()
    """Its player's ids, and that of a seat whose token it has."""
    via: tuple[str, ...] = ()
    """The hash of its player's key, or of the key for which an old token stands in."""

    def opening(self, seat: Seat) -> "Proof":
        """Add a seat's token. An organiser's link gives none of the owner's rights."""
        opened = () if seat.lost else (seat.id if seat.personal else seat.holder,)
        return self._replace(holders=self.holders.union(opened))


@dataclass(slots=True, eq=False)
class Guest:
    """One socket's standing in a room."""

    id: str
    name: str
    seated: bool
    acts_as: str
    """Whose mute and sight apply: their own, or for a seat's second tab, that seat's."""
    proof: Proof
    host: bool = False
    caster: bool = False
    removed: bool = False
    """Their seat was taken from them. Their page stays to hear whether it is given back."""

    def require_host(self) -> None:
        if not self.host:
            raise Refusal(Code.FORBIDDEN, "host_only")


class Presence:
    def __init__(self, now: int) -> None:
        self.seated: dict[str, Guest] = {}
        """Longest present first."""
        self.spectators: set[Guest] = set()
        self.casters: set[Guest] = set()
        """Those of the spectators who cast, so that nobody walks a crowd to find them."""
        self.watching = 0
        """The spectators, less hosts and those who were removed."""
        self._loaded_at = now
        self._left_at: dict[str, int] = {}
        self._hosts = 0
        self._host_left_at = now

    def enter(self, guest: Guest) -> None:
        if guest.seated:
            self.seated[guest.id] = guest
            self._left_at.pop(guest.id, None)
        else:
            self.spectators.add(guest)
            if guest.caster:
                self.casters.add(guest)
            self.watching += not (guest.host or guest.removed)
        self._hosts += guest.host

    def leave(self, guest: Guest, now: int) -> None:
        if guest.seated:
            del self.seated[guest.id]
            self._left_at[guest.id] = now
        else:
            self.spectators.remove(guest)
            self.casters.discard(guest)
            self.watching -= not (guest.host or guest.removed)
        if guest.host:
            self._hosts -= 1
            self._host_left_at = now

    def shift(self, ms: int) -> None:
        """Follow a leap of the clock, which makes nobody's absence longer or shorter."""
        self._left_at = {seat: at + ms for seat, at in self._left_at.items()}
        self._loaded_at += ms
        self._host_left_at += ms

    def forget(self, seat: str) -> None:
        self._left_at.pop(seat, None)

    def away_at(self, seat: str, nap: int = 0) -> int | None:
        """Return when a disconnected seat counts as away; None if it is connected.

        One that was seen to go, unlike one not seen since the load, has ``nap`` longer.
        """
        if seat in self.seated:
            return None
        left_at = self._left_at.get(seat)
        return (self._loaded_at if left_at is None else left_at + nap) + AWAY_AFTER

    def deputy_at(self) -> int | None:
        """Return when a seat may stand in for the host; None if a host is connected."""
        return None if self._hosts else self._host_left_at + DEPUTY_AFTER
