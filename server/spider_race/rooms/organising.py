"""Deciding what the organiser of a tournament asks for. Every act goes in the public log."""

from collections.abc import Sequence
from datetime import UTC, datetime
from random import Random
from typing import NamedTuple, assert_never

from spider_protocol import requests
from spider_protocol.errors import Code, Refused
from spider_protocol.models import ChatLine, Link
from spider_race.rooms import ending, events, playing, sight, starting
from spider_race.rooms.admission import make_seats
from spider_race.rooms.events import Event, Noted
from spider_race.rooms.presence import Guest
from spider_race.rooms.race import State
from spider_race.rooms.room import Room
from spider_race.rooms.secrets import hashed, new_id, new_token
from spider_race.text import clean_line, clean_name, distinct, likeness

MAX_LOG = 2_000
_YEAR = 366 * 86_400_000


class Decision(NamedTuple):
    events: list[Event]
    links: tuple[Link, ...] = ()
    """New tokens, for the one who asked. The events hold only their hashes."""


def decide(
    room: Room, host: Guest, request: requests.OrganiserRequest, now: int, chance: Random
) -> Decision:
    if not room.is_tournament:
        raise Refused(Code.NOT_NOW, "That is only for tournaments.")
    require_log_space(room)
    match request:
        case requests.Enrol(names):
            return _enrol(room, names, now, chance)
        case requests.Reissue(player):
            return _reissue(room, player, now, chance)
        case requests.Announce(text):
            return Decision(_announce(room, host, text, now))
        case requests.Draw():
            if room.tournament.drawn:
                raise Refused(Code.NOT_NOW, "The seeding is already settled.")
            return Decision(starting.draw(room, now, chance))
        case requests.Schedule() | requests.Hold() | requests.Extend():
            return Decision(_retime(room, request, now))
        case requests.Withdraw() | requests.Disqualify():
            return Decision(_take_out(room, request, now))
        case requests.Void():
            return Decision(_void(room, request, now))
        case requests.Award():
            return Decision(_award(room, request, now))
        case requests.Adjust():
            return Decision(_adjust(room, request, now))
        case _:
            assert_never(request)


def require_log_space(room: Room) -> None:
    if len(room.tournament.log) >= MAX_LOG:
        raise Refused(Code.NOT_NOW, "This tournament's log is full.")


def _announce(room: Room, host: Guest, text: str, now: int) -> list[Event]:
    if not sight.reaches_racers(room, host):
        raise Refused(
            Code.NOT_NOW, "An organiser is in this round, so that has to wait for its end."
        )
    line = ChatLine(now, host.id, host.name, "announcement", clean_line(text, "announcement"))
    return [events.Said(line), Noted(now, f"Announcement: {line.text}")]


def _enrol(room: Room, names: Sequence[str], now: int, chance: Random) -> Decision:
    make_seats(room, len(names), by_host=True)
    taken = room.roster.taken_names()
    links = []
    for text in names:
        name = distinct(clean_name(text), taken)
        taken.add(likeness(name))
        links.append(Link(new_id(chance), name, new_token(chance)))
    seated = [
        events.Seated(link.id, link.name, hashed(link.token), enrolled=True) for link in links
    ]
    who = f"{links[0].name} was" if len(links) == 1 else f"A roster of {len(links)} was"
    return Decision([*seated, Noted(now, f"{who} entered.")], tuple(links))


def _reissue(room: Room, player: str, now: int, chance: Random) -> Decision:
    seat = room.roster.seat(player)
    if seat.resident:
        raise Refused(Code.FORBIDDEN, "The server's bots have no links.")
    link = Link(player, seat.name, new_token(chance))
    note = Noted(now, f"{seat.name} was given a new link.")
    return Decision([events.Reissued(player, hashed(link.token)), note], (link,))


def _retime(
    room: Room, request: requests.Schedule | requests.Hold | requests.Extend, now: int
) -> list[Event]:
    if isinstance(request, requests.Extend):
        room.require_race(request.race)
        if not room.racing:
            raise Refused(Code.NOT_RACING, "No race is running.")
        text = f"Round {room.tournament.next_round} was given {_span(request.seconds)} more."
        return [events.Extended(request.seconds), Noted(now, text)]
    _require_unfinished(room)
    if isinstance(request, requests.Hold):
        text = "The next round is on hold." if request.held else "The hold was lifted."
        return [events.Held(request.held), Noted(now, text)]
    room.require_between_races()
    if request.at is None:
        return [events.Scheduled(None), Noted(now, "The next round will be started by hand.")]
    if not now - 60_000 <= request.at <= now + _YEAR:
        raise Refused(Code.BAD_SETTING, "The start must be in the future, and within a year.")
    when = datetime.fromtimestamp(request.at / 1000, UTC)
    text = f"The next round was set for {when:%Y-%m-%d %H:%M} UTC."
    return [events.Scheduled(request.at), Noted(now, text)]


def _take_out(
    room: Room, request: requests.Withdraw | requests.Disqualify, now: int
) -> list[Event]:
    player, name = request.player, _entrant(room, request.player)
    disqualified = isinstance(request, requests.Disqualify)
    if not disqualified:
        _require_unfinished(room)
        if room.tournament.is_out(player):
            raise Refused(Code.NOT_NOW, f"{name} is already out of the tournament.")
    text = f"{name} was {'disqualified' if disqualified else 'withdrawn'}"
    needs_reason = disqualified or request.reason.strip()
    note = _because(text, request.reason, now) if needs_reason else Noted(now, f"{text}.")
    dropped = playing.drop_out(room, player, State.REMOVED, now)
    return [*dropped, events.Withdrawn(player, disqualified, room.between_races), note]


def _void(room: Room, request: requests.Void, now: int) -> list[Event]:
    tournament = room.tournament
    if race := room.running:
        room.require_race(request.race)
        note = _because(f"Round {tournament.next_round} was voided", request.reason, now)
        ended = ending.end(room, race, "voided", now, counted=False)
        return [*ended, events.Voided(race.number), note]
    room.require_between_races()
    if not tournament.played:
        raise Refused(Code.NOT_NOW, "There is no round to void.")
    latest = tournament.played[-1]
    if request.race not in (None, latest.race):
        raise Refused(Code.WRONG_RACE, "Only the latest round can be voided.")
    note = _because(f"Round {latest.number} was voided", request.reason, now)
    return [events.Voided(latest.race), events.Scheduled(None), note]


def _award(room: Room, request: requests.Award, now: int) -> list[Event]:
    room.require_between_races()
    name = _entrant(room, request.player)
    if request.player not in room.tournament.outlook.awardable:
        raise Refused(Code.NOT_NOW, f"{name} has no match that can be awarded now.")
    note = _because(f"{name} was awarded their match", request.reason, now)
    return [events.MatchAwarded(request.player), note]


def _adjust(room: Room, request: requests.Adjust, now: int) -> list[Event]:
    name = _entrant(room, request.player)
    if room.settings.format != "series":
        raise Refused(Code.NOT_NOW, "A knockout has no points to adjust. Award a match instead.")
    note = _because(f"{name}'s points were adjusted by {request.points:+g}", request.reason, now)
    return [events.PointsAdjusted(request.player, request.points, room.between_races), note]


def _entrant(room: Room, player: str) -> str:
    if player not in room.tournament.entrants:
        raise Refused(Code.NO_SUCH_PLAYER, "That player is not in this tournament.")
    return room.tournament.entrants[player].name


def _require_unfinished(room: Room) -> None:
    if room.tournament.outlook.finished:
        raise Refused(Code.NOT_NOW, "The tournament is over.")


def _because(text: str, reason: str, now: int) -> Noted:
    return Noted(now, f"{text}: {clean_line(reason, 'reason')}")


def _span(seconds: int) -> str:
    number, unit = (seconds, "second") if seconds % 60 else (seconds // 60, "minute")
    return f"{number} {unit}{'' if number == 1 else 's'}"
