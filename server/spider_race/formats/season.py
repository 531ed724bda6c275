"""What a race of a plain room, or a tournament's whole event, adds to the room's table."""

from collections import Counter
from collections.abc import Container, Iterable
from typing import NamedTuple

from spider_race.ledger import Score


class Placing(NamedTuple):
    seat: str
    place: int
    took_part: bool
    """False for one who never raced, or who was disqualified or removed."""
    won: bool
    placed: bool = True
    """False for one whom a rival stopped. They earn only the point for taking part."""
    solved: bool = False
    honoured: bool = False
    hints: int = 0


class Contest(NamedTuple):
    number: int
    """The number of its first race."""
    placings: list[Placing]
    """Empty while the race or the event does not count."""

    def scores(self, bots: Container[str]) -> tuple[Score, ...]:
        people = [placing for placing in self.placings if placing.seat not in bots]
        worth = against_the_field(placing.place for placing in people if placing.placed)
        return tuple(
            Score(seat, 1 + (worth[place] if placed else 0), True, won, solved, honoured, hints)
            if took_part
            else Score(seat, 0, False, False)
            for seat, place, took_part, won, placed, solved, honoured, hints in people
        )


def against_the_field(places: Iterable[int]) -> dict[int, float]:
    """Give each place one point for each player placed below, and a half for each placed level."""
    sharing = Counter(places)
    worth, below = {}, sharing.total()
    for place in sorted(sharing):
        below -= sharing[place]
        worth[place] = below + (sharing[place] - 1) / 2
    return worth
