"""Deciding what a racer asks for: actions, resigning and hints."""

from collections.abc import Callable
from math import ceil

from spider_protocol import requests
from spider_protocol.errors import Code
from spider_protocol.limits import MAX_ACTIONS
from spider_race import facts
from spider_race.races.places import finishes
from spider_race.races.race import Race, Racer, State
from spider_race.races.track import Track
from spider_race.words import Refusal

_FACTS: dict[type, Callable[[int, int], facts.Acted]] = {
    requests.Deal: facts.StockDealt,
    requests.Undo: facts.Undid,
    requests.Restart: facts.Restarted,
    requests.Next: facts.MovedOn,
}


def racer_for(track: Track, seat: str, race_number: int | None) -> tuple[Race, Racer]:
    """Return the running race and a seat's part in it, or refuse."""
    race = track.require_running(race_number)
    racer = race.racers.get(seat)
    if racer is None:
        raise Refusal(Code.NOT_RACING, "not_begun" if race.own_clock else "not_in_race")
    if not racer.playing:
        raise Refusal(Code.NOT_RACING, "race_is_over" if racer.done else "not_begun")
    if race.paused:
        raise Refusal(Code.NOT_RACING, "paused")
    return race, racer


def act(race: Race, racer: Racer, action: requests.Action, now: int) -> facts.Acted:
    """Return the fact for an action. The engine has its say when that is applied."""
    made = racer.game.moves
    if action.seq != made + 1:
        raise Refusal(Code.BAD_SEQ, "out_of_turn", next=made + 1)
    if made >= MAX_ACTIONS:
        raise Refusal(Code.TOO_MANY_ACTIONS, "too_many_actions", most=MAX_ACTIONS)
    ms = race.clock(racer, now)
    if isinstance(action, requests.Move):
        return facts.Moved(racer.lane, ms, action.source, action.count, action.target)
    return _FACTS[type(action)](racer.lane, ms)


def drop_out(track: Track, seat: str, state: State, now: int) -> list[facts.Fact]:
    """Take a seat out of the running race, unless it is done."""
    race, racer = track.running, track.racer(seat)
    if race is None or racer is None or racer.done:
        return []
    if state is State.RESIGNED and not racer.appeared:
        state = State.NO_SHOW
    return [facts.DroppedOut(racer.lane, race.clock(racer, now), state)]


def remove(track: Track, seat: str, now: int) -> list[facts.Fact]:
    """Place a seat last in the running race, even if it is done."""
    racer = track.racer(seat)
    if racer and racer.done_ms is not None and racer.state is not State.REMOVED:
        return [facts.DroppedOut(racer.lane, racer.done_ms, State.REMOVED)]
    return drop_out(track, seat, State.REMOVED, now)


def readmit(track: Track, seat: str, now: int) -> list[facts.Fact]:
    """Take back a removal from the running race. Their clock has run on meanwhile."""
    race, racer = track.running, track.racer(seat)
    if not (race and racer and racer.may_be_readmitted):
        return []
    # A finish that counts again must not end the others' race without warning.
    finished = race.grace and finishes(racer.best.runs, race.settings)
    warned_of = min(race.cut_off, race.time(now) + race.settings.grace * 1000)
    short_by = max(0, warned_of - racer.best.ms - race.grace) if finished else 0
    return [facts.Readmitted(racer.lane, ceil(short_by / 1000))]


def racer_for_hint(track: Track, seat: str, race_number: int | None) -> Racer:
    race, racer = racer_for(track, seat, race_number)
    if not race.settings.hints:
        raise Refusal(Code.FORBIDDEN, "hints_off")
    return racer
