"""Which rulings about an entrant would be refused, and why."""

from collections.abc import Callable, Container

from spider_protocol.tournament import Standing
from spider_race.formats.scorebook import Scorebook
from spider_race.words import Key

Objections = Callable[[Standing], dict[str, Key | None]]
"""Gives, for each ruling about an entrant, the key of its refusal or None."""


def objector(
    book: Scorebook, at_the_deal: Scorebook | None, seated: Container[str], *, between_races: bool
) -> Objections:
    """``at_the_deal`` is the scorebook that the running race was dealt by."""
    outlook, built_on = book.outlook, _built_on(book, at_the_deal) if book.rulings.gone else ()
    over: Key | None = "tournament_over" if outlook.finished else None
    racing: Key | None = None if between_races else "wait_for_the_end"

    def objections(line: Standing) -> dict[str, Key | None]:
        is_out = line.status in ("withdrawn", "disqualified")
        against_reinstating: Key | None
        if is_out:
            against_reinstating = "later_race_depends" if line.id in built_on else None
        else:  # One who left or was removed after the event has only a seat to get back.
            against_reinstating = "not_out" if line.id in seated else None
        return {
            "withdraw": over or ("already_out" if is_out else None),
            "disqualify": "already_disqualified" if line.status == "disqualified" else None,
            "reinstate": against_reinstating,
            "award": racing or (None if line.id in outlook.awardable else "nothing_to_award"),
            "adjust": None if book.format.has_series else "no_points",
        }

    return objections


def _built_on(book: Scorebook, at_the_deal: Scorebook | None) -> set[str]:
    """Return those on whose being out a later race or award of the knockout depends."""
    gone, bracket = book.rulings.gone, book.outlook.bracket
    running = set(at_the_deal.outlook.pairs if at_the_deal and bracket else ())
    begun = (
        m for m in reversed(bracket) if m.races or m.decided_by == "award" or m.players in running
    )
    stage = next((match.stage for match in begun), 0)
    reached = {seat: m for m in bracket for seat in m.players if seat and seat in gone}
    built_on = {
        seat
        for seat, match in reached.items()
        if match.stage < stage and match.decided_by in ("walkover", "disqualification")
    }
    if not book.format.has_series and (at_the_deal or not book.is_blank):
        built_on |= {seat for seat, went in gone.items() if went.fact.undrawn}
    return built_on
