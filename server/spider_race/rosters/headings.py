"""What the headings of a roster's columns mean."""

import re
import unicodedata
from collections.abc import Sequence


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile("|".join(words.split()))


_WHO = "(?:player|entrant|participant|competitor|attendee|member|student)"
_FULL = _any_of(
    f"(?:whatis)?(?:your)?(?:full|display)?names? {_WHO}s?(?:full)?names? nameof{_WHO}"
    " noms? nombres? nomes? naam namen namn navn nimi"
)
_GIVEN = _any_of("(?:first|given|fore)(?:name)? vorname prenom voornaam fornamn")
_FAMILY = _any_of("(?:last|family)(?:name)? surname nachname apellidos? cognome achternaam")
_ALIAS = _any_of(
    f"{_WHO}s? (?:user|nick|screen)(?:name)? handle alias pseudo"
    " spieler(?:in|name)? teilnehmer(?:in)? joueurs? jugador(?:es)? giocatore speler deelnemer"
)
_OTHER = _any_of(
    "seed(?:ing)? rank(?:ing)? rating id e?mail(?:address)? phone timestamp country notes?"
    " (?:club|team|school)(?:name)?"
)


def name_columns(headings: Sequence[str]) -> tuple[int, ...]:
    """Return the column of the names, or those of given and family names; empty if none."""
    keys = [_key(heading) for heading in headings]

    def find(pattern: re.Pattern[str]) -> tuple[int, ...]:
        return tuple(column for column, key in enumerate(keys) if pattern.fullmatch(key))[:1]

    full, given, family = find(_FULL), find(_GIVEN), find(_FAMILY)
    if given and family:
        return given + family
    if full and (given or family) and "full" not in keys[full[0]]:
        # Beside one half of a name, "Name" is the other half.
        return given + full + family
    return full or find(_ALIAS) or given or family


def is_other_heading(cell: str) -> bool:
    """Whether this heads a column that rosters often have beside the names."""
    return bool(_OTHER.fullmatch(_key(cell)))


def _key(heading: str) -> str:
    """Drop case, accents, punctuation and bracketed remarks. Digits stay: "Player 1" is a name."""
    plain = unicodedata.normalize("NFKD", re.sub(r"\([^()\d]*\)", "", heading)).casefold()
    return "".join(filter(str.isalnum, plain))
