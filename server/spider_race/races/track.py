"""Where a room runs its races, one after another: the phase, the countdown and the latest race."""

from dataclasses import dataclass, field
from enum import StrEnum

from spider_protocol.errors import Code
from spider_race import facts
from spider_race.races.race import AwayAt, Race, Racer
from spider_race.words import Refusal


class Phase(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RACING = "racing"
    RESULTS = "results"


@dataclass(slots=True)
class Track:
    away_at: AwayAt = field(compare=False)
    phase: Phase = Phase.LOBBY
    countdown_until: int | None = None
    untimed: bool = False
    """What the countdown's `start` asked for."""
    number: int = 0
    """Of the current or latest race."""
    race: Race | None = None
    """That race, if its stream has been applied."""
    _before_countdown: Phase = Phase.LOBBY

    @property
    def running(self) -> Race | None:
        return self.race if self.phase is Phase.RACING else None

    @property
    def between_races(self) -> bool:
        return self.phase in (Phase.LOBBY, Phase.RESULTS)

    def racer(self, seat: str) -> Racer | None:
        """Return a seat's part in the running race, if there is one and it has a lane."""
        return race.racers.get(seat) if (race := self.running) else None

    def require_between_races(self) -> None:
        if not self.between_races:
            raise Refusal(Code.NOT_NOW, "wait_for_the_end")

    def require_number(self, number: int | None) -> None:
        """Refuse a request that names another race than the current one."""
        if number is not None and number != self.number:
            raise Refusal(Code.WRONG_RACE, "wrong_race")

    def require_running(self, number: int | None) -> Race:
        self.require_number(number)
        if race := self.running:
            return race
        raise Refusal(Code.NOT_RACING, "no_race")

    def apply(self, fact: facts.RoomFact | facts.RaceFact) -> None:
        match fact:
            case facts.RaceDealt():
                self.race = Race(self.number, fact, self.away_at)
            case facts.RaceFact() if self.race:
                self.race.apply(fact)
            case facts.CountdownSet(until, untimed):
                self.countdown_until, self.untimed = until, untimed
                self.phase = self._before_countdown if until is None else Phase.COUNTDOWN
            case facts.RaceOpened(number):
                self.phase, self.number = Phase.RACING, number
                self.race = self.countdown_until = None
            case facts.EventOpened():
                self.phase = self._before_countdown = Phase.LOBBY
            case facts.RaceClosed():
                self.phase = self._before_countdown = Phase.RESULTS
