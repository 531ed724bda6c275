"""A person or a program, as known by a key."""

from msgspec import Struct


class Player(Struct, frozen=True):
    """Someone who holds a player key."""

    id: str
    """Random, and never shown to anyone."""
    ids: frozenset[str]
    """That id, and those of the players merged with this one. A seat of any of them is theirs."""
    name: str
    created_at: int
    key_hash: str
    """Of the key that they came with. The fields below are that key's too."""
    kind: str
    until: int | None
    succeeds: str | None
