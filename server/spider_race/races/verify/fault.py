"""The one error of this package, and how a record's own text gets into it."""

import json

_LONGEST_QUOTE = 60
_JOINERS = "\u200c\u200d"
"""Invisible, but part of the spelling of Persian, of Indic scripts and of emoji."""


class Fault(Exception):
    """Why a record cannot be accepted, in one sentence that is safe to print."""

    def __init__(self, sentence: str) -> None:
        super().__init__(printable(sentence))


def printable(text: str) -> str:
    """Spell out the characters that could steer a terminal or break a line."""
    return "".join(
        c if c.isprintable() or c in _JOINERS else c.encode("unicode_escape").decode() for c in text
    )


def quoted(text: str) -> str:
    """Quote a name or a word, which a forged record may make as long as it likes."""
    return f'"{_shortened(text)}"'


def shown(value: object) -> str:
    """Spell any value of a record as JSON does."""
    try:
        return _shortened(json.dumps(value, ensure_ascii=False))
    except RecursionError:
        return "..."


def _shortened(text: str) -> str:
    return f"{text[:_LONGEST_QUOTE]}..." if len(text) > _LONGEST_QUOTE else text
