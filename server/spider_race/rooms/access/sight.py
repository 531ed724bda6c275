"""Who sees whose cards while a race runs, and who hears those who have seen some.

Everyone has the same deal, so any board tells a racer what to do, and so may a word about one. All
that follows turns on a guest's `Standing`.
"""

from collections.abc import Sequence
from enum import IntEnum, auto
from functools import lru_cache
from itertools import islice

from spider_protocol.errors import Code
from spider_protocol.notices import Sight
from spider_race import facts
from spider_race.races.race import Race, Racer, State
from spider_race.rooms.access.presence import Guest
from spider_race.rooms.room import Room
from spider_race.words import Key, Refusal, english, is_key

EVERY_BOARD = Sight()


class Standing(IntEnum):
    CONTENDER = auto()
    """Is playing, may still begin, or could be let back in, whatever key they hold."""
    INSIDER = auto()
    """Has finished, or has stopped and is a caster. So is everyone while no race runs."""
    CASTER = auto()
    OUT = auto()
    """Has stopped without finishing, which a second seat could do just to look."""
    ONLOOKER = auto()


def standing(room: Room, guest: Guest) -> Standing:
    race = room.track.running
    if race is None:
        return Standing.INSIDER
    racer = race.racers.get(guest.acts_as)
    if _is_in(racer) if racer else _could_enter(room, race, guest.acts_as):
        return Standing.CONTENDER
    if racer and racer.appeared:
        return Standing.INSIDER if guest.caster or racer.state is State.FINISHED else Standing.OUT
    return Standing.CASTER if guest.caster else Standing.ONLOOKER


def boards_for(room: Room, who: Standing) -> Sight:
    race = room.track.running
    if race is None or who in (Standing.INSIDER, Standing.CASTER):
        return EVERY_BOARD
    shown = race.settings.watch == "live"
    if race.own_clock:  # An onlooker could still take a seat, or tell someone who has one.
        return EVERY_BOARD if shown and who is Standing.OUT else _withheld("watch_after_playing")
    if race.takes_latecomers and not (shown and who is not Standing.CONTENDER):
        return _withheld("watch_after_rush")
    still_in = (r.id for r in race.lanes if _is_in(r) and not _is_our_bot(room, r.id))
    people = list(islice(still_in, 2))
    if not people or (shown and who is not Standing.CONTENDER):
        return EVERY_BOARD
    why: Key = "watch_after_racing" if who is Standing.CONTENDER else "watch_the_last"
    return _withheld(why, only=people[0] if len(people) == 1 else None)


@lru_cache  # A crowd shares one.
def _withheld(why: Key, only: str | None = None) -> Sight:
    return Sight(why, english(why, {}), only)


def check_seats(room: Room, seats: Sequence[str]) -> None:
    racers = room.track.race.racers if room.track.race else {}
    if any(seat not in racers and seat not in room.seats for seat in seats):
        raise Refusal(Code.NO_SUCH_PLAYER, "no_such_player")


def check_watch(room: Room, guest: Guest, seats: Sequence[str]) -> None:
    """Refuse a list of which a guest can see no board just now."""
    sight = boards_for(room, standing(room, guest))
    if is_key(sight.key) and seats and not any(map(sight.shows, seats)):
        raise Refusal(Code.FORBIDDEN, sight.key)


def board_shown(race: Race, racer: Racer) -> bool:
    """Tell whether a racer has a board. On an own clock there is none before their deal."""
    return racer.appeared or not race.own_clock


def casters(room: Room) -> int:
    return sum(standing(room, guest) is not Standing.CONTENDER for guest in room.presence.casters)


def could_tell(room: Room, guest: Guest) -> bool:
    """Tell whether a guest knows cards of the running race that its racers may not hear of."""
    race = room.track.running
    if race is None:
        return False
    racer = race.racers.get(guest.acts_as)
    if race.own_clock:
        return guest.caster or (racer is not None and racer.start is not None)
    if boards_for(room, Standing.ONLOOKER) == EVERY_BOARD:
        return False
    return racer.done if racer and racer.appeared else guest.caster  # Racers may talk as they play.


def hushed_in(room: Room, guest: Guest) -> int:
    """Return the race whose racers may not read what a guest writes now; 0 if all may."""
    race = room.track.running
    if race is None:
        return 0
    if could_tell(room, guest):
        return race.number
    if race.settings.watch == "live" or standing(room, guest) is Standing.CONTENDER:
        return 0
    heard = not has_racing_host(room) if guest.host else not room.tournament
    return 0 if heard else race.number


def may_read(room: Room, guest: Guest, said: facts.Said) -> bool:
    race = room.track.running
    if race is None or said.sender == guest.acts_as or not _is_held(race, said):
        return True
    who = standing(room, guest)
    # On own clocks it is a caster who could still play; in a live race, a resigner's other seat.
    if who in (Standing.ONLOOKER, Standing.CASTER if race.own_clock else Standing.OUT):
        return said.from_gallery
    return who is not Standing.CONTENDER


def has_racing_host(room: Room) -> bool:
    """Tell whether any host is in the race, or was until they left.

    Any host counts, since one person with the host's key can join several times.
    """
    racers = room.track.race.racers if room.track.race else {}
    seats = (room.seats.by_id(racer) for racer in racers)
    return any(map(room.rights.is_host, seats))


def _is_held(race: Race, said: facts.Said) -> bool:
    if said.hushed_in or said.from_gallery or said.role == "announcement" or not race.own_clock:
        return said.hushed_in == race.number
    # A line stored with neither mark is judged by whether its writer had begun.
    writer = race.racers.get(said.sender)
    return bool(writer and writer.start is not None and said.at >= race.deal.at + writer.start)


def _is_in(racer: Racer) -> bool:
    return not racer.done or racer.may_be_readmitted


def _could_enter(room: Room, race: Race, seat: str) -> bool:
    """Tell whether someone with no lane could get one, if need be by getting their seat back."""
    return room.seats.knows(seat) and race.takes_latecomers


def _is_our_bot(room: Room, seat: str) -> bool:
    return room.seats.by_id(seat).ours
