"""Ids, codes and secrets, drawn from a source of randomness that the caller provides.

The server passes ``random.SystemRandom``; tests pass a seeded one.
"""

from base64 import urlsafe_b64encode
from hashlib import sha256
from random import Random
from typing import NamedTuple

from spider_race.facts import Via
from spider_race.text import CODE_ALPHABET, CODE_LENGTH


class Link(NamedTuple):
    """What a room keeps of the host's key, the caster's, or a seat's token."""

    hash: bytes = b""
    """No secret has an empty one."""
    via: Via = ()
    number: int = 0
    """How often it has been replaced."""

    def replaced(self, hash_: bytes, via: Via) -> "Link":
        return self if hash_ == self.hash else Link(hash_, via, self.number + 1)


def new_code(chance: Random) -> str:
    return "".join(chance.choices(CODE_ALPHABET, k=CODE_LENGTH))


def new_id(chance: Random) -> str:
    """Return an id. The letter keeps a spreadsheet from reading one as a number."""
    return "p" + chance.randbytes(5).hex()


def new_token(chance: Random) -> str:
    """Return 144 bits for a token or a key. The letter keeps a spreadsheet from seeing a sum."""
    return "k" + urlsafe_b64encode(chance.randbytes(18)).decode()


def new_seed(chance: Random) -> str:
    """Return 256 bits for a seed or a salt."""
    return chance.randbytes(32).hex()


def hashed(secret: str) -> bytes:
    """Return what is stored of a token or a key. They are random, so a fast hash is enough."""
    return sha256(secret.encode()).digest()
