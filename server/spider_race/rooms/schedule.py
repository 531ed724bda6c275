"""What happens in a room without anyone asking, and when."""

from math import ceil
from random import Random

from spider_protocol.errors import Refused
from spider_race import facts
from spider_race.facts import Fact
from spider_race.facts.copies import copies
from spider_race.formats.tournament import Tournament
from spider_race.races import ending
from spider_race.races.race import NEVER, Race
from spider_race.rooms import closing, rulings, solo, starting
from spider_race.rooms.access import sight
from spider_race.rooms.room import Room

RECONNECT_TIME = 5_000
SHORTEST_OUTAGE = 2_500
"""A running server notes the time, and wakes the rooms that are due, only once a second."""
DRAW_AHEAD = 60_000
"""How long before a set start the seeding is drawn, so that the entrants see it."""


def due(room: Room, now: int, chance: Random) -> list[Fact]:
    """Return the next thing that is due. Apply it and ask again, until nothing is."""
    track = room.track
    if race := track.running:
        if not race.caster_looked and sight.casters(room):
            return [facts.CasterLooked()]
        if overdue := ending.overdue(race, now) or solo.due(room, race, now):
            return overdue
        if reason := closing.reason_to_end(room, race, now):
            return closing.close(room, race, reason, now)
        return starting.latecomers(room, race, now)
    if room.heat:
        return [] if room.begun else starting.deal(room, now, chance)
    if room.repeats.follows_on and track.between_races:
        return [facts.CountdownSet(now)]
    if room.tournament and (happened := _of_tournament(room, room.tournament, now, chance)):
        return happened
    if track.countdown_until is not None:
        return starting.deal(room, now, chance) if now >= track.countdown_until else []
    if room.next_at is None or now < room.next_at:
        return []
    try:
        return starting.start(room, now, chance)
    except Refused:
        return [facts.Scheduled(None), *room.note(now, "log_start_missed")]


def _of_tournament(room: Room, tournament: Tournament, now: int, chance: Random) -> list[Fact]:
    # Voiding the last round reopens an event, whose racers may have left since. Withdraw them.
    if gone := [seat for seat in tournament.outlook.racers if seat not in room.seats]:
        return [rulings.withdrawal(tournament, seat) for seat in gone]
    if tournament.outlook.finished and tournament.scheduled_at is not None:
        return [facts.Scheduled(None)]
    if (draw_at := _draw_at(room)) is not None and now >= draw_at:
        return rulings.draw(room, tournament, now, chance)
    return finishing(tournament, now)


def finishing(tournament: Tournament, now: int) -> list[Fact]:
    """Return the final standings, if the event is over and they are not stored yet."""
    outlook = tournament.outlook
    if tournament.book.final or not outlook.finished:
        return []
    standings = copies(outlook.standings, facts.FinalStanding)
    bracket, awardable = copies(outlook.bracket, facts.FinalMatch), tuple(sorted(outlook.awardable))
    return [facts.EventFinished(now, tournament.stage, standings, bracket, awardable)]


def _draw_at(room: Room) -> int | None:
    needs_lots = room.tournament and len(room.tournament.book.undrawn) > 1
    return room.next_at - DRAW_AHEAD if needs_lots and room.next_at is not None else None


def deadline(room: Room, now: int) -> int:
    """Return the next instant at which something may be due, or look different."""
    instants = [
        room.track.countdown_until,
        room.presence.deputy_at(),
        starting.waited_at(room, now),
        room.next_at,
        _draw_at(room),
    ]
    if race := room.track.running:
        instants += (*ending.deadlines(race), solo.deadline(room, race))
    return min((at for at in instants if at is not None and at > now), default=NEVER)


def wake_at(room: Room) -> int | None:
    """Return when a room in which no clock runs next needs a server, even with nobody there."""
    if room.is_busy:
        return None
    race = room.track.running
    return (race.closes_at or None) if race else (_draw_at(room) or room.next_at)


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
    """Give a round whose window closed in an outage the time that it had left."""
    closed_meanwhile = not race.closed and stopped_at < race.closes_at <= now
    if not (room.tournament and closed_meanwhile) or now - stopped_at < SHORTEST_OUTAGE:
        return []
    lost = max(race.closes_at - stopped_at, RECONNECT_TIME)
    note = room.note(now, "log_reopened", round=room.next_round, seconds=ceil(lost / 1000))
    return [facts.Extended(ceil((now + lost - race.closes_at) / 1000)), *note]
