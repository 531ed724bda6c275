"""Cards, decks and the published shuffle.

A card is its own two-letter name, such as ``"TS"``, so nothing is converted on the way to the wire.
"""

from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from itertools import combinations

Card = str

RANKS = "A23456789TJQK"
RUN_LENGTH = len(RANKS)
_BLOCKS = {1: "SSSSSSSS", 2: "SHSHSHSH", 4: "SHDCSHDC"}

RANK: dict[Card, int] = {r + s: n for s in "SHDC" for n, r in enumerate(RANKS, start=1)}
"""Each card's rank, from 1 for an ace to 13 for a king."""

_SHARED = {card: card for card in RANK}

RUN = {suit: tuple(_SHARED[rank + suit] for rank in reversed(RANKS)) for suit in "SHDC"}
"""Each suit from king to ace."""

GROUPS = frozenset(
    run[start:end] for run in RUN.values() for start, end in combinations(range(RUN_LENGTH + 1), 2)
)
"""All that can move together: one card, or several that descend in one suit."""


def deck(suits: int) -> tuple[Card, ...]:
    """Return the 104 cards before any shuffle."""
    return tuple(_SHARED[rank + suit] for suit in _BLOCKS[suits] for rank in RANKS)


def shuffle(seed: str, suits: int) -> tuple[Card, ...]:
    """Return the dealing order for a trimmed, NFC-normalised seed. This never changes."""
    cards = deck(suits)
    order = sorted(range(len(cards)), key=lambda n: sha256(f"{seed}:{n}".encode()).digest())
    return tuple(cards[n] for n in order)


def is_deck(cards: Sequence[str], suits: int) -> bool:
    """Tell whether these are the 104 cards of a game with that many suits, in any order."""
    return Counter(cards) == Counter(deck(suits))


def commitment(salt: str, cards: Sequence[Card]) -> str:
    """Return the digest that binds the server to a deal without showing it."""
    return sha256(f"{salt}:{' '.join(cards)}".encode()).hexdigest()
