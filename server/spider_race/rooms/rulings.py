"""Deciding what an organiser rules in a tournament. Every ruling goes in the public log."""

from random import Random
from typing import Any, assert_never

from spider_protocol import requests
from spider_protocol.codec import type_of
from spider_protocol.errors import Code
from spider_race import facts
from spider_race.facts import Fact
from spider_race.formats.rounds import SCORING
from spider_race.formats.tournament import Tournament
from spider_race.races import playing
from spider_race.races.race import State
from spider_race.rooms import closing
from spider_race.rooms.room import Room
from spider_race.text import clean_line
from spider_race.words import Key, Refusal

_YEAR = 366 * 86_400_000
_HOUR_S = 3600

_AboutAnEntrant = (
    requests.Withdraw | requests.Disqualify | requests.Reinstate | requests.Award | requests.Adjust
)


def decide(
    room: Room, tournament: Tournament, request: requests.Ruling, now: int, chance: Random
) -> list[Fact]:
    if isinstance(request, _AboutAnEntrant):
        return _about_an_entrant(room, tournament, request, now)
    match request:
        case requests.Draw():
            if tournament.book.drawn:
                raise Refusal(Code.NOT_NOW, "already_drawn")
            return draw(room, tournament, now, chance)
        case requests.Extend(seconds, race):
            running = room.track.require_running(race)
            if running.closed:
                raise Refusal(Code.NOT_NOW, "window_closed")
            if seconds > _HOUR_S and not running.own_clock:
                raise Refusal(Code.BAD_MESSAGE, "extend_too_far")
            note = room.note(now, "log_extended", round=room.next_round, seconds=seconds)
            return [facts.Extended(seconds), *note]
        case requests.Hold(held):
            require_unfinished(tournament)
            return [facts.Held(held), *room.note(now, "log_held" if held else "log_hold_lifted")]
        case requests.Schedule(at):
            require_unfinished(tournament)
            return _schedule(room, at, now)
        case requests.Void():
            return _void(room, tournament, request, now)
        case _:
            assert_never(request)


def require_unfinished(tournament: Tournament) -> None:
    if tournament.outlook.finished:
        raise Refusal(Code.NOT_NOW, "tournament_over")


def draw(room: Room, tournament: Tournament, now: int, chance: Random) -> list[Fact]:
    """Settle the seeding: a roster in its own order, then the others by lot."""
    entrants, undrawn = tournament.book.entrants, tournament.book.undrawn
    others = [seat for seat in entrants if seat in undrawn]
    chance.shuffle(others)
    drawn = facts.SeedingDrawn((*(seat for seat in entrants if seat not in undrawn), *others))
    return [drawn, *room.note(now, "log_drawn")] if others else [drawn]


def withdrawal(tournament: Tournament, seat: str, *, disqualified: bool = False) -> facts.Withdrawn:
    undrawn = tournament.book.is_blank and not tournament.running
    return facts.Withdrawn(seat, disqualified, tournament.between_races, disqualified, undrawn)


def leaving(room: Room, seat: str, now: int, *, by_choice: bool) -> list[Fact]:
    """Return what else happens when a seat goes."""
    if not (tournament := room.tournament):
        return []
    book = tournament.book
    note = room.note(
        now, "log_left" if by_choice else "log_removed", player=seat, name=book.entrants[seat]
    )
    if book.begun and not book.outlook.finished and seat not in book.rulings.gone:
        return [withdrawal(tournament, seat), *note]
    # Anyone can come and go again and again, which must not fill the organiser's log.
    return [] if by_choice and room.log_is_full(by_host=False) else note


def reinstating(room: Room, seat: str, name: str, reason: str, now: int) -> list[Fact]:
    """Return what else happens when the host takes someone back, or refuse."""
    if not room.tournament:
        return playing.readmit(room.track, seat, now)
    if seat in room.entrants:
        return _about_an_entrant(room, room.tournament, requests.Reinstate(seat, reason), now)
    return room.note(now, "log_entered", player=seat, name=name)


def _about_an_entrant(
    room: Room, tournament: Tournament, request: _AboutAnEntrant, now: int
) -> list[Fact]:
    seat, track = request.player, room.track
    line = next((line for line in tournament.outlook.standings if line.id == seat), None)
    if line is None:
        raise Refusal(Code.NO_SUCH_PLAYER, "no_such_entrant")
    details: dict[str, Any] = {"player": seat, "name": line.name}
    if objection := tournament.objections(line)[type_of(request)]:
        raise Refusal(Code.NOT_NOW, objection, **details)
    if request.reason.strip() or not isinstance(request, requests.Withdraw | requests.Reinstate):
        details["reason"] = clean_line(request.reason, "reason")

    def logged(key: Key, *happened: Fact, **more: float) -> list[Fact]:
        return [*happened, *room.note(now, key, **more, **details)]

    match request:
        case requests.Withdraw():
            stopped = playing.drop_out(track, seat, State.REMOVED, now)
            return logged("log_withdrawn", *stopped, withdrawal(tournament, seat))
        case requests.Disqualify():
            out = withdrawal(tournament, seat, disqualified=True)
            return logged("log_disqualified", *playing.remove(track, seat, now), out)
        case requests.Reinstate():
            back = facts.Reinstated(seat, track.between_races, SCORING)
            return logged("log_reinstated", *playing.readmit(track, seat, now), back)
        case requests.Award():
            rival = tournament.outlook.rival_of(seat)
            return logged("log_awarded", facts.MatchAwarded(seat, rival))
        case requests.Adjust(points=points):
            if not points:
                raise Refusal(Code.BAD_SETTING, "adjust_by_zero")
            adjusted = facts.PointsAdjusted(seat, points, track.between_races)
            return logged("log_adjusted", adjusted, points=points)


def _schedule(room: Room, at: int | None, now: int) -> list[Fact]:
    room.track.require_between_races()
    if at is None:
        return [facts.Scheduled(None), *room.note(now, "log_unscheduled")]
    if not now - 60_000 <= at <= now + _YEAR:
        raise Refusal(Code.BAD_SETTING, "bad_start")
    return [facts.Scheduled(at), *room.note(now, "log_scheduled", at=at)]


def _void(room: Room, tournament: Tournament, request: requests.Void, now: int) -> list[Fact]:
    if race := room.track.running:
        room.track.require_number(request.race)
        closed = closing.close(room, race, "voided", now, counted=False)
        number, happened = room.next_round, [*closed, facts.Voided(race.number)]
    else:
        room.track.require_between_races()
        if not (latest := tournament.book.latest):
            raise Refusal(Code.NOT_NOW, "nothing_to_void")
        if request.race not in (None, latest):
            raise Refusal(Code.WRONG_RACE, "void_only_latest")
        number, happened = tournament.played, [facts.Voided(latest), facts.Scheduled(None)]
    reason = clean_line(request.reason, "reason")
    return [*happened, *room.note(now, "log_voided", round=number, reason=reason)]
