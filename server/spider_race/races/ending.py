"""Deciding when a race is over, and with what results."""

from collections.abc import Container, Iterator, Sequence
from math import ceil

from spider_protocol.models import Result
from spider_race import facts
from spider_race.facts import Fact
from spider_race.facts.copies import copies
from spider_race.races import attempts
from spider_race.races.matches import can_pass, is_decided, is_owed_a_rival
from spider_race.races.places import finishes, placed
from spider_race.races.race import IDLE_AFTER, Race, Racer, State

_DONE = (State.FINISHED, State.RESIGNED, State.STUCK)


def overdue(race: Race, now: int) -> list[Fact]:
    """Return what the time has brought, short of the end."""
    if race.own_clock:
        return attempts.overdue(race, now)
    is_late = race.origin + min(race.time(now), race.cut_off) >= race.idle_at
    return _no_shows(race, now) if is_late else []


def deadlines(race: Race) -> Iterator[int]:
    """Yield the instants at which the race may end or look different without anyone acting."""
    if race.own_clock:
        yield from attempts.deadlines(race)
        return
    yield from (race.origin + race.cut_off, race.idle_at)
    yield from (race.away_from(racer) for racer in race.lanes if racer.playing)


def reason_to_end(race: Race, now: int, *, awaits_newcomers: bool) -> str | None:
    # A room that repeats deals again on the stroke. Any other lets attempts be played out.
    if race.closed and (race.settings.repeat or not race.is_ticking):
        return "window"
    if not race.own_clock and race.time(now) >= race.cut_off:
        if race.solo and race.solo.done_ms == race.cut_off:
            return "all_done"  # The limits had waited for them.
        return "grace" if race.cut_off < race.time_limit else "time_limit"
    pairs = [(race.racers[upper], race.racers[lower]) for upper, lower in race.deal.pairs]
    if any(is_owed_a_rival(*pair) for pair in pairs):
        return None
    if all(racer.done for racer in race.lanes):
        return None if race.own_clock and awaits_newcomers else "all_done"
    # Those who are away hold nobody up, but if they are all there is, the race waits.
    only_the_away = not (race.waits_for_all or race.paused or still_racing(race, now))
    if only_the_away and any(racer.state in _DONE for racer in race.lanes):
        return "all_done"
    return "decided" if pairs and all(is_decided(race, *pair, now) for pair in pairs) else None


def still_racing(race: Race, now: int) -> list[Racer]:
    return [racer for racer in race.lanes if race.state_of(racer, now) is State.PLAYING]


def is_settled(race: Race, now: int) -> bool:
    """Tell whether first place can no longer change."""
    if not (racing := still_racing(race, now)):
        return True
    leader = min(race.lanes, key=race.rank_of)
    return not any(can_pass(race, racer, leader, now) for racer in racing if racer is not leader)


def may_have_changed(race: Race, racer: Racer, now: int) -> bool:
    """Tell, cheaply, whether a racer's action can have changed a state or ended the race."""
    if not racer.playing or (racer.game.moves == 1 and race.time(now) >= IDLE_AFTER):
        return True
    rival = race.rivals.get(racer.id)
    return rival is not None and is_decided(race, racer, race.racers[rival], now)


def end(
    race: Race, reason: str, now: int, seated: Container[str], *, counted: bool, absentees: bool
) -> tuple[list[Fact], facts.Ended]:
    """Return the dropping out of those who never came, and the end itself."""
    racers = [racer for racer in race.lanes if racer.appeared or absentees]
    unplaced = [_result(race, racer, now) for racer in racers]
    results = placed(unplaced, race.settings.rank_by)
    winners, no_win = _winners(race, results, seated)
    if not counted:
        winners, no_win = (), "voided" if reason == "voided" else "host_ended"
    removed = any(racer.state is State.REMOVED for racer in racers)
    # Format 1 places only the removed differently.
    by_format_1 = placed(unplaced, race.settings.rank_by, 1) if removed else results
    needs_more = results != by_format_1 or any(
        racer.state is State.TIMED_OUT or (racer.state is State.REMOVED and _was_done(race, racer))
        for racer in racers
    )
    clocks = ((race.own_clock and racer.done_ms) or race.clock(racer, now) for racer in racers)
    outcomes, format_ = copies(results, facts.Outcome), 2 if needs_more else 1
    cut_short = () if counted else tuple(r.id for r in results if r.done_ms is None)
    ended = facts.Ended(
        max(clocks, default=0), reason, counted, outcomes, winners, no_win, format_, cut_short
    )
    return [*_no_shows(race, now), *overtime(race, ended.ms)], ended


def overtime(race: Race, ms: int) -> list[Fact]:
    """Put off until ``ms`` the limits that have waited for a solo racer."""
    over = ms - min(race.time_limit, race.first_finish + race.grace)
    waited = race.solo and race.deal.untimed and over > 0
    return [facts.Extended(ceil(over / 1000))] if waited else []


def _no_shows(race: Race, now: int) -> list[Fact]:
    absent = (racer for racer in race.lanes if not (racer.done or racer.appeared))
    return [facts.DroppedOut(r.lane, race.clock(r, now), State.NO_SHOW) for r in absent]


def _winners(
    race: Race, results: Sequence[Result], seated: Container[str]
) -> tuple[tuple[str, ...], str | None]:
    """Return those who earn a win, or why nobody does."""
    if not results:
        return (), "no_progress"
    first = results[0]
    if first.state == State.REMOVED:
        return (), "left"
    if not first.best.runs and first.best.down == race.opening.position.down:
        return (), "no_progress"
    if first.state != State.FINISHED and sum(r.state != State.NO_SHOW for r in results) < 2:
        return (), "alone"
    winners = tuple(r.id for r in results if r.place == 1 and r.id in seated)
    return winners, None if winners else "left"


def _was_done(race: Race, racer: Racer) -> bool:
    return finishes(racer.game.runs, race.settings) or racer.game.is_dead_end()


def _result(race: Race, racer: Racer, now: int) -> Result:
    if racer.done or racer.appeared:
        state, done_ms = race.state_of(racer, now), racer.done_ms
    else:
        state, done_ms = State.NO_SHOW, race.clock(racer, now)
    game = racer.game
    return Result(
        id=racer.id,
        name=racer.name,
        place=0,
        state=state.value,
        runs=game.runs,
        moves=game.moves,
        score=game.score,
        best=racer.best,
        done_ms=done_ms,
        hints=racer.hints,
        bot=racer.bot,
        too_fast=racer.too_fast,
        moved_on=racer.moved_on,
        entered_ms=racer.entered_ms,
    )
