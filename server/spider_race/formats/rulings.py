"""Deciding what an organiser rules in a tournament. Every ruling goes in the public log."""

from collections.abc import Callable
from random import Random
from typing import Any, assert_never

from spider_protocol import requests
from spider_protocol.codec import type_of
from spider_protocol.errors import Code
from spider_protocol.tournament import Standing
from spider_race.facts import events
from spider_race.facts.events import Event
from spider_race.formats.state import TournamentSoFar
from spider_race.races import playing
from spider_race.races.race import State
from spider_race.text import clean_line
from spider_race.words import Refusal

_YEAR = 366 * 86_400_000
_HOUR_S = 3600

AboutAnEntrant = (
    requests.Withdraw | requests.Disqualify | requests.Reinstate | requests.Award | requests.Adjust
)


def decide(
    tournament: TournamentSoFar, request: requests.Ruling, now: int, chance: Random
) -> list[Event]:
    if isinstance(request, AboutAnEntrant):
        return about_an_entrant(tournament, request, now)
    match request:
        case requests.Draw():
            if tournament.drawn:
                raise Refusal(Code.NOT_NOW, "already_drawn")
            return draw(tournament, now, chance)
        case requests.Extend(seconds, race):
            running = tournament.track.require_running(race)
            if running.closed:
                raise Refusal(Code.NOT_NOW, "window_closed")
            if seconds > _HOUR_S and not running.own_clock:
                raise Refusal(Code.BAD_MESSAGE, "extend_too_far")
            note = tournament.note(
                now, "log_extended", round=tournament.next_round, seconds=seconds
            )
            return [events.Extended(seconds), *note]
        case requests.Hold(held):
            require_unfinished(tournament)
            return [
                events.Held(held),
                *tournament.note(now, "log_held" if held else "log_hold_lifted"),
            ]
        case requests.Schedule(at):
            return _schedule(tournament, at, now)
        case requests.Void():
            return _void(tournament, request, now)
        case _:
            assert_never(request)


def allowed(tournament: TournamentSoFar, line: Standing) -> tuple[str, ...]:
    """Return the rulings about an entrant that would be accepted now."""
    return tuple(kind for kind, objection in _OBJECTIONS.items() if not objection(tournament, line))


def draw(tournament: TournamentSoFar, now: int, chance: Random) -> list[Event]:
    """Settle the seeding: a roster in its own order, then the others by lot."""
    listed = [player for player in tournament.seeding if player not in tournament.undrawn]
    others = [player for player in tournament.seeding if player in tournament.undrawn]
    chance.shuffle(others)
    drawn = events.SeedingDrawn((*listed, *others))
    return [drawn, *tournament.note(now, "log_drawn")] if others else [drawn]


def require_unfinished(tournament: TournamentSoFar) -> None:
    if tournament.outlook.finished:
        raise Refusal(Code.NOT_NOW, "tournament_over")


def _against_withdrawing(tournament: TournamentSoFar, line: Standing) -> str | None:
    if tournament.outlook.finished:
        return "tournament_over"
    return "already_out" if line.status in ("withdrawn", "disqualified") else None


def _against_disqualifying(tournament: TournamentSoFar, line: Standing) -> str | None:
    return "already_disqualified" if line.status == "disqualified" else None


def _against_reinstating(tournament: TournamentSoFar, line: Standing) -> str | None:
    if line.status not in ("withdrawn", "disqualified"):
        # One who left or was removed after the event has only a seat to get back.
        return "not_out" if line.id in tournament.seated else None
    bracket, race = tournament.outlook.bracket, tournament.track.running
    last = next((match for match in reversed(bracket) if line.id in match.players), None)
    if last is None or last.decided_by not in ("walkover", "disqualification"):
        return None
    running = race.deal.pairs if race else ()
    later = (match for match in bracket if match.stage > last.stage)
    built_on = any(m.races or m.decided_by == "award" or m.players in running for m in later)
    return "later_race_depends" if built_on else None


def _against_awarding(tournament: TournamentSoFar, line: Standing) -> str | None:
    if not tournament.track.between_races:
        return "wait_for_the_end"
    return None if line.id in tournament.outlook.awardable else "nothing_to_award"


def _against_adjusting(tournament: TournamentSoFar, line: Standing) -> str | None:
    return None if tournament.stage_of(1) == "series" else "no_points"


_OBJECTIONS: dict[str, Callable[[TournamentSoFar, Standing], str | None]] = {
    "withdraw": _against_withdrawing,
    "disqualify": _against_disqualifying,
    "reinstate": _against_reinstating,
    "award": _against_awarding,
    "adjust": _against_adjusting,
}
"""For each ruling about an entrant: the key of its refusal, or None."""


def about_an_entrant(tournament: TournamentSoFar, request: AboutAnEntrant, now: int) -> list[Event]:
    player, track = request.player, tournament.track
    line = next((line for line in tournament.outlook.standings if line.id == player), None)
    if line is None:
        raise Refusal(Code.NO_SUCH_PLAYER, "no_such_entrant")
    if objection := _OBJECTIONS[type_of(request)](tournament, line):
        raise Refusal(Code.NOT_NOW, objection, name=line.name)
    details: dict[str, Any] = {"player": player, "name": line.name}
    if request.reason.strip() or not isinstance(request, requests.Withdraw | requests.Reinstate):
        details["reason"] = clean_line(request.reason, "reason")
    match request:
        case requests.Withdraw():
            return [
                *playing.drop_out(track, player, State.REMOVED, now),
                events.Withdrawn(player, False, track.between_races),
                *tournament.note(now, "log_withdrawn", **details),
            ]
        case requests.Disqualify():
            return [
                *playing.remove(track, player, now),
                events.Withdrawn(player, True, track.between_races, forfeits=True),
                *tournament.note(now, "log_disqualified", **details),
            ]
        case requests.Reinstate():
            return [
                *playing.readmit(track, player),
                events.Reinstated(player, track.between_races),
                *tournament.note(now, "log_reinstated", **details),
            ]
        case requests.Award():
            return [events.MatchAwarded(player), *tournament.note(now, "log_awarded", **details)]
        case requests.Adjust(points=points):
            if not points:
                raise Refusal(Code.BAD_SETTING, "adjust_by_zero")
            adjusted = events.PointsAdjusted(player, points, track.between_races)
            return [adjusted, *tournament.note(now, "log_adjusted", points=points, **details)]


def _schedule(tournament: TournamentSoFar, at: int | None, now: int) -> list[Event]:
    require_unfinished(tournament)
    tournament.track.require_between_races()
    if at is None:
        return [events.Scheduled(None), *tournament.note(now, "log_unscheduled")]
    if not now - 60_000 <= at <= now + _YEAR:
        raise Refusal(Code.BAD_SETTING, "bad_start")
    return [events.Scheduled(at), *tournament.note(now, "log_scheduled", at=at)]


def _void(tournament: TournamentSoFar, request: requests.Void, now: int) -> list[Event]:
    if race := tournament.track.running:
        tournament.track.require_number(request.race)
        number = tournament.next_round
        happened = [
            *tournament.closing(race, "voided", now, counted=False),
            events.Voided(race.number),
        ]
    else:
        tournament.track.require_between_races()
        if not tournament.played:
            raise Refusal(Code.NOT_NOW, "nothing_to_void")
        latest = tournament.played[-1]
        if request.race not in (None, latest.race):
            raise Refusal(Code.WRONG_RACE, "void_only_latest")
        number, happened = latest.number, [events.Voided(latest.race), events.Scheduled(None)]
    reason = clean_line(request.reason, "reason")
    return [*happened, *tournament.note(now, "log_voided", round=number, reason=reason)]
