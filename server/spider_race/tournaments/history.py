"""What a tournament format is given, and what it answers."""

from msgspec import Struct

from spider_protocol.models import Result
from spider_protocol.tournament import Match, Standing


class Entrant(Struct, frozen=True):
    id: str
    name: str


class Played(Struct, frozen=True):
    """A round. Voiding it takes it out of the history."""

    race: int
    results: tuple[Result, ...]


class Awarded(Struct, frozen=True):
    """The organiser gave a player their open match, or the one that they have just lost."""

    player: str


class Adjusted(Struct, frozen=True):
    player: str
    points: float


class Withdrew(Struct, frozen=True):
    """An entrant plays no further round. One who was disqualified also places last."""

    player: str
    disqualified: bool


Entry = Played | Awarded | Adjusted | Withdrew


class Outlook(Struct, frozen=True, kw_only=True):
    """Where a tournament stands, and what comes next."""

    finished: bool
    stage: str
    """``series`` or ``knockout``: the stage of the next round, or of the last."""
    standings: tuple[Standing, ...]
    bracket: tuple[Match, ...] = ()
    racers: tuple[str, ...] = ()
    """Everyone with something to play for in the next round."""
    pairs: tuple[tuple[str, str], ...] = ()
    """The matches that the next round is for, in a knockout."""
    awardable: frozenset[str] = frozenset()
    """The players for whom `Awarded` would change something."""
