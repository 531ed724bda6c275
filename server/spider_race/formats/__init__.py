"""Formats: who races next, the standings, the schedule and the rulings. Pure."""

from spider_race.facts import events
from spider_race.facts.copies import rules_of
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
    if isinstance(event, events.EventOpened):
        entrants = (
            events.Seated(player, current.seated[player], b"", enrolled=player in event.seeded)
            for player in (*event.seeded, *event.undrawn)
        )
        rules = events.Configured(rules_of(current.settings), None)
        return _told(type(current)(current.track), [event, rules, *entrants])
    current.apply(event)
    chosen = FORMATS[current.settings.format]
    if type(current) is chosen:
        return current
    successor = current.shelved.pop(chosen, None) or chosen(current.track)
    successor.shelved, current.shelved = current.shelved | {type(current): current}, {}
    return _told(successor, current.prelude[len(successor.prelude) :])


def _told(successor: Format, missed: list[events.RoomEvent]) -> Format:
    for event in missed:
        successor.apply(event)
    return successor
