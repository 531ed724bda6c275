"""What one seat is told because of an event, beyond what the whole room hears."""

from collections.abc import Iterator

from spider_protocol.notices import Notice
from spider_race.facts.events import Event
from spider_race.rooms.room import Room


def about(room: Room, event: Event, now: int) -> Iterator[tuple[str, Notice]]:
    """Yield seats' ids, each with a notice, for an event that has been applied."""
    yield from ()
