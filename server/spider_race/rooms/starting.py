"""Deciding when a race starts, who is in it, and on which cards."""

from random import Random

from spider_protocol.errors import Code, Refused
from spider_race.engine import is_deck, shuffle
from spider_race.rooms import events
from spider_race.rooms.events import Event
from spider_race.rooms.room import Room
from spider_race.rooms.secrets import new_seed
from spider_race.rooms.settings import for_round


def start(room: Room, now: int, chance: Random) -> list[Event]:
    """Begin the countdown, or refuse."""
    if not room.between_races:
        raise Refused(Code.NOT_NOW, "A race has already started.")
    _racers(room)
    countdown = events.CountdownSet(now + room.settings.countdown * 1000)
    if not room.is_tournament:
        return [countdown]
    drawn = [] if room.tournament.drawn else draw(room, now, chance)
    return [*drawn, events.Scheduled(None), countdown]


def draw(room: Room, now: int, chance: Random) -> list[Event]:
    """Settle the seeding: a roster in its own order, then the others by lot."""
    tournament = room.tournament
    listed = [player for player in tournament.entrants if player not in tournament.undrawn]
    others = [player for player in tournament.entrants if player in tournament.undrawn]
    chance.shuffle(others)
    drawn = events.Drawn((*listed, *others))
    return [drawn, events.Noted(now, "The seeding was drawn at random.")] if others else [drawn]


def deal(room: Room, now: int, chance: Random) -> list[Event]:
    """End the countdown with the deal, or with nothing if the racers have gone meanwhile."""
    try:
        racers = _racers(room)
    except Refused:
        return [events.CountdownSet(None)]
    settings = for_round(room.settings, room.tournament.next_round)
    chosen = room.chosen
    if chosen and chosen.cards and not is_deck(chosen.cards, settings.suits):
        chosen = None  # Voiding a round has changed which suits come next.
    if chosen and chosen.cards:
        seed, cards = None, chosen.cards
    else:
        seed = chosen.seed if chosen and chosen.seed else new_seed(chance)
        cards = shuffle(seed, settings.suits)
    seats = (room.roster.seats[player] for player in racers)
    starters = tuple(
        events.Starter(s.id, s.name, s.bot, s.id in room.presence.players) for s in seats
    )
    pairs = room.tournament.outlook.pairs if room.is_tournament else ()
    return [
        events.RaceOpened(room.races + 1, settings.suits),
        events.Dealt(now, settings, cards, seed, new_seed(chance), bool(chosen), starters, pairs),
    ]


def _racers(room: Room) -> list[str]:
    if not room.is_tournament:
        connected = [seat.id for seat in room.roster if seat.id in room.presence.players]
        if not connected:
            raise Refused(Code.NOT_NOW, "No player is here to race.")
        return connected
    outlook = room.tournament.outlook
    if outlook.finished:
        raise Refused(Code.NOT_NOW, "The tournament is over.")
    racers = list(outlook.racers)
    if len(racers) < (1 if room.tournament.played else 2):
        raise Refused(Code.NOT_NOW, "A tournament needs at least two entrants.")
    return racers
