"""What a format makes of a tournament: the standings, and who races next."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from spider_protocol.tournament import Match, Standing

Pair = tuple[str, str]
Merit = tuple[float, ...]
"""Sorts the better first."""


class Outlook(Struct, frozen=True, kw_only=True):
    finished: bool
    standings: tuple[Standing, ...]
    racers: tuple[str, ...] = ()
    """Everyone with something to play for in the next round."""
    pairs: tuple[Pair, ...] = ()
    """The matches that the next round is for. It ends once they are decided."""
    bracket: tuple[Match, ...] = ()
    awardable: frozenset[str] = frozenset()
    """Those who can be awarded the last match of the bracket that they have reached."""

    def rival_of(self, seat: str) -> str:
        """Return the other side of the match that an entrant can be awarded."""
        upper, lower = next(m.players for m in reversed(self.bracket) if seat in m.players)
        return (lower if seat == upper else upper) or ""


def ranked(lines: Iterable[Standing], merit: Callable[[Standing], Merit]) -> tuple[Standing, ...]:
    """Sort by ``merit``, keeping the order of equals, and number the places: 1, 2, 2, 4.

    The disqualified share the last place.
    """
    keyed = [((1,) if line.status == "disqualified" else (0, *merit(line)), line) for line in lines]
    keyed.sort(key=lambda pair: pair[0])
    first_at: dict[Merit, int] = {}
    return tuple(
        replace(line, place=first_at.setdefault(rank, position))
        for position, (rank, line) in enumerate(keyed, start=1)
    )
