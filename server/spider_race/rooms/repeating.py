"""A room that repeats opens its next race when one ends, until nobody plays any more."""

from dataclasses import dataclass

from spider_protocol.models import Settings
from spider_race import facts
from spider_race.days import DAY, midnight_after
from spider_race.races.track import Track

REST_AFTER = 7
"""Races in a row that no person began, after which a room stops repeating until one comes."""
SHORTEST_FIRST_DAY = 12 * 3_600_000


@dataclass(slots=True)
class Repeats:
    unplayed: int = 0
    follows_on: bool = False
    """Whether the next race opens because the last one ended, and not because someone came."""

    def apply(self, fact: facts.RoomFact, settings: Settings) -> None:
        match fact:
            case facts.RaceOpened() if not self.follows_on:
                self.unplayed = 0
            case facts.RaceClosed(played=played):
                self.unplayed = 0 if played else self.unplayed + 1
                self.follows_on = settings.repeat and self.unplayed < REST_AFTER

    def waking(self, settings: Settings, track: Track) -> list[facts.Fact]:
        """Return what sets a resting room going again, when a player joins."""
        rests = settings.repeat and self.unplayed >= REST_AFTER and track.between_races
        return [facts.CountdownSet(0)] if rests else []

    def closes_at(self, settings: Settings, now: int) -> int:
        """Return the end of the window of a race that opens now; 0 for a live one."""
        if settings.clock != "own":
            return 0
        days, odd_seconds = divmod(settings.window, DAY)
        if odd_seconds or not settings.repeat:
            return now + settings.window * 1000
        closes = midnight_after(now, days, settings.zone)
        if self.follows_on or closes - now >= SHORTEST_FIRST_DAY:
            return closes
        return midnight_after(now, days + 1, settings.zone)
