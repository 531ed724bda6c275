"""Deciding what a host asks for in any room."""

from collections.abc import Mapping
from random import Random
from typing import Any, assert_never

from spider_protocol import requests
from spider_protocol.errors import Code, Refused
from spider_protocol.models import Level
from spider_race.rooms import ending, events, playing
from spider_race.rooms.admission import make_seats
from spider_race.rooms.events import Event
from spider_race.rooms.organising import require_log_space
from spider_race.rooms.presence import Guest
from spider_race.rooms.race import State
from spider_race.rooms.room import Room
from spider_race.rooms.secrets import hashed, new_id, new_token
from spider_race.rooms.settings import BadSetting, configured
from spider_race.rooms.sight import has_racing_host
from spider_race.text import distinct

MAX_ROOM_BOTS = 16


def decide(
    room: Room, host: Guest, request: requests.HostRequest, now: int, chance: Random
) -> list[Event]:
    if not isinstance(request, requests.End):
        require_log_space(room)
    match request:
        case requests.End(race):
            return _end(room, host, race, now)
        case requests.Configure(settings):
            return _configure(room, settings, now)
        case requests.Lock(locked):
            text = "Entry was closed." if locked else "Entry was opened."
            return [] if locked == room.locked else [events.Locked(locked), *noted(room, now, text)]
        case requests.Kick(player):
            if player == host.id:
                raise Refused(Code.FORBIDDEN, "You cannot remove yourself. Leave instead.")
            text = f"{room.roster.seat(player).name} was removed."
            return [*unseat(room, player, State.REMOVED, now), *noted(room, now, text)]
        case requests.Mute(player, muted):
            return _mute(room, player, now, muted=muted)
        case requests.AddBot(level):
            return _add_bot(room, level, chance)
        case _:
            assert_never(request)


def unseat(room: Room, player: str, state: State, now: int) -> list[Event]:
    """Take a seat away, with the player's part in the race and in the tournament."""
    happened = playing.drop_out(room, player, state, now)
    tournament = room.tournament
    under_way = room.is_tournament and room.races and not tournament.outlook.finished
    if under_way and not tournament.is_out(player):
        happened.append(events.Withdrawn(player, False, room.between_races))
    return [*happened, events.Unseated(player)]


def noted(room: Room, now: int, text: str) -> list[Event]:
    """Put an act in the public log, which only a tournament has."""
    return [events.Noted(now, text)] if room.is_tournament else []


def _end(room: Room, host: Guest, number: int | None, now: int) -> list[Event]:
    room.require_race(number)
    if room.countdown_until is not None:
        return [events.CountdownSet(None), *noted(room, now, "The countdown was called off.")]
    race = room.running
    if race is None:
        raise Refused(Code.NOT_RACING, "No race is running.")
    cuts_short = any(
        racer.id != host.id and room.shown_state(racer, now) is State.PLAYING
        for racer in race.lanes
    )
    counted = not (cuts_short and has_racing_host(room))
    note = noted(room, now, f"Round {room.tournament.next_round} was ended early.")
    return [*ending.end(room, race, "host", now, counted=counted), *note]


def _configure(room: Room, changes: Mapping[str, Any], now: int) -> list[Event]:
    room.require_between_races()
    tournament, old = room.tournament, room.settings
    event = configured(old, room.chosen, changes, tournament.next_round)
    new = event.settings
    changed = [name for name in new.__struct_fields__ if getattr(new, name) != getattr(old, name)]
    if room.races and "format" in changed:
        raise BadSetting("format", "cannot change once a race has started")
    shape = [name for name in changed if name in ("rounds", "cut", "best_of")]
    if shape and tournament.played:
        if tournament.outlook.finished or tournament.outlook.stage == "knockout":
            raise BadSetting(shape[0], "cannot change at this stage of the tournament")
        if new.rounds <= len(tournament.played):
            raise BadSetting("rounds", "must be more than the rounds already played")
    happened: list[Event] = [event]
    if changed and room.races:
        listed = "; ".join(_setting_in_words(name, getattr(new, name)) for name in changed)
        happened += noted(room, now, f"The settings were changed: {listed}.")
    if event.deal and event.deal != room.chosen:
        happened += noted(room, now, "The organiser chose the next deal.")
    return happened


def _setting_in_words(name: str, value: object) -> str:
    if isinstance(value, bool):
        value = "on" if value else "off"
    elif isinstance(value, tuple):
        value = ", ".join(map(str, value))
    unit = " seconds" if name in ("time_limit", "grace", "countdown", "round_break") else ""
    return f"{name.replace('_', ' ')} set to {'nothing' if value == '' else value}{unit}"


def _mute(room: Room, player: str, now: int, *, muted: bool) -> list[Event]:
    verb = "muted" if muted else "unmuted"
    if spectator := room.presence.spectators.get(player):
        spectator.muted = muted  # Like all else about a spectator, it lasts as long as the socket.
        return noted(room, now, f"A spectator was {verb}.")
    seat = room.roster.seat(player)
    return [events.Muted(player, muted), *noted(room, now, f"{seat.name} was {verb}.")]


def _add_bot(room: Room, level: Level, chance: Random) -> list[Event]:
    if sum(seat.resident for seat in room.roster) >= MAX_ROOM_BOTS:
        raise Refused(Code.ROOM_FULL, f"A room holds {MAX_ROOM_BOTS} of the server's bots.")
    name = distinct(f"{level.title()} bot", room.roster.taken_names())
    # Nobody is told the token: the server seats its own bots without one.
    seated = events.Seated(
        new_id(chance), name, hashed(new_token(chance)), bot=level, resident=True
    )
    return [*make_seats(room, 1, by_host=True), seated]
