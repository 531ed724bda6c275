"""From bytes, however an editor saved them, to a typed record."""

import json
from typing import Any

import msgspec

from spider_protocol.record import Record
from spider_race.races.places import RECORD_FORMAT
from spider_race.races.verify.fault import Fault, quoted, shown

# Only these decide anything in a race. The rest are left unread, so that a later server may add
# values to them without a new format.
_RULES = ("suits", "layout", "undo", "rank_by", "target_runs", "time_limit", "grace")
_TOURNAMENT_DEFAULTS = {"undo": "safe", "grace": 0}


def parse(data: bytes) -> Record:
    """Return the record that these bytes spell, or raise `Fault`."""
    fields = _json(data)
    if not isinstance(fields, dict) or "format" not in fields:
        raise Fault("This is not a race record: it is JSON, but has no format number.")
    if type(fields["format"]) is not int:
        raise Fault(
            f"This is not a race record: its format is {shown(fields['format'])}, "
            "where a whole number belongs."
        )
    if not 1 <= fields["format"] <= RECORD_FORMAT:
        raise Fault(
            f"The record is of format {fields['format']}, "
            f"and this version of spider-race knows only formats 1 to {RECORD_FORMAT}."
        )
    if isinstance(settings := fields.get("settings"), dict):
        fields["settings"] = _rules(settings)
    try:
        return msgspec.convert(fields, Record)
    except (msgspec.ValidationError, UnicodeError) as error:
        detail = str(error).replace("`$.", "`").replace(" - at ", " at ")
        shortened = detail if len(detail) < 200 else f"{detail[:100]}...{detail[-100:]}"
        raise Fault(f"The record is malformed: {shortened}.") from None


def _json(data: bytes) -> object:
    try:
        # This tells UTF-8, UTF-16 and UTF-32 apart, with or without a byte-order mark.
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise Fault("This is not a race record: it is not text in UTF-8 or UTF-16.") from None
    if not text.strip():
        raise Fault("The file is empty.")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        if not text.lstrip().startswith("{"):
            raise Fault('This is not a race record: it does not begin with "{".') from None
        place = f"line {error.lineno}, column {error.colno}"
        raise Fault(f"The file is cut short or damaged: its JSON breaks at {place}.") from None
    except (RecursionError, ValueError):
        raise Fault("This is not a race record: it nests too deep or has a vast number.") from None


def _number(text: str) -> float:
    # JSON has one kind of number, and some programs save 500 as 500.0.
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # Programs disagree on which of two values counts, so one could be checked and the other shown.
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise Fault(f"The record gives the field {quoted(name)} twice in one object.")
        fields[name] = value
    return fields


def _rules(settings: dict[str, Any]) -> dict[str, Any]:
    defaults = {} if settings.get("format", "race") == "race" else _TOURNAMENT_DEFAULTS
    return defaults | {name: settings[name] for name in _RULES if name in settings}
