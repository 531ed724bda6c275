"""Who has a seat."""

from collections.abc import Iterator
from dataclasses import dataclass

from spider_protocol.errors import Code, Refused
from spider_protocol.models import Level
from spider_race.rooms import events
from spider_race.rooms.secrets import hashed
from spider_race.text import likeness


@dataclass(slots=True)
class Seat:
    id: str
    name: str
    token_hash: bytes
    host: bool
    bot: Level | None
    resident: bool
    likeness: str
    ready: bool = False
    muted: bool = False
    wins: int = 0


@dataclass(slots=True)
class Roster:
    seats: dict[str, Seat]
    """By id, in order of arrival."""

    def __iter__(self) -> Iterator[Seat]:
        return iter(self.seats.values())

    def __len__(self) -> int:
        return len(self.seats)

    def seat(self, player: str) -> Seat:
        if player not in self.seats:
            raise Refused(Code.NO_SUCH_PLAYER, "That player is not in this room.")
        return self.seats[player]

    def holder(self, token: str) -> Seat | None:
        token_hash = hashed(token)
        return next((seat for seat in self if seat.token_hash == token_hash), None)

    def taken_names(self) -> set[str]:
        return {seat.likeness for seat in self}

    def apply(self, event: events.RoomEvent) -> None:
        match event:
            case events.Seated(player, name, token_hash, host, bot, resident):
                seat = Seat(player, name, token_hash, host, bot, resident, likeness(name))
                self.seats[player] = seat
            case events.Unseated(player):
                del self.seats[player]
            case events.Promoted(player):
                self.seats[player].host = True
            case events.Reissued(player, token_hash):
                self.seats[player].token_hash = token_hash
                self.seats[player].host = False
            case events.Readied(player, ready):
                self.seats[player].ready = ready
            case events.Muted(player, muted):
                self.seats[player].muted = muted
            case events.RaceOpened():
                for seat in self:
                    seat.ready = False
            case events.RaceClosed(winners=winners):
                for player in self.seats.keys() & winners:
                    self.seats[player].wins += 1
