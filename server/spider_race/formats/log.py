"""A tournament's public log of the organiser's acts."""

from collections.abc import Mapping
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from spider_protocol.tournament import LogEntry
from spider_race import facts
from spider_race.words import Key, english

MAX_LOG = 2_000
_PLAYERS_SHARE = MAX_LOG // 2
"""What entrants can fill of the log by their own acts."""


class Log(Struct, frozen=True):
    entries: tuple[LogEntry, ...] = ()
    hushed: Mapping[int, LogEntry] = {}
    """By index, entries as they will read when the running race is over."""

    @property
    def announcement(self) -> str | None:
        about_one = (e for e in reversed(self.entries) if e.key.startswith("log_announcement"))
        return next((entry.args.get("text") for entry in about_one), None)

    def is_full(self, *, by_host: bool) -> bool:
        return len(self.entries) >= (MAX_LOG if by_host else _PLAYERS_SHARE)

    def with_note(self, note: facts.Noted, *, hushed: bool) -> Self:
        entry = _entry(note.at, note.key, note.details)
        if not hushed:
            return replace(self, entries=(*self.entries, entry))
        details = {name: value for name, value in note.details.items() if name != "reason"}
        entries = (*self.entries, _entry(note.at, note.key, details))
        return replace(self, entries=entries, hushed={**self.hushed, len(self.entries): entry})

    def unhushed(self) -> "Log":
        if not self.hushed:
            return self
        return Log(tuple(self.hushed.get(index, entry) for index, entry in enumerate(self.entries)))

    def without(self, said: facts.Said) -> Self:
        """Say that an announcement was removed, in place of what it said."""
        announced = _entry(said.at, "log_announcement", {"text": said.text})
        removed = _entry(said.at, "log_announcement_removed", {})
        return replace(self, entries=tuple(removed if e == announced else e for e in self.entries))


def _entry(at: int, key: Key, details: dict[str, Any]) -> LogEntry:
    return LogEntry(at, english(key, details), key, details)
