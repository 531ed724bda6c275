"""What happens in a room without anyone asking, and when."""

from math import ceil
from random import Random

from spider_protocol.errors import Refused
from spider_race import facts
from spider_race.facts import Fact
from spider_race.races import ending
from spider_race.races.race import NEVER, Race
from spider_race.rooms import solo, starting
from spider_race.rooms.access import sight
from spider_race.rooms.room import Room

RECONNECT_TIME = 5_000
SHORTEST_OUTAGE = 2_500
"""A running server notes the time, and wakes the rooms that are due, only once a second."""


def due(room: Room, now: int, chance: Random) -> list[Fact]:
    """Return the next thing that is due. Apply it and ask again, until nothing is."""
    track, format_ = room.track, room.format
    if race := track.running:
        if not race.caster_looked and sight.casters(room):
            return [facts.CasterLooked()]
        if overdue := ending.overdue(race, now) or solo.due(room, race, now):
            return overdue
        if reason := format_.reason_to_end(race, now):
            return format_.closing(race, reason, now)
        return starting.latecomers(room, race, now)
    if happened := format_.due(now, chance):
        return happened
    if track.countdown_until is not None:
        return starting.deal(room, now, chance) if now >= track.countdown_until else []
    if format_.next_at is None or now < format_.next_at:
        return []
    try:
        return starting.start(room, now, chance)
    except Refused:
        return [facts.Scheduled(None), *format_.note(now, "log_start_missed")]


def deadline(room: Room, now: int) -> int:
    """Return the next instant at which something may be due, or look different."""
    instants = [
        room.track.countdown_until,
        room.presence.deputy_at(),
        starting.waited_at(room, now),
    ]
    instants += room.format.deadlines()
    if race := room.track.running:
        instants += (*ending.deadlines(race), solo.deadline(room, race))
    return min((at for at in instants if at is not None and at > now), default=NEVER)


def wake_at(room: Room) -> int | None:
    """Return when a room in which no clock runs next needs a server, even with nobody there."""
    race = room.track.running
    instants = [race.closes_at or None] if race else room.format.deadlines()
    return None if room.is_busy else min((at for at in instants if at is not None), default=None)


def resume(room: Room, stopped_at: int, now: int, *, dropped: bool = True) -> list[Fact]:
    """Carry on after a time without a server, which is charged to nobody."""
    if race := room.track.running:
        # With no clock running, race time may pass. But it must not go back with the system's time.
        moves = race.is_ticking or now < stopped_at
        resumed = [facts.Resumed(now - race.time(stopped_at))] if moves else []
        paused = solo.resume(room, race, stopped_at, now)
        return [*resumed, *paused, *_reopening(room, race, stopped_at, now)]
    if (until := room.track.countdown_until) is not None:
        # Only those who are connected are dealt in, so they need a moment to come back.
        left = max(until - stopped_at, RECONNECT_TIME if dropped else 0)
        return [facts.CountdownSet(now + left, room.track.untimed)]
    return []


def _reopening(room: Room, race: Race, stopped_at: int, now: int) -> list[Fact]:
    """Give a window that closed in an outage the time that it had left when that began."""
    format_ = room.format
    closed_meanwhile = not race.closed and stopped_at < race.closes_at <= now
    if not (format_.reopens_after_outage and closed_meanwhile):
        return []
    if now - stopped_at < SHORTEST_OUTAGE:
        return []
    lost = max(race.closes_at - stopped_at, RECONNECT_TIME)
    note = format_.note(now, "log_reopened", round=format_.next_round, seconds=ceil(lost / 1000))
    return [facts.Extended(ceil((now + lost - race.closes_at) / 1000)), *note]
