"""A tournament's public log of the organiser's acts."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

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
    announced: LogEntry | None = None
    """The latest entry that put an announcement up or took one down."""

    @property
    def announcement(self) -> str | None:
        return self.announced.args.get("text") if self.announced else None

    def is_full(self, *, by_host: bool) -> bool:
        return len(self.entries) >= (MAX_LOG if by_host else _PLAYERS_SHARE)

    def with_note(self, note: facts.Noted, *, hushed: bool) -> "Log":
        entry, later = _entry(note.at, note.key, note.details), self.hushed
        announced = entry if note.key.startswith("log_announcement") else self.announced
        if hushed:
            details = {name: value for name, value in note.details.items() if name != "reason"}
            entry, later = _entry(note.at, note.key, details), {**later, len(self.entries): entry}
        return Log((*self.entries, entry), later, announced)

    def unhushed(self) -> "Log":
        entries = list(self.entries)
        for index, entry in self.hushed.items():
            entries[index] = entry
        return Log(tuple(entries), {}, self.announced)

    def without(self, said: facts.Said) -> "Log":
        """Say that an announcement was removed, in place of what it said."""
        was = _entry(said.at, "log_announcement", {"text": said.text})
        removed = _entry(said.at, "log_announcement_removed", {})
        entries = tuple(removed if entry == was else entry for entry in self.entries)
        return Log(entries, self.hushed, removed if self.announced == was else self.announced)


def _entry(at: int, key: Key, details: dict[str, Any]) -> LogEntry:
    return LogEntry(at, english(key, details), key, details)
