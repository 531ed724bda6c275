"""What the standings of every format share."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from spider_protocol.tournament import Standing
from spider_race.formats.history import Entry, Reinstated, Withdrew

Key = tuple[float, ...]


def departures(history: Iterable[Entry]) -> dict[str, str]:
    """Return the status of each entrant who is gone, in the order in which they went."""
    gone: dict[str, str] = {}
    for entry in history:
        if isinstance(entry, Withdrew) and (entry.disqualified or entry.player not in gone):
            gone[entry.player] = "disqualified" if entry.disqualified else "withdrawn"
        elif isinstance(entry, Reinstated):
            gone.pop(entry.player, None)
    return gone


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
