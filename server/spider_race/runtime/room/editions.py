"""Keeping each client's copy of the tournament up to date, with or without its past."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import Raw, msgpack
from msgspec.structs import replace

from spider_protocol.changes import TournamentPatch
from spider_protocol.codec import encode
from spider_protocol.patches import patch_between
from spider_protocol.tournament import TournamentState
from spider_race.rooms.room import Room
from spider_race.runtime.room.connection import Audience, Connection
from spider_race.runtime.room.fanout import Pace
from spider_race.runtime.room.outbox import Outbox


@dataclass(eq=False)
class Edition:
    """The tournament as it stood at one time."""

    number: int
    state: TournamentState | None
    patches: dict[int, bytes] = field(default_factory=dict)
    """The frames that lead here, by the edition that each is for."""

    @cached_property
    def encoded(self) -> Raw:
        """The state, encoded once for all the welcomes that hold it."""
        return Raw(msgpack.encode(self.state))

    def patch_from(self, held: "Edition") -> bytes:
        if held.number not in self.patches:
            patch = patch_between(held.state, self.state)
            self.patches[held.number] = encode(TournamentPatch(held.number, self.number, patch))
        return self.patches[held.number]


class Editions:
    """Tracks which edition each client holds, since a welcome may be ahead of the last patch."""

    def __init__(self, room: Room, audience: Audience, outbox: Outbox) -> None:
        self._room, self._audience, self._outbox = room, audience, outbox
        self._held: dict[Connection, Edition] = {}
        self._whole = self._brief = Edition(0, None)
        self._count = 0
        self._update()
        self._sent = self._whole

    def hand_to(self, connection: Connection) -> Edition:
        """Return the edition for a welcome."""
        self._update()
        edition = self._held[connection] = self._whole if connection.past else self._brief
        return edition

    def forget(self, connection: Connection) -> None:
        self._held.pop(connection, None)

    def send_changes(self) -> None:
        self._update()
        if self._whole is not self._sent:
            self._sent = self._whole
            self._send_patches(self._audience.everyone)

    def send_past(self, connection: Connection) -> None:
        if not connection.past:
            self._update()
            connection.past = True
            self._send_patches([connection])

    def _send_patches(self, connections: Iterable[Connection]) -> None:
        behind: defaultdict[tuple[Edition, Edition], list[Connection]] = defaultdict(list)
        for connection in connections:
            held, latest = self._held[connection], self._whole if connection.past else self._brief
            if held is not latest:
                behind[held, latest].append(connection)
                self._held[connection] = latest
        for (held, latest), group in behind.items():
            self._outbox.deliveries.append((group, latest.patch_from(held), Pace.NOW))

    def _update(self) -> None:
        state = self._room.format.view()
        if state is not self._whole.state and state != self._whole.state:
            self._whole = self._numbered(state)
            if (brief := state and _without_past(state)) != self._brief.state:
                self._brief = self._numbered(brief)

    def _numbered(self, state: TournamentState | None) -> Edition:
        self._count += 1
        return Edition(self._count, state)


def _without_past(state: TournamentState) -> TournamentState:
    """Keep only what does not grow: the latest round that counts, and the points earned in it."""
    counted = [round_ for round_ in state.rounds if not round_.voided]
    standings = tuple(replace(line, rounds=line.rounds[-1:]) for line in state.standings)
    return replace(state, standings=standings, rounds=tuple(counted[-1:]), log=())
