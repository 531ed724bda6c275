"""Judging cells by what is in them."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from spider_race.rosters.sheet import Row
from spider_race.rosters.vocabulary import is_one_of, mentions

ADDRESS = re.compile(r"[^\s@]+@[^\s@]+\.\w+|(https?://|www\.)\S+")
_FIGURE = re.compile(r"\d:\d\d|\d[-/.]\d\d?[-/.]\d|\b\d\d?,? .*\b(19|20)\d\d\b|^[\d.,]+\b [a-z]+$")
_WORD = re.compile(r"[^\W\d_]{3}|[\u3040-\ud7ff]{2}")
_UNCOUNTED = re.compile(
    r"\b(d[aeiou]s?|della|de[lnr]|v[ao]n|l[ae]|los|y|e|te[nr]?|bint?|[ae]l)[ -]|\bd['’]| \(.*\)"
)
"""Particles and remarks, which are not among the words of a name."""


@cache
def is_figure(cell: str) -> bool:
    """Whether this is a number, a date, a time, a sum of money or a code such as "7B"."""
    return any(map(str.isdigit, cell)) and bool(_FIGURE.search(cell) or not _WORD.search(cell))


def is_data(cell: str) -> bool:
    return is_figure(cell) or bool(ADDRESS.fullmatch(cell))


@cache
def is_words(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not is_data(cell) and not is_one_of("nothing", cell)


@cache
def is_name(cell: str) -> bool:
    """Whether this is written as a name is, and not as a login, a code or a sentence."""
    words = _UNCOUNTED.sub("", cell).split()
    if not is_words(cell) or re.search(r"[\d:?!;=_。：？！]|^\w$", cell, re.ASCII):
        return False
    is_hurried = cell.islower() and len(words) in (2, 3)
    is_capitalised = len(words) < 7 and not any(word[0].islower() for word in words)
    return (is_capitalised or is_hurried) and not mentions("institution", cell)


def is_single(cell: str) -> bool:
    """Whether this could be only a given name or only a surname, as "de la Cruz" could."""
    if is_east_asian(cell):
        return " " not in cell and (len(cell) < 3 or cell < "\u4e00")
    return len(_UNCOUNTED.sub("", cell).split()) == 1


def is_whole_name(cell: str) -> bool:
    return is_name(cell) and not is_single(cell)


def is_east_asian(cell: str) -> bool:
    """Chinese, Japanese and Korean names begin with the family's, and may have no space."""
    return "\u3040" <= cell[:1] <= "\ud7ff"


def mostly(test: Callable[[str], object], cells: Iterable[str]) -> bool:
    passed = [bool(test(cell)) for cell in cells]
    return 2 * sum(passed) > len(passed)


def values(rows: Sequence[Row], column: int) -> list[str]:
    return [cell for row in rows if is_words(cell := row.cell(column)) or is_data(cell)]


def words_over_data(row: Row, others: Sequence[Row]) -> set[int]:
    """Return the columns in which it has words, and the others have figures or addresses."""
    return {c for c in row.filled() if is_words(row.cell(c)) and mostly(is_data, values(others, c))}
