"""What a tournament format is given, and what it answers."""

from collections.abc import Sequence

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
    match_ranks: tuple[int, ...]
    """For each result: of two opponents, the one with the lower number took the race."""


class Awarded(Struct, frozen=True):
    """The organiser gave a player their open match, or the one that they have just lost."""

    player: str


class Adjusted(Struct, frozen=True):
    """The organiser added to an entrant's series points, or took from them."""

    player: str
    points: float
    between_rounds: bool = False
    """With no countdown or race under way, it may still change who makes a series' cut."""


class Withdrew(Struct, frozen=True):
    """An entrant plays no further round. One who was disqualified also places last."""

    player: str
    disqualified: bool
    between_rounds: bool = False
    """As in `Adjusted`."""
    forfeits: bool = False
    """Whether they also lose a title or a walkover."""


class Reinstated(Struct, frozen=True):
    """An entrant's withdrawal or disqualification was taken back."""

    player: str
    between_rounds: bool = False
    """As in `Adjusted`."""


Entry = Played | Awarded | Adjusted | Withdrew | Reinstated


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


def without_latest_round(history: Sequence[Entry]) -> list[Entry]:
    """Void the latest round, with the awards made since: their matches came of its results."""
    latest = max(i for i, entry in enumerate(history) if isinstance(entry, Played))
    since = history[latest + 1 :]
    return [*history[:latest], *(entry for entry in since if not isinstance(entry, Awarded))]


def as_if_never_out(history: Sequence[Entry]) -> list[Entry]:
    """Drop the withdrawals that were taken back, and the races that they cut short for a player."""
    kept: list[Entry] = []
    back: set[str] = set()
    for entry in reversed(history):
        match entry:
            case Reinstated(player):
                back.add(player)
            case Withdrew(player) if player in back:
                pass
            case Played(race, results, ranks) if back:
                stand = [
                    n for n, r in enumerate(results) if r.state != "removed" or r.id not in back
                ]
                kept.append(
                    Played(race, tuple(results[n] for n in stand), tuple(ranks[n] for n in stand))
                )
            case _:
                kept.append(entry)
    return kept[::-1]
