"""A heat: the room of one player's attempt at today's deal. It deals once, and ends at midnight."""

from random import Random

from spider_protocol.models import Settings, Suits
from spider_race import facts
from spider_race.days import ANONYMOUS, Day
from spider_race.facts import Fact
from spider_race.facts.copies import rules_of
from spider_race.rooms.access import seating
from spider_race.rooms.access.secrets import new_id
from spider_race.rooms.room import Room
from spider_race.rooms.settings import ATTEMPT_LIMIT

NAMELESS = "Player"
"""Stands for one who has neither a name nor asked to go without, until their join gives one."""


def as_chosen(name: str) -> str:
    """Number a name that the unnamed have, as any that is taken. Pages translate only theirs."""
    return f"{name} (2)" if name == ANONYMOUS else name


def create(day: Day, suits: Suits, player: str, name: str, chance: Random) -> list[Fact]:
    """No secret has an empty hash, so there is no host, no caster and no token."""
    settings = Settings(
        title=f"Spider Race #{day.number}",  # The same in every language.
        suits=suits,
        clock="own",
        time_limit=ATTEMPT_LIMIT,
        grace=0,
        hints=False,
        zone=day.zone,
    )
    seat = new_id(chance)
    return [
        facts.Created(b"", b"", ""),
        facts.HeatOpened(day.day, day.closes_at, day.seed_for(suits)),
        facts.Configured(rules_of(settings), None),
        facts.ChatClosed(closed=True, to_all=True),
        facts.Seated(seat, name or NAMELESS, b""),
        facts.Claimed(seat, player),
    ]


def arriving(
    name: str | None, own_name: str, day_is_over: bool, room: Room, now: int
) -> list[Fact]:
    """Follow a node whose clock reached midnight first, since it may have shown the cards."""
    race, (seat,) = room.track.running, room.seats
    if race and day_is_over and not race.closed:
        return [facts.WindowClosed()]
    is_default, name = seat.name in (NAMELESS, as_chosen(own_name)), name and as_chosen(name)
    if name and name != seat.name and is_default and room.may_begin(seat.id):
        return seating.rename(room, seat, name)
    return []
