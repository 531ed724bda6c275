"""Making one person of the players who were merged: one id, one seat and one attempt."""

from spider_race.facts import events
from spider_race.facts.events import Event
from spider_race.ledger import Player
from spider_race.races import playing
from spider_race.races.race import NEVER
from spider_race.rooms.room import Room
from spider_race.rooms.seats import Seat


def known_as(room: Room, player: Player) -> str:
    """Return the one of a player's ids that this room goes by."""
    seat = room.seats.of(player.ids)
    known = room.rights.owner, *sorted(room.rights.hosts & player.ids), seat and seat.owner
    return next((id_ for id_ in known if id_ and id_ in player.ids), player.id)


def catching_up(player: Player | None, deleted: str | None, room: Room, now: int) -> list[Event]:
    """Return what a room must learn as someone joins: of their merges, and of its owner's end."""
    ownerless = [events.HostRevoked(deleted)] if deleted and deleted == room.rights.owner else []
    return [*ownerless, *(_unite(room, player, now) if player else ())]


def _unite(room: Room, player: Player, now: int) -> list[Event]:
    """Return what leaves a room with one seat and one id of a player's. Usually that is nothing."""
    me = known_as(room, player)
    happened: list[Event] = []
    seats = [seat for seat in room.seats.ever() if seat.owner in player.ids]
    if any(seat.owner != me for seat in seats):
        kept, *others = sorted(seats, key=lambda seat: (_began(room, seat), seat.lost is not None))
        for seat in others:
            happened += playing.remove(room.track, seat.id, now)
            if not seat.lost:
                happened += room.format.leaving(seat.id, now, by_choice=True)
                happened.append(events.Unseated(seat.id))
            happened.append(events.Folded(seat.id, kept.id))
            if not kept.lost and kept.name.startswith(f"{seat.name} ("):  # "Ada (2)" beside "Ada".
                happened.append(events.Renamed(kept.id, seat.name, kept.bot, False))
        happened.append(events.Claimed(kept.id, me))
    return [*happened, *map(events.HostRevoked, sorted((room.rights.hosts & player.ids) - {me}))]


def _began(room: Room, seat: Seat) -> int:
    racer = room.track.racer(seat.id)
    return NEVER if racer is None or racer.start is None else racer.start
