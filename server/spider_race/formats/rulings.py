"""Deciding what an organiser rules in a tournament. Every ruling goes in the public log."""

from collections.abc import Callable
from random import Random
from typing import Any, assert_never

from msgspec.structs import replace

from spider_protocol import requests
from spider_protocol.codec import type_of
from spider_protocol.errors import Code
from spider_protocol.tournament import Standing
from spider_race import facts
from spider_race.facts import Fact
from spider_race.formats.history import SCORING
from spider_race.formats.state import TournamentSoFar
from spider_race.races import playing
from spider_race.races.race import State
from spider_race.text import clean_line
from spider_race.words import Key, Refusal

_YEAR = 366 * 86_400_000
_HOUR_S = 3600

AboutAnEntrant = (
    requests.Withdraw | requests.Disqualify | requests.Reinstate | requests.Award | requests.Adjust
)


def decide(
    tournament: TournamentSoFar, request: requests.Ruling, now: int, chance: Random
) -> list[Fact]:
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
            return [facts.Extended(seconds), *note]
        case requests.Hold(held):
            require_unfinished(tournament)
            return [
                facts.Held(held),
                *tournament.note(now, "log_held" if held else "log_hold_lifted"),
            ]
        case requests.Schedule(at):
            return _schedule(tournament, at, now)
        case requests.Void():
            return _void(tournament, request, now)
        case _:
            assert_never(request)


def with_those_allowed(tournament: TournamentSoFar) -> tuple[Standing, ...]:
    """Return the standings, each with the rulings about its entrant that would be accepted now."""
    objections = _objector(tournament)
    return tuple(
        replace(line, may=tuple([kind for kind, key in objections(line).items() if not key]))
        for line in tournament.outlook.standings
    )


def draw(tournament: TournamentSoFar, now: int, chance: Random) -> list[Fact]:
    """Settle the seeding: a roster in its own order, then the others by lot."""
    listed = [player for player in tournament.entrants if player not in tournament.undrawn]
    others = [player for player in tournament.entrants if player in tournament.undrawn]
    chance.shuffle(others)
    drawn = facts.SeedingDrawn((*listed, *others))
    return [drawn, *tournament.note(now, "log_drawn")] if others else [drawn]


def require_unfinished(tournament: TournamentSoFar) -> None:
    if tournament.outlook.finished:
        raise Refusal(Code.NOT_NOW, "tournament_over")


def _objector(tournament: TournamentSoFar) -> Callable[[Standing], dict[str, Key | None]]:
    """Return what gives, for each ruling about an entrant, the key of its refusal or None."""
    outlook, built_on = tournament.outlook, _built_on(tournament)
    over: Key | None = "tournament_over" if outlook.finished else None
    racing: Key | None = None if tournament.track.between_races else "wait_for_the_end"
    pointless: Key | None = None if tournament.stage_of(1) == "series" else "no_points"

    def objections(line: Standing) -> dict[str, Key | None]:
        is_out = line.status in ("withdrawn", "disqualified")
        against_reinstating: Key | None
        if is_out:
            against_reinstating = "later_race_depends" if line.id in built_on else None
        else:  # One who left or was removed after the event has only a seat to get back.
            against_reinstating = "not_out" if line.id in tournament.seated else None
        return {
            "withdraw": over or ("already_out" if is_out else None),
            "disqualify": "already_disqualified" if line.status == "disqualified" else None,
            "reinstate": against_reinstating,
            "award": racing or (None if line.id in outlook.awardable else "nothing_to_award"),
            "adjust": pointless,
        }

    return objections


def _built_on(tournament: TournamentSoFar) -> set[str]:
    """Return those on whose being out a later race or award of the knockout depends."""
    gone, race = tournament.history.rulings.gone, tournament.track.running
    bracket, running = tournament.outlook.bracket, set(race.deal.pairs if race else ())
    begun = (
        m for m in reversed(bracket) if m.races or m.decided_by == "award" or m.players in running
    )
    stage = next((match.stage for match in begun), 0)
    reached = {player: m for m in bracket for player in m.players if player and player in gone}
    built_on = {
        player
        for player, match in reached.items()
        if match.stage < stage and match.decided_by in ("walkover", "disqualification")
    }
    if tournament.stage_of(1) == "knockout" and not tournament.may_redraw:
        built_on |= {player for player, departure in gone.items() if departure.undrawn}
    return built_on


def about_an_entrant(tournament: TournamentSoFar, request: AboutAnEntrant, now: int) -> list[Fact]:
    player, track = request.player, tournament.track
    line = next((line for line in tournament.outlook.standings if line.id == player), None)
    if line is None:
        raise Refusal(Code.NO_SUCH_PLAYER, "no_such_entrant")
    if objection := _objector(tournament)(line)[type_of(request)]:
        raise Refusal(Code.NOT_NOW, objection, player=line.id, name=line.name)
    details: dict[str, Any] = {"player": player, "name": line.name}
    if request.reason.strip() or not isinstance(request, requests.Withdraw | requests.Reinstate):
        details["reason"] = clean_line(request.reason, "reason")
    match request:
        case requests.Withdraw():
            return [
                *playing.drop_out(track, player, State.REMOVED, now),
                tournament.withdrawal(player),
                *tournament.note(now, "log_withdrawn", **details),
            ]
        case requests.Disqualify():
            return [
                *playing.remove(track, player, now),
                tournament.withdrawal(player, disqualified=True),
                *tournament.note(now, "log_disqualified", **details),
            ]
        case requests.Reinstate():
            return [
                *playing.readmit(track, player, now),
                facts.Reinstated(player, track.between_races, SCORING),
                *tournament.note(now, "log_reinstated", **details),
            ]
        case requests.Award():
            awarded = facts.MatchAwarded(player, tournament.outlook.rival_of(player))
            return [awarded, *tournament.note(now, "log_awarded", **details)]
        case requests.Adjust(points=points):
            if not points:
                raise Refusal(Code.BAD_SETTING, "adjust_by_zero")
            adjusted = facts.PointsAdjusted(player, points, track.between_races)
            return [adjusted, *tournament.note(now, "log_adjusted", points=points, **details)]


def _schedule(tournament: TournamentSoFar, at: int | None, now: int) -> list[Fact]:
    require_unfinished(tournament)
    tournament.track.require_between_races()
    if at is None:
        return [facts.Scheduled(None), *tournament.note(now, "log_unscheduled")]
    if not now - 60_000 <= at <= now + _YEAR:
        raise Refusal(Code.BAD_SETTING, "bad_start")
    return [facts.Scheduled(at), *tournament.note(now, "log_scheduled", at=at)]


def _void(tournament: TournamentSoFar, request: requests.Void, now: int) -> list[Fact]:
    if race := tournament.track.running:
        tournament.track.require_number(request.race)
        number = tournament.next_round
        happened = [
            *tournament.closing(race, "voided", now, counted=False),
            facts.Voided(race.number),
        ]
    else:
        tournament.track.require_between_races()
        if not tournament.played:
            raise Refusal(Code.NOT_NOW, "nothing_to_void")
        latest = tournament.history.latest
        if request.race not in (None, latest):
            raise Refusal(Code.WRONG_RACE, "void_only_latest")
        number, happened = tournament.played, [facts.Voided(latest), facts.Scheduled(None)]
    reason = clean_line(request.reason, "reason")
    return [*happened, *tournament.note(now, "log_voided", round=number, reason=reason)]
