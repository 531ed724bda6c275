"""From a text file's bytes to its lines.

chardet ranks the encodings. It is made for prose, though, and a roster may have three accents in
all, so a reading that garbles words is put behind those that do not.
"""

import codecs
import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from spider_race.rosters.headings import NAME_HEADINGS
from spider_race.rosters.sheet import Doubt, Unreadable, doubt

_WESTERN = "cp1252"
_LEGACY = (
    *(_WESTERN, "mac-roman", "cp850", "cp1250", "iso8859-2", "cp1254", "cp1257"),
    *("cp1251", "koi8-r", "cp866", "cp1253", "cp1255", "cp1256", "cp874"),
    *("cp932", "gb18030", "big5hkscs", "cp949"),
)
_RARE = ("cp852", "cp1258", "euc-jp")
"""chardet is not asked about these: they would add more mistakes than right answers."""
ENCODINGS = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *_LEGACY, *_RARE)

_HEAD_START = 1.25
"""The factor that favours Windows-1252, in which far more rosters are saved than in the rest."""
_SUSPECT = re.compile(r"[ðþýÐÞŒ]|[^aeiou\W]š|iæ\b")
"""What Turkish, Baltic, Slavic and Macintosh letters look like in Windows-1252."""
_ICELANDIC = re.compile(r"sson\b|dóttir\b")
_CLEAR_LEAD = 1.1

_NEWLINE = re.compile(r"\r{0,2}\n|[\r\x85\u2028\u2029]")
_BINARY = re.compile(r"[\x00-\x08\x1b]")
_WORD = re.compile(r"[^\x00-@\[-`{-\x7f\s]+")
_PUNCTUATION = "‘’“”„«»–—…•·・、。，：？！（）【】¿¡°ºª€£№™®©´"
_SCRIPTS = {"HIRAGANA": "CJK", "KATAKANA": "CJK", "KATAKANA-HIRAGANA": "CJK", "IDEOGRAPHIC": "CJK"}


class Text(NamedTuple):
    lines: list[str]
    encoding: str
    encodings: list[str]
    doubts: list[Doubt]


def decode(data: bytes, chosen: str | None) -> Text:
    readings = {name: text for name in ENCODINGS if (text := _read(data, name)) is not None}
    doubts: list[Doubt] = []
    encoding = chosen or _unicode(data)
    if not encoding:
        ranked, doubts = _rank(data, readings)
        encoding = ranked[0]
        readings = {name: readings[name] for name in ranked} | readings
    text = readings.get(encoding) or data.decode(encoding, "replace")
    lines = _NEWLINE.split(text.removeprefix("\ufeff"))
    for number, line in enumerate(lines, start=1):
        if _BINARY.search(line):
            raise Unreadable("roster_not_text", line=number)
        if "\ufffd" in line and not doubts:
            doubts.append(doubt("roster_garbled", line=number))
    if encoding.startswith(("utf-16", "utf-32")) or data.isascii():
        return Text(lines, encoding, [encoding], doubts)
    others = (name for name in readings if name == "utf-8" or not name.startswith("utf"))
    return Text(lines, encoding, list(dict.fromkeys([encoding, *others])), doubts)


def _unicode(data: bytes) -> str | None:
    """Return the form of Unicode that the bytes are in beyond doubt, if any."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 16:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8" if _read(data, "utf-8") is not None else None


def _read(data: bytes, encoding: str) -> str | None:
    try:
        if encoding == _WESTERN:
            # A list that two programs have added to can have some of its lines in UTF-8.
            lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
            return "".join(_read(line, "utf-8") or line.decode(encoding) for line in lines)
        return data.decode(encoding)
    except UnicodeError:
        return None


def _rank(data: bytes, readings: dict[str, str]) -> tuple[list[str], list[Doubt]]:
    import chardet  # Its models take longer to load than most rosters take to read.

    found = chardet.detect_all(data, True, include_encodings=_LEGACY, compat_names=False)
    odds = {guess["encoding"]: guess["confidence"] for guess in found}
    western = readings.get(_WESTERN, "")
    suspect = _SUSPECT.search(western) and not _ICELANDIC.search(western)
    odds[_WESTERN] = odds.get(_WESTERN, 0) * (1 / _HEAD_START if suspect else _HEAD_START)
    garbled = {name: _garbled(readings[name]) for name in _LEGACY + _RARE if name in readings}
    if "cp949" in garbled:
        # Chinese read as Korean comes out partly in Chinese characters, which Korean lists lack.
        garbled["cp949"] += re.findall(r"[\u4e00-\u9fff]+", readings["cp949"])
    faults = {
        name: (not _has_heading(readings[name]), name in _RARE, len(garbled[name]))
        for name in garbled
    }
    ranked = sorted(faults, key=lambda name: (faults[name], -odds.get(name, 0)))
    best = ranked[0]
    text = readings[best]
    if len(garbled[best]) > len(_accented(text)) / 4:
        return ranked, [doubt("roster_encoding_unknown", text=garbled[best][0][:40])]
    rival = next((name for name in ranked if readings[name] != text), None)
    if (
        rival
        and faults[rival] == faults[best]
        and odds.get(rival, 0) * _CLEAR_LEAD >= odds.get(best, 0)
    ):
        pairs = zip(text.split(), readings[rival].split(), strict=False)
        one, other = next((pair for pair in pairs if pair[0] != pair[1]), (best, rival))
        return ranked, [doubt("roster_encoding_unsure", one=one[:40], other=other[:40])]
    return ranked, []


def _accented(text: str) -> list[str]:
    return [word for word in dict.fromkeys(_WORD.findall(text)) if not word.isascii()]


def _has_heading(text: str) -> bool:
    """A word such as "Prénom" or "氏名" at the top does not come out right by chance."""
    return any(len(word) > 1 and word.lower() in NAME_HEADINGS for word in _accented(text[:200]))


def _garbled(text: str) -> list[str]:
    return [word for word in _accented(text) if _is_garbled(word)]


def _is_garbled(word: str) -> bool:
    """Whether no language would spell this: "JosŽ", "Wa³êsa", "Èâàí"."""
    if word[0] in _PUNCTUATION and word[1:2].islower() and word[0] not in "‘“„«¿¡":
        return True
    word = word.strip(_PUNCTUATION)
    for before, char, after in zip(f" {word}", word, f"{word[1:]} ", strict=False):
        if char in _PUNCTUATION:
            if after.islower() and (char not in "’´" or word.index(char) > 1) and before != "l":
                return True
        elif unicodedata.category(char)[0] not in "LM":
            return True
    if any(a.islower() and b.isupper() and not (a + b).isascii() for a, b in pairwise(word)):
        return True
    if len(word) > 2 and word[:2].isupper() and word[2:].islower():
        return True
    scripts = {_script(char) for char in word if char.isalpha() and char not in _PUNCTUATION}
    if "CJK" in scripts:
        # Latin letters stand beside Chinese and Japanese ones in "A組", but not around them.
        return bool(scripts - {"CJK", "LATIN"} or re.search("[a-z]", word))
    if scripts == {"LATIN"}:
        return bool(re.search(r"[^\x00-\x7f]{4}|^[^\x00-\x7f]{3}$|ƒ", word))
    return len(scripts) > 1 or "HALFWIDTH" in scripts


def _script(letter: str) -> str:
    first = unicodedata.name(letter, "?").split()[0]
    return _SCRIPTS.get(first, first)
