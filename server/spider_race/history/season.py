"""What a race of a plain room, or a tournament's whole event, adds to the room's table."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import partial

from spider_race import facts
from spider_race.days import day_of
from spider_race.formats.rounds import against_the_field
from spider_race.formats.tournament import Tournament
from spider_race.history import ledger
from spider_race.races.race import Race, State
from spider_race.rooms.room import Room
from spider_race.rooms.usual import best_against_usual
from spider_race.store import Entry

# Only these can reopen a finished event. After any other ruling it is still finished, and its
# final standings are stored again at once.
_MAY_REOPEN = (facts.Voided, facts.Reinstated, facts.Configured, facts.MatchAwarded)

_NOTHING = dict.fromkeys(("points", "played", "wins", "solved", "honours", "hints"), 0)

_Score = Callable[..., Entry]
"""Takes a seat, and by name whatever it earned."""


def entries(room: Room, race: Race, fact: facts.Fact, now: int) -> Iterator[Entry]:
    """Yield what a fact that has just been applied settles or unsettles."""
    if event := room.tournament:
        is_news = isinstance(fact, facts.EventFinished if event.book.final else _MAY_REOPEN)
        if is_news and event.rounds:
            yield ledger.SCORED(number := event.rounds[0].race)
            yield from _of_event(room, event, _scoring(number, race, now))
    # Earlier releases scored no race that a host cut short, and that stands.
    elif isinstance(fact, facts.Ended) and (fact.counted or fact.cut_short) and not room.heat:
        yield ledger.SCORED(race.number)
        yield from _of_race(room, fact, _scoring(race.number, race, now))
    elif isinstance(fact, facts.CountdownSet) and room.settings.repeat and race.ended:
        _, last_day = _days(race, race.origin + race.ended.ms)
        today = day_of(now, race.settings.zone).toordinal()
        if today > last_day + 1:
            yield ledger.SKIPPED(last_day, today - 1)


def _of_race(room: Room, ended: facts.Ended, score: _Score) -> Iterator[Entry]:
    unscored, honoured = _unscored(room), best_against_usual(ended.results)
    people = [r for r in ended.results if not r.bot and r.id not in unscored]
    # One whom a rival stopped earns only the point for taking part.
    worth = against_the_field(r.place for r in people if r.id not in ended.cut_short)
    for r in people:
        if r.state in (State.NO_SHOW, State.REMOVED):
            yield score(r.id)
        else:
            yield score(
                r.id,
                points=1 if r.id in ended.cut_short else 1 + worth[r.place],
                played=1,
                wins=r.id in ended.winners,
                solved=r.state == State.FINISHED,
                honours=r.id in honoured,
                hints=r.hints,
            )


def _of_event(room: Room, event: Tournament, score: _Score) -> Iterator[Entry]:
    final, rounds, unscored = event.book.final, event.book.rounds, _unscored(room)
    people = [line for line in (final.standings if final else ()) if line.id not in unscored]
    raced = rounds[-1].raced if rounds else ()
    worth = against_the_field(line.place for line in people)
    for line in people:
        if line.id in raced and line.status != "disqualified":
            yield score(line.id, points=1 + worth[line.place], played=1, wins=line.place == 1)
        else:
            yield score(line.id)


def _unscored(room: Room) -> set[str]:
    return {seat.id for seat in room.seats.ever() if seat.bot or seat.lost == "merged"}


def _scoring(number: int, race: Race, now: int) -> _Score:
    first, last = _days(race, now)
    days = {"first_day": first, "last_day": last, "month": f"{date.fromordinal(first):%Y-%m}"}
    return partial(ledger.SCORE, number=number, **days, **_NOTHING)


def _days(race: Race, now: int) -> tuple[int, int]:
    """Return the first and the last day of a race that has ended."""
    rules, first = race.settings, race.deal.at
    last = min(now, race.closes_at - 1) if rules.repeat else first
    return day_of(first, rules.zone).toordinal(), day_of(last, rules.zone).toordinal()
