"""Tournament formats: pure functions from what has happened to what comes next."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from spider_protocol.models import Settings
from spider_race.tournaments import knockout, playoff, series
from spider_race.tournaments.history import (
    Adjusted,
    Awarded,
    Entrant,
    Entry,
    Outlook,
    Played,
    Withdrew,
    without_latest_round,
)

__all__ = [
    "Adjusted",
    "Awarded",
    "Entrant",
    "Entry",
    "Outlook",
    "Played",
    "Withdrew",
    "assess",
    "without_latest_round",
]

Format = Callable[[Settings, Sequence[Entrant], Sequence[Entry]], Outlook]


def assess(settings: Settings, entrants: Sequence[Entrant], history: Sequence[Entry]) -> Outlook:
    """Work out where a tournament stands. ``entrants`` are in seeding order."""
    outlook = _format(settings)(settings, entrants, history)
    if any(isinstance(entry, Played) for entry in history):
        return outlook
    # Nothing can finish unplayed, so an award of the final would leave nothing to start.
    final_is_next = bool(outlook.bracket) and outlook.bracket[-1].players in outlook.pairs
    return replace(
        outlook,
        finished=False,
        standings=tuple(
            replace(line, status="waiting") if line.status == "done" else line
            for line in sorted(outlook.standings, key=lambda line: line.seed)
        ),
        awardable=frozenset() if final_is_next else outlook.awardable,
    )


def _format(settings: Settings) -> Format:
    if settings.format == "knockout":
        return knockout.assess
    return playoff.assess if settings.cut else series.assess
