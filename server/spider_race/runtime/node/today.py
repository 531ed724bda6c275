"""Today's deal: which day it is, sending each player to their heat, and the ghosts that they race.

Nothing is stored for a day until someone asks to play it, or about it after one that nobody played.
"""

import asyncio
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from random import Random
from statistics import median
from typing import Protocol

from msgspec.structs import replace

from spider_protocol.errors import Code
from spider_protocol.models import Level, Suits
from spider_race import facts
from spider_race.bots import CannotThink
from spider_race.days import Day, day_of, midnight_after
from spider_race.history import today
from spider_race.player import Player
from spider_race.races.race import Race
from spider_race.rooms import heats
from spider_race.rooms.access.secrets import new_seed
from spider_race.runtime.clock import Clock
from spider_race.runtime.node.bots import Bots
from spider_race.runtime.node.policy import Policy
from spider_race.runtime.node.refusals import Unavailable
from spider_race.runtime.room.live import LiveRoom
from spider_race.runtime.tasks import Tasks
from spider_race.store import Store
from spider_race.store.sql import Change
from spider_race.text import clean_name
from spider_race.words import Refusal

_LAST_DATE = date.max.toordinal()

_NEWCOMERS_TIME = {1: 480_000, 2: 900_000, 4: 1_500_000}
"""By suits, the time near which ghosts are chosen for someone who has never finished."""

_LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")
_WAIT_FOR_BOTS = 1
"""Seconds that a join waits. Bots that take longer still have the countdown."""

_SHARE = 0.8
"""Of a node's rooms. No heat is made past it, so that a crowd keeps no friends apart."""


class Node(Protocol):
    store: Store
    policy: Policy
    clock: Clock
    bots: Bots
    rooms: dict[str, LiveRoom]

    async def add_room(
        self, happened: Sequence[facts.Fact], also: Callable[[str], Change] | None = None
    ) -> str: ...

    async def delete(self, code: str) -> None: ...


class Today:
    def __init__(self, node: Node, chance: Random, tasks: Tasks) -> None:
        self._node, self._store, self._chance, self._tasks = node, node.store, chance, tasks
        self._bots: dict[int, tuple[int, list[facts.PastRacer], asyncio.Task[None]]] = {}
        """By suits: the latest day that needed bots, those that have played, and their playing."""
        self._offered: set[int] = set()
        """The days that this process has seen, of which those that nobody played are not stored."""

    async def keep_offering(self) -> None:
        while True:
            self._offered.add(day_of(self._node.clock(), self._node.policy.zone).toordinal())
            await asyncio.sleep(60)

    async def day(self, *, store: bool = False) -> Day:
        """Return the day that is on. It has no seed until it is stored."""
        now = self._node.clock()
        latest = await today.day_until(self._store, _LAST_DATE, now)
        if latest and not latest.over:
            return latest
        day = _day_after(latest, self._offered, now, self._node.policy.zone)
        self._offered.add(day.day)
        # A number that counts an unplayed day must not go back when this process forgets that day.
        if not (store or (latest and day.number > latest.number + 1)):
            return day
        seeded = replace(day, seed=new_seed(self._chance))
        await today.add_day(self._store, seeded, follows=latest.day if latest else 0)
        return await self.day(store=True)

    async def heat_of(self, player: Player, day: Day, suits: int) -> today.Heat | None:
        return (await today.heats_of(self._store, player, day.day, day.day)).get((day.day, suits))

    async def add_heat(self, player: Player, day: Day, suits: Suits, name: str) -> str:
        """Return a new heat's code, or that of the one which another node has just made."""
        if len(self._node.rooms) >= self._node.policy.max_rooms * _SHARE:
            raise Unavailable("server_rooms_full")
        happened = heats.create(day, suits, player.id, name, self._chance)
        seat = next(fact.seat for fact in happened if isinstance(fact, facts.Seated))
        code = await self._node.add_room(
            happened, lambda code: today.adding_heat(code, seat, player, day, suits)
        )
        standing = await self.heat_of(player, day, suits)
        if standing and standing.room != code:
            await self._node.delete(code)
        return standing.room if standing else code

    async def prepare(self, live: LiveRoom, player: Player, name: str | None) -> None:
        """Bring a heat up to what the other heats know, before its player is let in."""
        room, race = live.room, live.room.track.running
        if not (race and room.seats.of(player.ids)):
            return
        heat = await today.heat(self._store, room.code)
        if heat is None or (heat.unplaced == "removed" and not race.lanes):
            raise Refusal(Code.FORBIDDEN, "one_attempt")
        day = await today.day_until(self._store, heat.day, 0, urgent=True)
        name = name and clean_name(name)
        live.amend(partial(heats.arriving, name, player.name, bool(day and day.over)))
        if not (race.lanes and race.pacers):  # An attempt keeps the ghosts that it began with.
            people = await self.ghosts(player, heat.day, heat.suits, but=room.code)
            race.pacers = people or await self._bots_for(race, heat.day)

    async def ghosts(
        self, player: Player | None, day: int, suits: int, *, but: str = ""
    ) -> list[facts.PastRacer]:
        """Return the nearest to a player's usual time. With ``but``, a heat is waiting for them."""
        db, urgent = self._store, bool(but)
        times = await today.times(db, player, day, suits, urgent=urgent) if player else ()
        near = round(median(times)) if times else _NEWCOMERS_TIME[suits]
        return await today.ghosts(db, day, suits, near, but=but, urgent=urgent)

    async def _bots_for(self, race: Race, day: int) -> list[facts.PastRacer]:
        """They follow from the seed, so every node has the same, and none is stored."""

        async def play(ghosts: list[facts.PastRacer]) -> None:
            try:
                for level in _LEVELS:
                    chance = Random(f"{race.deal.seed} {level}")
                    ghosts.append(await self._node.bots.ghost(level, race.opening, chance))
            except CannotThink:
                self._bots.pop(suits, None)

        suits = race.settings.suits
        if suits not in self._bots or self._bots[suits][0] != day:
            ghosts: list[facts.PastRacer] = []
            self._bots[suits] = day, ghosts, self._tasks.spawn(play(ghosts))
        _, ghosts, playing = self._bots[suits]
        await asyncio.wait([playing], timeout=_WAIT_FOR_BOTS)
        return ghosts


def _day_after(latest: Day | None, offered: set[int], now: int, zone: str) -> Day:
    """After a change of zone no date comes twice. One that had no deal takes no number."""
    by_the_clock = day = day_of(now, zone).toordinal()
    number = 1
    if latest:
        first = max(latest.day + 1, day_of(latest.closes_at, zone).toordinal())
        day = max(day, first)
        number = latest.number + 1 + sum(first <= unplayed < day for unplayed in offered)
    return Day(day, number, midnight_after(now, 1 + day - by_the_clock, zone), zone, "")
