"""Messages from the server. `Ack`, `Progress` and `TournamentChanged` travel as `changes`."""

from typing import Any

from msgspec import Struct, field

from spider_protocol.models import (
    Board,
    ChatLine,
    Ghost,
    Link,
    Member,
    PlayerProgress,
    Result,
    RoomState,
    Settings,
)
from spider_protocol.tournament import TournamentState


class _Notice(Struct, frozen=True, tag_field="type"):
    pass


class RaceEnded(_Notice, frozen=True, tag="race_ended"):
    """To all: the race is over, and its record is public."""

    race: int
    """Which race."""
    results: tuple[Result, ...]
    """Best first."""
    reason: str
    """``all_done``, ``time_limit``, ``grace``, ``window``, ``host``, ``decided``, ``voided``, or
    ``paused`` for a solo race that gave way to a waiting player."""
    ms: int
    """Race time at the end."""
    counted: bool
    """Whether it counts toward the tally of wins. A tournament scores every round not voided."""
    winners: tuple[str, ...] = ()
    """Those who earn a win."""
    no_win: str | None = None
    """Why first place earns none: ``voided``, ``host_ended``, ``no_progress``, ``alone`` (no rival
    and no finish) or ``left``."""
    settings: Settings | None = None
    """The rules that it was raced under."""
    best_against_usual: tuple[str, ...] = ()
    """Whose time was the lowest for their [usual](#usual-times). Those who are level share it."""


class Sight(_Notice, frozen=True, tag="sight"):
    """To a client, when the boards that it may ``watch`` change."""

    key: str | None = None
    """Nil if it may see every board. Otherwise it names the ``message``, as in an ``error``."""
    message: str = ""
    """Why it may not, in a sentence fit for a player."""
    only: str | None = None
    """The one racer whose board it may see all the same."""

    def shows(self, player: str) -> bool:
        return self.key is None or player == self.only


class Welcome(_Notice, frozen=True, tag="welcome"):
    """Answers ``join`` with all that the client may know. It replaces whatever it knew before."""

    you: str
    """The client's own id."""
    token: str
    """Takes the seat back in a later ``join``; a player's seat, only with their key. Keep it
    secret."""
    race: int
    """The current or latest race, or 0."""
    seq: int
    """The player's last action applied in that race, or 0."""
    board: Board | None
    """The player's whole board in that race, or nil."""
    role: str
    """``player`` or ``spectator``."""
    host: bool
    """Whether this socket may act as the host."""
    caster: bool
    """Whether this socket joined with the caster's key."""
    now: int
    """The server's clock, in Unix milliseconds."""
    room: RoomState
    """The room."""
    members: tuple[Member, ...]
    """Everyone with a seat, in order of arrival."""
    progress: tuple[PlayerProgress, ...]
    """Everyone in that race. Others' counters are as of the room's last ``progress``."""
    names: dict[str, str]
    """The names of everyone in that race, by id: a racer may have given up their seat."""
    ended: RaceEnded | None
    """That race's results, if it has ended."""
    chat: tuple[ChatLine, ...]
    """The latest lines, oldest first."""
    watching: int
    """Spectators in the room, other than hosts and removed players."""
    tournament: TournamentState | None
    """Nil in a plain room."""
    edition: int
    """Numbers this state of the tournament, for the patches that follow."""
    ghosts: tuple[Ghost, ...] = ()
    """As in ``race_started``, or during the player's attempt as in ``attempt_started``."""
    sight: Sight = Sight()
    """The boards that the client may ``watch``."""
    owner: bool = False
    """Whether this socket may send ``replace_keys`` and ``demote``, and remove a host."""


class Ack(_Notice, frozen=True, tag="ack"):
    """Answers an action that was accepted and is now stored."""

    seq: int
    """The action's ``seq``."""
    board: Board
    """The whole board after it."""


class Error(_Notice, frozen=True, omit_defaults=True, tag="error"):
    """Answers a message that was refused, or says why the socket is about to close."""

    code: str
    """A stable code."""
    message: str
    """A sentence fit for a player."""
    seq: int | None = None
    """The ``seq`` of the action that it answers."""
    request: str | None = None
    """The ``type`` of the message that it answers, if that is a known one."""
    id: int | None = None
    """The ``id`` of the message that it answers."""
    key: str | None = None
    """Names the sentence, for a client that words it in another language."""
    args: dict[str, Any] | None = None
    """The names and numbers that go in that sentence."""


class Done(_Notice, frozen=True, tag="done"):
    """Answers a request that has an ``id`` and no answer of its own, once it is stored."""

    id: int
    """The request's ``id``."""


class RaceStarted(_Notice, frozen=True, tag="race_started"):
    """To all, after the countdown and the ``room`` that gives the clock."""

    race: int
    """Which race, from 1."""
    commitment: str
    """SHA-256 of the salt and the cards, in hex."""
    board: Board | None
    """The opening board; nil for those who are not in this race, and on an own clock."""
    players: tuple[str, ...]
    """The racers' ids."""
    opening: PlayerProgress
    """The counters that every racer starts with. Its ``id`` is empty."""
    ghosts: tuple[Ghost, ...] = ()
    """Those that came with a chosen deal."""


class AttemptStarted(_Notice, frozen=True, tag="attempt_started"):
    """To a player who sent ``begin``, after their countdown, or who is let into a live rush."""

    race: int
    """Which race."""
    board: Board
    """The opening board."""
    ghosts: tuple[Ghost, ...] = ()
    """Those of ``race_started``, and every rival who has begun. ``progress`` carries them on."""


class Progress(_Notice, frozen=True, tag="progress"):
    """To all: at once for a change of ``runs`` or ``state``, else within a second."""

    players: tuple[PlayerProgress, ...]
    """Those who changed."""


class BoardShown(_Notice, frozen=True, tag="board"):
    """To those who ``watch``: a racer's board, at once and within 250 ms of their actions."""

    player: str
    """Whose."""
    board: Board
    """The whole board."""


class RoomChanged(_Notice, frozen=True, tag="room"):
    """To all: the phase, the rules or the clock changed."""

    room: RoomState
    """The room now."""


class MembersChanged(_Notice, frozen=True, tag="members"):
    """To all: seats changed."""

    members: tuple[Member, ...]
    """Those who are new or changed."""
    left: tuple[str, ...]
    """The ids of those who no longer have a seat."""


class Audience(_Notice, frozen=True, tag="audience"):
    """To all, at most every few seconds: the number of spectators changed."""

    watching: int
    """Spectators in the room, other than hosts and removed players."""


class Chat(_Notice, frozen=True, tag="chat"):
    """To those who may read it: someone said something."""

    line: ChatLine
    """What was said."""


class ChatRemoved(_Notice, frozen=True, tag="chat_removed"):
    """To those who may read it: a host has deleted a line of chat. Stop showing it."""

    line: ChatLine
    """The line, which is known by its ``at``, ``sender`` and ``text``."""


class Hint(_Notice, frozen=True, tag="hint"):
    """Answers ``ask_hint``."""

    seq: int
    """The board's ``moves`` that it was worked out for. Drop it if the board has moved on."""
    action: str
    """``move``, ``deal``, in a rush ``next``, or ``none`` if nothing useful is left."""
    reason: str
    """Why, in a few words."""
    source: int | None = field(default=None, name="from")
    """For a move, as in ``move``."""
    count: int | None = None
    """For a move, as in ``move``."""
    target: int | None = field(default=None, name="to")
    """For a move, as in ``move``."""


class Pong(_Notice, frozen=True, tag="pong"):
    """Answers ``ping``. It may overtake other answers."""

    sent: int
    """The ``ping``'s own value."""
    now: int
    """The server's clock, in Unix milliseconds."""


class TournamentChanged(_Notice, frozen=True, tag="tournament"):
    """To all: the tournament changed."""

    tournament: TournamentState | None
    """The tournament now; nil if the host made the room a plain one."""


class Links(_Notice, frozen=True, tag="links"):
    """Answers ``enrol`` and ``reissue``, to the sender alone."""

    links: tuple[Link, ...]
    """One for each entrant."""


class Keys(_Notice, frozen=True, tag="keys"):
    """To the sender alone: the room's new keys. The server keeps only their hashes."""

    host_key: str
    """The host's."""
    caster_key: str | None
    """The caster's; nil if it is unchanged."""


Notice = (
    Welcome
    | Ack
    | Error
    | Done
    | RaceStarted
    | AttemptStarted
    | Progress
    | RaceEnded
    | BoardShown
    | Sight
    | RoomChanged
    | MembersChanged
    | Audience
    | Chat
    | ChatRemoved
    | Hint
    | Pong
    | TournamentChanged
    | Links
    | Keys
)
