"""Player keys as a node meets them: who holds one, and which sockets and links depend on each."""

import asyncio
from collections.abc import Hashable, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from spider_protocol.errors import Close, Code
from spider_race.player import Player
from spider_race.rooms.access import revoking
from spider_race.rooms.access.secrets import hashed
from spider_race.rooms.room import Room
from spider_race.runtime.clock import Clock
from spider_race.runtime.room.audience import Connection
from spider_race.runtime.room.live import LiveRoom
from spider_race.runtime.turns import Places, Turns
from spider_race.store import Store, StoreError, players
from spider_race.store.sql import slices
from spider_race.words import Refusal

CHECK_EVERY = 1

_ROOMS_A_TURN = 100

_AT_ONCE = 2
"""Keys of one party that are being looked up. A racer's would wait behind all of a crowd's."""


class _Entry(NamedTuple):
    key_hash: str
    size: int | None
    """How many ids its player had. None if a merge makes no difference to the socket."""
    live: LiveRoom


class Keyring:
    """A key is revoked in the database, by any node. So each node asks it, and none is told."""

    def __init__(
        self, store: Store, clock: Clock, turns: Turns, rooms: Mapping[str, LiveRoom]
    ) -> None:
        self._store, self._clock, self._turns, self._rooms = store, clock, turns, rooms
        self._watched: dict[Connection, _Entry] = {}
        self._unchecked: set[Connection] = set()
        """A key may have been revoked between being looked up and letting its socket in."""
        self._changes_seen = -1
        self._used_at: dict[str, int] = {}
        self._checking, self._in_use = asyncio.Lock(), asyncio.Event()
        self._places = Places(_AT_ONCE)

    async def identify(self, key: str | None, party: Hashable = "pages") -> Player | None:
        if not key:
            return None
        async with self._places.of(party):
            player = await players.identify(self._store, hashed(key).hex())
        if player is None or (player.until is not None and player.until <= self._clock()):
            return None
        self._used_at[player.key_hash] = self._clock()
        self._in_use.set()
        if player.succeeds:
            await players.take_over(self._store, player)
        return player

    async def ended_for(self, *rooms: Room) -> set[str]:
        """Return which have ended of the players and keys that some rooms depend on."""
        known = {id_ for room in rooms for id_ in revoking.depends_on(room)}
        if known:
            self._in_use.set()
        return await players.ended(self._store, known)

    def watch(self, live: LiveRoom, connection: Connection, key: str, size: int | None) -> None:
        """Have a socket dismissed once the key with this hash is revoked, or its player merged."""
        self._watched[connection] = _Entry(key, size, live)
        self._unchecked.add(connection)
        self._in_use.set()

    async def check(self) -> None:
        async with self._checking:
            if used_at := self._used_at:
                self._used_at = {}
                await players.note_use(self._store, used_at)
            changes = await players.key_changes(self._store, self._clock())
            suspects = self._unchecked if changes == self._changes_seen else self._watched
            entries = {connection: self._watched[connection] for connection in suspects}
            sizes = await players.sizes(self._store, list({e.key_hash for e in entries.values()}))
            self._unchecked.difference_update(entries)
            for connection, (key_hash, size, live) in entries.items():
                if key_hash not in sizes or size not in (None, sizes[key_hash]):
                    await self._turns.take("keys")
                    if key_hash in sizes:  # Merged, so it must join afresh.
                        live.dismiss(connection, Close.RESTARTING)
                    else:
                        live.dismiss(connection, Close.REMOVED, Refusal(Code.REMOVED, "signed_out"))
            if changes != self._changes_seen:
                await self._check_links()
            self._changes_seen = changes

    async def _check_links(self) -> None:
        for rooms in slices(list(self._rooms.values()), _ROOMS_A_TURN):
            await self._turns.take("keys")
            if ended := await self.ended_for(*(live.room for live in rooms)):
                for live in rooms:
                    await self._turns.take("keys")
                    live.amend(partial(revoking.lapsing, ended))

    async def tend(self) -> None:
        while await self._in_use.wait():
            await asyncio.sleep(CHECK_EVERY)
            self._watched = {c: entry for c, entry in self._watched.items() if c.present}
            self._unchecked.intersection_update(self._watched)
            if not (self._watched or self._rooms):
                self._in_use.clear()
            with suppress(StoreError):  # `Ownership.tend` reports a database that is down.
                await self.check()
