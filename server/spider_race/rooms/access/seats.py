"""Who has a seat, and who had one."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from itertools import chain

from spider_protocol.errors import Code
from spider_race import facts
from spider_race.rooms.access.secrets import hashed
from spider_race.words import Refusal


@dataclass(slots=True)
class Seat:
    id: str
    name: str
    token_hash: bytes
    bot: facts.Bot | None
    ours: bool
    """A bot that the server itself plays."""
    enrolled: bool
    link: int = 0
    """How often its token has been replaced."""
    ready_since: int | None = None
    named_by_host: bool = False
    owner: str | None = None
    """Whose player key takes it. This is never shown."""
    personal: bool = False
    """Its token is a link that an organiser handed out."""
    old_token: bool = False
    """It came to be owned when an owned seat still answered to its token."""
    via: facts.Via = ()
    """The keys by which it was given a new link. A first link takes it from nobody."""
    lost: str | None = None
    """``left``, ``removed``, ``reused`` or ``merged``, once it is given up."""

    @property
    def holder(self) -> str:
        """The id under which it has rights: its player's, or else its own."""
        return self.owner or self.id


@dataclass(slots=True)
class Seats:
    held: dict[str, Seat] = field(default_factory=dict)
    """By id, in order of arrival."""
    former: dict[str, Seat] = field(default_factory=dict)
    listed_as: dict[str, str] = field(default_factory=dict)
    """By id, the name on the roster of each entrant who was later renamed or lost their seat."""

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

    def knows(self, id_: str) -> bool:
        """Tell whether an id is a seat's, and not a player's or a spectator's."""
        return id_ in self.held or id_ in self.former

    def by_id(self, id_: str) -> Seat:
        """Return a seat that the room knows, held or lost."""
        return self.held.get(id_) or self.former[id_]

    def by_token(self, token: str) -> Seat | None:
        """Return the seat that a token holds, or held until it was lost."""
        token_hash = hashed(token)
        return next((seat for seat in self.ever() if seat.token_hash == token_hash), None)

    def of(self, owners: Container[str]) -> Seat | None:
        """Return a player's seat, or the one that they last lost."""
        return next((seat for seat in self.ever() if seat.owner and seat.owner in owners), None)

    def ever(self) -> Iterator[Seat]:
        return chain(self.held.values(), reversed(self.former.values()))

    def apply(self, fact: facts.RoomFact) -> None:
        if isinstance(fact, facts.Renamed | facts.Unseated) and self.held[fact.seat].enrolled:
            self.listed_as.setdefault(fact.seat, self.held[fact.seat].name)
        match fact:
            case facts.Seated(player, name, token_hash, _, bot, ours, enrolled):
                seat = self.held[player] = Seat(player, name, token_hash, bot, ours, enrolled)
                seat.named_by_host = seat.personal = enrolled
                if was := self.former.pop(player, None):
                    seat.owner, seat.named_by_host = was.owner, was.named_by_host
                    seat.via = was.via
                    seat.link = was.link + (was.token_hash != token_hash)
                    if was.token_hash == token_hash:
                        seat.personal, seat.old_token = was.personal, was.old_token
            case facts.Unseated(player, how):
                seat = self.former[player] = self.held.pop(player)
                seat.lost = how or "reused"
            case facts.Renamed(player, name, bot, by_host):
                seat = self.held[player]
                seat.name, seat.bot = name, bot
                seat.named_by_host |= by_host
            case facts.Claimed(player, owner, old_token):
                seat = self.by_id(player)
                seat.owner = owner
                seat.old_token |= bool(old_token)
            case facts.Folded(player):
                self.former[player].owner, self.former[player].lost = None, "merged"
            case facts.Reissued(player, token_hash, renewed, via):
                seat = self.by_id(player)
                seat.via = via
                seat.token_hash, seat.link, seat.personal = token_hash, seat.link + 1, not renewed
            case facts.Readied(player, ready, at):
                self.held[player].ready_since = at if ready else None
            case facts.RaceOpened():
                for seat in self:
                    seat.ready_since = None
