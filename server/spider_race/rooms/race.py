"""One race: each racer's game, and the clock."""

from dataclasses import dataclass, field
from enum import StrEnum

from spider_protocol.models import Best, Result, Settings
from spider_race.engine import Game, Position, commitment
from spider_race.rooms import events
from spider_race.rooms.places import best_after, opening_best


class State(StrEnum):
    PLAYING = "playing"
    AWAY = "away"
    """Only ever shown: it follows from presence, so a racer's own state stays `PLAYING`."""
    FINISHED = "finished"
    RESIGNED = "resigned"
    STUCK = "stuck"
    NO_SHOW = "no_show"
    REMOVED = "removed"


@dataclass(slots=True)
class Racer:
    id: str
    name: str
    bot: str | None
    lane: int
    game: Game
    best: Best
    appeared: bool
    state: State = State.PLAYING
    done_ms: int | None = None
    splits: tuple[int, ...] = ()
    hints: int = 0

    @property
    def playing(self) -> bool:
        return self.done_ms is None


@dataclass(slots=True)
class Race:
    number: int
    deal: events.Dealt
    settings: Settings
    commitment: str
    lanes: list[Racer]
    racers: dict[str, Racer]
    origin: int
    """The instant of race time 0."""
    cut_off: int
    """The race time at which it ends at the latest."""
    cut_by: str = "time_limit"
    last_ms: int = 0
    ended: events.Ended | None = None
    results: dict[str, Result] = field(default_factory=dict)
    """By player, once it has ended."""

    @classmethod
    def dealt(cls, number: int, deal: events.Dealt) -> "Race":
        settings = deal.settings
        game = Game(Position.opening(deal.cards, settings.layout), settings.undo)
        lanes = [
            Racer(
                starter.id,
                starter.name,
                starter.bot,
                lane,
                game,
                opening_best(game),
                starter.present,
            )
            for lane, starter in enumerate(deal.starters)
        ]
        racers = {racer.id: racer for racer in lanes}
        digest = commitment(deal.salt, deal.cards)
        return cls(
            number, deal, settings, digest, lanes, racers, deal.at, settings.time_limit * 1000
        )

    def clock(self, now: int) -> int:
        """Return the race time, which never goes back, and stops at the cut-off."""
        return max(self.last_ms, min(now - self.origin, self.cut_off))

    def apply(self, event: events.RaceEvent) -> None:
        """Apply an event. An action that the engine refuses raises, and changes nothing."""
        match event:
            case events.Moved():
                racer = self.lanes[event.lane]
                self._play(
                    racer, racer.game.move(event.source, event.count, event.target), event.ms
                )
            case events.Drew(lane, ms):
                self._play(self.lanes[lane], self.lanes[lane].game.deal(), ms)
            case events.Undid(lane, ms):
                self._play(self.lanes[lane], self.lanes[lane].game.undo(), ms)
            case events.DroppedOut(lane, ms, state):
                self._stop(self.lanes[lane], State(state), ms)
            case events.Appeared(lane):
                self.lanes[lane].appeared = True
            case events.Hinted(lane):
                self.lanes[lane].hints += 1
            case events.Extended(seconds):
                self.cut_off += seconds * 1000
            case events.Resumed(origin):
                self.origin = origin
            case events.Ended():
                self.ended = event
                self.results = {result.id: result for result in event.results}

    def _play(self, racer: Racer, game: Game, ms: int) -> None:
        self.last_ms = ms
        racer.game = game
        best = best_after(racer.best, game, ms)
        if best is not racer.best:
            racer.best = best
            racer.splits += (ms,) * (best.runs - len(racer.splits))
        if best.runs >= self.settings.target_runs:
            self._stop(racer, State.FINISHED, ms)
            self._begin_grace(ms)
        elif game.is_dead_end():
            self._stop(racer, State.STUCK, ms)

    def _stop(self, racer: Racer, state: State, ms: int) -> None:
        self.last_ms = ms
        racer.state, racer.done_ms = state, ms

    def _begin_grace(self, ms: int) -> None:
        first = sum(racer.state is State.FINISHED for racer in self.lanes) == 1
        until = ms + self.settings.grace * 1000
        if first and self.settings.grace and until < self.cut_off:
            self.cut_off, self.cut_by = until, "grace"
