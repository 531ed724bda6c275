"""Deciding when a room's race is over, and what the room keeps of it."""

from msgspec.structs import replace

from spider_race import facts
from spider_race.facts import Fact
from spider_race.formats.rounds import SCORING
from spider_race.races import ending
from spider_race.races.matches import match_ranks
from spider_race.races.race import Race
from spider_race.rooms.room import Room
from spider_race.rooms.usual import timed


def reason_to_end(room: Room, race: Race, now: int) -> str | None:
    if room.heat:
        return "window" if race.closed else None
    more_may_come = not room.tournament or not (
        race.deal.pairs or race.racers.keys() >= set(room.tournament.outlook.racers)
    )
    return ending.reason_to_end(race, now, awaits_newcomers=more_may_come)


def close(room: Room, race: Race, reason: str, now: int, *, counted: bool = True) -> list[Fact]:
    """Return the end of the running race. Only a tournament places those who never came."""
    may_win, is_round = () if room.heat else room.seats, room.tournament is not None
    absent, ended = ending.end(race, reason, now, may_win, counted=counted, absentees=is_round)
    return absent + (_of_round(room, race, ended, now) if is_round else _of_race(room, race, ended))


def _of_race(room: Room, race: Race, ended: facts.Ended) -> list[Fact]:
    if room.heat:  # Nobody wins here: the places that matter are the day's.
        ended = replace(ended, no_win="alone")
    results = tuple(replace(r, usual_ms=room.usuals.of(r.id, race.settings)) for r in ended.results)
    # Bots alone would keep a room repeating for ever.
    played = any(not (result.bot and race.settings.repeat) for result in results)
    racers = tuple(result.id for result in results)
    closed = facts.RaceClosed(race.number, ended.winners, played=played, racers=racers)
    return [replace(ended, results=results), *timed(race.number, race.deal, ended), closed]


def _of_round(room: Room, race: Race, ended: facts.Ended, now: int) -> list[Fact]:
    starts = [race.racers[result.id].start or 0 for result in ended.results]
    ranks = match_ranks(ended.results, starts)
    closed = facts.RaceClosed(race.number, ended.winners, ended.results, ranks, scoring=SCORING)
    if room.settings.round_break and ended.reason != "voided":
        return [ended, closed, facts.Scheduled(now + room.settings.round_break * 1000)]
    return [ended, closed]
