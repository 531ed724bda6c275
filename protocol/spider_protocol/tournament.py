"""What everyone may see of a tournament."""

from typing import Any

from msgspec import Struct, field


class Standing(Struct, frozen=True, kw_only=True):
    """One entrant's line in the standings."""

    id: str
    """The entrant."""
    name: str
    """Their name."""
    place: int
    """From 1. Entrants who are level share a place."""
    points: float
    """Series points, with adjustments; in a pure knockout, matches won."""
    seed: int
    """Their seeding, from 1."""
    rounds: tuple[float | None, ...] = ()
    """Points in each round of the series; nil for one that they were not entered in."""
    adjustment: float = 0
    """Points that the host added or took."""
    finishes: int = 0
    """Series races finished: the first tie-break."""
    runs: int = 0
    """Total runs in the series: the second."""
    ms: int = 0
    """Total time of the series races finished: the third."""
    tiebreak: str | None = None
    """What parted them from a neighbour on equal points: ``finishes``, ``runs``, ``time`` or
    ``seeding``."""
    status: str = "racing"
    """What is next for them: ``racing``, ``bye``, ``waiting`` (their match is won), ``out``,
    ``done``, ``withdrawn`` or ``disqualified``."""
    opponent: str | None = None
    """Their opponent in the running or next race of a knockout."""
    may: tuple[str, ...] = ()
    """The rulings about them that would be accepted now, by the request's ``type``."""
    absent: bool = False
    """Whether they are placed below all who have raced, for not having done so."""
    hints: int = 0
    """Hints taken in the rounds that count, of the series and the knockout alike."""


class Match(Struct, frozen=True, kw_only=True):
    """One match of a bracket. Its winner goes to slot ``slot // 2`` of the next stage."""

    stage: int
    """The bracket's column, from 0."""
    slot: int
    """Its row in that column, from 0."""
    players: tuple[str | None, str | None]
    """Nil where the player is not known yet, or for a bye."""
    wins: tuple[int, int] = (0, 0)
    """Races won by each."""
    winner: str | None = None
    """Nil until it is decided, and if disqualifications left nobody to win it."""
    decided_by: str | None = None
    """``play``, ``bye``, ``award``, ``walkover`` or ``disqualification``; nil while it is open."""
    races: tuple[int, ...] = ()
    """The races in which it was played."""


class Round(Struct, frozen=True, kw_only=True):
    """A round that has been played."""

    race: int
    """Its race, for the record and the replay."""
    number: int
    """From 1. A round that is played again keeps its number."""
    stage: str
    """``series`` or ``knockout``."""
    suits: int
    """Suits in its deal."""
    voided: bool = False
    """Whether the host struck it out."""
    too_fast: tuple[str, ...] = ()
    """The people whose result in it is ``too_fast``."""


class LogEntry(Struct, frozen=True):
    """An act of the organiser."""

    at: int
    """When."""
    text: str
    """What, in a sentence, with the reason given."""
    key: str = ""
    """Names the sentence, as in ``error``."""
    args: dict[str, Any] = field(default_factory=dict)
    """What goes in it. A ``reason`` follows the sentence."""


class TournamentState(Struct, frozen=True, kw_only=True):
    """A whole tournament."""

    finished: bool
    """Whether the last round has been played."""
    drawn: bool
    """Whether the seeding is settled."""
    stage: str
    """``series`` or ``knockout``: the stage of the running or next round."""
    round: int
    """The number of the running or next round; once finished, of the last."""
    next_at: int | None
    """When the next round's countdown begins by itself; nil if the host starts it."""
    held: bool
    """Whether the host is holding the next round back."""
    standings: tuple[Standing, ...]
    """Best first; before the first round, in seeding order."""
    bracket: tuple[Match, ...]
    """Every match of the knockout; empty until there is one."""
    rounds: tuple[Round, ...]
    """The rounds played, oldest first."""
    log: tuple[LogEntry, ...]
    """The organiser's acts, oldest first."""
    announcement: str | None = None
    """The organiser's latest announcement, until it is taken down."""
    last_round: bool = False
    """Whether the running round is the last that a newcomer could have raced in."""
    undrawn: int = 0
    """How many entrants, at the end of the seeding, are still to be drawn."""
    event: int = 1
    """Which of the room's events this is, from 1."""
    planned_rounds: int | None = None
    """The ``rounds`` of a series that was ended early, for as long as they can be restored."""
