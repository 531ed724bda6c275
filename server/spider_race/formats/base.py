"""What a room asks of its format.

A format follows the room's events, and says who races next, under which rules, and what the results
add up to. A method that returns events only decides: `apply` alone changes anything.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, NamedTuple

from spider_protocol import requests
from spider_protocol.errors import Code
from spider_protocol.models import Settings
from spider_protocol.tournament import Standing, TournamentState
from spider_race import facts
from spider_race.facts import Fact
from spider_race.facts.copies import settings_of
from spider_race.races import ending, playing
from spider_race.races.race import Race
from spider_race.races.track import Track
from spider_race.words import Key, Refusal

Cell = str | float | None


class Lineup(NamedTuple):
    racers: Sequence[str]
    pairs: tuple[tuple[str, str], ...] = ()
    """The matches that the race is for."""


@dataclass
class Format(ABC):
    defaults: ClassVar[Mapping[str, Any]] = {}
    """Settings that a room takes on with this format, unless its host gives them."""

    players_may_start: ClassVar[bool] = False
    """Whether a player may start a race in place of a host who is gone or idle."""

    spectators_may_cheer: ClassVar[bool] = False
    """Whether racers hear a spectator who sees no rival's board."""

    reuses_seats: ClassVar[bool] = False
    """Whether a full room gives a newcomer the seat of someone who is not there."""

    places_absentees: ClassVar[bool] = True
    """Whether those who never saw the cards are in a race's results."""

    reopens_after_outage: ClassVar[bool] = True
    """Whether a window that closed with no server opens again for the time that was lost."""

    track: Track = field(compare=False)
    settings: Settings = field(default_factory=Settings)
    number: int = 1
    """Which of the room's events this is."""
    seated: dict[str, str] = field(default_factory=dict)
    """Names by id, in order of arrival."""
    wins: Counter[str] = field(default_factory=Counter)
    begun: bool = False
    """Whether a race has been dealt, even one that was then voided."""

    def apply(self, fact: facts.RoomFact) -> None:
        match fact:
            case facts.Configured(rules):
                self.settings = settings_of(rules)
            case facts.Seated(player, name) | facts.Renamed(player, name):
                self.seated[player] = name
            case facts.Unseated(player):
                del self.seated[player]
            case facts.RaceOpened():
                self.begun = True
            case facts.RaceClosed(winners=winners):
                self.wins.update(winners)

    # Who is in

    @property
    def entrants(self) -> Mapping[str, str]:
        """Names by id of all who hold a place in the room, with a seat or without."""
        return self.seated

    def check_entry(self, *, by_host: bool) -> None:  # noqa: B027
        """Refuse if a newcomer may not take a seat."""

    def arriving(self) -> list[Fact]:
        """Return what else happens when a player joins."""
        return []

    def reinstating(self, player: str, name: str, reason: str, now: int) -> list[Fact]:
        """Return what else happens when the host takes a player back, or refuse."""
        return playing.readmit(self.track, player, now)

    def leaving(self, player: str, now: int, *, by_choice: bool) -> list[Fact]:
        """Return what else happens when a player's seat goes."""
        return []

    # The next race

    @property
    def next_round(self) -> int:
        return 1

    @property
    def next_at(self) -> int | None:
        """When the next race starts by itself."""
        return None

    @staticmethod
    def rules_for(settings: Settings, round_: int) -> Settings:
        return settings

    @property
    def next_rules(self) -> Settings:
        return self.rules_for(self.settings, self.next_round)

    @staticmethod
    def check(settings: Settings) -> None:
        """Refuse settings that do not go together."""
        if settings.repeat and settings.clock != "own":
            raise Refusal(
                Code.BAD_SETTING, "setting_needs", name="repeat", other="clock", value="own"
            )

    def check_change(self, new: Settings, changed: Collection[str]) -> None:
        """Refuse settings that would rewrite what has been played."""
        if self.begun and "format" in changed:
            raise Refusal(Code.BAD_SETTING, "setting_fixed", name="format")

    @abstractmethod
    def lineup(self, present: Collection[str]) -> Lineup:
        """Return who would race now, or refuse."""

    def starting(self, now: int, chance: Random) -> list[Fact]:
        """Return what must be settled before a countdown."""
        return []

    def closes_at(self, now: int) -> int:
        """Return the end of the window of an own-clock race that opens now."""
        return now + self.settings.window * 1000

    # The running race

    @abstractmethod
    def may_enter(self, race: Race, player: str) -> bool:
        """Tell whether a player who has no lane, in a race that takes latecomers, may have one."""

    @abstractmethod
    def awaits_newcomers(self, race: Race) -> bool:
        """Tell whether an own-clock race stays open although all its lanes are done."""

    def reason_to_end(self, race: Race, now: int) -> str | None:
        return ending.reason_to_end(race, now, awaits_newcomers=self.awaits_newcomers(race))

    def closing(self, race: Race, reason: str, now: int, *, counted: bool = True) -> list[Fact]:
        """Return the end of the running race."""
        absent, ended = ending.end(
            race, reason, now, self.seated, counted=counted, absentees=self.places_absentees
        )
        return [*absent, self._annotated(race, ended), *self._scored(race, ended, now)]

    def _annotated(self, race: Race, ended: facts.Ended) -> facts.Ended:
        """Add to the results what the format knows of the racers."""
        return ended

    @abstractmethod
    def _scored(self, race: Race, ended: facts.Ended, now: int) -> list[Fact]:
        """Return the race's `RaceClosed`, and what follows it."""

    def due(self, now: int, chance: Random) -> list[Fact]:
        """Return the next thing of its own that is due while no race runs."""
        return []

    def finishing(self, now: int) -> list[Fact]:
        """Return the final standings, if the event is over and they are not stored yet."""
        return []

    def deadlines(self) -> Iterable[int | None]:
        return (self.next_at,)

    # The organiser

    def require_organiser(self) -> None:
        raise Refusal(Code.NOT_NOW, "only_for_tournaments")

    def require_log_space(self, *, by_host: bool = True) -> None:  # noqa: B027
        """Refuse an act if it could not be logged."""

    def note(self, now: int, key: Key, **details: Any) -> list[Fact]:
        """Put an act in the public log, if there is one."""
        return []

    def rule(self, request: requests.Ruling, now: int, chance: Random) -> list[Fact]:
        raise Refusal(Code.NOT_NOW, "only_for_tournaments")

    def running_again(self, seeded: Sequence[str], now: int) -> list[Fact]:
        """Open the next event. Those who are not ``seeded`` are left to a draw."""
        raise Refusal(Code.NOT_NOW, "only_for_tournaments")

    # What is shown

    @property
    def kind(self) -> str:
        """What a link's preview calls the room."""
        return self.settings.format

    @abstractmethod
    def standings(self) -> tuple[bool, tuple[Standing, ...]]:
        """Return whether the event is over, and its table."""

    def view(self) -> TournamentState | None:
        return None

    def sheet(self) -> list[list[Cell]]:
        """Return the standings for a spreadsheet, headings first."""
        _, standings = self.standings()
        rows: list[list[Cell]] = [[s.place, s.name, s.points, s.id] for s in standings]
        return [["place", "name", "points", "id"], *rows]
