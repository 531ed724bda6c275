"""Judging a cell by what is in it."""

import re
from enum import Enum, auto
from functools import cache

from spider_protocol.limits import MAX_NAME
from spider_race.rosters.headings import is_one_of, mentions


class Kind(Enum):
    EMPTY = auto()
    NUMBER = auto()
    """Or a date, a time, a sum of money or a code such as "7B"."""
    ADDRESS = auto()
    WORDS = auto()


_ADDRESS = re.compile(r"[^\s@]+@[^\s@]+\.\w+|(https?://|www\.)\S+")
_TIME = re.compile(r"\d:\d\d|\d[-/.]\d\d?[-/.]\d|^\d\d? ?[ap]m\b|\b\d\d?,? .*\b(19|20)\d\d\b", re.I)
_WORD = re.compile(r"[^\W\d_]{3}|[\u3040-\ud7ff]{2}")
_PARTICLES = re.compile(
    r"\b(?:d[aeiou]s?|del|della|de[nr]|van|von|la|le|los|y|e|te[nr]?|bint?|[ae]l)\b"
)


@cache
def kind(cell: str) -> Kind:
    if _ADDRESS.fullmatch(cell):
        return Kind.ADDRESS
    if any(map(str.isdigit, cell)) and (
        _TIME.search(cell) or not _WORD.search(cell) or re.fullmatch(r"[\d.,]+ [a-z]+", cell)
    ):
        return Kind.NUMBER
    if not cell.strip("-–—?.*/ ") or is_one_of("nothing", cell):
        return Kind.EMPTY
    return Kind.WORDS


@cache
def name_score(cell: str) -> float:
    """Return how much this looks like a person's name, from 0 to 1."""
    if kind(cell) is not Kind.WORDS:
        return 0
    words = (_PARTICLES.sub("", cell) or cell).split() or [cell]
    signs = (
        (len(cell) > MAX_NAME or len(words) > 5, 0.3),
        (bool(re.search(r"[:?!;=。？！]|[a-z]{3}\.$", cell)), 0.4),
        (any(map(str.isdigit, cell)), 0.55),
        # A sentence has small letters after its first word. So has a name typed in a hurry.
        (any(word[0].islower() for word in words), 0.6 if len(words) < 3 else 0.4),
        (mentions("institution", cell), 0.5),
        (cell.isascii() and len(cell) < (4 if cell.isupper() else 2), 0.5),
        (is_single(cell) and not is_east_asian(cell), 0.8),
    )
    score = 1.0
    for seen, weight in signs:
        score *= weight if seen else 1
    return score


def is_single(cell: str) -> bool:
    """Whether this could be only a given name or only a surname, as "de la Cruz" could."""
    if is_east_asian(cell):
        return " " not in cell and (len(cell) < 3 or cell < "\u4e00")
    return len(_PARTICLES.sub("", cell).split()) == 1


def is_east_asian(cell: str) -> bool:
    """Chinese, Japanese and Korean names begin with the family's, and may have no space."""
    return "\u3040" <= cell[:1] <= "\ud7ff"
