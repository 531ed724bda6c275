"""Finding room for a seat, and a name that nobody else has."""

from spider_protocol.errors import Code, Refused
from spider_protocol.limits import MAX_PLAYERS
from spider_race.facts import events
from spider_race.facts.events import Event
from spider_race.rooms.room import Room
from spider_race.rooms.seats import Seat
from spider_race.text import distinct, likeness
from spider_race.words import Refusal


def make_seats(room: Room, wanted: int, *, by_host: bool) -> list[Event]:
    """Refuse unless that many new players may sit down. Return what frees seats for them."""
    room.format.check_entry(by_host=by_host)
    if room.locked and not by_host:
        raise Refusal(Code.ROOM_LOCKED, "room_locked")
    lacking = len(room.format.entrants) + wanted - MAX_PLAYERS
    if lacking <= 0:
        return []
    spare = [seat for seat in room.seats if room.format.reuses_seats and _is_spare(room, seat)]
    if len(spare) < lacking:
        raise Refusal(Code.ROOM_FULL, "room_full", most=MAX_PLAYERS)
    return [events.Unseated(seat.id) for seat in spare[:lacking]]


def is_open(room: Room) -> bool:
    """Tell whether someone with only the room's link may take a seat."""
    try:
        make_seats(room, 1, by_host=False)
    except Refused:
        return False
    return True


def taken_names(room: Room, but: str = "") -> set[str]:
    return {likeness(name) for player, name in room.format.entrants.items() if player != but}


def restore(room: Room, seat: Seat) -> list[Event]:
    """Give a lost seat back, with the link that it had."""
    freed = [] if seat.id in room.format.entrants else make_seats(room, 1, by_host=True)
    name = distinct(seat.name, taken_names(room, but=seat.id))
    seated = events.Seated(
        seat.id, name, seat.token_hash, seat.host, seat.bot, seat.ours, seat.enrolled
    )
    return [*freed, seated]


def rename(
    room: Room, seat: Seat, name: str, *, bot: events.Bot | None = None, by_host: bool = False
) -> list[Event]:
    """Change a seat's name or label, in the running race too. Ended races keep what they had."""
    name, bot = distinct(name, taken_names(room, but=seat.id)), bot or seat.bot
    happened: list[Event] = [events.Renamed(seat.id, name, bot, by_host)]
    if racer := room.track.racer(seat.id):
        happened.append(events.Relabelled(racer.lane, name, bot))
    return happened


def _is_spare(room: Room, seat: Seat) -> bool:
    """A long-lived room would fill up with people who came once, so their seats are reused."""
    in_race = room.track.racer(seat.id) is not None
    return not (seat.id in room.presence.players or seat.host or seat.ours or in_race)
