"""Messages to and from msgpack frames."""

from typing import Any, get_args

import msgpack
import msgspec

from spider_protocol.changes import Change
from spider_protocol.errors import Code, Refused
from spider_protocol.limits import MAX_DEPTH, MAX_FRAME, MAX_ITEMS, VERSION
from spider_protocol.notices import Error, Notice
from spider_protocol.requests import Action, Request

_REQUESTS: dict[str, type[Request]] = {t.__struct_config__.tag: t for t in get_args(Request)}
_NOTICES: dict[str, type[Notice | Change]] = {
    t.__struct_config__.tag: t for t in get_args(Notice | Change)
}
_ACTIONS = frozenset(t.__struct_config__.tag for t in get_args(Action))
_LONGEST_ACTION = 64
_CONTAINERS = frozenset((dict, list))
_ENCODER = msgspec.msgpack.Encoder()
_ACTION_DECODER: msgspec.msgpack.Decoder[Action] = msgspec.msgpack.Decoder(Action)


class Malformed(Refused):
    """A frame is not a message. ``answer`` is the error to send for it."""

    def __init__(self, answer: Error) -> None:
        super().__init__(answer.code, answer.message)
        self.answer = answer


def encode(message: Request | Notice | Change) -> bytes:
    """Return the frame for a message."""
    return _ENCODER.encode(message)


def type_of(message: Request | Notice) -> str:
    """Return a message's ``type``."""
    return str(message.__struct_config__.tag)


def decode_request(frame: bytes) -> Request:
    """Read a frame from a client, which may hold anything, or raise `Malformed`."""
    try:
        # Nearly every frame is a plain action. One that is no longer than the action that it
        # gives has room for nothing else, so no limit needs checking.
        if len(frame) <= _LONGEST_ACTION:
            action = _ACTION_DECODER.decode(frame)
            if len(frame) == len(_ENCODER.encode(action)):
                return action
    except (msgspec.DecodeError, UnicodeError):
        pass
    return _decode_any_request(frame)


def _decode_any_request(frame: bytes) -> Request:
    fields = _unpack(frame)
    name = fields["type"]
    id_ = fields["id"] if type(fields.get("id")) is int else None
    if name not in _REQUESTS:
        message = "The server does not know that type of message."
        raise Malformed(Error(Code.BAD_MESSAGE, message, id=id_))
    # Another version's join may have other fields, so its number is judged first.
    version = fields.get("protocol")
    if name == "join" and type(version) is int and version != VERSION:
        message = (
            f"This server speaks only protocol {VERSION}. Reload the page, or update your program: "
            "the server's CHANGELOG.md says how."
        )
        raise Malformed(Error(Code.UNSUPPORTED_PROTOCOL, message, request=name, id=id_))
    try:
        request: Request = msgspec.convert(fields, _REQUESTS[name])
    except msgspec.ValidationError as error:
        seq = fields.get("seq")
        answered = seq if name in _ACTIONS and type(seq) is int else None
        message = f"That {name} message is malformed: {str(error)[:200]}."
        raise Malformed(Error(Code.BAD_MESSAGE, message, answered, name, id_)) from None
    return request


def decode_notice(frame: bytes) -> Notice | Change | None:
    """Read a frame from the server. Return None for an unknown type; raise `Refused` if broken."""
    try:
        fields = msgpack.unpackb(frame)
        kind = _NOTICES.get(fields["type"])
        return msgspec.convert(fields, kind) if kind else None
    except (ValueError, TypeError, KeyError, msgspec.ValidationError) as error:
        raise _malformed(f"The server sent a malformed message: {error}.") from error


def _unpack(frame: bytes) -> dict[str, Any]:
    try:
        # Without these caps, a few kilobytes of array headers allocate tens of megabytes.
        fields = msgpack.unpackb(
            frame,
            max_str_len=MAX_FRAME,
            max_bin_len=MAX_FRAME,
            max_ext_len=MAX_FRAME,
            max_array_len=MAX_ITEMS,
            max_map_len=MAX_ITEMS,
        )
    except (ValueError, TypeError, OverflowError):
        raise _malformed("That frame is not msgpack within the protocol's limits.") from None
    if type(fields) is not dict or type(fields.get("type")) is not str:
        raise _malformed("A message must be a map with a type.")
    if _nests_deeper(fields, MAX_DEPTH):
        raise _malformed(f"A message may nest at most {MAX_DEPTH} levels deep.")
    return fields


def _nests_deeper(container: Any, levels: int) -> bool:
    if levels == 0:
        return True
    for item in container.values() if type(container) is dict else container:
        if type(item) in _CONTAINERS and _nests_deeper(item, levels - 1):
            return True
    return False


def _malformed(message: str) -> Malformed:
    return Malformed(Error(Code.BAD_MESSAGE, message))
