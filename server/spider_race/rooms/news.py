"""What one player alone is told of an event."""

from collections.abc import Iterator

from spider_protocol import notices
from spider_race.engine import board_of
from spider_race.facts import events
from spider_race.races import ghosts
from spider_race.rooms.room import Room


def about(room: Room, event: events.Event, now: int) -> Iterator[tuple[str, notices.Notice]]:
    """Yield each notice with the seat that it is for, once the event has been applied."""
    if isinstance(event, events.AttemptDealt) and (race := room.track.race):
        racer = race.lanes[event.lane]
        rivals = ghosts.seen_by(race, racer)
        yield racer.id, notices.AttemptStarted(race.number, board_of(racer.game), rivals)
