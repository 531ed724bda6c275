"""Why the server refuses a message, and why it closes a socket."""

from enum import IntEnum, StrEnum


class Code(StrEnum):
    """The stable ``code`` of a refusal. Clients must tolerate codes that they do not know."""

    BAD_MESSAGE = "bad_message"
    """The frame or body is not a well-formed message, or it came before ``join``."""
    UNSUPPORTED_PROTOCOL = "unsupported_protocol"
    """``join`` named a protocol version that this server does not speak."""
    NO_SUCH_ROOM = "no_such_room"
    """No room has that code."""
    NO_SUCH_PLAYER = "no_such_player"
    """No player in the room, or in the race, has that id."""
    NOT_FOUND = "not_found"
    """HTTP only: no such route, or the race has not ended."""
    ROOM_FULL = "room_full"
    """The room has no seat, or no place for a spectator, left."""
    ROOM_LOCKED = "room_locked"
    """The room takes no new players."""
    BAD_NAME = "bad_name"
    """The name is missing, empty or too long."""
    BAD_TEXT = "bad_text"
    """A chat line, an announcement or a reason is empty or too long."""
    BAD_SETTING = "bad_setting"
    """A setting is unknown, out of range or fixed by now. The message names it."""
    BAD_ROSTER = "bad_roster"
    """HTTP only: the roster cannot be read. The message names the line and the cause."""
    BAD_SEQ = "bad_seq"
    """``seq`` is not the player's next."""
    ILLEGAL_MOVE = "illegal_move"
    """The rules do not allow the move."""
    CANNOT_DEAL = "cannot_deal"
    """The stock is used up, or a column is empty."""
    CANNOT_UNDO = "cannot_undo"
    """There is nothing to take back, or the ``undo`` setting forbids it."""
    TOO_MANY_ACTIONS = "too_many_actions"
    """The player has used all the actions that one race allows."""
    NOT_RACING = "not_racing"
    """No race is running, or the sender is not playing in it."""
    WRONG_RACE = "wrong_race"
    """``race`` is not the current race."""
    NOT_NOW = "not_now"
    """The request is allowed, but not in the room's present state."""
    FORBIDDEN = "forbidden"
    """The sender may not do that, or the key or token is wrong."""
    RATE_LIMITED = "rate_limited"
    """Too many messages, requests, sockets or rooms. Wait and try again."""
    TOO_LARGE = "too_large"
    """HTTP only: the body is over the limit."""
    UNAVAILABLE = "unavailable"
    """The server is full or cannot store anything just now. Reconnect with backoff."""
    REPLACED = "replaced"
    """A newer socket took this seat. Close 4001 follows."""
    REMOVED = "removed"
    """The host removed this player or reissued their link, or the room was deleted. Close 4002
    follows."""


class Close(IntEnum):
    """WebSocket close codes."""

    NORMAL = 1000
    """The client left. Do not reconnect."""
    POLICY = 1008
    """No accepted ``join`` in time, or a flood of messages."""
    TOO_BIG = 1009
    """A frame was over the size limit."""
    FAULT = 1011
    """The server met a fault of its own. Reconnect with backoff."""
    RESTARTING = 1012
    """The server is stopping, or the room is moving or being redacted. Reconnect."""
    TRY_LATER = 1013
    """The server is full, or cannot store anything just now. Reconnect with backoff."""
    REPLACED = 4001
    """A newer socket took the seat. Drop pending actions and do not reconnect."""
    REMOVED = 4002
    """The token no longer holds a seat, or the room was deleted. Do not reconnect."""


class Refused(Exception):
    """A request was refused: ``code`` is stable, and ``message`` is a sentence for a player."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
