"""A series: everyone races every round, and then its leaders may play a knockout."""

from collections.abc import Sequence

from msgspec.structs import replace

from spider_protocol.tournament import Standing
from spider_race.formats import knockout, points
from spider_race.formats.history import History, Outlook
from spider_race.formats.standings import Key, ranked


def assess(history: History) -> Outlook:
    played_out = len(history.rounds) >= history.settings.rounds
    if played_out and history.settings.cut:
        return _after_the_cut(history)
    racers = tuple(player for player in history.entrants if player not in history.rulings.gone)
    finished = played_out or not racers
    status = "done" if finished else "racing"
    return Outlook(
        finished=finished,
        stage="series",
        standings=points.table(history.entrants, history.rounds, history.rulings, status),
        racers=() if finished else racers,
    )


def _after_the_cut(history: History) -> Outlook:
    settings, entrants = history.settings, history.entrants
    series, play_offs = history.rounds[: settings.rounds], history.rounds[settings.rounds :]

    at_the_cut = points.table(entrants, series, series[-1].rulings, "out")
    field = [line for line in at_the_cut if line.status == "out" and not line.absent]
    by_seeding = _level_across(field, settings.cut)
    qualified = {line.id: line.name for line in field[: settings.cut]}
    # A series that was reopened leaves behind the awards of the knockout that was drawn before.
    awards = {pair: a for pair, a in history.awards.items() if a.after >= series[-1].race}
    steps = tuple(step for step in history.old_steps if step.after >= series[-1].race)
    finals = knockout.play_off(
        replace(history, entrants=qualified, rounds=play_offs, awards=awards, old_steps=steps)
    )
    finalists = {line.id: line for line in finals.standings}

    def merged(line: Standing) -> Standing:
        if finalist := finalists.get(line.id):
            line = replace(line, status=finalist.status, opponent=finalist.opponent)
        return replace(line, tiebreak="seeding") if line.id in by_seeding else line

    def finalists_first(line: Standing) -> Key:
        finalist = finalists.get(line.id)
        return (0, finalist.place) if finalist else (1, *points.merit(line))

    table = points.table(entrants, series, history.rulings, "done" if finals.finished else "out")
    return replace(
        finals,
        stage="knockout" if finals.bracket else "series",
        standings=ranked(map(merged, table), finalists_first),
    )


def _level_across(field: Sequence[Standing], cut: int) -> set[str]:
    """Return those who share a place on both sides of the cut."""
    if len(field) <= cut or field[cut - 1].place != field[cut].place:
        return set()
    return {line.id for line in field if line.place == field[cut].place}
