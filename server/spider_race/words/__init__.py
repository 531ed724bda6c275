"""What the server says to people, as a key with arguments.

The rules and the log deal only in keys. The English is in the TOML files here, and is put in where
a message leaves the server; a client may word the same key in another language. `Key` is generated
from those files, so the type checker knows a wrong one.
"""

import tomllib
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache, cached_property
from importlib.resources import files
from string import Formatter
from typing import Any, TypeGuard, cast

from spider_protocol.errors import Refused
from spider_protocol.notices import Error
from spider_race.words.keys import Key

__all__ = ["Key", "Refusal", "english", "error_of", "is_key", "templates"]

_UNITS = (86_400, "day"), (60, "minute"), (1, "second")
_IN_SECONDS = ("time_limit", "grace", "countdown", "round_break", "window")


class Refusal(Refused):
    """A request is refused, for the reason that ``key`` names."""

    def __init__(self, code: str, key: Key, /, **details: Any) -> None:
        Exception.__init__(self, code, key)
        self.code, self.key, self.details = code, key, details

    @cached_property
    def message(self) -> str:  # type: ignore[override]
        return english(self.key, self.details)


def error_of(refused: Refused, **answers: Any) -> Error:
    """Return the notice for a refusal. ``answers`` says to what: ``seq``, ``request``, ``id``."""
    if isinstance(refused, Refusal):
        answers |= {"key": refused.key, "args": refused.details}
    return Error(refused.code, refused.message, **answers)


def english(key: Key, details: Mapping[str, Any]) -> str:
    """Return a sentence. A ``reason`` among the details follows it after a colon."""
    sentence = _English().vformat(templates()[key], (), details)
    reason = details.get("reason")
    return f"{sentence.removesuffix('.')}: {reason}" if reason else sentence


def is_key(text: str | None) -> TypeGuard[Key]:
    return text in templates()


@cache
def templates() -> dict[Key, str]:
    catalogues = (file for file in files(__name__).iterdir() if file.name.endswith(".toml"))
    return {
        cast(Key, key): template
        for file in catalogues
        for key, template in tomllib.loads(file.read_text("utf-8")).items()
    }


class _English(Formatter):
    """Adds the formats ``list``, ``duration``, ``instant`` and ``settings``."""

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec:
            case "list":
                return ", ".join(map(str, value))
            case "duration":
                size, unit = next(pair for pair in _UNITS if value % pair[0] == 0)
                number = value // size
                return f"{number} {unit}{'' if number == 1 else 's'}"
            case "instant":
                return f"{datetime.fromtimestamp(value / 1000, UTC):%Y-%m-%d %H:%M} UTC"
            case "settings":
                return "; ".join(self._setting(*change) for change in value.items())
        return format(value, format_spec)

    def _setting(self, name: str, value: object) -> str:
        if isinstance(value, bool):
            value = "on" if value else "off"
        elif isinstance(value, tuple | list):
            value = self.format_field(value, "list")
        unit = " seconds" if name in _IN_SECONDS else ""
        return f"{name.replace('_', ' ')} set to {'nothing' if value == '' else value}{unit}"
