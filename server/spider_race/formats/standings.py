"""What the standings of every format share."""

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
