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


def assess(
    settings: Settings, entrants: Sequence[Entrant], history: Sequence[Entry], *, begun: bool
) -> Outlook:
    """Work out where a tournament stands. ``entrants`` are in seeding order.

    It has ``begun`` once a round has been dealt, even if that round was then voided.
    """
    outlook = _format(settings)(settings, entrants, history)
    if not begun:
        outlook = _undecided(outlook)
    if outlook.finished or any(isinstance(entry, Played) for entry in history):
        return outlook
    return replace(outlook, standings=tuple(sorted(outlook.standings, key=lambda line: line.seed)))


def _undecided(outlook: Outlook) -> Outlook:
    """While entrants may still come, one who has no rival has not won."""
    standings = tuple(
        replace(line, status="waiting") if line.status == "done" else line
        for line in outlook.standings
    )
    return replace(outlook, finished=False, standings=standings, awardable=frozenset())


def _format(settings: Settings) -> Format:
    if settings.format == "knockout":
        return knockout.assess
    return playoff.assess if settings.cut else series.assess
