"""What each event means for the ledger, in a live room and in an old log alike."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from spider_protocol.limits import MAX_MARKS
from spider_race import facts, ledger
from spider_race.days import day_of
from spider_race.engine import ALL_RUNS
from spider_race.history import season
from spider_race.ledger import Entry, Part
from spider_race.races.race import Race, Racer, State
from spider_race.rooms.access.seats import Seat
from spider_race.rooms.redaction import Redaction
from spider_race.rooms.room import Room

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


def of(room: Room, fact: facts.Fact, now: int) -> list[Entry]:
    """Return the entries for an event that has just been applied.

    An action has none unless it ends the racer's game, so the others need not be asked about.
    """
    entries = [*_of_seats(room, fact, now), *_of_results(room, fact, now)]
    if room.heat and room.track.race:
        entries.append(_heat_state(room, room.track.race))
    return [*entries, overview(room)] if isinstance(fact, _CHANGES_THE_OVERVIEW) else entries


def overview(room: Room) -> ledger.Overview:
    settings, race = room.settings, room.track.running
    return ledger.Overview(
        title=settings.title,
        format=settings.format,
        clock=settings.clock,
        repeat=settings.repeat,
        zone=settings.zone,
        phase=room.track.phase.value,
        race=room.track.number,
        started_at=race.deal.at if race else None,
        deadline=(race.closes_at or None) if race else room.next_at,
    )


def redacted(room: Room, plan: Redaction) -> list[Entry]:
    """Return what replaces the ledger's copies of the text, given the room as it was."""
    seats = (seat for seat in room.seats.ever() if seat.id in plan.aliases)
    names: list[Entry] = [ledger.Named(seat.id, plan.aliases[seat.id], seat.bot) for seat in seats]
    return [*names, replace(overview(room), title="")] if plan.untitled else names


def attempts(room: Room) -> list[ledger.Attempt]:
    """Return the attempts that are over in the running race."""
    race = room.track.running
    if race is None or not race.own_clock:
        return []
    return [_attempt(race, racer) for racer in race.lanes if racer.done and racer.appeared]


def _of_seats(room: Room, fact: facts.Fact, now: int) -> Iterator[Entry]:
    race = room.track.race
    match fact:
        case facts.Seated(seat):
            yield _named(room.seats[seat])
            yield from _turns(room, [seat], now)
        case facts.Renamed(seat):
            yield _named(room.seats[seat])
        case facts.Claimed(seat, owner):
            yield ledger.Claimed(seat, owner)
            yield from _turns(room, [seat], now)
            yield from _hosting(room, [owner], now)
        case facts.Created(owner=holder) | facts.HostClaimed(holder) | facts.HostRevoked(holder):
            yield from _hosting(room, [holder], now)
        case facts.Unseated(seat):
            yield ledger.Turn(seat, Part.LEFT, now)
            yield from _hosting(room, [room.seats.former[seat].owner], now)
        case facts.Folded(seat, into):
            yield ledger.Folded(seat, into)
        case facts.RaceDealt() | facts.WindowClosed() | facts.RaceClosed() if race:
            yield from _turns(room, room.seats.held if race.own_clock else race.racers, now)
            yield from _hosting(room, room.rights.hosts, now)
        case facts.Entered(starter):
            yield from _turns(room, [starter.id], now)
        case _ if race and isinstance(fact, facts.Began | _StopsOrResumes):
            yield from _turns(room, [race.lanes[fact.lane].id], now)


def _named(seat: Seat) -> ledger.Named:
    return ledger.Named(seat.id, seat.name, seat.bot)


def _hosting(room: Room, holders: Iterable[str | None], now: int) -> Iterator[ledger.Hosted]:
    players = (holder for holder in holders if holder and not room.seats.knows(holder))
    return (ledger.Hosted(player, now, player in room.rights.hosts) for player in players)


def _turns(room: Room, seats: Iterable[str], now: int) -> Iterator[ledger.Turn]:
    return (ledger.Turn(seat, _part(room, seat), now) for seat in seats if seat in room.seats)


def _part(room: Room, seat: str) -> Part:
    if room.may_begin(seat):
        return Part.TURN
    racer = room.track.racer(seat)
    if racer is None or racer.start is None:
        return Part.IDLE
    return Part.WAITING if racer.done else Part.PLAYING


def _of_results(room: Room, fact: facts.Fact, now: int) -> Iterator[Entry]:
    race = room.track.race
    if race is None:
        return
    match fact:
        case facts.RaceClosed(played=True) if race.ended:
            yield _raced(race, race.ended, now)
        case facts.Voided(number):
            yield ledger.Voided(number)
        case _ if race.own_clock and isinstance(fact, _StopsOrResumes):
            if (racer := race.lanes[fact.lane]).appeared:
                yield _attempt(race, racer)
    if scored := season.scored(room, fact):
        number, scores = scored
        yield ledger.Scored(number, *_days(race, now), tuple(scores))
    if isinstance(fact, facts.CountdownSet) and room.settings.repeat and race.ended:
        _, last_day = _days(race, race.origin + race.ended.ms)
        today = day_of(now, race.settings.zone).toordinal()
        if today > last_day + 1:
            yield ledger.Skipped(last_day, today - 1)


def _days(race: Race, now: int) -> tuple[int, int]:
    """Return the first and the last day of a race that has ended."""
    rules, first = race.settings, race.deal.at
    last = min(now, race.closes_at - 1) if rules.repeat else first
    return day_of(first, rules.zone).toordinal(), day_of(last, rules.zone).toordinal()


def _attempt(race: Race, racer: Racer) -> ledger.Attempt:
    rules, game = race.settings, racer.game
    return ledger.Attempt(
        seat=racer.id,
        race=race.number,
        suits=rules.suits,
        undo=rules.undo,
        zone=rules.zone,
        ended_at=race.origin + (racer.start or 0) + (racer.done_ms or 0),
        rank=race.rank_of(racer),
        state=racer.state.value,
        runs=racer.best.runs if rules.rush else game.runs,
        moves=game.moves,
        score=game.score,
        hints=racer.hints,
        best_ms=racer.best.ms,
        time=_time(race, racer.id, racer.state, racer.best.ms),
        rush=_rush(race),
        total=_total(race, racer.id, racer.state, racer.best.runs),
    )


def _heat_state(room: Room, race: Race) -> ledger.HeatState:
    (seat,) = room.seats
    racer, state = race.racers.get(seat.id), ledger.HeatState(seat=seat.id, phase=room.track.phase)
    if racer is None or racer.start is None:
        return state
    state = replace(state, began_at=race.origin + racer.start)
    if not (racer.appeared and (racer.done or race.ended)):
        return state
    return replace(
        state,
        unplaced="program" if racer.bot else "too_fast" if racer.too_fast else None,
        rank=race.rank_of(racer),
        state=racer.state.value,
        runs=racer.game.runs,
        moves=racer.game.moves,
        score=racer.game.score,
        best=(racer.best.runs, racer.best.down, racer.best.ms),
        marks=tuple((best.ms, best.runs, best.down) for best in racer.trail[-MAX_MARKS:]),
        stocks=racer.stocks,
    )


def _raced(race: Race, ended: facts.Ended, now: int) -> ledger.Raced:
    rules = race.settings
    results = tuple(
        ledger.Result(
            seat=r.id,
            place=r.place,
            state=r.state,
            runs=r.runs,
            moves=r.moves,
            score=r.score,
            best_runs=r.best.runs,
            best_down=r.best.down,
            best_ms=r.best.ms,
            done_ms=r.done_ms,
            hints=r.hints,
            too_fast=r.too_fast,
            usual_ms=r.usual_ms,
            won=r.id in ended.winners and r.state != State.REMOVED,
            time=_time(race, r.id, r.state, r.best.ms),
            total=_total(race, r.id, r.state, r.best.runs),
        )
        for r in ended.results
    )
    return ledger.Raced(
        race=race.number,
        started_at=race.deal.at,
        ended_at=now,
        suits=rules.suits,
        undo=rules.undo,
        counted=ended.counted,
        zone=rules.zone,
        rank_by=rules.rank_by,
        target_runs=rules.target_runs,
        rush=_rush(race),
        results=results,
    )


def _time(race: Race, seat: str, state: str, ms: int) -> int | None:
    sets_times = race.settings.target_runs == ALL_RUNS and race.sets_bests(seat)
    return ms if sets_times and state == State.FINISHED else None


def _rush(race: Race) -> int:
    return race.time_limit // 1000 if race.settings.rush else 0


def _total(race: Race, seat: str, state: str, runs: int) -> int | None:
    sets_totals = race.settings.rush and race.sets_bests(seat)
    return runs if sets_totals and runs and state != State.REMOVED else None
