"""A race of one person, alone or against the server's bots. It keeps nobody waiting.

So they may pause it, and have its limits wait until they are done.
"""

from collections.abc import Iterator, Sequence

from spider_protocol.errors import Code
from spider_race import facts
from spider_race.facts import Fact
from spider_race.races import ending
from spider_race.races.race import NEVER, Race
from spider_race.rooms import closing
from spider_race.rooms.access.presence import AWAY_AFTER
from spider_race.rooms.room import Room
from spider_race.words import Refusal

LEFT_AFTER = 1_200_000
"""How long a game with no limit runs without an action."""
PATIENCE = 600_000
"""How long a pause, or a game that is past its limits, may keep someone else waiting."""
STILL_WAITS = 240_000
"""How long someone who is away counts as waiting, since a phone may only have gone to sleep."""


def person(room: Room, racers: Sequence[str]) -> str | None:
    """Return whose solo race the one about to be dealt is, if anyone's."""
    others = [room.seats[racer] for racer in racers if not room.seats[racer].ours]
    is_solo = not room.tournament and len(others) == 1 and not others[0].bot
    return others[0].id if is_solo else None


def pause(room: Room, seat: str, number: int | None, now: int, *, paused: bool) -> list[Fact]:
    race = room.track.require_running(number)
    if race.solo is None:
        raise Refusal(Code.NOT_NOW, "pause_alone")
    if not (race.solo.id == seat and race.solo.playing):
        raise Refusal(Code.NOT_RACING, "race_is_over" if race.solo.id == seat else "not_in_race")
    if paused == bool(race.paused):
        return []
    return [facts.Paused(race.time(now), now) if paused else _unpaused(race, now)]


def is_awaited(room: Room, race: Race) -> bool:
    """Tell whether another seat is connected, and waits for a race that is still solo."""
    return bool(race.solo) and any(id_ in room.presence.seated for id_ in _others(room, race))


def due(room: Room, race: Race, now: int) -> list[Fact]:
    """Give way to one who waits. Pause a game that was left, so that its room can sleep."""
    awaited = is_awaited(room, race)
    if awaited and race.takes_latecomers:
        return [facts.Awaited(True)]
    is_late = now >= deadline(room, race)
    if not (race.solo and race.solo.playing):
        if race.paused:
            return [_unpaused(race, now)]
        return [facts.Awaited(False)] if is_late else []
    if race.paused:
        return closing.close(room, race, "paused", now) if awaited and is_late else []
    if awaited:
        return [*ending.overtime(race, race.time(now) + PATIENCE), facts.Awaited(True)]
    return [facts.Paused(race.time(now), now - LEFT_AFTER)] if is_late else []


def deadline(room: Room, race: Race) -> int:
    """Return when a pause gets old, a game counts as left, or nobody waits for it any more."""
    alone = race.dealt_alone
    if not (alone and alone.playing):
        return NEVER
    if race.paused:
        return race.paused.at + PATIENCE
    if race.solo:
        return race.origin + alone.acted_ms + LEFT_AFTER if race.is_untimed else NEVER
    if race.takes_latecomers:
        return NEVER  # Whoever came has a lane.
    away = (room.presence.away_at(seat, STILL_WAITS) for seat in _others(room, race))
    return max((NEVER if at is None else at for at in away), default=0)


def resume(room: Room, race: Race, stopped_at: int, now: int) -> list[Fact]:
    """Leave a pause time to be ended, if someone may have been waiting when the room stopped."""
    if race.paused and now < stopped_at:  # The clock was set back.
        return [facts.Paused(race.paused.ms, race.paused.at + now - stopped_at)]
    if not (race.paused and any(_others(room, race))):
        return []
    left = min(race.paused.at + PATIENCE - stopped_at, AWAY_AFTER)
    since = now + left - PATIENCE
    return [facts.Paused(race.paused.ms, since)] if left > 0 and since > race.paused.at else []


def _others(room: Room, race: Race) -> Iterator[str]:
    return (id_ for id_ in room.seats.held if id_ != race.deal.solo and not room.seats[id_].ours)


def _unpaused(race: Race, now: int) -> facts.Unpaused:
    return facts.Unpaused(now - race.time(now))
