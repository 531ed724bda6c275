"""A series: everyone races every round, and then its leaders may play a knockout."""

from collections.abc import Sequence

from msgspec.structs import replace

from spider_protocol.tournament import Standing
from spider_race.formats import knockout, points
from spider_race.formats.outlook import Merit, Outlook, ranked
from spider_race.formats.scorebook import Scorebook


def assess(book: Scorebook) -> Outlook:
    played_out = len(book.rounds) >= book.settings.rounds
    if played_out and book.settings.cut:
        return _after_the_cut(book)
    racers = tuple(seat for seat in book.entrants if seat not in book.rulings.gone)
    finished = played_out or not racers
    status = "done" if finished else "racing"
    return Outlook(
        finished=finished,
        standings=points.table(book.entrants, book.rounds, book.rulings, status),
        racers=() if finished else racers,
    )


def _after_the_cut(book: Scorebook) -> Outlook:
    settings, entrants = book.settings, book.entrants
    series, play_offs = book.rounds[: settings.rounds], book.rounds[settings.rounds :]

    at_the_cut = points.table(entrants, series, series[-1].rulings, "out")
    field = [line for line in at_the_cut if line.status == "out" and not line.absent]
    by_seeding = _level_across(field, settings.cut)
    qualified = {line.id: line.name for line in field[: settings.cut]}
    # A series that was reopened leaves behind the awards of the knockout that was drawn before.
    awards = {pair: a for pair, a in book.awards.items() if a.after >= series[-1].race}
    steps = tuple(step for step in book.old_steps if step.after >= series[-1].race)
    finals = knockout.assess(
        replace(book, entrants=qualified, rounds=play_offs, awards=awards, old_steps=steps)
    )
    finalists = {line.id: line for line in finals.standings}

    def merged(line: Standing) -> Standing:
        if finalist := finalists.get(line.id):
            line = replace(line, status=finalist.status, opponent=finalist.opponent)
        return replace(line, tiebreak="seeding") if line.id in by_seeding else line

    def finalists_first(line: Standing) -> Merit:
        finalist = finalists.get(line.id)
        return (0, finalist.place) if finalist else (1, *points.merit(line))

    table = points.table(entrants, series, book.rulings, "done" if finals.finished else "out")
    return replace(finals, standings=ranked(map(merged, table), finalists_first))


def _level_across(field: Sequence[Standing], cut: int) -> set[str]:
    """Return those who share a place on both sides of the cut."""
    if len(field) <= cut or field[cut - 1].place != field[cut].place:
        return set()
    return {line.id for line in field if line.place == field[cut].place}
