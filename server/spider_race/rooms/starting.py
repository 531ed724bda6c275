"""Deciding who may start a race, and on which cards it is run."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from msgspec.structs import replace

from spider_protocol.errors import Code, Refused
from spider_protocol.limits import MAX_PLAYERS
from spider_protocol.models import Settings
from spider_race import facts
from spider_race.engine import ALL_RUNS, is_deck, shuffle
from spider_race.facts import Fact
from spider_race.facts.copies import rules_of
from spider_race.formats.outlook import Pair
from spider_race.races import attempts
from spider_race.races.race import Race
from spider_race.rooms import rulings, solo
from spider_race.rooms.access.presence import Guest
from spider_race.rooms.access.seats import Seat
from spider_race.rooms.access.secrets import new_seed
from spider_race.rooms.room import Room
from spider_race.rooms.settings import rules_for
from spider_race.words import Refusal

READY_FOR = 60_000
"""How long ready players wait for an idle host before any of them may start."""


def deputy(room: Room, now: int) -> str | None:
    """Return who starts races while the host is gone."""
    since = room.presence.deputy_at()
    if room.tournament or room.heat or since is None or now < since:
        return None
    return next((id_ for id_ in room.presence.seated if not room.seats[id_].bot), None)


def starters(room: Room, now: int) -> tuple[str, ...]:
    """Return the players who may start a race although they are not hosts."""
    stand_in, at = deputy(room, now), waited_at(room, now)
    waited = _waiting(room, now) if at is not None and now >= at else []
    return (*filter(None, [stand_in]), *(seat.id for seat in waited))


def waited_at(room: Room, now: int) -> int | None:
    """Return when everyone who cannot start a race will have been ready for long enough."""
    if room.tournament or room.heat or not room.track.between_races:
        return None
    since = [seat.ready_since for seat in _waiting(room, now)]
    return max(at or 0 for at in since) + READY_FOR if since and None not in since else None


def start(room: Room, now: int, chance: Random, *, untimed: bool = False) -> list[Fact]:
    """Begin the countdown, or refuse."""
    if not room.track.between_races:
        raise Refusal(Code.NOT_NOW, "already_started")
    _lineup(room)
    seconds = room.settings.countdown if room.settings.clock == "shared" else 0
    countdown = facts.CountdownSet(now + seconds * 1000, untimed)
    if not (tournament := room.tournament):
        return [countdown]
    drawn = [] if tournament.book.drawn else rulings.draw(room, tournament, now, chance)
    return [*drawn, facts.Scheduled(None), countdown]


def begin(room: Room, guest: Guest, number: int | None, now: int) -> list[Fact]:
    """Begin a player's own countdown, or refuse."""
    if not guest.seated:
        raise Refusal(Code.FORBIDDEN, "take_a_seat")
    race, seat = room.track.running, room.seats[guest.id]
    # A late `begin` for an earlier race is told that its window closed, and not `wrong_race`.
    if race is None or (number or race.number) < race.number:
        raise Refusal(Code.NOT_NOW, "window_closed" if room.track.number else "no_race")
    room.track.require_number(number)
    starter = facts.Starter(seat.id, seat.name, seat.bot, present=False)
    return attempts.begin(race, starter, now, may_enter=room.may_enter(race, seat.id))


def latecomers(room: Room, race: Race, now: int) -> list[Fact]:
    """Give a lane in a live rush to each player who is here without one, and may have one."""
    if race.own_clock or not race.takes_latecomers:
        return []
    waiting = (room.seats[id_] for id_ in room.presence.seated if id_ not in race.racers)
    seats = [seat for seat in waiting if room.may_enter(race, seat.id)]
    starters = (facts.Starter(s.id, s.name, s.bot, present=True) for s in seats)
    lanes_left = MAX_PLAYERS - len(race.lanes)
    return [facts.Entered(starter, race.time(now)) for starter in islice(starters, lanes_left)]


def next_rules(room: Room) -> Settings:
    return rules_for(room.settings, room.next_round)


def as_raced(settings: Settings) -> Settings:
    """Put aside the settings that do not apply."""
    if settings.rush:
        return replace(settings, grace=0, target_runs=ALL_RUNS, rank_by="time")
    return replace(settings, grace=0) if settings.clock == "own" else settings


def deal(room: Room, now: int, chance: Random) -> list[Fact]:
    """End the countdown with the deal, or with nothing if the racers have gone meanwhile."""
    present = room.presence.seated
    try:
        racers, pairs = _lineup(room)
    except Refused:
        return [facts.CountdownSet(None)]
    settings, chosen = as_raced(next_rules(room)), room.chosen
    if chosen and chosen.cards and not is_deck(chosen.cards, settings.suits):
        chosen = None  # Voiding a round has changed which suits come next.
    if chosen and chosen.cards:
        seed, cards = None, chosen.cards
    else:
        given = room.heat or chosen
        seed = given.seed if given and given.seed else new_seed(chance)
        cards = shuffle(seed, settings.suits)
    seats = (room.seats[id_] for id_ in racers)
    lanes = tuple(facts.Starter(s.id, s.name, s.bot, s.id in present) for s in seats)
    closes_at = room.heat.closes_at if room.heat else room.repeats.closes_at(settings, now)
    rules, salt, ghosts = rules_of(settings), new_seed(chance), chosen.ghosts if chosen else ()
    alone = solo.person(room, racers)
    untimed = bool(alone) and room.track.untimed and not settings.rush
    dealt = facts.RaceDealt(
        now, rules, cards, seed, salt, bool(chosen), lanes, pairs, closes_at, ghosts, alone, untimed
    )
    return [facts.RaceOpened(room.track.number + 1, settings.suits), dealt]


def _lineup(room: Room) -> tuple[Sequence[str], tuple[Pair, ...]]:
    """Return who would race now and the matches among them, or refuse."""
    if tournament := room.tournament:
        rulings.require_unfinished(tournament)
        if len(tournament.outlook.racers) < (1 if tournament.played else 2):
            raise Refusal(Code.NOT_NOW, "too_few_entrants")
        return tournament.outlook.racers, tournament.outlook.pairs
    if room.settings.clock == "own":
        return (), ()  # Each gets a lane when they begin.
    if not room.presence.seated:
        raise Refusal(Code.NOT_NOW, "nobody_here")
    return [seat for seat in room.seats.held if seat in room.presence.seated], ()


def _waiting(room: Room, now: int) -> list[Seat]:
    stand_in = deputy(room, now)
    here = (room.seats.held[id_] for id_ in room.presence.seated if id_ != stand_in)
    return [seat for seat in here if not (room.rights.is_host(seat) or seat.bot)]
