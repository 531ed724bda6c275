"""Who may see whose cards."""

from collections.abc import Sequence

from spider_protocol.errors import Code
from spider_race.races.track import Phase
from spider_race.rooms.presence import Guest
from spider_race.rooms.room import Room
from spider_race.words import Refusal


def may_watch(room: Room, guest: Guest) -> bool:
    """Tell whether a guest may see boards. Only a deal can turn this from yes to no."""
    if room.track.still_playing(guest.acts_as):
        return False
    has_ended = room.track.race is not None and room.track.phase is not Phase.RACING
    return guest.caster or room.settings.watch == "live" or has_ended


def check_watch(room: Room, guest: Guest, players: Sequence[str]) -> None:
    if not players:
        return
    if room.track.still_playing(guest.acts_as):
        raise Refusal(Code.FORBIDDEN, "watch_after_racing")
    if not may_watch(room, guest):
        raise Refusal(Code.FORBIDDEN, "casters_only")
    racers = room.track.race.racers if room.track.race else {}
    if any(player not in racers and player not in room.seats for player in players):
        raise Refusal(Code.NO_SUCH_PLAYER, "no_such_player")
