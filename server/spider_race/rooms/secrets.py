"""Ids, codes and secrets, drawn from a source of randomness that the caller provides.

The server passes ``random.SystemRandom``; tests pass a seeded one.
"""

import re
from base64 import urlsafe_b64encode
from hashlib import sha256
from hmac import digest
from random import Random

from spider_race.text import CODE_ALPHABET, CODE_LENGTH


def new_code(chance: Random) -> str:
    return "".join(chance.choices(CODE_ALPHABET, k=CODE_LENGTH))


def new_id(chance: Random) -> str:
    """Return an id. The letter keeps a spreadsheet from reading one as a number."""
    return "p" + chance.randbytes(5).hex()


def new_token(chance: Random) -> str:
    """Return 144 bits for a token or a key. The letter keeps a spreadsheet from seeing a sum."""
    return "k" + urlsafe_b64encode(chance.randbytes(18)).decode()


def token_for(player_key: str, room: str) -> str:
    """Return the token that a player key stands for in one room. It does not give the key away."""
    proof = urlsafe_b64encode(digest(player_key.encode(), room.encode(), "sha256")[:18]).decode()
    return f"o{hashed(player_key).hex()}-{proof}"


def key_behind(token: str | None) -> bytes | None:
    """Return the hash of the player key that a token was made from, if it was."""
    made = re.fullmatch(r"o([0-9a-f]{64})-.*", token or "")
    return bytes.fromhex(made[1]) if made else None


def new_seed(chance: Random) -> str:
    """Return 256 bits for a seed or a salt."""
    return chance.randbytes(32).hex()


def hashed(secret: str) -> bytes:
    """Return what is stored of a token or a key. They are random, so a fast hash is enough."""
    return sha256(secret.encode()).digest()
