"""A race of one person, alone or against the server's bots. It keeps nobody waiting.

So they may pause it, and have its limits wait until they are done.
"""

from collections.abc import Iterator, Sequence

from spider_protocol.errors import Code
from spider_race.facts import events
from spider_race.facts.events import Event
from spider_race.races import ending
from spider_race.races.race import Race
from spider_race.rooms.room import Room
from spider_race.words import Refusal

LEFT_AFTER = 1_200_000
"""How long a game with no limit runs without an action."""
PATIENCE = 600_000
"""How long a pause, or a game that is past its limits, may keep another player waiting."""


def person(room: Room, racers: Sequence[str]) -> str | None:
    """Return whose solo race the one about to be dealt is, if anyone's."""
    others = [room.seats[racer] for racer in racers if not room.seats[racer].ours]
    is_solo = room.format is room.casual and len(others) == 1 and not others[0].bot
    return others[0].id if is_solo else None


def pause(room: Room, player: str, number: int | None, now: int, *, paused: bool) -> list[Event]:
    race = room.track.require_running(number)
    if race.solo is None:
        raise Refusal(Code.NOT_NOW, "pause_alone")
    if not (race.solo.id == player and race.solo.playing):
        raise Refusal(Code.NOT_RACING, "race_is_over" if race.solo.id == player else "not_in_race")
    if paused == bool(race.paused):
        return []
    return [events.Paused(race.time(now), now) if paused else _unpaused(race, now)]


def due(room: Room, race: Race, now: int) -> list[Event]:
    """Give way to a player who waits. Pause a game that was left, so that its room can sleep."""
    if not (race.solo and race.solo.playing):
        return [_unpaused(race, now)] if race.paused else []
    here = (room.seats[player] for player in room.presence.players if player != race.solo.id)
    kept_waiting = not race.takes_latecomers and any(not seat.ours for seat in here)
    is_late = any(now >= at for at in deadlines(race))
    if race.paused:
        return room.format.closing(race, "time_limit", now) if kept_waiting and is_late else []
    if kept_waiting:
        return [*ending.overtime(race, race.time(now) + PATIENCE), events.Awaited()]
    return [events.Paused(race.time(now), now - LEFT_AFTER)] if is_late else []


def deadlines(race: Race) -> Iterator[int]:
    if race.paused:
        yield race.paused.at + PATIENCE
    elif race.solo and race.is_untimed:
        yield race.origin + race.solo.acted_ms + LEFT_AFTER


def _unpaused(race: Race, now: int) -> events.Unpaused:
    return events.Unpaused(now - race.time(now))
