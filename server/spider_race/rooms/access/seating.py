"""Finding room for a seat, and a name that nobody else has."""

from collections.abc import Container
from typing import Literal

from spider_protocol.errors import Code, Refused
from spider_protocol.limits import MAX_PLAYERS
from spider_race import facts
from spider_race.facts import Fact
from spider_race.rooms import rulings
from spider_race.rooms.access.seats import Seat
from spider_race.rooms.room import Room
from spider_race.text import distinct, likeness
from spider_race.words import Refusal


def make_seats(
    room: Room, wanted: int, *, by_host: bool, in_use: Container[str] = ()
) -> list[Fact]:
    """Refuse unless that many newcomers may sit down. Return what frees seats for them."""
    if room.heat:
        raise Refusal(Code.ROOM_LOCKED, "heat_of_another")
    if room.tournament and room.tournament.is_closed:
        raise Refusal(Code.ROOM_LOCKED, "entry_over")
    if room.tournament and room.settings.entry == "roster" and not by_host:
        raise Refusal(Code.ROOM_LOCKED, "entry_by_link")
    if room.locked and not by_host:
        raise Refusal(Code.ROOM_LOCKED, "room_locked")
    lacking = len(room.entrants) + wanted - MAX_PLAYERS
    if lacking <= 0:
        return []
    spare = [seat for seat in _spare(room) if seat not in in_use]
    if len(spare) < lacking:
        raise Refusal(Code.ROOM_FULL, "room_full", most=MAX_PLAYERS)
    return [facts.Unseated(seat) for seat in spare[:lacking]]


def is_open(room: Room, in_use: Container[str]) -> bool:
    """Tell whether someone with only the room's link may take a seat.

    A page's copy of a room has no sockets and no race, so it is told which seats those hold.
    """
    try:
        make_seats(room, 1, by_host=False, in_use=in_use)
    except Refused:
        return False
    return True


def taken_names(room: Room, but: str = "") -> set[str]:
    """A name stays taken after its seat has gone, if that has a line in the room's table."""
    gone = (seat for seat in room.seats.former.values() if not seat.bot)
    names = {s.id: s.name for s in gone if s.id in room.last_raced or room.track.racer(s.id)}
    names |= room.entrants
    return {likeness(name) for id_, name in names.items() if id_ != but}


def unseat(room: Room, seat: str, how: Literal["left", "removed"] | None, now: int) -> list[Fact]:
    """Take a seat away, and with it its place in a tournament."""
    withdrawn = rulings.leaving(room, seat, now, by_choice=how != "removed")
    return [*withdrawn, facts.Unseated(seat, how)]


def restore(room: Room, seat: Seat) -> list[Fact]:
    """Give a lost seat back, with the link that it had."""
    freed = [] if seat.id in room.entrants else make_seats(room, 1, by_host=True)
    name = distinct(seat.name, taken_names(room, but=seat.id))
    seated = facts.Seated(
        seat.id, name, seat.link.hash, bot=seat.bot, ours=seat.ours, enrolled=seat.enrolled
    )
    return [*freed, seated]


def rename(
    room: Room, seat: Seat, name: str, *, bot: facts.Bot | None = None, by_host: bool = False
) -> list[Fact]:
    """Change a seat's name or label, in the running race too. Ended races keep what they had."""
    name, bot = distinct(name, taken_names(room, but=seat.id)), bot or seat.bot
    happened: list[Fact] = [facts.Renamed(seat.id, name, bot, by_host)]
    if racer := room.track.racer(seat.id):
        happened.append(facts.Relabelled(racer.lane, name, bot))
    return happened


def _spare(room: Room) -> list[str]:
    """Return the seats that may be reused: those that never raced, then those idle longest."""
    if room.tournament:
        return []
    here, last, wins = room.presence.seated, room.last_raced, room.wins
    idle = [
        seat.id
        for seat in room.seats
        if not (seat.id in here or room.track.racer(seat.id))
        and not (seat.ours or room.rights.is_host(seat))
    ]
    # Of two who last raced together, the one with fewer wins goes, or else the later to arrive.
    raced = sorted((s for s in reversed(idle) if s in last), key=lambda s: (last[s], wins[s]))
    return [seat for seat in idle if seat not in last] + raced
