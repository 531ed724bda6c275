"""What the standings of every format share."""

from collections import Counter
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from spider_protocol.tournament import Standing

Key = tuple[float, ...]


def ranked(lines: Iterable[Standing], key: Callable[[Standing], Key]) -> tuple[Standing, ...]:
    """Sort by ``key``, keeping the order of equals, and number the places: 1, 2, 2, 4.

    The disqualified share the last place.
    """
    keyed = [((1,) if line.status == "disqualified" else (0, *key(line)), line) for line in lines]
    keyed.sort(key=lambda pair: pair[0])
    first_at: dict[Key, int] = {}
    return tuple(
        replace(line, place=first_at.setdefault(rank, position))
        for position, (rank, line) in enumerate(keyed, start=1)
    )


def against_the_field(places: Iterable[int]) -> dict[int, float]:
    """Give each place one point for each player placed below, and a half for each placed level."""
    sharing = Counter(places)
    worth, below = {}, sharing.total()
    for place in sorted(sharing):
        below -= sharing[place]
        worth[place] = below + (sharing[place] - 1) / 2
    return worth
