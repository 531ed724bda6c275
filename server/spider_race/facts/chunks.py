"""Facts to and from the chunks that a store keeps."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from types import GenericAlias

import msgspec

from spider_race.facts import Fact, RaceFact, RoomFact, Said, version1

VERSION = 2

_ENCODER = msgspec.msgpack.Encoder()
_ENVELOPE = msgspec.msgpack.Decoder(tuple[int, msgspec.Raw])
_TAGGED = reduce(or_, [Said, *RoomFact.__subclasses__(), *RaceFact.__subclasses__()])
_FACTS = msgspec.msgpack.Decoder(GenericAlias(list, _TAGGED))


class UnreadableFacts(Exception):
    """A chunk is damaged, or was written by a newer release."""


def encode(facts: Sequence[Fact]) -> bytes:
    """Return one chunk of a stream."""
    return _ENCODER.encode((VERSION, facts))


def decode(chunks: Iterable[bytes]) -> list[Fact]:
    facts: list[Fact] = []
    try:
        for chunk in chunks:
            version, body = _ENVELOPE.decode(chunk)
            if version == 1:
                facts += _FACTS.decode(version1.upgrade(body))
            elif version == VERSION:
                facts += _FACTS.decode(body)
            else:
                raise UnreadableFacts(f"events of version {version}")
    except (ValueError, LookupError, TypeError) as error:
        raise UnreadableFacts(str(error)) from None
    return facts
