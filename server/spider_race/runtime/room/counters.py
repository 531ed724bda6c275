"""Telling a room's audience how the racers' counters have changed."""

from msgspec import Raw, msgpack
from msgspec.structs import replace

from spider_protocol.changes import SUM_MODULUS, ProgressRows, rows_between
from spider_protocol.models import PlayerProgress
from spider_protocol.notices import RaceStarted
from spider_race.races.race import Race, Racer
from spider_race.rooms import views
from spider_race.runtime.room.connection import Audience
from spider_race.runtime.room.fanout import Pace
from spider_race.runtime.room.outbox import Outbox

_SUM_EVERY = 8
"""One message in so many has the checksum of the counters. It would add a tenth to each."""


class Counters:
    def __init__(self, audience: Audience, outbox: Outbox) -> None:
        self._audience, self._outbox = audience, outbox
        self.moved: dict[str, Racer] = {}
        """The racers whose counters may differ from what was last sent."""
        self._told: dict[str, PlayerProgress] = {}
        """What every client holds. A racer who is not here is sent whole."""
        self._encoded: Raw | None = None
        self._sent = 0

    def started(self, notice: RaceStarted) -> None:
        self.moved, self._encoded = {}, None
        self._told = {id_: replace(notice.opening, id=id_) for id_ in notice.players}

    def for_welcome(self, race: Race, now: int) -> Raw:
        """Return every racer's counters, encoded."""
        if self._encoded is not None and not self.moved:
            return self._encoded
        told = self._told
        for racer in race.lanes:
            if racer.id in self.moved or racer.id not in told:
                told[racer.id] = views.progress(race, racer, now)
        encoded = Raw(msgpack.encode([told[id_] for id_ in race.racers]))
        # The newcomer now has newer counters for these racers than the others do, so no one change
        # would suit everybody. Forgetting them here makes the next message send them whole.
        for id_ in self.moved:
            del told[id_]
        self._encoded = None if self.moved else encoded
        return encoded

    def send(self, race: Race | None, now: int, pace: Pace) -> None:
        audience, told = self._audience, self._told
        if not (race and self.moved):
            self._outbox.send(audience.everyone, None, pace)
            return
        rows = []
        for racer in self.moved.values():
            counters = views.progress(race, racer, now)
            rows += rows_between(racer.lane, told.get(racer.id), counters)
            told[racer.id] = counters
        self.moved, self._encoded = {}, None
        message = self._message(race, tuple(rows)) if rows else None
        self._outbox.send(audience.everyone, message, pace)

    def _message(self, race: Race, rows: tuple[object, ...]) -> ProgressRows:
        self._sent += 1
        if self._sent % _SUM_EVERY:
            return ProgressRows(rows)
        total = sum(racer.game.moves + racer.game.position.down for racer in race.lanes)
        return ProgressRows(rows, total % SUM_MODULUS)
