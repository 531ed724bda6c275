"""A plain room: whoever is there races, for a tally of wins."""

from collections.abc import Collection
from dataclasses import dataclass

from spider_protocol.errors import Code
from spider_protocol.tournament import Standing
from spider_race.formats.base import Format, Lineup
from spider_race.formats.standings import ranked
from spider_race.words import Refusal


@dataclass
class Casual(Format):
    players_may_start = True
    reuses_seats = True

    def lineup(self, present: Collection[str]) -> Lineup:
        if not present:
            raise Refusal(Code.NOT_NOW, "nobody_here")
        return Lineup([player for player in self.seated if player in present])

    def standings(self) -> tuple[bool, tuple[Standing, ...]]:
        lines = (
            Standing(id=player, name=name, place=0, points=self.wins[player], seed=seed)
            for seed, (player, name) in enumerate(self.seated.items(), start=1)
        )
        return False, ranked(lines, lambda line: (-line.points,))
