"""From bytes, however an editor saved them, to a typed record."""

import json
import re
from typing import Any

import msgspec

from spider_protocol.limits import MAX_ACTIONS, MAX_PLAYERS
from spider_protocol.record import Record
from spider_race.races.places import RECORD_FORMAT
from spider_race.races.verify.fault import Fault, quoted, shown

# Only these decide anything in a race. The rest are left unread, so that a later server may add
# values to them without a new format.
_RULES = ("suits", "layout", "undo", "rank_by", "target_runs", "time_limit", "grace", "rush")
_TOURNAMENT_DEFAULTS = {"undo": "safe", "grace": 0}
_MOST_ACTIONS = MAX_PLAYERS * (MAX_ACTIONS + 100)
"""With room for each player's other fields."""
_LONG_VALUE = re.compile(rb'"[^"]{1000000}')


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
    _check_size(data)
    try:
        return json.loads(data, object_pairs_hook=_without_repeats, parse_float=_number)
    except UnicodeDecodeError:
        raise Fault("This is not a race record: it is not text in UTF-8 or UTF-16.") from None
    except json.JSONDecodeError as error:
        if not (text := error.doc.lstrip()):
            raise Fault("The file is empty.") from None
        if not text.startswith("{"):
            raise Fault('This is not a race record: it does not begin with "{".') from None
        place = f"line {error.lineno}, column {error.colno}"
        raise Fault(f"The file is cut short or damaged: its JSON breaks at {place}.") from None
    except (RecursionError, ValueError):
        raise Fault("This is not a race record: it nests too deep or has a vast number.") from None


def _check_size(data: bytes) -> None:
    """Count before parsing, since three bytes of JSON can take sixty of memory."""
    lists = data.count(b"[") + data.count(b"{")
    # An action is one list of at most five values, of which one is text.
    if max(lists, data.count(b'"') // 2, data.count(b",") // 5) > _MOST_ACTIONS:
        raise Fault(
            "The file has more values than a race record can: "
            f"that of {MAX_PLAYERS} players with {MAX_ACTIONS} actions each."
        )
    if _LONG_VALUE.search(data):
        raise Fault("The file has a value of over a million bytes, which no race record has.")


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
