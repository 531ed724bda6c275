"""Formats: who races next, the standings, the schedule and the rulings. Pure."""

from spider_race.facts import events
from spider_race.formats.base import Format
from spider_race.formats.casual import Casual
from spider_race.formats.knockout import Knockout
from spider_race.formats.series import Series

__all__ = ["FORMATS", "Casual", "Format", "after"]

FORMATS: dict[str, type[Format]] = {
    "race": Casual,
    "series": Series,
    "knockout": Knockout,
}


def after(current: Format, event: events.RoomEvent) -> Format:
    """Apply an event, and return the format that the room then runs."""
    current.apply(event)
    kind = FORMATS[current.settings.format]
    if type(current) is kind:
        return current
    successor = kind(current.track)
    for earlier in current.prelude:
        successor.apply(earlier)
    return successor
