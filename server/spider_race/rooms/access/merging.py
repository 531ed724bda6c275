"""Making one person of the players who were merged: one id, one seat and one attempt."""

from collections.abc import Iterator
from functools import partial

from spider_race import facts
from spider_race.facts import Fact
from spider_race.player import Player
from spider_race.races import playing
from spider_race.races.race import NEVER
from spider_race.rooms import standings
from spider_race.rooms.access import seating
from spider_race.rooms.access.seats import Seat
from spider_race.rooms.room import Room


def known_as(room: Room, player: Player) -> str:
    """Return the one of a player's ids that this room goes by."""
    seat = room.seats.of(player.ids)
    known = room.rights.owner, *sorted(player.ids & room.rights.hosts.keys()), seat and seat.owner
    return next((id_ for id_ in known if id_ and id_ in player.ids), player.id)


def unite(player: Player, room: Room, now: int) -> list[Fact]:
    """Return what leaves a room with one seat and one id of a player's. Usually that is nothing."""
    seats = [seat for seat in room.seats.ever() if seat.owner in player.ids]
    if len(player.ids) == 1 and len(seats) < 2:
        return []
    me = known_as(room, player)
    happened: list[Fact] = []
    # An organiser's link is a fresh start, so it does not give way to a seat that was lost.
    is_double = len(seats) > 1 and not (seats[0].personal and seats[1].lost)
    if is_double or any(seat.owner != me for seat in seats):
        kept, *others = sorted(seats, key=partial(_precedence, room))
        happened += [fact for seat in others for fact in _fold(room, seat, kept, now)]
        happened.append(facts.Claimed(kept.id, me))
    spare = room.rights.hosts.keys() & (player.ids - {me})
    return [*happened, *map(facts.HostRevoked, sorted(spare))]


def _precedence(room: Room, seat: Seat) -> tuple[int, bool, bool, int]:
    """The attempt that began first stands. After that, the seat with the most to lose."""
    racer = room.track.racer(seat.id)
    began = NEVER if racer is None or racer.start is None else racer.start
    place = next((line.place for line in standings.of(room) if line.id == seat.id), NEVER)
    return began, seat.lost is not None, not (racer and racer.game.moves), place


def _fold(room: Room, seat: Seat, kept: Seat, now: int) -> Iterator[Fact]:
    yield from playing.remove(room.track, seat.id, now)
    if not seat.lost:
        yield from seating.unseat(room, seat.id, None, now)
    yield facts.Folded(seat.id, kept.id)
    if seat.id in room.muted:
        yield facts.Muted(kept.id, True)
    # "Ada (2)" becomes "Ada", unless a tournament's standings still list the other.
    is_listed = room.tournament and room.begun
    if kept.name.startswith(f"{seat.name} (") and not (kept.lost or is_listed):
        yield facts.Renamed(kept.id, seat.name, kept.bot, False)
