"""The record of a race, from its stream alone: no game is replayed and no place redecided."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict

from spider_protocol.models import Result
from spider_protocol.record import Ending, Record, RecordedPlayer
from spider_race import facts
from spider_race.days import day_of
from spider_race.engine import commitment
from spider_race.facts.copies import copies, settings_of

_KINDS = {
    facts.StockDealt: "deal",
    facts.Undid: "undo",
    facts.Restarted: "restart",
    facts.MovedOn: "next",
}


class Recorder:
    """Takes in a race's stream, a little at a time."""

    def __init__(self) -> None:
        self._actions: defaultdict[int, list[tuple[Any, ...]]] = defaultdict(list)
        self._others: list[facts.Fact] = []
        self._has_restart = False

    def read(self, stream: Iterable[facts.Fact]) -> None:
        for fact in stream:
            match fact:
                case facts.Moved(lane, ms, source, count, target):
                    self._actions[lane].append((ms, "move", source, count, target))
                case facts.StockDealt() | facts.Undid() | facts.Restarted() | facts.MovedOn():
                    self._actions[fact.lane].append((fact.ms, _KINDS[type(fact)]))
                    self._has_restart |= isinstance(fact, facts.Restarted)
                case _:
                    self._others.append(fact)

    def finish(self, room: str, number: int) -> Record | None:
        """Return None until the race has ended, since the record gives the whole deal away.

        A race that nobody began has none.
        """
        match self._others:
            case [facts.RaceDealt() as deal, *between, facts.Ended() as end] if end.results:
                pass
            case _:
                return None
        starters = [*deal.starters, *(f.starter for f in between if isinstance(f, facts.Entered))]
        actions = {starter.id: tuple(self._actions[lane]) for lane, starter in enumerate(starters)}
        added = (f.seconds for f in between if isinstance(f, facts.Extended | facts.Readmitted))
        results, settings = copies(end.results, Result), settings_of(deal.rules)
        return Record(
            format=3 if settings.rush or self._has_restart else end.record_format,
            settings=settings,
            seed=deal.seed,
            cards=deal.cards,
            salt=deal.salt,
            commitment=commitment(deal.salt, deal.cards),
            ended=Ending(end.ms, end.reason),
            players=tuple(RecordedPlayer(**asdict(r), actions=actions[r.id]) for r in results),
            room=room,
            race=number,
            started_at=deal.at,
            chosen=deal.chosen,
            extended=0 if deal.closes_at else sum(added),
            day=day_of(deal.at, settings.zone).isoformat(),
        )
