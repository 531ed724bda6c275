"""Deciding when a race is over, and with what results."""

from spider_protocol.models import Result
from spider_race.engine.game import RUN_SCORE, START_SCORE
from spider_race.rooms import events
from spider_race.rooms.events import Event
from spider_race.rooms.places import placed, rank
from spider_race.rooms.race import Race, Racer, State
from spider_race.rooms.room import Room

_DONE = (State.FINISHED, State.RESIGNED, State.STUCK)
_CONCEDED = (State.RESIGNED, State.NO_SHOW, State.REMOVED)


def reason_to_end(room: Room, race: Race, now: int) -> str | None:
    if now - race.origin >= race.cut_off:
        return race.cut_by
    if not any(room.shown_state(racer, now) is State.PLAYING for racer in race.lanes):
        # Those who are away hold nobody up, but if they are all there is, the race waits.
        anyone_away = any(racer.playing for racer in race.lanes)
        if not anyone_away or any(racer.state in _DONE for racer in race.lanes):
            return "all_done"
    pairs = race.deal.pairs
    if pairs and all(_is_decided(race, race.racers[a], race.racers[b]) for a, b in pairs):
        return "decided"
    return None


def may_have_decided(race: Race, racer: Racer) -> bool:
    """Tell whether a racer's action can have ended the race, without looking at every match."""
    if not racer.playing:
        return True
    for pair in race.deal.pairs:
        if racer.id in pair:
            return _is_decided(race, race.racers[pair[0]], race.racers[pair[1]])
    return False


def end(room: Room, race: Race, reason: str, now: int, *, counted: bool = True) -> list[Event]:
    ms = race.clock(now)
    absent = [racer for racer in race.lanes if racer.playing and not racer.appeared]
    results = placed([_result(room, racer, ms, now) for racer in race.lanes], race.settings.rank_by)
    # Sharing first place on the opening position is no win.
    opening = race.settings.layout - 10
    leaders = [r for r in results if r.place == 1 and (r.best.runs or r.best.down < opening)]
    winners = tuple(result.id for result in leaders) if counted else ()
    return [
        *(events.DroppedOut(racer.lane, ms, State.NO_SHOW) for racer in absent),
        events.Ended(ms, reason, counted, results),
        events.RaceClosed(race.number, winners, results if room.is_tournament else ()),
        *_next_round(room, reason, now),
    ]


def _next_round(room: Room, reason: str, now: int) -> list[Event]:
    if room.is_tournament and room.settings.round_break and reason != "voided":
        return [events.Scheduled(now + room.settings.round_break * 1000)]
    return []


def _result(room: Room, racer: Racer, ms: int, now: int) -> Result:
    state, done_ms = room.shown_state(racer, now), racer.done_ms
    if racer.playing and not racer.appeared:
        state, done_ms = State.NO_SHOW, ms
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
    )


def _is_decided(race: Race, one: Racer, other: Racer) -> bool:
    """Tell whether further play can no longer change who wins a match."""
    if one.state in _CONCEDED or other.state in _CONCEDED:
        return True
    if one.playing == other.playing:
        return not one.playing
    done, playing = (other, one) if one.playing else (one, other)
    rank_by = race.settings.rank_by
    if done.state is State.STUCK:
        return rank(playing.state, playing.best, 0, rank_by) < rank(
            done.state, done.best, 0, rank_by
        )
    # A later finish can win only on score, and a deal may complete any number of runs at once.
    highest = START_SCORE - (playing.game.moves + 1) + 8 * RUN_SCORE
    return rank_by == "time" or highest <= done.game.score
