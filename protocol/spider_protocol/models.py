"""The values that messages and records are made of.

Where a server may add states later, the field is plain ``str`` and its docstring lists today's.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Suits = Literal[1, 2, 4]
Level = Literal["easy", "medium", "hard", "match"]
TournamentFormat = Literal["series", "knockout"]
"""Today's. A tournament's ``stage`` is one of these too: the format that it has come to."""
ColumnIndex = Annotated[int, Meta(ge=0, le=9)]
MovedOn = tuple[tuple[int, int], ...]
Stocks = tuple[tuple[int, int], ...]


class Settings(Struct, frozen=True, kw_only=True):
    """A room's rules. A chosen ``seed`` or ``cards`` is never among them."""

    suits: Suits = 1
    """Suits in the deck."""
    layout: Literal[54, 50] = 54
    """Cards on the table at the start."""
    undo: Literal["free", "safe", "off"] = "free"
    """``safe`` cannot take back an action that showed a card. Tournaments default to ``safe``."""
    watch: Literal["live", "progress"] = "progress"
    """``live`` shows spectators every board, which a racer could read in another window."""
    rank_by: Literal["time", "score"] = "time"
    """What orders the finishers."""
    target_runs: Annotated[int, Meta(ge=1, le=8)] = 8
    """Runs that finish the race."""
    time_limit: Annotated[int, Meta(ge=1, le=86_400)] = 1200
    """Seconds that a race may last."""
    grace: Annotated[int, Meta(ge=0, le=86_400)] = 180
    """Seconds left to the others after the first finish; 0 for no cut, as in tournaments."""
    countdown: Annotated[int, Meta(ge=0, le=60)] = 5
    """Seconds from ``start`` to the deal."""
    hints: bool = True
    """Whether players may ask for hints. Tournaments default to false."""
    title: str = ""
    """A name for the room or the event."""
    format: str = "race"
    """``race``, or the tournaments ``series`` and ``knockout``. Fixed once a race has started."""
    rounds: Annotated[int, Meta(ge=1, le=50)] = 3
    """Races in a series."""
    cut: Annotated[int, Meta(ge=0, le=256)] = 0
    """How many of a series' leaders go on to a knockout; 0 for none."""
    best_of: Literal[1, 3, 5] = 1
    """Races in a knockout match."""
    round_suits: Annotated[tuple[Suits, ...], Meta(max_length=100)] = ()
    """Suits in a tournament's first rounds, in order; later rounds use ``suits``."""
    round_break: Annotated[int, Meta(ge=0, le=86_400)] = 0
    """Seconds after which the next round starts by itself; 0 leaves it to the host."""
    entry: Literal["link", "roster"] = "link"
    """With ``roster`` only personal links take a seat."""
    clock: Literal["shared", "own"] = "shared"
    """With ``own``, each player sends ``begin`` when they like, and ``time_limit`` defaults to an
    hour."""
    window: Annotated[int, Meta(ge=1, le=2_592_000)] = 86_400
    """Seconds in which own-clock attempts may begin."""
    repeat: bool = False
    """Whether a plain own-clock room opens its next race when one ends."""
    zone: str = "UTC"
    """The IANA time zone in which the room's days and months turn."""
    rush: bool = False
    """Whether a race is [a rush](#the-rush): as many runs as one can, over deal after deal.
    ``time_limit`` then defaults to 600."""


class Column(Struct, frozen=True):
    """What can be seen of one column."""

    index: int
    """0 to 9, from the left."""
    down: int
    """Face-down cards."""
    up: tuple[str, ...]
    """Face-up cards, top card last, each a rank of ``A23456789TJQK`` and a suit of ``SHDC``."""


class Board(Struct, frozen=True):
    """What can be seen of one player's game."""

    columns: tuple[Column, ...]
    """All ten."""
    stock: int
    """Cards left to deal."""
    runs: int
    """Runs completed in this deal."""
    moves: int
    """Actions so far, of every kind."""
    score: int
    """500, less 1 an action, plus 100 a run."""
    completed: str = ""
    """The suit of each completed run, in order, such as ``"SH"``."""
    can_undo: bool = False
    """Whether an ``undo`` would be accepted."""


class Best(Struct, frozen=True):
    """The best position that a player has reached."""

    runs: int
    """Runs completed."""
    down: int
    """Face-down cards in the columns."""
    ms: int
    """Race time at which it was first reached; 0 for the opening position."""


class PlayerProgress(Struct, frozen=True):
    """One racer's counters, which everyone may see."""

    id: str
    """The player."""
    runs: int
    """Runs completed. In a rush, these and all other runs but a board's are totals."""
    down: int
    """Face-down cards in the columns."""
    moves: int
    """Actions so far."""
    score: int
    """The score now."""
    state: str
    """``playing``, ``away``, ``finished``, ``resigned``, ``stuck``, ``no_show`` or ``removed``; on
    their own clock also ``waiting`` (for their deal) and ``timed_out``."""
    best: Best
    """The position that would count if the race ended now."""
    splits: tuple[int, ...] = ()
    """Race time at which the player first had one run, two runs, and so on."""
    rank: int = 0
    """Orders the racers as they would place now: lower is better, and equals share a place."""
    start: int | None = 0
    """The race time at which their own clock reads 0; nil until they begin."""
    done_ms: int | None = None
    """As in a result."""
    stock: int = 0
    """Cards left to deal."""
    moved_on: MovedOn = ()
    """As in a result. They are on the deal after these."""
    hints: int = 0
    """Hints used, once they are done; 0 until then."""


class Ghost(Struct, frozen=True):
    """How a racer got on, to show beside someone who plays the same deal at another time."""

    id: str
    """A rival in this race; or one of a past race, who is in no result."""
    name: str
    """Their name."""
    marks: tuple[tuple[int, int, int, int], ...]
    """Each best position, from the opening on: its time, runs, face-down cards and ``rank``.
    After ``MAX_MARKS``, some that came close together are left out."""
    bot: str | None = None
    """A bot's level, or ``program``; nil for a person."""
    moved_on: MovedOn = ()
    """As in a result."""
    stocks: Stocks = ()
    """The cards left to deal, from the opening on: the time of each change, and their number.
    After ``MAX_MARKS``, the briefest are left out. Empty if a past racer came without them."""


class Result(Struct, frozen=True):
    """How one player did in a race."""

    id: str
    """The player."""
    name: str
    """Their name."""
    place: int
    """From 1. Players who are level share a place."""
    state: str
    """Their state at the end, as in ``progress``."""
    runs: int
    """Runs in their last position."""
    moves: int
    """Actions made."""
    score: int
    """Score of their last position."""
    best: Best
    """The position that counted. For a finisher, its ``ms`` is the finishing time."""
    done_ms: int | None = None
    """Race time at which they finished or dropped out; nil if they were still in."""
    hints: int = 0
    """Hints used."""
    bot: str | None = None
    """A bot's level, or ``program``; nil for a person."""
    too_fast: bool = False
    """Whether the actions came at a pace that no person could keep."""
    moved_on: MovedOn = ()
    """In a rush, each deal that they left: the time of the ``next``, and the runs kept."""
    usual_ms: int | None = None
    """Their [usual time](#usual-times) before this race; nil until they have one."""
    entered_ms: int = 0
    """Race time at which they joined a live rush that was under way."""


class Member(Struct, frozen=True):
    """Someone with a seat in the room."""

    id: str
    """Stays the same for as long as they hold the seat."""
    name: str
    """Unique in the room: the server adds a number to a duplicate."""
    connected: bool
    """Whether a socket holds the seat now."""
    ready: bool
    """Their ready mark. Each race clears it."""
    host: bool
    """Whether they may run the room."""
    muted: bool
    """Whether the host has barred them from the chat."""
    wins: int
    """Races won in this room."""
    bot: str | None
    """A bot's level, or ``program``; nil for a person."""
    link: int = 0
    """The ``number`` of the personal link that takes this seat."""
    may_begin: bool = False
    """Whether ``begin`` would be accepted from them."""
    owner: bool = False
    """Whether the room is theirs, so that they cannot be removed."""
    usual_ms: int | None = None
    """Their [usual time](#usual-times) for the rules in ``room.settings``."""
    built_in: bool = False
    """Whether it is one of the server's own bots."""


class RoomState(Struct, frozen=True):
    """The room's phase, rules and clock. Instants are Unix milliseconds on the server's clock."""

    code: str
    """The room's code."""
    phase: str
    """``lobby``, ``countdown``, ``racing`` or ``results``."""
    race: int
    """The current or latest race, from 1; 0 before the first."""
    settings: Settings
    """The rules of the running race, or else of the next."""
    chosen: bool
    """Whether the host chose the deal of the running race, or else of the next."""
    locked: bool
    """Whether new players are kept out."""
    deputy: str | None
    """The player who may ``start`` while the host is gone."""
    starts_at: int | None
    """When the countdown ends; in a race, the instant of race time 0. A restart moves it."""
    ends_at: int | None
    """In a race, when the time limit or the grace period runs out, or the window closes."""
    commitment: str | None
    """The commitment to the deal of the current or latest race."""
    starters: tuple[str, ...] = ()
    """The players who may ``start`` although they are not hosts."""
    idle_at: int | None = None
    """In a race, when a racer who has made no action becomes ``away``."""
    settled: bool = False
    """In a race, whether first place can no longer change, so that ``end`` takes no win away."""
    chat_closed: bool = False
    """Whether spectators are kept out of the chat."""
    chat_closed_to_all: bool = False
    """Whether the players are too, so that only hosts may speak."""
    next_settings: Settings | None = None
    """In a ``repeat`` room, the rules of the next race if the host has changed them."""
    removed: tuple[tuple[str, str], ...] = ()
    """The ids and names of the latest players to be removed, whom ``reinstate`` lets back."""
    casters: int = 0
    """How many sockets see every board by the caster's key."""
    caster_looked: bool = False
    """In a race, whether one has done so at any time since the deal."""
    muted: tuple[str, ...] = ()
    """The ids of the spectators whom the host has muted."""
    key_numbers: tuple[int, int] = (0, 0)
    """How often the host's key and the caster's have been replaced."""
    ghosts: int = 0
    """How many ghosts come with the deal that is chosen for the next race."""
    former_names: tuple[str, ...] = ()
    """The names under which a roster entered those who were later renamed or lost their seat."""
    heat: str | None = None
    """In a room of today's deal, its day. Such a room has one seat, and no host, chat or caster."""
    solo: str | None = None
    """In a [solo race](#solo-races), its one person, who may ``pause`` it."""
    paused_ms: int | None = None
    """While the race is paused, the race time at which it stands."""
    untimed: bool = False
    """Whether the limits wait for a solo racer, so that the race does not end at ``ends_at``."""
    awaited: bool = False
    """In a paused race, whether another player waits, so that a long pause will end it."""


class ChatLine(Struct, frozen=True):
    """One line of chat."""

    at: int
    """When it was said."""
    sender: str
    """The id of who said it."""
    name: str
    """Their name."""
    role: str
    """``player``, ``spectator``, ``host``, or ``announcement`` for the host's ``announce``."""
    text: str
    """Plain text, never markup."""


class Link(Struct, frozen=True):
    """An entrant's token. Their personal link is the room's URL with ``#token=`` and the token."""

    id: str
    """The entrant."""
    name: str
    """Their name."""
    token: str
    """Takes their seat. The server keeps only a hash, so it is told once."""
    number: int = 0
    """How many links this seat had before. The link works while it equals the member's ``link``."""
