"""What happens in a room without anyone asking, and when."""

from random import Random

from spider_protocol.errors import Refused
from spider_race.rooms import ending, events, starting
from spider_race.rooms.events import Event
from spider_race.rooms.race import Race, State
from spider_race.rooms.room import Room

NO_SHOW_AFTER = 120_000
RECONNECT_TIME = 5_000
DRAW_AHEAD = 60_000
"""How long before a set start the seeding is drawn, so that the entrants see it."""


def due(room: Room, now: int, chance: Random) -> list[Event]:
    """Return the next thing that is due. Apply it and ask again, until nothing is."""
    if race := room.running:
        return _due_in_race(room, race, now)
    if room.is_tournament and room.races and (forfeits := _forfeits(room)):
        return forfeits
    if room.countdown_until is not None:
        return starting.deal(room, now, chance) if now >= room.countdown_until else []
    return _due_between_rounds(room, now, chance) if room.is_tournament else []


def deadline(room: Room, now: int) -> int | None:
    """Return the next instant at which something may be due, or look different."""
    instants = [room.countdown_until, room.next_round_at, _draw_at(room), room.presence.deputy_at()]
    if race := room.running:
        instants += [race.origin + race.cut_off, race.origin + NO_SHOW_AFTER]
        instants += [room.presence.away_at(racer.id) for racer in race.lanes if racer.playing]
    return min((at for at in instants if at is not None and at > now), default=None)


def resume(room: Room, stopped_at: int, now: int) -> list[Event]:
    """Carry on after a time without a server, which is charged to nobody."""
    if race := room.running:
        return [events.Resumed(now - race.clock(stopped_at))]
    if room.countdown_until is not None:
        # Only those who are connected are dealt in, so they need a moment to come back.
        return [events.CountdownSet(now + max(room.countdown_until - stopped_at, RECONNECT_TIME))]
    return []


def _forfeits(room: Room) -> list[Event]:
    """One who left once the event was over is called on again if its last round is voided."""
    gone = [player for player in room.tournament.outlook.racers if player not in room.roster.seats]
    return [events.Withdrawn(player, False, room.between_races) for player in gone]


def _due_between_rounds(room: Room, now: int, chance: Random) -> list[Event]:
    if room.tournament.next_at and room.tournament.outlook.finished:
        return [events.Scheduled(None)]
    if (draw_at := _draw_at(room)) is not None and now >= draw_at:
        return starting.draw(room, now, chance)
    if room.next_round_at is None or now < room.next_round_at:
        return []
    try:
        return starting.start(room, now, chance)
    except Refused as refusal:
        note = events.Noted(now, f"The round could not start on time. {refusal.message}")
        return [events.Scheduled(None), note]


def _draw_at(room: Room) -> int | None:
    if room.next_round_at is None or len(room.tournament.undrawn) < 2:
        return None
    return room.next_round_at - DRAW_AHEAD


def _due_in_race(room: Room, race: Race, now: int) -> list[Event]:
    ms = race.clock(now)
    if ms >= NO_SHOW_AFTER:
        absent = [racer for racer in race.lanes if racer.playing and not racer.appeared]
        if absent:
            return [events.DroppedOut(racer.lane, ms, State.NO_SHOW) for racer in absent]
    reason = ending.reason_to_end(room, race, now)
    return ending.end(room, race, reason, now) if reason else []
