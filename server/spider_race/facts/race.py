"""Facts of one race, from its deal to its results."""

from spider_race.facts.base import Outcome, PastRacer, RaceFact, Stored
from spider_race.facts.rules import Rules


class Starter(Stored, frozen=True):
    id: str
    name: str
    bot: str | None
    present: bool


class RaceDealt(RaceFact, frozen=True, tag="dealt"):
    at: int
    rules: Rules
    cards: tuple[str, ...]
    seed: str | None
    salt: str
    chosen: bool
    starters: tuple[Starter, ...]
    pairs: tuple[tuple[str, str], ...] = ()
    """The knockout matches that this race is for."""
    closes_at: int = 0
    """On an own clock, the instant after which nobody may begin."""
    ghosts: tuple[PastRacer, ...] = ()
    solo: str | None = None
    """The one person in a race that keeps nobody waiting."""
    untimed: bool = False
    """Whether the limits wait for them."""


class Entered(RaceFact, frozen=True, tag="entered"):
    """A newcomer to an own-clock race or a rush gets the next lane."""

    starter: Starter
    ms: int = 0


class Began(RaceFact, frozen=True, tag="began"):
    lane: int
    start: int
    """The race time at which their countdown ends and their clock starts."""


class AttemptDealt(RaceFact, frozen=True, tag="attempt"):
    lane: int


class WindowClosed(RaceFact, frozen=True, tag="window_closed"):
    pass


class Moved(RaceFact, frozen=True, tag="m"):
    lane: int
    ms: int
    source: int
    count: int
    target: int


class StockDealt(RaceFact, frozen=True, tag="d"):
    lane: int
    ms: int


class Undid(RaceFact, frozen=True, tag="u"):
    lane: int
    ms: int


class Restarted(RaceFact, frozen=True, tag="r"):
    lane: int
    ms: int


class MovedOn(RaceFact, frozen=True, tag="n"):
    """To the next deal of a rush."""

    lane: int
    ms: int


class DroppedOut(RaceFact, frozen=True, tag="out"):
    lane: int
    ms: int
    state: str


class Readmitted(RaceFact, frozen=True, tag="readmitted"):
    """A racer's removal was taken back."""

    lane: int
    seconds: int = 0
    """Added to the grace period that their finish began."""


class Relabelled(RaceFact, frozen=True, tag="relabelled"):
    lane: int
    name: str
    bot: str | None


class Appeared(RaceFact, frozen=True, tag="appeared"):
    """An entrant who was absent at the deal has connected."""

    lane: int


class CasterLooked(RaceFact, frozen=True, tag="caster_looked"):
    pass


class Hinted(RaceFact, frozen=True, tag="hinted"):
    lane: int
    moves: int = -1
    """The board that it was for: asking again about that one is not another hint."""


class Extended(RaceFact, frozen=True, tag="extended"):
    seconds: int


class Resumed(RaceFact, frozen=True, tag="resumed"):
    """After a time without a server, race time 0 is taken to have been at ``origin``."""

    origin: int


class Paused(RaceFact, frozen=True, tag="paused"):
    ms: int
    at: int
    """The instant from which the pause's age is counted."""


class Unpaused(RaceFact, frozen=True, tag="unpaused"):
    origin: int


class Awaited(RaceFact, frozen=True, tag="awaited"):
    """Another player has come to a solo race, or all who came to wait for it have gone."""

    awaited: bool


class Ended(RaceFact, frozen=True, tag="ended"):
    ms: int
    reason: str
    counted: bool
    results: tuple[Outcome, ...]
    winners: tuple[str, ...]
    no_win: str | None
    record_format: int
    """The earliest record format whose rules give these results."""
    cut_short: tuple[str, ...] = ()
    """Those who were still playing when the race was stopped without being counted."""


Acted = Moved | StockDealt | Undid | Restarted | MovedOn
