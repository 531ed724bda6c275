"""Who may see whose cards."""

from collections.abc import Sequence

from spider_protocol.errors import Code
from spider_race.races.race import Race, Racer
from spider_race.rooms.presence import Guest
from spider_race.rooms.room import Room
from spider_race.words import Refusal


def may_watch(room: Room, guest: Guest) -> bool:
    """Tell whether a guest may see boards. A yes lasts until a deal or their reinstating."""
    return _objection(room, guest) is None


def check_watch(room: Room, guest: Guest, players: Sequence[str]) -> None:
    if not players:
        return
    if key := _objection(room, guest):
        raise Refusal(Code.FORBIDDEN, key)
    racers = room.track.race.racers if room.track.race else {}
    if any(player not in racers and player not in room.seats for player in players):
        raise Refusal(Code.NO_SUCH_PLAYER, "no_such_player")


def board_shown(race: Race, racer: Racer) -> bool:
    """Tell whether a racer has a board. On an own clock there is none before their deal."""
    return racer.appeared or not race.own_clock


def _objection(room: Room, guest: Guest) -> str | None:
    race = room.track.running
    if room.is_contender(guest.acts_as):
        return "watch_after_racing"
    if guest.caster or (room.track.race and not race):
        return None
    if (race.settings if race else room.settings).watch != "live":
        return "casters_only"
    if race and race.own_clock:
        # Anyone else could still take a seat, or tell someone who has one.
        racer = race.racers.get(guest.acts_as)
        return None if racer and racer.appeared else "watch_after_playing"
    return None
