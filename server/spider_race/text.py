"""Cleaning what people type: names, chat, seeds and room codes."""

import re
import unicodedata
from collections.abc import Container
from itertools import count
from typing import Literal

from spider_protocol.errors import Code
from spider_protocol.limits import MAX_CHAT, MAX_NAME
from spider_race.words import Key, Refusal

_Line = Literal["message", "announcement", "reason"]
_LINE_REFUSALS: dict[_Line, tuple[Key, Key]] = {
    "message": ("message_empty", "message_too_long"),
    "announcement": ("announcement_empty", "announcement_too_long"),
    "reason": ("reason_empty", "reason_too_long"),
}

CODE_ALPHABET = "ACDEFGHJKMNPQRTUVWXY3479"
"""No two of these look alike: 0 O, 1 I L, 2 Z, 5 S, 6 and 8 B are left out."""
CODE_LENGTH = 6

# Invisible characters that spell something: the joiners of Persian, Indic scripts and emoji,
# and the tags of regional flags.
_MEANINGFUL = frozenset("\u200c\u200d") | {chr(n) for n in range(0xE0020, 0xE0080)}
# Letters and symbols by their category, but drawn as nothing.
_BLANKS = frozenset("\u115f\u1160\u2800\u3164\uffa0")
# Marks that at most choose a glyph: variation selectors, the grapheme joiner, silent Khmer vowels.
_MODIFIERS = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_CODE_IN_URL = re.compile(r"/r/([^/?#]*)", re.IGNORECASE)


def clean(text: str) -> str:
    """Return one normalised line, without control or direction-override characters."""
    kept = "".join(" " if c.isspace() else c for c in text if c.isspace() or _is_text(c))
    line = " ".join(unicodedata.normalize("NFC", kept).split())
    return line if any(unicodedata.category(c)[0] not in "MZ" for c in _drawn(line)) else ""


def clean_name(text: str) -> str:
    name = clean(text[: 20 * MAX_NAME])
    if not name:
        raise Refusal(Code.BAD_NAME, "name_empty")
    if len(name) > MAX_NAME:
        raise Refusal(Code.BAD_NAME, "name_too_long", most=MAX_NAME)
    return name


def clean_line(text: str, what: _Line) -> str:
    """Clean a chat line, an announcement or a reason; ``what`` names it in a refusal."""
    line, (empty, too_long) = clean(text[: 4 * MAX_CHAT]), _LINE_REFUSALS[what]
    if not line:
        raise Refusal(Code.BAD_TEXT, empty)
    if len(line) > MAX_CHAT:
        raise Refusal(Code.BAD_TEXT, too_long, most=MAX_CHAT)
    return line


def likeness(name: str) -> str:
    """Return a key that is equal for names that differ only in case, width or what is not drawn."""
    return " ".join(unicodedata.normalize("NFKC", _drawn(name)).casefold().split())


def distinct(name: str, taken: Container[str]) -> str:
    """Number a name if its `likeness` is taken: "Sam", "Sam (2)", "Sam (3)"."""
    numbers = count(2)
    candidate = name
    while likeness(candidate) in taken:
        suffix = f" ({next(numbers)})"
        candidate = name[: MAX_NAME - len(suffix)] + suffix
    return candidate


def labelled_bot(name: str) -> str:
    """Have a bot's name say what it is, since a name goes where a badge cannot: chat, CSV."""
    if re.search(r"\bbot\b", name, re.IGNORECASE):
        return name
    return name[: MAX_NAME - len(" (bot)")] + " (bot)"


def room_code(text: str) -> str | None:
    """Read a code in any case, with stray spaces, or from a room's URL."""
    in_url = _CODE_IN_URL.search(text)
    code = "".join((in_url[1] if in_url else text).split()).upper()
    return code if len(code) == CODE_LENGTH and set(code) <= set(CODE_ALPHABET) else None


def _is_text(char: str) -> bool:
    if char in _MEANINGFUL:
        return True
    return char not in _BLANKS and unicodedata.category(char) not in ("Cc", "Cf", "Cs")


def _drawn(text: str) -> str:
    return _MODIFIERS.sub("", "".join(c for c in text if c not in _MEANINGFUL))
