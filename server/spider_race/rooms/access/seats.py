"""Who has a seat, and who had one."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Literal

from spider_protocol.errors import Code
from spider_race import facts
from spider_race.rooms.access.secrets import Link, hashed
from spider_race.words import Refusal

Lost = Literal["left", "removed", "reused", "merged"]


@dataclass(slots=True)
class Seat:
    id: str
    name: str
    link: Link
    """A first one takes the seat from nobody, so it depends on no key."""
    bot: facts.Bot | None
    ours: bool
    """A bot that the server itself plays."""
    enrolled: bool
    ready_since: int | None = None
    named_by_host: bool = False
    owner: str | None = None
    """Whose player key takes it. This is never shown."""
    personal: bool = False
    """Its token is a link that an organiser handed out."""
    old_token: bool = False
    """It came to be owned when an owned seat still answered to its token."""
    lost: Lost | None = None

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

    def __contains__(self, id_: object) -> bool:
        return id_ in self.held

    def __getitem__(self, id_: str) -> Seat:
        if id_ not in self.held:
            raise Refusal(Code.NO_SUCH_PLAYER, "no_such_player")
        return self.held[id_]

    def knows(self, id_: str) -> bool:
        """Tell whether an id is a seat's, and not a player's or a spectator's."""
        return id_ in self.held or id_ in self.former

    def by_id(self, id_: str) -> Seat:
        """Return a seat that the room knows, held or lost."""
        return self.held.get(id_) or self.former[id_]

    def by_token(self, token: str) -> Seat | None:
        """Return the seat that a token holds, or held until it was lost."""
        token_hash = hashed(token)
        return next((seat for seat in self.ever() if seat.link.hash == token_hash), None)

    def of(self, owners: Container[str]) -> Seat | None:
        """Return a player's seat, or the one that they last lost."""
        return next((seat for seat in self.ever() if seat.owner and seat.owner in owners), None)

    def ever(self) -> Iterator[Seat]:
        return chain(self.held.values(), reversed(self.former.values()))

    def apply(self, fact: facts.RoomFact) -> None:
        if isinstance(fact, facts.Renamed | facts.Unseated) and self.held[fact.seat].enrolled:
            self.listed_as.setdefault(fact.seat, self.held[fact.seat].name)
        match fact:
            case facts.Seated(id_, name, token_hash, _, bot, ours, enrolled):
                seat = self.held[id_] = Seat(id_, name, Link(token_hash), bot, ours, enrolled)
                seat.named_by_host = seat.personal = enrolled
                if was := self.former.pop(id_, None):
                    seat.owner, seat.named_by_host = was.owner, was.named_by_host
                    seat.link = was.link.replaced(token_hash, was.link.via)
                    if seat.link == was.link:
                        seat.personal, seat.old_token = was.personal, was.old_token
            case facts.Unseated(id_, how):
                seat = self.former[id_] = self.held.pop(id_)
                seat.lost = how or "reused"
            case facts.Renamed(id_, name, bot, by_host):
                seat = self.held[id_]
                seat.name, seat.bot = name, bot
                seat.named_by_host |= by_host
            case facts.Claimed(id_, owner, old_token):
                seat = self.by_id(id_)
                seat.owner = owner
                seat.old_token |= bool(old_token)
            case facts.Folded(id_):
                self.former[id_].owner, self.former[id_].lost = None, "merged"
            case facts.Reissued(id_, token_hash, renewed, via):
                seat = self.by_id(id_)
                seat.link, seat.personal = seat.link.replaced(token_hash, via), not renewed
            case facts.Readied(id_, ready, at):
                self.held[id_].ready_since = at if ready else None
            case facts.RaceOpened():
                for seat in self:
                    seat.ready_since = None
