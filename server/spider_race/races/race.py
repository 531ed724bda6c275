"""One race: each racer's game and clock."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from spider_protocol.limits import MAX_MARKS
from spider_protocol.models import Best, MovedOn, Result, Settings, Stocks
from spider_race import facts
from spider_race.engine import Game, commitment
from spider_race.facts.copies import copies, settings_of
from spider_race.races import pace
from spider_race.races.deals import Deals, stocks_after
from spider_race.races.places import best_after, finishes, opening_best, rank

NEVER = 1 << 62
IDLE_AFTER = 120_000
"""When a racer who has made no action is away, and one who has not connected is a no-show."""

AwayAt = Callable[[str], int | None]
"""Gives the instant at which a disconnected seat counts as away; None for one that is there."""


class State(StrEnum):
    WAITING = "waiting"
    """For their own deal."""
    PLAYING = "playing"
    AWAY = "away"
    """Only ever shown: it follows from presence, so a racer's own state stays `PLAYING`."""
    FINISHED = "finished"
    RESIGNED = "resigned"
    STUCK = "stuck"
    TIMED_OUT = "timed_out"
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
    """Whether they have been sent the cards."""
    burst_from: Best
    """The position from which turned cards are being counted, for `pace.is_burst`."""
    start: int | None = 0
    """The race time at which their own clock reads 0. In a live race all start together."""
    state: State = State.PLAYING
    done_ms: int | None = None
    acted_ms: int = 0
    splits: tuple[int, ...] = ()
    moved_on: MovedOn = ()
    entered_ms: int = 0
    trail: list[Best] = field(default_factory=list)
    """On an own clock, each best position so far: their ghost. A long one is thinned."""
    stocks: Stocks = ()
    hints: int = 0
    hinted_at: int = -1
    too_fast: bool = False
    before_out: tuple[State, int | None] | None = None
    """Their state and `done_ms` before they last dropped out."""

    @property
    def playing(self) -> bool:
        return self.state is State.PLAYING

    @property
    def done(self) -> bool:
        return self.done_ms is not None

    @property
    def may_be_readmitted(self) -> bool:
        left_before_beginning = self.state is State.NO_SHOW and self.start is None
        return self.state is State.REMOVED or left_before_beginning


@dataclass(slots=True)
class Race:
    number: int
    deal: facts.RaceDealt
    away_at: AwayAt = field(compare=False)
    settings: Settings = field(init=False)
    commitment: str = field(init=False)
    deals: Deals = field(init=False)
    opening: Game = field(init=False)
    origin: int = field(init=False)
    """The instant of race time 0."""
    time_limit: int = field(init=False)
    grace: int = field(init=False)
    """Both with the time that was added to them."""
    first_finish: int = NEVER
    """The time of the earliest finish that stands, if there is a grace period to begin."""
    own_clock: bool = field(init=False)
    closes_at: int = field(init=False)
    """On an own clock, the end of the window. Unlike race time, it passes in a downtime too."""
    closed: bool = False
    caster_looked: bool = False
    solo: Racer | None = None
    """The one person, while nobody else races or waits."""
    paused: facts.Paused | None = None
    was_paused: bool = False
    lanes: list[Racer] = field(default_factory=list)
    racers: dict[str, Racer] = field(default_factory=dict)
    rivals: dict[str, str] = field(default_factory=dict)
    """Each racer's opponent, in a knockout."""
    pacers: Sequence[facts.PastRacer] = field(default=(), compare=False)
    """In a heat, ghosts from other heats. They are not logged, so a name is kept in one room."""
    latest: int = 0
    """The race time of the latest fact."""
    ended: facts.Ended | None = None
    results: dict[str, Result] = field(default_factory=dict)
    """By seat, best first, once it has ended."""

    def __post_init__(self) -> None:
        deal = self.deal
        self.settings = settings = settings_of(deal.rules)
        self.commitment = commitment(deal.salt, deal.cards)
        self.deals = Deals(settings, deal.cards, deal.seed)
        self.opening = self.deals.first()
        self.origin = deal.at
        self.time_limit, self.grace = settings.time_limit * 1000, settings.grace * 1000
        self.own_clock, self.closes_at = settings.clock == "own", deal.closes_at
        self.rivals = dict(deal.pairs) | {lower: upper for upper, lower in deal.pairs}
        for starter in deal.starters:
            self._add_lane(starter)
        self.solo = self.dealt_alone

    @property
    def dealt_alone(self) -> Racer | None:
        """The person whose solo race it was at the deal, whoever has come since."""
        return self.racers[self.deal.solo] if self.deal.solo else None

    @property
    def cut_off(self) -> int:
        """The time at which a racer's clock stops."""
        limit = min(self.time_limit, self.first_finish + self.grace)
        if self.solo and self.deal.untimed:
            return NEVER if self.solo.done_ms is None else max(limit, self.solo.done_ms)
        return limit

    @property
    def is_untimed(self) -> bool:
        return self.cut_off >= NEVER

    def sets_bests(self, seat: str) -> bool:
        return not (self.deal.chosen or (self.was_paused and seat == self.deal.solo))

    @property
    def takes_latecomers(self) -> bool:
        """Whether a lane can be had after the deal, by those whom the format allows."""
        return (self.own_clock or self.settings.rush) and not (self.closed or self.deal.pairs)

    @property
    def waits_for_all(self) -> bool:
        """Whether it goes on for racers who are idle or away."""
        return self.own_clock or self.settings.rush or self.deal.untimed

    @property
    def idle_at(self) -> int:
        """The instant from which a racer who has made no action is not waited for."""
        return NEVER if self.waits_for_all else self.origin + IDLE_AFTER

    def time(self, now: int) -> int:
        """Return the race time, which never goes back."""
        return self.paused.ms if self.paused else max(self.latest, now - self.origin)

    def clock(self, racer: Racer, now: int) -> int:
        """Return the time on a racer's own clock."""
        if racer.start is None:
            return 0
        return max(0, min(self.time(now) - racer.start, self.cut_off))

    @property
    def is_ticking(self) -> bool:
        """Whether anyone's clock is running."""
        if not self.own_clock:
            return not self.paused
        return any(r.start is not None and not r.done for r in self.lanes)

    def away_from(self, racer: Racer) -> int:
        """Return the instant from which the others do not wait for a racer, as things stand."""
        if self.own_clock:
            return NEVER
        idle_at = NEVER if racer.game.moves else self.idle_at
        gone_at = self.away_at(racer.id)
        if gone_at is None:
            return idle_at
        return min(idle_at, gone_at) if racer.appeared else 0

    def state_of(self, racer: Racer, now: int) -> State:
        """Return a racer's state as it is shown."""
        if not racer.playing:
            return racer.state
        if self.ended:
            return State(self.results[racer.id].state)
        return State.AWAY if now >= self.away_from(racer) else State.PLAYING

    def rank_of(self, racer: Racer) -> int:
        return rank(racer.state, racer.best, racer.game.score, self.settings.rank_by)

    def apply(self, fact: facts.RaceFact) -> None:
        """Apply a fact. An action that the engine refuses raises, and changes nothing."""
        match fact:
            case facts.Moved():
                racer = self.lanes[fact.lane]
                self._play(racer, racer.game.move(fact.source, fact.count, fact.target), fact.ms)
            case facts.StockDealt(lane, ms):
                self._play(self.lanes[lane], self.lanes[lane].game.deal(), ms)
            case facts.Undid(lane, ms):
                self._play(self.lanes[lane], self.lanes[lane].game.undo(), ms)
            case facts.Restarted(lane, ms):
                racer = self.lanes[lane]
                self._play(racer, self.deals.restart(racer.game, len(racer.moved_on)), ms)
            case facts.MovedOn(lane, ms):
                racer = self.lanes[lane]
                game = self.deals.next(racer.game, len(racer.moved_on))
                racer.moved_on += ((ms, game.kept - racer.game.kept),)
                self._play(racer, game, ms)
            case facts.CasterLooked():
                self.caster_looked = True
            case facts.Entered(starter, ms):
                self._add_lane(starter, ms)
            case facts.Ended():
                self.ended = fact
                self.results = {result.id: result for result in copies(fact.results, Result)}
            case _:
                self._apply_to_clock(fact)

    def _apply_to_clock(self, fact: facts.RaceFact) -> None:
        match fact:
            case facts.Extended(seconds) if self.own_clock:
                self.closes_at += seconds * 1000
            case facts.Extended(seconds):
                self.time_limit += seconds * 1000
                self.grace += seconds * 1000 if self.first_finish < NEVER else 0
            case facts.Awaited(awaited):
                self.solo = None if awaited else self.dealt_alone
            case facts.WindowClosed():
                self.closed = True
            case facts.Resumed(origin):
                self.origin = origin
            case facts.Paused():
                self.paused, self.was_paused = fact, True
            case facts.Unpaused(origin) if self.paused:
                if self.solo:
                    self.solo.acted_ms = self.paused.ms
                self.origin, self.latest, self.paused = origin, self.paused.ms, None
            case _:
                self._apply_to_racer(fact)

    def _apply_to_racer(self, fact: facts.RaceFact) -> None:
        match fact:
            case facts.Began(lane, start):
                self.lanes[lane].start = start
            case facts.AttemptDealt(lane):
                self.lanes[lane].state, self.lanes[lane].appeared = State.PLAYING, True
            case facts.Appeared(lane):
                self.lanes[lane].appeared = True
            case facts.Hinted(lane, moves):
                self.lanes[lane].hints += 1
                self.lanes[lane].hinted_at = moves
            case facts.Relabelled(lane, name, bot):
                self.lanes[lane].name, self.lanes[lane].bot = name, bot
            case facts.DroppedOut(lane, ms, state):
                racer = self.lanes[lane]
                racer.before_out = racer.state, racer.done_ms
                self._stop(racer, State(state), ms)
            case facts.Readmitted(lane, seconds) if before := self.lanes[lane].before_out:
                self.lanes[lane].state, self.lanes[lane].done_ms = before
                self.grace += seconds * 1000
                self._find_first_finish()

    def _add_lane(self, starter: facts.Starter, ms: int = 0) -> None:
        lane, best = len(self.lanes), opening_best(self.opening)
        racer = Racer(
            starter.id, starter.name, starter.bot, lane, self.opening, best, starter.present, best
        )
        if self.own_clock:
            racer.start, racer.state, racer.appeared = None, State.WAITING, False
            racer.stocks = stocks_after((), self.opening, 0)
        racer.entered_ms = ms
        self.lanes.append(racer)
        self.racers[racer.id] = racer

    def _play(self, racer: Racer, game: Game, ms: int) -> None:
        self.latest = (racer.start or 0) + ms
        racer.game, racer.acted_ms = game, ms
        if self.own_clock:
            racer.stocks = stocks_after(racer.stocks, game, ms)
        best = best_after(racer.best, game, ms)
        if best is not racer.best:
            self._improve(racer, best)
        if finishes(best.runs, self.settings):
            racer.too_fast |= pace.is_sprint(game.moves, ms)
            self._stop(racer, State.FINISHED, ms)
        elif game.is_dead_end():
            self._stop(racer, State.STUCK, ms)

    def _improve(self, racer: Racer, best: Best) -> None:
        if racer.game.rush and best.runs > racer.best.runs:
            racer.too_fast |= pace.is_sprint(racer.game.moves, best.ms - racer.entered_ms)
        racer.best = best
        racer.splits += (best.ms,) * (best.runs - len(racer.splits))
        racer.too_fast |= pace.is_burst(racer.burst_from, best)
        if best.ms - racer.burst_from.ms > pace.BURST_MS:
            racer.burst_from = best
        if self.own_clock:
            trail, step = racer.trail, self.time_limit // MAX_MARKS
            if len(trail) >= MAX_MARKS and best.ms - trail[-2].ms < step:
                trail.pop()
            trail.append(best)

    def _stop(self, racer: Racer, state: State, ms: int) -> None:
        if racer.playing:
            self.latest = max(self.latest, (racer.start or 0) + ms)
        was, racer.state, racer.done_ms = racer.state, state, ms
        if State.FINISHED in (was, state):
            self._find_first_finish()

    def _find_first_finish(self) -> None:
        if self.grace:
            times = (racer.best.ms for racer in self.lanes if racer.state is State.FINISHED)
            self.first_finish = min(times, default=NEVER)
