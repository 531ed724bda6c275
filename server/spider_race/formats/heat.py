"""A heat: the room of one player's attempt at today's deal. It deals once, and ends at midnight."""

from dataclasses import dataclass, field
from random import Random

from msgspec.structs import replace

from spider_protocol.errors import Code
from spider_race import facts
from spider_race.engine import shuffle
from spider_race.facts import Fact
from spider_race.facts.copies import rules_of
from spider_race.formats.casual import Casual
from spider_race.races import ending
from spider_race.races.race import Race
from spider_race.words import Refusal


@dataclass
class Heat(Casual):
    players_may_start = False

    opened: facts.HeatOpened = field(kw_only=True)

    def check_entry(self, *, by_host: bool) -> None:
        raise Refusal(Code.ROOM_LOCKED, "heat_of_another")

    def due(self, now: int, chance: Random) -> list[Fact]:
        if self.begun:
            return []
        seed, suits, salt = self.opened.seed, self.settings.suits, chance.randbytes(32).hex()
        rules, cards = rules_of(self.settings), shuffle(seed, suits)
        return [
            facts.RaceOpened(1, suits),
            facts.RaceDealt(now, rules, cards, seed, salt, False, (), (), self.opened.closes_at),
        ]

    def reason_to_end(self, race: Race, now: int) -> str | None:
        return "window" if race.closed else None

    def closing(self, race: Race, reason: str, now: int, *, counted: bool = True) -> list[Fact]:
        """Nobody wins here: the places that matter are the day's."""
        absent, ended = ending.end(race, reason, now, (), counted=counted, absentees=False)
        ended = replace(ended, no_win="alone")
        return [*absent, ended, *self._scored(race, ended, now)]

    @property
    def kind(self) -> str:
        return "daily deal"
