"""Messages from a client to the server. "Host" means a socket whose welcome has ``host``."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from spider_protocol.limits import MAX_PLAYERS, MAX_WATCHED
from spider_protocol.models import ColumnIndex, Level


class _Request(Struct, frozen=True, omit_defaults=True, kw_only=True, tag_field="type"):
    id: int | None = None
    """Any integer, which the request's ``error`` or ``done`` repeats."""


class Join(_Request, frozen=True, tag="join"):
    """The first message. Answered by ``welcome``."""

    protocol: int
    """The protocol's [number](#versions), which is 2."""
    room: str
    """The room's code, in any case, or its URL."""
    role: Literal["player", "spectator"]
    """A player takes a seat; a spectator needs none."""
    name: str | None = None
    """A new player must give one. A spectator may, for the chat."""
    key: str | None = None
    """The host's or the caster's key."""
    token: str | None = None
    """From an earlier ``welcome`` or a personal link: takes that seat back. A spectator's keeps
    their id and name."""
    bot: Level | None = None
    """Labels the seat as a bot of that level. A name without the word gets " (bot)" added."""
    seat: str | None = None
    """For a spectator who has a seat here, its token: they watch as that player and leave the
    seat as it is."""
    player_key: str | None = None
    """Takes that player's seat back, with their rights. If they have none, the new seat becomes
    theirs, or the one that ``token`` names if it is nobody's. A spectator watches as that
    player."""
    cookie: bool = False
    """From the server's own pages: use the player key in the browser's cookie, if there is one."""
    program: bool = False
    """Labels the seat, new or not, as a bot of no level of ours."""
    past: bool = False
    """Asks for a tournament's past from the start, as ``ask_past`` does later."""


class Move(_Request, frozen=True, tag="move"):
    """An action: move cards between columns. Answered by ``ack`` or ``error``."""

    seq: int
    """One more than the player's accepted actions in this race."""
    source: ColumnIndex = field(name="from")
    """The column that the cards leave."""
    count: Annotated[int, Meta(ge=1)]
    """How many cards, from the top."""
    target: ColumnIndex = field(name="to")
    """The column that they go on."""
    race: int | None = None
    """The race that this is meant for."""


class Deal(_Request, frozen=True, tag="deal"):
    """An action: deal from the stock. Answered by ``ack`` or ``error``."""

    seq: int
    """As in ``move``."""
    race: int | None = None
    """The race that this is meant for."""


class Undo(_Request, frozen=True, tag="undo"):
    """An action: take back the last move or deal. Answered by ``ack`` or ``error``."""

    seq: int
    """As in ``move``."""
    race: int | None = None
    """The race that this is meant for."""


class Restart(_Request, frozen=True, tag="restart"):
    """An action, if ``undo`` is ``free``: go back to this deal's opening position, for good."""

    seq: int
    """As in ``move``."""
    race: int | None = None
    """The race that this is meant for."""


class Next(_Request, frozen=True, tag="next"):
    """An action in a rush: leave this deal for the next, and keep the runs that are complete."""

    seq: int
    """As in ``move``."""
    race: int | None = None
    """The race that this is meant for."""


class Begin(_Request, frozen=True, tag="begin"):
    """Begin one's only attempt at an own-clock race. ``attempt_started`` follows the countdown."""

    race: int | None = None
    """The race that this is meant for."""


class Resign(_Request, frozen=True, tag="resign"):
    """Give up the race. The best position reached still counts, but a match is conceded."""

    race: int | None = None
    """The race that this is meant for."""


class Pause(_Request, frozen=True, tag="pause"):
    """Stop the clocks of a [solo race](#solo-races), or start them again."""

    paused: bool
    """Which."""
    race: int | None = None
    """The race that this is meant for."""


class AskHint(_Request, frozen=True, tag="ask_hint"):
    """Ask for a good action. Answered by ``hint``, and counted in the results."""

    race: int | None = None
    """The race that this is meant for."""


class Watch(_Request, frozen=True, tag="watch"):
    """Follow boards. Answered by a ``board`` for each of those players who has one that
    may be seen, and by the others when they may."""

    players: Annotated[tuple[str, ...], Meta(max_length=MAX_WATCHED)]
    """Players' ids. Replaces the earlier list; an empty one stops."""


class AskPast(_Request, frozen=True, tag="ask_past"):
    """Ask for the whole tournament, which a ``tournament`` brings and keeps."""


class Ready(_Request, frozen=True, tag="ready"):
    """Set or clear one's ready mark."""

    ready: bool
    """The mark."""


class Say(_Request, frozen=True, tag="say"):
    """Say something in the chat."""

    text: str
    """One line of plain text."""


class Leave(_Request, frozen=True, tag="leave"):
    """Give up the seat for good: resigns a race and withdraws from a tournament."""


class Rename(_Request, frozen=True, tag="rename"):
    """Change a seat's name: one's own, unless the host gave it, or as the host anyone's."""

    player: str
    """Whose."""
    name: str
    """The new name."""


class Ping(_Request, frozen=True, tag="ping"):
    """Read the server's clock. Answered at once by ``pong``."""

    sent: int
    """Any integer, which is echoed."""


class Start(_Request, frozen=True, tag="start"):
    """Host, or one of ``room.starters``: begin the countdown to the next race or round."""

    untimed: bool = False
    """If it turns out a [solo race](#solo-races), have its limits wait for its person."""


class End(_Request, frozen=True, tag="end"):
    """Host: end the race now, or call off a countdown."""

    race: int | None = None
    """The current race; in a countdown the latest, so that coming late cannot end the new one."""
    phase: Literal["racing", "countdown"] | None = None
    """What this is meant to end, so that coming late cannot call off the next countdown."""


class Configure(_Request, frozen=True, tag="configure"):
    """Host, between races or at any time in a ``repeat`` room: change the next race's settings."""

    settings: dict[str, Any]
    """The settings to change. ``seed`` or ``cards`` chooses the next deal; nil clears it."""


class Lock(_Request, frozen=True, tag="lock"):
    """Host: keep new players out, or let them in."""

    locked: bool
    """Whether to keep them out."""


class Kick(_Request, frozen=True, tag="kick"):
    """Host: take a player's or a bot's seat away. In a tournament this withdraws them."""

    player: str
    """Whose."""


class Demote(_Request, frozen=True, tag="demote"):
    """Owner: take a host's rights away. They know the host's key, so ``keys`` brings a new one."""

    player: str
    """Whose."""


class ReplaceKeys(_Request, frozen=True, tag="replace_keys"):
    """Owner: end the host's and the caster's keys, and every other host's rights. Answered by
    ``keys``."""


class Reinstate(_Request, frozen=True, tag="reinstate"):
    """Host: take back a removal, a withdrawal or a disqualification. Their link works again."""

    player: str
    """Whom."""
    reason: str = ""
    """For the log."""


class Mute(_Request, frozen=True, tag="mute"):
    """Host: bar a player or a spectator from the chat, or let them back."""

    player: str
    """Whom."""
    muted: bool
    """Whether to bar them."""


class CloseChat(_Request, frozen=True, tag="close_chat"):
    """Host: keep spectators, or everyone, out of the chat, or let them back."""

    closed: bool
    """Whether to keep them out. They can still read it."""
    to_all: bool = False
    """Whether to keep the players out too."""


class RemoveChat(_Request, frozen=True, tag="remove_chat"):
    """Host: delete a line of chat for good. ``chat_removed`` follows."""

    at: int
    """The line's ``at``."""
    sender: str
    """The line's ``sender``."""
    text: str
    """The line's ``text``, since two can be said in one millisecond."""


class AddBot(_Request, frozen=True, tag="add_bot"):
    """Host: seat a bot, which plays from the next race on, or at once in a rush."""

    level: Level
    """How well it plays. ``match`` follows the recent results of the first person in the race."""


class Announce(_Request, frozen=True, tag="announce"):
    """Host of a tournament: tell everyone something, in the chat and in the log."""

    text: str | None
    """One line of plain text. Nil takes the latest announcement down."""


class Extend(_Request, frozen=True, tag="extend"):
    """Host of a tournament: add time to the running race; on an own clock, to its window."""

    seconds: Annotated[int, Meta(ge=1, le=2_592_000)]
    """How much; on a shared clock, at most 3600."""
    race: int | None = None
    """The race that this is meant for."""


class Enrol(_Request, frozen=True, tag="enrol"):
    """Host of a tournament: enter a roster. Answered by ``links``."""

    names: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]
    """The entrants, in seeding order."""


class Reissue(_Request, frozen=True, tag="reissue"):
    """Host of a tournament: replace an entrant's token. Answered by ``links``."""

    player: str
    """Whose."""


class Draw(_Request, frozen=True, tag="draw"):
    """Host of a tournament: draw the seeding now. Otherwise the first ``start`` does."""


class Schedule(_Request, frozen=True, tag="schedule"):
    """Host of a tournament: set when the next round's countdown begins."""

    at: int | None
    """Unix milliseconds, within a year; nil leaves the start to the host."""


class Hold(_Request, frozen=True, tag="hold"):
    """Host of a tournament: stop rounds from starting by themselves, or let them again."""

    held: bool
    """Whether to stop them."""


class Withdraw(_Request, frozen=True, tag="withdraw"):
    """Host of a tournament: take an entrant out of the rounds to come. Their points stand."""

    player: str
    """Whom."""
    reason: str = ""
    """For the log."""


class Disqualify(_Request, frozen=True, tag="disqualify"):
    """Host of a tournament: take an entrant out and place them last."""

    player: str
    """Whom."""
    reason: str
    """For the log."""


class Void(_Request, frozen=True, tag="void"):
    """Host of a tournament: strike out the running or latest round, to play it on a new deal."""

    reason: str
    """For the log."""
    race: int | None = None
    """The race that this is meant for."""


class Award(_Request, frozen=True, tag="award"):
    """Host of a tournament, between races: give a player their open or just lost match."""

    player: str
    """The winner."""
    reason: str
    """For the log."""


class Adjust(_Request, frozen=True, tag="adjust"):
    """Host of a tournament: add to or take from an entrant's series points."""

    player: str
    """Whose."""
    points: Annotated[float, Meta(ge=-10_000, le=10_000, multiple_of=0.5)]
    """How many, in halves."""
    reason: str
    """For the log."""


class RunAgain(_Request, frozen=True, tag="run_again"):
    """Host of a finished tournament: open the room's next event, with the same seats and rules."""

    seeding: Annotated[tuple[str, ...], Meta(max_length=MAX_PLAYERS)] = ()
    """Players' ids, top seed first. The others follow: a roster in its order, then by lot."""


Action = Move | Deal | Undo | Restart | Next
HostRequest = End | Configure | Lock | Reinstate | Mute | CloseChat | AddBot
Revocation = Kick | Demote | ReplaceKeys
Ruling = Extend | Draw | Schedule | Hold | Withdraw | Disqualify | Void | Award | Adjust

OrganiserRequest = Announce | Enrol | Reissue | RunAgain | Ruling

Request = (
    Join
    | Action
    | Begin
    | Resign
    | Pause
    | AskHint
    | AskPast
    | Watch
    | Ready
    | Say
    | Leave
    | Rename
    | RemoveChat
    | Ping
    | Start
    | HostRequest
    | Revocation
    | OrganiserRequest
)
