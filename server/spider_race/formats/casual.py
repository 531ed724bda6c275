"""A plain room: whoever is there races, for a tally of wins. A daily room repeats by itself."""

from collections.abc import Collection
from dataclasses import dataclass, field
from random import Random

from msgspec.structs import replace

from spider_protocol.errors import Code
from spider_protocol.tournament import Standing
from spider_race import facts
from spider_race.days import DAY, midnight_after
from spider_race.facts import Fact
from spider_race.formats.base import Format, Lineup
from spider_race.formats.standings import ranked
from spider_race.formats.usual import Usuals, timed
from spider_race.races.race import Race
from spider_race.words import Refusal

REST_AFTER = 7
"""Races in a row that no person began, after which a room stops repeating until one comes."""
SHORTEST_FIRST_DAY = 12 * 3_600_000


@dataclass
class Casual(Format):
    players_may_start = True
    spectators_may_cheer = True
    reuses_seats = True
    places_absentees = False
    reopens_after_outage = False

    unplayed: int = 0
    follows_on: bool = False
    """Whether the next race opens because the last one ended, and not because someone came."""
    usuals: Usuals = field(default_factory=Usuals)

    def apply(self, fact: facts.RoomFact) -> None:
        super().apply(fact)
        self.usuals.apply(fact)
        match fact:
            case facts.RaceOpened() if not self.follows_on:
                self.unplayed = 0
            case facts.RaceClosed(played=played):
                self.unplayed = 0 if played else self.unplayed + 1
                self.follows_on = self.settings.repeat and not self._rests

    @property
    def _rests(self) -> bool:
        return self.settings.repeat and self.unplayed >= REST_AFTER

    def due(self, now: int, chance: Random) -> list[Fact]:
        return [facts.CountdownSet(now)] if self.follows_on and self.track.between_races else []

    def arriving(self) -> list[Fact]:
        return [facts.CountdownSet(0)] if self._rests and self.track.between_races else []

    def lineup(self, present: Collection[str]) -> Lineup:
        if self.settings.clock == "own":
            return Lineup(())  # Each gets a lane when they begin.
        if not present:
            raise Refusal(Code.NOT_NOW, "nobody_here")
        return Lineup([player for player in self.seated if player in present])

    def closes_at(self, now: int) -> int:
        days, odd_seconds = divmod(self.settings.window, DAY)
        if odd_seconds or not self.settings.repeat:
            return super().closes_at(now)
        closes = midnight_after(now, days, self.settings.zone)
        if self.follows_on or closes - now >= SHORTEST_FIRST_DAY:
            return closes
        return midnight_after(now, days + 1, self.settings.zone)

    def may_enter(self, race: Race, player: str) -> bool:
        return True

    def awaits_newcomers(self, race: Race) -> bool:
        return True

    def _annotated(self, race: Race, ended: facts.Ended) -> facts.Ended:
        results = (replace(r, usual_ms=self.usuals.of(r.id, race.settings)) for r in ended.results)
        return replace(ended, results=tuple(results))

    def _scored(self, race: Race, ended: facts.Ended, now: int) -> list[Fact]:
        # Bots alone would keep a room repeating for ever.
        played = any(not (result.bot and race.settings.repeat) for result in ended.results)
        racers = tuple(result.id for result in ended.results)
        closed = facts.RaceClosed(race.number, ended.winners, played=played, racers=racers)
        return [*timed(race.number, race.deal, ended), closed]

    @property
    def kind(self) -> str:
        if self.settings.clock == "shared":
            return "race"
        return "daily deal" if self.settings.repeat and self.settings.window == DAY else "challenge"

    def standings(self) -> tuple[bool, tuple[Standing, ...]]:
        lines = (
            Standing(id=player, name=name, place=0, points=self.wins[player], seed=seed)
            for seed, (player, name) in enumerate(self.seated.items(), start=1)
        )
        return False, ranked(lines, lambda line: (-line.points,))
