"""What the words in a roster mean: its headings, titles and totals."""

import re
import tomllib
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Literal, get_args

Heading = Literal[
    "full", "second_family", "particle", "given", "family", "person", "alias", "other", "asking"
]
"""Each is a topic of the vocabulary."""
CERTAIN = ("full", "given", "family")
"""These head names wherever they stand. "Player" may be a role, and "Who?" anything."""

_ASIDE = re.compile(r"(?i)[(（][^()\d]*[)）]|/-?(a|in|innen)$|( and| ?[&/,+]) ?middle")
_JOINED = re.compile(r"(?i) (and|und|et|y|e|i|a|en|och|og|és|&) |[,/]")
_OWN = re.compile(r"(?i)(player|entrant|participant|student|child)('s)? ?name\W*|.*\byour name\b.*")


@cache
def words_of(text: str) -> tuple[str, ...]:
    """Drop case, accents and punctuation. Digits stay: "Player 1" is a name."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("ı", "i"))
    return tuple(re.findall(r"[^\W_]+", "".join(c for c in plain if not unicodedata.combining(c))))


_LISTED = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text("utf-8"))
_KEYS = {topic: {"".join(words_of(p)) for p in text.split()} for topic, text in _LISTED.items()}


def is_one_of(topic: str, text: str) -> bool:
    return "".join(words_of(text)) in _KEYS[topic]


def mentions(topic: str, text: str, shortest: int = 1) -> bool:
    words = words_of(text)
    runs = ("".join(words[at : at + n]) for n in (1, 2, 3) for at in range(len(words)))
    if any(len(run) >= shortest and run in _KEYS[topic] for run in runs):
        return True
    # Chinese, Japanese and Korean run their words together.
    phrases = () if text.isascii() else _LISTED[topic].split()
    return any(phrase[1:] and phrase >= "\u3040" and phrase in text for phrase in phrases)


@cache
def heading_of(cell: str) -> Heading | None:
    """Return what this would mean as a column's heading."""
    text = _ASIDE.sub("", cell)
    exact: list[Heading] = [heading for heading in get_args(Heading) if is_one_of(heading, text)]
    if exact or _OWN.fullmatch(text):
        return exact[0] if exact else "full"
    if mentions("other", text):
        return "asking" if text.endswith("?") and mentions("asking", text, 4) else "other"
    # A short word proves little in what may be a person's name: "Nimi" is Finnish for "name".
    shortest = 5 if re.search(r" [A-Z]\S*$", text) else 1
    says_name = mentions("full", text, shortest) or "name" in words_of(text)
    # So too "First Join" is no half of a name.
    given, family = (mentions(half, text, 3 if says_name else 6) for half in ("given", "family"))
    if given or family:
        return "full" if given == family or _JOINED.search(text) else "given" if given else "family"
    asks = says_name or text.lower().endswith("name") or mentions("asking", text)
    return "asking" if asks or mentions("alias", text, 6) else None


def names_people(cell: str) -> bool:
    """Whether this heads names, and is not somebody's name itself, as "Nick" may be."""
    return heading_of(cell) not in (None, "other") and not is_one_of("somebody", cell)


def is_total(cell: str) -> bool:
    """Whether this labels a row of sums. "Max" does only with a figure or a colon."""
    words = re.sub(r"\(.*\)|[:：=].*|\d+", "", cell)
    return is_one_of("total", words) and (words != cell or not is_one_of("somebody", words))
