"""Who has a seat, and who had one."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from itertools import chain

from spider_protocol.errors import Code
from spider_race.facts import events
from spider_race.rooms.secrets import hashed
from spider_race.words import Refusal


@dataclass(slots=True)
class Seat:
    id: str
    name: str
    token_hash: bytes
    host: bool
    bot: events.Bot | None
    ours: bool
    """A bot that the server itself plays."""
    enrolled: bool
    link: int = 0
    """How often its token has been replaced."""
    ready_since: int | None = None
    named_by_host: bool = False
    owner: str | None = None
    """Whose player key takes it. This is never shown."""
    owner_token_hash: bytes = b""
    lost: str | None = None
    """``left``, ``removed`` or ``reused``, once it is given up."""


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
        return next(
            (s for s in self._ever() if token_hash in (s.token_hash, s.owner_token_hash)), None
        )

    def of(self, owners: Container[str]) -> Seat | None:
        """Return a player's seat, or the one that they last lost."""
        return next((seat for seat in self._ever() if seat.owner and seat.owner in owners), None)

    def _ever(self) -> Iterator[Seat]:
        return chain(self.held.values(), reversed(self.former.values()))

    def apply(self, event: events.RoomEvent) -> None:
        match event:
            case events.Seated(player, name, token_hash, host, bot, ours, enrolled):
                seat = self.held[player] = Seat(player, name, token_hash, host, bot, ours, enrolled)
                seat.named_by_host = enrolled
                if was := self.former.pop(player, None):
                    seat.link = was.link + (was.token_hash != token_hash)
                    seat.owner, seat.owner_token_hash = was.owner, was.owner_token_hash
            case events.Unseated(player, how):
                seat = self.former[player] = self.held.pop(player)
                seat.lost = how or "reused"
            case events.Renamed(player, name, bot, by_host):
                seat = self.held[player]
                seat.name, seat.bot = name, bot
                seat.named_by_host |= by_host
            case events.Claimed(player, owner, token_hash):
                self.held[player].owner, self.held[player].owner_token_hash = owner, token_hash
            case events.Promoted(player):
                self.held[player].host = True
            case events.Reissued(player, token_hash, by_holder):
                seat = self.held[player]
                seat.token_hash, seat.link = token_hash, seat.link + 1
                seat.host &= by_holder
            case events.Readied(player, ready, at):
                self.held[player].ready_since = at if ready else None
            case events.RaceOpened():
                for seat in self:
                    seat.ready_since = None
