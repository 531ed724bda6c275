"""What the words in a roster mean: its headings, titles and totals."""

import re
import tomllib
import unicodedata
from enum import Enum, auto
from functools import cache
from importlib.resources import files


class Heading(Enum):
    FULL = auto()
    GIVEN = auto()
    PARTICLE = auto()
    FAMILY = auto()
    SECOND_FAMILY = auto()
    ALIAS = auto()
    """"Player" or "Nick": it heads names, but someone may be called that."""
    ASKING = auto()
    """A longer heading that mentions a name, as a form's question does."""
    OTHER = auto()


@cache
def words_of(text: str) -> tuple[str, ...]:
    """Drop case, accents and punctuation. Digits stay: "Player 1" is a name."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("ı", "i"))
    return tuple(re.findall(r"[^\W_]+", "".join(c for c in plain if not unicodedata.combining(c))))


_LISTED: dict[str, list[str]] = {
    topic: phrases.split()
    for topic, phrases in tomllib.loads(
        files(__package__).joinpath("vocabulary.toml").read_text("utf-8")
    ).items()
}
_KEYS = {topic: {"".join(words_of(p)) for p in phrases} for topic, phrases in _LISTED.items()}
NAME_HEADINGS = {phrase for topic in ("full", "given", "family") for phrase in _LISTED[topic]}
_PARTS = {
    "second_family": Heading.SECOND_FAMILY,
    "particle": Heading.PARTICLE,
    "given": Heading.GIVEN,
    "family": Heading.FAMILY,
}


def is_one_of(topic: str, text: str) -> bool:
    return "".join(words_of(text)) in _KEYS[topic]


def begins_with(topic: str, text: str) -> bool:
    words = words_of(text)
    return words[:1] != () and not {words[0], "".join(words[:2])}.isdisjoint(_KEYS[topic])


def mentions(topic: str, text: str, shortest: int = 1) -> bool:
    words = words_of(text)
    runs = ("".join(words[at : at + n]) for n in (1, 2, 3) for at in range(len(words)))
    if any(len(run) >= shortest and run in _KEYS[topic] for run in runs):
        return True
    # Chinese, Japanese and Korean run their words together.
    return not text.isascii() and any(
        len(phrase) > 1 and phrase[0] >= "\u3040" and phrase in text for phrase in _LISTED[topic]
    )


@cache
def heading_of(cell: str) -> Heading | None:
    """Return what this would mean as a column's heading."""
    text = re.sub(r"[(（][^()\d]*[)）]|/-?(a|in|innen)$", "", cell)
    if is_one_of("full", text):
        return Heading.FULL
    if exact := next((part for topic, part in _PARTS.items() if is_one_of(topic, text)), None):
        return exact
    if is_one_of("person", text) or is_one_of("alias", text):
        return Heading.ALIAS
    if mentions("other", text):
        return Heading.OTHER
    if re.fullmatch(
        r"(?i)(what is )?(your|player|entrant|participant|student)('s)? ?name\W*", text
    ):
        return Heading.FULL
    # Short words such as "first" and "Ad" are a half of a name only when they stand alone.
    halves = [part for topic, part in _PARTS.items() if mentions(topic, text, shortest=6)]
    if len(halves) == 1 and not re.search(r"(?i) (and|und|et|y|e|i|a|en|och|og|és|&) |[,/]", text):
        return halves[0]
    asks = halves or mentions("full", text) or mentions("asking", text)
    asks = asks or mentions("alias", text, shortest=6)
    return Heading.ASKING if asks or re.search(r"(?i)(spieler|player)name", text) else None
