"""What each fact means for the ledger, in a live room and in an old log alike."""

from collections.abc import Iterable, Iterator

from msgspec import json
from msgspec.structs import asdict

from spider_protocol.limits import MAX_MARKS
from spider_race import facts
from spider_race.engine import ALL_RUNS
from spider_race.history import ledger, season
from spider_race.history.ledger import Part
from spider_race.races.race import Race, Racer, State
from spider_race.rooms.access.seats import Seat
from spider_race.rooms.redaction import Redaction
from spider_race.rooms.room import Room
from spider_race.store import Entry

_CHANGES_THE_OVERVIEW = (
    facts.Configured,
    facts.Seated,
    facts.HostClaimed,
    facts.CountdownSet,
    facts.RaceDealt,
    facts.Extended,
    facts.RaceClosed,
    facts.EventOpened,
    facts.Scheduled,
    facts.Held,
)

_StopsOrResumes = facts.DroppedOut | facts.Readmitted | facts.Acted

_NOT_OVER = dict.fromkeys(ledger.HEAT.names, 0) | {
    "state": "",
    "unplaced": None,
    "rank": None,
    "ghost": None,
}


def of(room: Room, fact: facts.Fact, now: int) -> list[Entry]:
    """Return the entries for a fact that has just been applied.

    An action has none unless it ends the racer's game, so the others need not be asked about.
    """
    entries = [*_of_seats(room, fact, now)]
    if race := room.track.race:
        entries += _of_results(race, fact, now)
        entries += season.entries(room, race, fact, now)
        if room.heat:
            entries.append(_heat(room, race))
    if isinstance(fact, _CHANGES_THE_OVERVIEW):
        entries.append(_overview(room, room.settings.title))
    return entries


def redacted(room: Room, plan: Redaction) -> list[Entry]:
    """Return what replaces the ledger's copies of the text, given the room as it was."""
    seats = (seat for seat in room.seats.ever() if seat.id in plan.aliases)
    names = [ledger.NAMED(seat.id, plan.aliases[seat.id], seat.bot) for seat in seats]
    return [*names, _overview(room, title="")] if plan.untitled else names


def attempts(room: Room) -> list[Entry]:
    """Return the attempts that are over in the running race."""
    race = room.track.running
    if race is None or not race.own_clock:
        return []
    return [_attempt(race, racer) for racer in race.lanes if racer.done and racer.appeared]


def _overview(room: Room, title: str) -> Entry:
    race = room.track.running
    return ledger.OVERVIEW(
        title,
        **asdict(room.settings),
        phase=room.track.phase.value,
        race=room.track.number,
        started_at=race.deal.at if race else None,
        deadline=(race.closes_at or None) if race else room.next_at,
    )


def _of_seats(room: Room, fact: facts.Fact, now: int) -> Iterator[Entry]:
    race = room.track.race
    match fact:
        case facts.Seated(seat):
            yield _named(room.seats[seat])
            yield from _turns(room, [seat], now)
        case facts.Renamed(seat):
            yield _named(room.seats[seat])
        case facts.Claimed(seat, owner):
            yield ledger.CLAIMED(seat, owner)
            yield from _turns(room, [seat], now)
            yield from _hosting(room, [owner], now)
        case facts.Created(owner=holder) | facts.HostClaimed(holder) | facts.HostRevoked(holder):
            yield from _hosting(room, [holder], now)
        case facts.Unseated(seat):
            yield ledger.TURN(seat, Part.LEFT, now)
            yield from _hosting(room, [room.seats.former[seat].owner], now)
        case facts.Folded(seat, into):
            yield ledger.FOLDED(seat, into)
        case facts.RaceDealt() | facts.WindowClosed() | facts.RaceClosed() if race:
            yield from _turns(room, room.seats.held if race.own_clock else race.racers, now)
            yield from _hosting(room, room.rights.hosts, now)
        case facts.Entered(starter):
            yield from _turns(room, [starter.id], now)
        case _ if race and isinstance(fact, facts.Began | _StopsOrResumes):
            yield from _turns(room, [race.lanes[fact.lane].id], now)


def _named(seat: Seat) -> Entry:
    return ledger.NAMED(seat.id, seat.name, seat.bot)


def _hosting(room: Room, holders: Iterable[str | None], now: int) -> Iterator[Entry]:
    players = (holder for holder in holders if holder and not room.seats.knows(holder))
    return (ledger.HOSTED(player, now, player in room.rights.hosts) for player in players)


def _turns(room: Room, seats: Iterable[str], now: int) -> Iterator[Entry]:
    return (ledger.TURN(seat, _part(room, seat), now) for seat in seats if seat in room.seats)


def _part(room: Room, seat: str) -> Part:
    if room.may_begin(seat):
        return Part.TURN
    racer = room.track.racer(seat)
    if racer is None or racer.start is None:
        return Part.IDLE
    return Part.WAITING if racer.done else Part.PLAYING


def _of_results(race: Race, fact: facts.Fact, now: int) -> Iterator[Entry]:
    match fact:
        case facts.RaceClosed(played=True) if race.ended:
            yield from _raced(race, race.ended, now)
        case facts.Voided(number):
            yield ledger.VOIDED(number)
        case _ if race.own_clock and isinstance(fact, _StopsOrResumes):
            if (racer := race.lanes[fact.lane]).appeared:
                yield _attempt(race, racer)


def _raced(race: Race, ended: facts.Ended, now: int) -> Iterator[Entry]:
    shared = _rules(race) | {"started_at": race.deal.at, "ended_at": now}
    yield ledger.RACE(**shared, counted=ended.counted, racers=len(ended.results))
    for result in ended.results:
        yield ledger.RESULT(
            **shared,
            **asdict(result),
            **_bests(race, result),
            seat=result.id,
            won=result.id in ended.winners and result.state != State.REMOVED,
            played=ended.counted and result.state != State.NO_SHOW,
        )


def _attempt(race: Race, racer: Racer) -> Entry:
    ended_at = race.origin + (racer.start or 0) + (racer.done_ms or 0)
    return ledger.ATTEMPT(racer.id, **_rules(race), **_standing(race, racer), ended_at=ended_at)


def _heat(room: Room, race: Race) -> Entry:
    (seat,), phase = room.seats, room.track.phase.value
    racer = race.racers.get(seat.id)
    began_at = race.origin + racer.start if racer and racer.start is not None else None
    if not (racer and began_at and racer.appeared and (racer.done or race.ended)):
        return ledger.HEAT(phase, began_at, **_NOT_OVER)
    marks = [(best.ms, best.runs, best.down) for best in racer.trail[-MAX_MARKS:]]
    return ledger.HEAT(
        phase,
        began_at,
        **_standing(race, racer),
        unplaced="program" if racer.bot else "too_fast" if racer.too_fast else None,
        ghost=json.encode((marks, racer.stocks)).decode() if marks else None,
    )


def _rules(race: Race) -> dict[str, object]:
    rules = race.settings
    return {
        "race": race.number,
        "suits": rules.suits,
        "undo": rules.undo,
        "zone": rules.zone,
        "rank_by": rules.rank_by,
        "target_runs": rules.target_runs,
        "rush": race.time_limit // 1000 if rules.rush else 0,
    }


def _standing(race: Race, racer: Racer) -> dict[str, object]:
    return _bests(race, racer) | {
        "rank": race.rank_of(racer),
        "state": racer.state.value,
        "runs": racer.game.runs,
        "moves": racer.game.moves,
        "score": racer.game.score,
        "hints": racer.hints,
    }


def _bests(race: Race, racer: Racer | facts.Outcome) -> dict[str, object]:
    """Return their best position, with a full game's time or a rush's total if it sets a best."""
    best, counts = racer.best, race.sets_bests(racer.id)
    is_timed = race.settings.target_runs == ALL_RUNS and racer.state == State.FINISHED
    has_total = race.settings.rush and best.runs and racer.state != State.REMOVED
    return {
        "best_runs": best.runs,
        "best_down": best.down,
        "best_ms": best.ms,
        "time": best.ms if counts and is_timed else None,
        "total": best.runs if counts and has_total else None,
    }
