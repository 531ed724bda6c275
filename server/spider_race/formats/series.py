"""A series: everyone races every round, and then its leaders may play a knockout."""

from collections.abc import Sequence

from msgspec.structs import replace

from spider_protocol.models import Settings
from spider_protocol.tournament import Standing
from spider_race.formats import knockout, points
from spider_race.formats.base import Cell
from spider_race.formats.history import Awarded, Entrant, Entry, Outlook, Played
from spider_race.formats.standings import Key, departures, ranked
from spider_race.formats.tournament import Tournament


class Series(Tournament):
    @staticmethod
    def assess(
        settings: Settings, entrants: Sequence[Entrant], history: Sequence[Entry]
    ) -> Outlook:
        made_at = _cut_index(history, settings.rounds) if settings.cut else None
        if made_at is not None:
            return _after_the_cut(settings, entrants, history, made_at)
        gone = departures(history)
        racers = tuple(entrant.id for entrant in entrants if entrant.id not in gone)
        played = sum(isinstance(entry, Played) for entry in history)
        finished = played >= settings.rounds or not racers
        return Outlook(
            finished=finished,
            stage="series",
            standings=points.table(entrants, history, status="done" if finished else "racing"),
            racers=() if finished else racers,
        )

    def stage_of(self, round_: int) -> str:
        return "series" if round_ <= self.settings.rounds else "knockout"

    def _details(self, line: Standing) -> dict[str, Cell]:
        played = sum(round_.stage == "series" for round_ in self.played)
        earned = line.rounds or (None,) * played
        return {f"round_{number}": got for number, got in enumerate(earned, start=1)} | {
            "adjustment": line.adjustment,
            "finishes": line.finishes,
            "runs": line.runs,
            "seconds": line.ms / 1000,
            "tiebreak": line.tiebreak,
        }


def _after_the_cut(
    settings: Settings, entrants: Sequence[Entrant], history: Sequence[Entry], made_at: int
) -> Outlook:
    before, after = history[:made_at], history[made_at:]

    field = [line for line in points.table(entrants, before, "out") if line.status == "out"]
    qualified = [Entrant(line.id, line.name) for line in field[: settings.cut]]
    by_seeding = _level_across(field, settings.cut)
    finals = knockout.play_off(settings, qualified, after)
    finalists = {line.id: line for line in finals.standings}

    def merged(line: Standing) -> Standing:
        if finalist := finalists.get(line.id):
            line = replace(line, status=finalist.status, opponent=finalist.opponent)
        return replace(line, tiebreak="seeding") if line.id in by_seeding else line

    def finalists_first(line: Standing) -> Key:
        finalist = finalists.get(line.id)
        return (0, finalist.place) if finalist else (1, *points.merit(line))

    rulings = [entry for entry in after if not isinstance(entry, Played)]
    table = points.table(entrants, [*before, *rulings], "done" if finals.finished else "out")
    return replace(
        finals,
        stage="knockout" if finals.bracket else "series",
        standings=ranked(map(merged, table), finalists_first),
    )


def _cut_index(history: Sequence[Entry], rounds: int) -> int | None:
    """Return how much of the history decides the cut; None while the series goes on.

    Rulings count until the knockout begins, but none may redraw the bracket under a running race.
    """
    played = [index for index, entry in enumerate(history) if isinstance(entry, Played)]
    if len(played) < rounds:
        return None
    made_at = played[rounds - 1] + 1
    for index, entry in enumerate(history[made_at:], start=made_at):
        if isinstance(entry, Played | Awarded):
            break
        if entry.between_rounds:
            made_at = index + 1
    return made_at


def _level_across(field: Sequence[Standing], cut: int) -> set[str]:
    """Return those who share a place on both sides of the cut."""
    if len(field) <= cut or field[cut - 1].place != field[cut].place:
        return set()
    return {line.id for line in field if line.place == field[cut].place}
