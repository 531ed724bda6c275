"""What one player alone is told of an event."""

from collections.abc import Iterator

from spider_protocol import notices
from spider_race import facts
from spider_race.engine import board_of
from spider_race.races import ghosts
from spider_race.races.race import Race
from spider_race.rooms.room import Room


def about(room: Room, fact: facts.Fact, now: int) -> Iterator[tuple[str, notices.Notice]]:
    """Yield each notice with the seat that it is for, once the event has been applied."""
    match fact, room.track.race:
        case facts.AttemptDealt(lane), Race() as race:
            racer = race.lanes[lane]
        case facts.Entered(starter), Race(own_clock=False) as race:
            racer = race.racers[starter.id]
        case _:
            return
    rivals = ghosts.seen_by(race, racer)
    yield racer.id, notices.AttemptStarted(race.number, board_of(racer.game), rivals)
