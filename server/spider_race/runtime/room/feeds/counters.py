"""The racers' counters, as rows."""

from msgspec import Raw, msgpack
from msgspec.structs import replace

from spider_protocol.changes import SUM_MODULUS, ProgressRows, rows_between
from spider_protocol.notices import RaceStarted
from spider_race.races.race import Race, Racer
from spider_race.rooms import views
from spider_race.runtime.room.fanout import Pace
from spider_race.runtime.room.outbox import Outbox

_SUM_EVERY = 8
"""One message in so many has the checksum of the counters. It would add a tenth to each."""


class CounterFeed:
    def __init__(self, outbox: Outbox, race: Race | None, now: int) -> None:
        self._outbox = outbox
        self.moved: dict[str, Racer] = {}
        """The racers whose counters may differ from what was last told."""
        self._told = {r.id: views.progress(race, r, now) for r in race.lanes} if race else {}
        self._encoded: Raw | None = None
        self._sent = 0

    def started(self, notice: RaceStarted) -> None:
        self.moved, self._encoded = {}, None
        self._told = {id_: replace(notice.opening, id=id_) for id_ in notice.players}

    def for_welcome(self) -> Raw:
        self._encoded = self._encoded or Raw(msgpack.encode(list(self._told.values())))
        return self._encoded

    def with_new_state(self, race: Race, now: int) -> dict[str, Racer]:
        """Return the racers who have entered, begun, stopped, gone or come back, as yet untold."""
        return {
            racer.id: racer
            for racer in race.lanes
            if (told := self._told.get(racer.id)) is None
            or (told.state, told.start) != (race.state_of(racer, now), racer.start)
        }

    def send(self, race: Race | None, now: int, pace: Pace) -> None:
        """With nothing to tell, this still flushes what waits from the last beat."""
        message = self._difference(race, now) if race and self.moved else None
        self._outbox.broadcast(message, pace)

    def _difference(self, race: Race, now: int) -> ProgressRows | None:
        rows, told = [], self._told
        for racer in self.moved.values():
            counters = views.progress(race, racer, now)
            rows += rows_between(racer.lane, told.get(racer.id), counters)
            told[racer.id] = counters
        self.moved, self._encoded = {}, None
        if not rows:
            return None
        self._sent += 1
        if self._sent % _SUM_EVERY:
            return ProgressRows(tuple(rows))
        total = sum(racer.game.moves + racer.game.position.down for racer in race.lanes)
        return ProgressRows(tuple(rows), total % SUM_MODULUS)
