"""Deciding what a racer asks for: actions, resigning and hints."""

from spider_protocol import requests
from spider_protocol.errors import Code, Refused
from spider_protocol.limits import MAX_ACTIONS
from spider_race.rooms import events
from spider_race.rooms.race import Race, Racer, State
from spider_race.rooms.room import Room


def racer_for(room: Room, player: str, race_number: int | None) -> tuple[Race, Racer]:
    """Return the running race and the player's part in it, or refuse."""
    room.require_race(race_number)
    race = room.running
    if race is None:
        raise Refused(Code.NOT_RACING, "No race is running.")
    racer = race.racers.get(player)
    if racer is None:
        raise Refused(Code.NOT_RACING, "You are not in this race.")
    if not racer.playing:
        raise Refused(Code.NOT_RACING, "Your race is over.")
    return race, racer


def act(race: Race, racer: Racer, action: requests.Action, now: int) -> events.Acted:
    """Return the event for an action. The engine has its say when that is applied."""
    made = racer.game.moves
    if action.seq != made + 1:
        raise Refused(Code.BAD_SEQ, f"That action is out of turn: the next is number {made + 1}.")
    if made >= MAX_ACTIONS:
        raise Refused(Code.TOO_MANY_ACTIONS, f"A race allows {MAX_ACTIONS} actions.")
    ms = race.clock(now)
    if isinstance(action, requests.Move):
        return events.Moved(racer.lane, ms, action.source, action.count, action.target)
    if isinstance(action, requests.Deal):
        return events.Drew(racer.lane, ms)
    return events.Undid(racer.lane, ms)


def drop_out(room: Room, player: str, state: State, now: int) -> list[events.Event]:
    """Take a player out of the running race, if they are playing in it."""
    racer = room.still_playing(player)
    if racer is None or room.race is None:
        return []
    return [events.DroppedOut(racer.lane, room.race.clock(now), state)]


def racer_for_hint(room: Room, player: str, race_number: int | None) -> Racer:
    race, racer = racer_for(room, player, race_number)
    if not race.settings.hints:
        raise Refused(Code.FORBIDDEN, "Hints are off in this race.")
    return racer
