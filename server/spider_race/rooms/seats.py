"""Who has a seat, and who had one."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from spider_protocol.errors import Code
from spider_protocol.models import Level
from spider_race.facts import events
from spider_race.rooms.secrets import hashed
from spider_race.words import Refusal


@dataclass(slots=True)
class Seat:
    id: str
    name: str
    token_hash: bytes
    host: bool
    bot: Level | None
    ours: bool
    """A bot that the server itself plays."""
    link: int = 0
    """How often its token has been replaced."""
    ready_since: int | None = None
    lost: str | None = None
    """``left`` or ``removed``, once it is given up."""


@dataclass(slots=True)
class Seats:
    held: dict[str, Seat] = field(default_factory=dict)
    """By id, in order of arrival."""
    former: dict[str, Seat] = field(default_factory=dict)

    def __iter__(self) -> Iterator[Seat]:
        return iter(self.held.values())

    def __len__(self) -> int:
        return len(self.held)

    def __contains__(self, player: object) -> bool:
        return player in self.held

    def __getitem__(self, player: str) -> Seat:
        if player not in self.held:
            raise Refusal(Code.NO_SUCH_PLAYER, "no_such_player")
        return self.held[player]

    def by_token(self, token: str) -> Seat | None:
        """Return the seat that a token holds, or held until it was lost."""
        token_hash = hashed(token)
        seats = (*self.held.values(), *self.former.values())
        return next((seat for seat in seats if seat.token_hash == token_hash), None)

    def apply(self, event: events.RoomEvent) -> None:
        match event:
            case events.Seated(player, name, token_hash, host, bot, ours):
                self.held[player] = Seat(player, name, token_hash, host, bot, ours)
            case events.Unseated(player, how):
                seat = self.held.pop(player)
                if how:
                    seat.lost, self.former[player] = how, seat
            case events.Promoted(player):
                self.held[player].host = True
            case events.Reissued(player, token_hash):
                seat = self.held[player]
                seat.token_hash, seat.host, seat.link = token_hash, False, seat.link + 1
            case events.Readied(player, ready, at):
                self.held[player].ready_since = at if ready else None
            case events.RaceOpened():
                for seat in self:
                    seat.ready_since = None
