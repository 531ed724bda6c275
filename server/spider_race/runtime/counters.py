"""Telling a room's audience how the racers' counters have changed."""

from msgspec.structs import replace

from spider_protocol.changes import SUM_MODULUS, ProgressRows, rows_between
from spider_protocol.models import PlayerProgress
from spider_protocol.notices import RaceStarted
from spider_race.races.race import Race, Racer
from spider_race.rooms import views
from spider_race.runtime import protocol1
from spider_race.runtime.connection import Audience
from spider_race.runtime.outbox import Outbox, Pace

_SUM_EVERY = 4
"""Messages. The sum lets a client check its counters, but would be a tenth of every message."""


class Counters:
    def __init__(self, audience: Audience, outbox: Outbox) -> None:
        self._audience, self._outbox = audience, outbox
        self.moved: dict[str, Racer] = {}
        """The racers whose counters may differ from what was last sent."""
        self._told: dict[str, PlayerProgress] = {}
        """What every client holds. A racer who is not here is sent whole."""
        self._sent = 0

    def started(self, notice: RaceStarted) -> None:
        self.moved.clear()
        self._told = {id_: replace(notice.opening, id=id_) for id_ in notice.players}

    def for_welcome(self, race: Race, now: int) -> list[PlayerProgress]:
        shown = []
        for racer in race.lanes:
            if racer.id in self.moved:
                # The newcomer is ahead of the others, and no one change would suit both.
                self._told.pop(racer.id, None)
                shown.append(views.progress(race, racer, now))
            else:
                if racer.id not in self._told:
                    self._told[racer.id] = views.progress(race, racer, now)
                shown.append(self._told[racer.id])
        return shown

    def send(self, race: Race | None, now: int, pace: Pace) -> None:
        audience, told = self._audience, self._told
        if not (race and self.moved):
            self._outbox.send(audience.everyone, None, pace)
            return
        changed = {racer.lane: views.progress(race, racer, now) for racer in self.moved.values()}
        self.moved.clear()
        if old_clients := audience.speaking(1):
            self._outbox.send(old_clients, protocol1.progress(changed.values()), pace)
        if clients := audience.speaking(2):
            rows = []
            for lane, counters in sorted(changed.items()):
                rows += rows_between(lane, told.get(counters.id), counters)
            self._outbox.send(clients, self._message(race, tuple(rows)) if rows else None, pace)
        for counters in changed.values():
            told[counters.id] = counters

    def _message(self, race: Race, rows: tuple[object, ...]) -> ProgressRows:
        self._sent += 1
        if self._sent % _SUM_EVERY:
            return ProgressRows(rows)
        total = sum(racer.game.moves + racer.game.position.down for racer in race.lanes)
        return ProgressRows(rows, total % SUM_MODULUS)
