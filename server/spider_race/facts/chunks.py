"""Events to and from the chunks that a store keeps."""

from collections.abc import Iterable, Sequence

import msgspec

from spider_race.facts import version1
from spider_race.facts.events import Event

VERSION = 2

_ENCODER = msgspec.msgpack.Encoder()
_ENVELOPE = msgspec.msgpack.Decoder(tuple[int, msgspec.Raw])
_EVENTS = msgspec.msgpack.Decoder(list[Event])


class UnreadableEvents(Exception):
    """A chunk is damaged, or was written by a newer release."""


def encode(events: Sequence[Event]) -> bytes:
    """Return one chunk of a stream."""
    return _ENCODER.encode((VERSION, events))


def decode(chunks: Iterable[bytes]) -> list[Event]:
    events: list[Event] = []
    try:
        for chunk in chunks:
            version, body = _ENVELOPE.decode(chunk)
            if version == 1:
                events += _EVENTS.decode(version1.upgrade(body))
            elif version == VERSION:
                events += _EVENTS.decode(body)
            else:
                raise UnreadableEvents(f"events of version {version}")
    except (ValueError, LookupError, TypeError) as error:
        raise UnreadableEvents(str(error)) from None
    return events
