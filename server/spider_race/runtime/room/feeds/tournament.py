"""The tournament, as patches: whole for those who asked for its past, and brief for the rest."""

from dataclasses import dataclass
from functools import cached_property
from itertools import count

from msgspec import Raw, msgpack
from msgspec.structs import replace

from spider_protocol.changes import TournamentPatch
from spider_protocol.codec import encode
from spider_protocol.patches import patch_between
from spider_protocol.tournament import TournamentState
from spider_race.rooms.room import Room
from spider_race.runtime.room.audience import Connection
from spider_race.runtime.room.fanout import Pace
from spider_race.runtime.room.outbox import Outbox


@dataclass(eq=False)
class Edition:
    """The tournament as it stood at one time."""

    number: int
    state: TournamentState | None

    @cached_property
    def encoded(self) -> Raw:
        return Raw(msgpack.encode(self.state))

    def patch_to(self, other: "Edition") -> TournamentPatch:
        return TournamentPatch(self.number, other.number, patch_between(self.state, other.state))


class TournamentFeed:
    def __init__(self, room: Room, outbox: Outbox) -> None:
        self._room, self._outbox, self._numbers = room, outbox, count(1)
        self._whole = self._brief = Edition(0, None)
        self._past: bytes | None = None
        """The patch from the brief edition to the whole, made once however many ask for it."""
        self.send()

    def for_welcome(self, connection: Connection) -> Edition:
        return self._whole if connection.past else self._brief

    def send(self) -> None:
        state = self._room.tournament.view if self._room.tournament else None
        if state is self._whole.state or state == self._whole.state:
            return
        self._whole, self._past = self._follow(self._whole, state, past=True), None
        if (brief := state and _without_past(state)) != self._brief.state:
            self._brief = self._follow(self._brief, brief, past=False)

    def send_past(self, connection: Connection) -> None:
        if not connection.past and self._whole is not self._brief:
            self._past = self._past or encode(self._brief.patch_to(self._whole))
            self._outbox.deliveries.append(((connection,), self._past, Pace.NOW))
        connection.past = True

    def _follow(self, told: Edition, state: TournamentState | None, *, past: bool) -> Edition:
        """Return the next edition, and send its patch to those who hold the last."""
        edition = Edition(next(self._numbers), state)
        if holders := [c for c in self._outbox.audience.everyone if c.past == past]:
            self._outbox.send(holders, told.patch_to(edition))
        return edition


def _without_past(state: TournamentState) -> TournamentState:
    """Keep only what does not grow: the latest round that counts, and the points earned in it."""
    counted = [round_ for round_ in state.rounds if not round_.voided]
    standings = tuple(replace(line, rounds=line.rounds[-1:]) for line in state.standings)
    return replace(state, standings=standings, rounds=tuple(counted[-1:]), log=())
