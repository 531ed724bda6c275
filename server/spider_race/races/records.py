"""The record of a race, from its stream alone: no game is replayed and no place redecided."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict

from spider_protocol.models import Result
from spider_protocol.record import Ending, Record, RecordedPlayer
from spider_race.days import day_of
from spider_race.engine import commitment
from spider_race.facts import events
from spider_race.facts.copies import copies, settings_of


def record_of(room: str, number: int, stream: Sequence[events.Event]) -> Record | None:
    """Return None until the race has ended, since the record gives the whole deal away.

    A race that nobody began has none.
    """
    if not stream:
        return None
    deal, end = stream[0], stream[-1]
    if not (isinstance(deal, events.RaceDealt) and isinstance(end, events.Ended) and end.results):
        return None
    starters = [*deal.starters, *(e.starter for e in stream if isinstance(e, events.Entered))]
    lanes: list[list[tuple[Any, ...]]] = [[] for _ in starters]
    extended = 0
    for event in stream:
        match event:
            case events.Moved(lane, ms, source, count, target):
                lanes[lane].append((ms, "move", source, count, target))
            case events.StockDealt(lane, ms):
                lanes[lane].append((ms, "deal"))
            case events.Undid(lane, ms):
                lanes[lane].append((ms, "undo"))
            case events.Extended(seconds) | events.Readmitted(_, seconds) if not deal.closes_at:
                extended += seconds
    actions = {starter.id: tuple(lane) for starter, lane in zip(starters, lanes, strict=True)}
    settings = settings_of(deal.rules)
    return Record(
        format=end.record_format,
        settings=settings,
        seed=deal.seed,
        cards=deal.cards,
        salt=deal.salt,
        commitment=commitment(deal.salt, deal.cards),
        ended=Ending(end.ms, end.reason),
        players=tuple(
            RecordedPlayer(**asdict(r), actions=actions[r.id]) for r in copies(end.results, Result)
        ),
        room=room,
        race=number,
        started_at=deal.at,
        chosen=deal.chosen,
        extended=extended,
        day=day_of(deal.at, settings.zone).isoformat(),
    )
