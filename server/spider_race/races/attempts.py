"""An own-clock race: each racer begins when they like, while its window is open."""

from collections.abc import Iterator

from spider_protocol.errors import Code
from spider_protocol.limits import MAX_PLAYERS
from spider_race import facts
from spider_race.facts import Fact
from spider_race.races.race import Race, State
from spider_race.words import Key, Refusal


def objection(race: Race, seat: str, *, may_enter: bool) -> Key | None:
    """Return the key of the reason why a seat cannot begin; None if it can.

    ``may_enter`` says whether the room takes it if it has no lane yet.
    """
    if not race.own_clock:
        return "shared_clock"
    racer = race.racers.get(seat)
    if racer and (racer.appeared or racer.start is not None):
        return "one_attempt"
    if race.closed:
        return "window_closed"
    if racer:
        return "not_in_race" if racer.done else None
    return None if may_enter and len(race.lanes) < MAX_PLAYERS else "not_in_race"


def begin(race: Race, starter: facts.Starter, now: int, *, may_enter: bool) -> list[Fact]:
    """Start a seat's countdown, or refuse."""
    if key := objection(race, starter.id, may_enter=may_enter):
        raise Refusal(Code.NOT_NOW, key)
    start = race.time(now) + race.settings.countdown * 1000
    if racer := race.racers.get(starter.id):
        return [facts.Began(racer.lane, start)]
    return [facts.Entered(starter), facts.Began(len(race.lanes), start)]


def overdue(race: Race, now: int) -> list[Fact]:
    """Return the deals, the ends of attempts and the close that the time has brought."""
    happened: list[Fact] = []
    if not race.closed and now >= race.closes_at:
        happened.append(facts.WindowClosed())
    for racer in race.lanes:
        if racer.playing and race.clock(racer, now) >= race.cut_off:
            happened.append(facts.DroppedOut(racer.lane, race.cut_off, State.TIMED_OUT))
        elif racer.state is not State.WAITING:
            continue
        elif racer.start is None and race.closed:
            happened.append(facts.DroppedOut(racer.lane, 0, State.NO_SHOW))
        elif racer.start is not None and race.time(now) >= racer.start:
            happened.append(facts.AttemptDealt(racer.lane))
    return happened


def deadlines(race: Race) -> Iterator[int]:
    if not race.closed:
        yield race.closes_at
    for racer in race.lanes:
        if racer.start is not None and not racer.done:
            zero = race.origin + racer.start
            yield from (zero, zero + race.cut_off)
            # A match is lost once the clock passes the rival's finishing time.
            if rival := race.rivals.get(racer.id):
                yield zero + race.racers[rival].best.ms
