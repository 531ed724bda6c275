"""What a race of a plain room, or a tournament's whole event, adds to the room's table."""

from spider_race import facts
from spider_race.formats.rounds import against_the_field
from spider_race.formats.tournament import Tournament
from spider_race.formats.usual import best_against_usual
from spider_race.ledger import Score
from spider_race.races.race import State
from spider_race.rooms.room import Room

# Only these can reopen a finished event. After any other ruling it is still finished, and its
# final standings are stored again at once.
_MAY_REOPEN = (facts.Voided, facts.Reinstated, facts.Configured, facts.MatchAwarded)


def scored(room: Room, fact: facts.Fact) -> tuple[int, list[Score]] | None:
    """Return what a fact settles or unsettles: the number of its first race, and its scores."""
    if event := room.tournament:
        is_news = isinstance(fact, facts.EventFinished if event.book.final else _MAY_REOPEN)
        return (event.rounds[0].race, _of_event(room, event)) if is_news and event.rounds else None
    # Earlier releases scored no race that a host cut short, and that stands.
    if isinstance(fact, facts.Ended) and fact.results and (fact.counted or fact.cut_short):
        return None if room.heat else (room.track.number, _of_race(room, fact))
    return None


def _of_race(room: Room, ended: facts.Ended) -> list[Score]:
    unscored, honoured = _unscored(room), best_against_usual(ended.results)
    people = [r for r in ended.results if not r.bot and r.id not in unscored]
    # One whom a rival stopped earns only the point for taking part.
    worth = against_the_field(r.place for r in people if r.id not in ended.cut_short)
    return [
        Score(r.id, 0, played=False, won=False)
        if r.state in (State.NO_SHOW, State.REMOVED)
        else Score(
            r.id,
            1 if r.id in ended.cut_short else 1 + worth[r.place],
            played=True,
            won=r.id in ended.winners,
            solved=r.state == State.FINISHED,
            honoured=r.id in honoured,
            hints=r.hints,
        )
        for r in people
    ]


def _of_event(room: Room, event: Tournament) -> list[Score]:
    final, rounds, unscored = event.book.final, event.book.rounds, _unscored(room)
    people = [line for line in (final.standings if final else ()) if line.id not in unscored]
    raced = rounds[-1].raced if rounds else ()
    worth = against_the_field(line.place for line in people)
    return [
        Score(line.id, 1 + worth[line.place], played=True, won=line.place == 1)
        if line.id in raced and line.status != "disqualified"
        else Score(line.id, 0, played=False, won=False)
        for line in people
    ]


def _unscored(room: Room) -> set[str]:
    return {seat.id for seat in room.seats.ever() if seat.bot or seat.lost == "merged"}
